//! All that the page is told and may ask, apart from how it travels and where games are kept.
//!
//! The page's `types.d.ts` is made from these types by `tests/page_types.rs`.

pub mod analysis;
mod commands;
mod game;
pub mod habits;
pub mod limits;
pub mod links;
pub mod messages;
pub mod placing;
pub mod practice;
pub mod records;
mod refusal;
pub mod review;
pub mod rules;
mod shapes;
pub mod start;
pub mod students;

pub use commands::{Change, Command, Request};
pub use game::{GameStatus, Moment, Presence, Rematch, WebGame};
pub use refusal::{Explanation, Refusal};
