//! The engine as a WebAssembly module, for the site that has no server. This crate is internal.
//!
//! It stands where `battleship-server` does, over the same `battleship_session::web`. It holds no
//! game: the scripts in `site/` keep each as a [`Kept`], and send it with every question about it.
//!
//! ```text
//! engine    each question, by its route
//! kept      a game as the browser stores it
//! table     what changes a game, and what the page is then told
//! sitting   one program's way through an exam
//! marks     what it gets
//! ```

#[cfg(target_family = "wasm")]
pub mod bindings;
mod engine;
mod kept;
mod marks;
mod sitting;
mod table;

pub use engine::Engine;
pub use kept::Kept;
pub use marks::Marks;
pub use sitting::{Paper, Ran, Recognised};
pub use table::{Action, Standing};
