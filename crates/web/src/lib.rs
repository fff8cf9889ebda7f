//! All that the page may ask and is told about games, apart from how it travels and where games are
//! kept. This crate is internal, and does no I/O.
//!
//! - A [`Request`] is answered once, by a [`Response`].
//! - A game that is open takes [`Command`]s, and sends [`messages`].
//!
//! `browser/page/types.d.ts` is made from these types by the project's `tests/page_types.rs`.

mod analysis;
mod commands;
mod daily;
mod ending;
mod game;
pub mod limits;
pub mod links;
pub mod messages;
mod placing;
mod practice;
mod records;
mod refusal;
mod request;
mod review;
mod rules;
mod shapes;
pub mod start;
mod tendencies;

pub use commands::{Change, Command, TicketedCommand};
pub use game::{Duty, GameStatus, Moment, Presence, Rematch, WebGame};
pub use refusal::{Explanation, Refusal};
pub use request::{Context, Request, Response};
