//! The terminal game and its review. This crate is internal: its items may change in any release.
//!
//! - A [`Lobby`] starts and resumes games, and a [`Store`] keeps them.
//! - A local game is a session with threads for its bot and its coach, and a file. It draws nothing.
//! - Two front ends drive local games: [`screen`] with the whole terminal, and [`plain`] with lines.
//! - [`Summary`] is a review in words.

mod lobby;
mod local;
pub mod plain;
pub mod screen;
mod store;
mod summary;
mod task;
mod wording;

pub use lobby::{Lobby, Program, Start};
pub use store::{Store, read_board};
pub use summary::Summary;
