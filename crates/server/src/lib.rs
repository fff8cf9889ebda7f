//! The browser game: HTTP, WebSockets, storage and the page.
//!
//! This crate is internal to `battleship`, and its items may change in any release.
//!
//! ```text
//! server   listens, and stops on a signal
//! http     routes, sockets and what they say; the files of `browser/page`
//! play     a hosted game is a game and its tokens; a room is one in use; the lobby finds rooms
//! store    SQLite, and the time that the server has run
//! queue    solver work, on threads of its own
//! ```
//!
//! What a move does is decided in `battleship_web`. It is made on a copy of the game, committed, and only then shown to anyone.

mod config;
mod http;
mod limits;
mod play;
mod queue;
mod secret;
mod server;
mod store;
mod throttle;

pub use config::{Config, PublicUrl, parse_listen};
pub use http::fuzz;
pub use server::{Server, StartError};
