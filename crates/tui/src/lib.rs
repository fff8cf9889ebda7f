//! The terminal game and its review. This crate is internal: its items may change in any release.
//!
//! - A [`Lobby`] starts and resumes games, and a [`Store`] keeps them.
//! - A session is one game in play, with its bot, its coach and its save. It draws nothing.
//! - Two front ends drive sessions: [`screen`] with the whole terminal, and [`plain`] with lines.
//! - [`Summary`] is a review in words.

mod lobby;
pub mod plain;
pub mod screen;
mod session;
mod store;
mod summary;
mod task;
mod words;

pub use lobby::{Lobby, Opponent, Program, Start, read_board};
pub use store::{Saved, Store};
pub use summary::Summary;
