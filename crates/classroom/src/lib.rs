//! The two course games and their file formats. Internal to `battleship`: not a stable library.
//!
//! - *Battle of Ships* reads a [`board`], perhaps a [`ships`] file and [`moves`] for each player.
//!   The [`referee`] plays them, and [`check`] lists what is wrong with them.
//! - [`ultimate`] is *Ultimate Battleships*, a line of input at a time.
//! - Each is played under its course's own rules, or under any that [`rules`] has fitted to it.
//!
//! Nothing here touches a file or a terminal.

pub mod board;
pub mod check;
mod fault;
pub mod file_name;
mod letters;
pub mod moves;
pub mod referee;
pub mod rules;
pub mod ships;
mod source;
mod text;
pub mod ultimate;

pub use fault::{InputFault, Severity};
pub use source::Span;
pub use text::TAB_STOP;

/// The size of the largest board, ships or move file, in bytes.
pub const MAX_FILE_SIZE: usize = 16 << 20;
