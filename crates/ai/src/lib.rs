//! The true odds of a ship on each cell, bots that play by them, and reviews of games.
//!
//! - [`solve`] and [`Solver`] give the [`Odds`] for a position: counted exactly, or sampled with a
//!   stated error.
//! - A [`Strategy`] chooses shots and a [`Placement`] hides a fleet. [`Computer`] joins them into a
//!   [`Bot`](battleship_core::Bot), and [`Simulation`] measures it.
//! - A [`Coach`] weighs the shots of one position, and [`review()`] has it judge a whole game.
//! - A [`Rating`] says how well a fleet hides, and [`suggest_fleet`] finds one that does.
//!
//! ```
//! use battleship_core::{Rules, Shot, Target};
//!
//! let rules = Rules::classic();
//! let mut target = Target::new(&rules);
//! assert_eq!(battleship_ai::solve(&target)?.layouts(), Some(30_093_975_536));
//!
//! target.record(Shot::parse("A1:hit", &rules)?)?;
//! let odds = battleship_ai::solve(&target)?;
//! assert_eq!(odds.best(), Some("B1".parse()?));
//! assert_eq!(odds.at("B1".parse()?), odds.at("A2".parse()?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod bots;
mod coach;
mod count;
mod odds;
mod placement;
mod position;
mod prior;
mod rating;
mod review;
mod ships;
mod simulate;
mod solver;
mod value;
mod weighted;

#[cfg(feature = "training")]
#[doc(hidden)]
pub use bots::nemesis::equilibrium::Mix;
pub use bots::{Computer, Nemesis, ParseStrategyError, Strategy};
pub use coach::{Assessment, Coach, Hint, Mention, Reason, ShotFault, Verdict};
pub use odds::Odds;
pub use placement::Placement;
pub use prior::Prior;
pub use rating::{Rating, ShipRating, suggest_fleet};
pub use review::{Performance, Review, ShotReview, review};
pub use simulate::{Simulation, simulation_layout};
pub use solver::{Effort, SolveError, Solver, solve};
#[cfg(feature = "training")]
#[doc(hidden)]
pub use value::training::{ControlVariate, Trainer, drawn_rules};
pub use weighted::WeightedSolver;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct ProgrammersCatalogue;
