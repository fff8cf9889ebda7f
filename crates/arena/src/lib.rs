//! Matches, tournaments and their statistics. Internal to `battleship`.
//!
//! A [`Tournament`] is a numbered list of *rounds*: a pair of games with the first move swapped, or
//! one layout for every bot to sink. A round depends only on the seed and its number. Threads play
//! rounds as they come, and the tally takes them in order, so the [`Report`] has one value at any
//! degree of parallelism. Rounds are also the unit of every interval.
//!
//! Where bots learn, a round depends on those before it. All the rounds of two bots are then one
//! *series*, which one thread plays with processes of its own.

#![warn(missing_docs)]

mod compliance;
mod contestant;
mod eligibility;
mod entrant;
mod ordered;
mod play;
mod report;
mod schedule;
mod starter;
mod stats;
mod tally;
mod tournament;

pub use battleship_protocol::Line;
pub use compliance::{Check, Failure, Finding, check};
pub use entrant::{Allowance, Entrant, EntrantError};
pub use play::{Part, Played};
pub use report::{
    Difference, Incident, Pairing, Report, Results, Standing, Stop, Stopped, Stretch, decimal,
};
pub use starter::{Language, Starter};
pub use stats::{Decision, Estimate, SequentialTest};
pub use tally::Tally;
pub use tournament::{Format, Replay, Spectator, StartError, Tournament};

/// The most bots in a tournament.
pub const MOST_BOTS: usize = 64;
