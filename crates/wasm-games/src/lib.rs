//! The games as a WebAssembly module, for the static site. This crate is internal.
//!
//! It stands where `battleship-server` does, over the same `battleship-web`. It holds no game: the
//! scripts in `browser/static-site/games` store each, and send it with every call about it.
//!
//! ```text
//! engine        each call, and its result
//! stored_game   a game as the browser stores it
//! play          what changes a game, and what the page is then told
//! ```

#[cfg(target_family = "wasm")]
pub mod bindings;
mod engine;
mod play;
mod stored_game;

pub use engine::{Call, CallResult, Engine};
