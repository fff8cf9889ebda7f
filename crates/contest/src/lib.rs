//! A round robin of strangers' bots, which can be stopped, taken up again and published. Internal to
//! `battleship`.
//!
//! 1. Each [`Entry`] is read once, and then built and checked in a sandbox.
//! 2. Those that pass are the [`Field`]. Each two of them are a *pairing*, which is a tournament of its
//!    own, with its own seed and a journal of its games. So a late entry changes no other pairing.
//! 3. The [`Results`] are tallied from the journals alone, and written as a page and a spreadsheet.
//!
//! The [`Contest`] is the folder that keeps all this, with the settings and the entries that have passed.

mod admission;
mod entry;
mod error;
mod field;
mod journal;
mod page;
mod results;
mod spreadsheet;
mod state;

pub use admission::{Failure, Host, Notice, Stage};
pub use entry::Entry;
pub use error::Error;
pub use field::Field;
pub use results::Results;
pub use state::{Contest, Options};
