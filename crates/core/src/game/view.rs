//! What may be seen of a game.

use super::{Ending, Help, Player};
use crate::{BySide, Layout, Rules, Shot, Side, Target};

/// All that a spectator may know. It has no field that could hold a ship.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub(super) rules: Rules,
    pub(super) players: BySide<Player>,
    pub(super) first: Side,
    pub(super) solitaire: bool,
    pub(super) placed: BySide<bool>,
    /// By shooter.
    pub(super) targets: BySide<Target>,
    pub(super) events: Vec<Event>,
    pub(super) turn: Option<Turn>,
    pub(super) ending: Option<Ending>,
    pub(super) help: BySide<Help>,
    pub(super) turn_seconds: Option<u32>,
}

/// A shot, or a whole volley, with the outcomes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// The shooter.
    pub by: Side,
    /// The shots in the order called.
    pub shots: Vec<Shot>,
}

/// Who must shoot next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// The shooter.
    pub side: Side,
    /// The number of shots to call at once.
    pub shots: usize,
}

impl View {
    /// The rules in play.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Who sits at `side`.
    pub fn player(&self, side: Side) -> &Player {
        &self.players[side]
    }

    /// Who shoots first.
    pub fn first(&self) -> Side {
        self.first
    }

    /// Whether only Player 1 shoots: see [`Game::solitaire`](crate::Game::solitaire).
    pub fn is_solitaire(&self) -> bool {
        self.solitaire
    }

    /// Whether `side` has placed its fleet.
    pub fn is_placed(&self, side: Side) -> bool {
        self.placed[side]
    }

    /// The shots that `shooter` has fired, at the other side's board.
    pub fn target(&self, shooter: Side) -> &Target {
        &self.targets[shooter]
    }

    /// Everything fired so far, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Who must shoot: nobody until both fleets are placed, or after the end.
    pub fn turn(&self) -> Option<Turn> {
        self.turn
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// The help that `side` has taken.
    pub fn help(&self, side: Side) -> Help {
        self.help[side]
    }

    /// The time allowed for a turn, if there is a clock. The front end runs it.
    pub fn turn_seconds(&self) -> Option<u32> {
        self.turn_seconds
    }
}

/// All that one player may know: the view and their own fleet.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Seat<'a> {
    /// Whose seat it is.
    pub side: Side,
    /// What everyone knows.
    pub view: &'a View,
    /// Their fleet, unless it is on paper or not yet placed.
    pub layout: Option<&'a Layout>,
}
