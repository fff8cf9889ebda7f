//! All that lies between the engine and a screen. This crate is internal: its items may change in
//! any release. It does no I/O, and takes the time and its seeds as arguments.
//!
//! - A [`Session`] is one game and its [`Opponent`]: who must act, hints, undo and the rematch.
//! - A [`Driver`] takes a bot through a game, and its [`Answer`] is a move or a forfeit.
//! - A [`Viewer`] decides which fleets someone sees.
//! - [`advice`] gives the odds, or says why there are none, and [`words`] has the shared sentences.
//! - [`naming`] finds the ship that an answer speaks of, and [`editions`] says which length was taken.
//! - [`grid`] reads a position as a picture, and [`hiding`] says how well a fleet is placed.
//! - [`own_rules`] serves the menus, and [`orientation`] says which way round a board is drawn.

pub mod advice;
mod driver;
pub mod editions;
pub mod grid;
pub mod hiding;
pub mod naming;
mod opponent;
pub mod orientation;
pub mod own_rules;
pub mod practice;
pub mod progress;
mod save;
mod session;
pub mod tendencies;
mod turning_point;
mod viewer;
pub mod words;

pub use driver::{Answer, Driver};
pub use opponent::Opponent;
pub use save::Save;
pub use session::{Phase, Session, Terms, UndoError, as_seen};
pub use turning_point::turning_point;
pub use viewer::Viewer;
