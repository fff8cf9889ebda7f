//! The rules of Battleship as data, and one state machine that plays them. No I/O.
//!
//! - [`Rules`] say what game is played. Some sets have names; others come from a rules file.
//! - A [`Setup`] is a fleet being placed, and a [`Layout`] is a whole, legal one.
//! - A [`Target`] is the shots at one board and their outcomes: all that a shooter knows.
//! - A [`Game`] is two targets, their layouts and the turn. Its [`View`] holds no layout, and a
//!   [`Seat`] holds one.
//! - A game is stored as a record: see [`Game::to_record`].
//!
//! ```
//! use battleship_core::{Game, Layout, Rules, Side};
//!
//! let rules = Rules::classic();
//! let mut game = Game::new(rules.clone());
//! game.place(Side::One, Layout::random(&rules, 1)?)?;
//! game.place(Side::Two, Layout::random(&rules, 2)?)?;
//! game.fire(Side::One, &["E5".parse()?])?;
//!
//! assert_eq!(game.view().turn().map(|turn| turn.side), Some(Side::Two));
//! assert_eq!(Game::from_record(game.to_record().as_bytes())?, game);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod bot;
mod cell;
mod cell_set;
mod game;
mod layout;
mod marked_grid;
mod rules;
mod seed;
mod shot;
mod side;
mod target;
pub mod text;
mod wrecks;

pub use bot::{Bot, BotError, News};
pub use cell::{Cell, Direction, ParseCellError};
pub use cell_set::CellSet;
pub use game::{
    Ending, Event, Forfeit, ForfeitCause, Game, Help, MoveError, Player, PlayerKind, RecordError,
    Seat, Turn, View,
};
pub use layout::{DrawnShip, Layout, LayoutError, NamedShip, PlaceError, Setup, Ship};
pub use marked_grid::SunkShip;
pub use rules::{Class, ClassId, Rules, RulesError, RulesSpec, Sinkings, Touching, TurnRule};
pub use seed::derive_seed;
pub use shot::{NamedShot, Outcome, OutcomeKind, ParseShotError, Shot};
pub use side::{BySide, Side};
pub use target::{ShotError, Target};
