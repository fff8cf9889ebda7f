//! The state machine: every kind of turn and ending.

use super::{Ending, Event, Fleet, Forfeit, ForfeitCause, Game, Turn};
use crate::{Cell, Layout, Shot, ShotError, Side, Sinkings, Target, TurnRule};

/// Why a move was refused. The game is then unchanged, so no mistake costs the turn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// That side has its fleet.
    #[error("the fleet is already placed")]
    AlreadyPlaced,
    /// The layout belongs to other rules.
    #[error("the fleet was placed for other rules")]
    OtherRules,
    /// A fleet is still to be placed.
    #[error("both fleets must be placed before the first shot")]
    NotStarted,
    /// The other side must shoot.
    #[error("it is not {0}'s turn")]
    NotYourTurn(Side),
    /// The turn has the first number of shots, and the second was called.
    #[error("this turn has {0} shot(s), not {1}")]
    ShotCount(usize, usize),
    /// The other fleet is on paper, so the outcomes must be reported.
    #[error("the other fleet is on paper, so the outcome must be reported")]
    OnPaper,
    /// A reported outcome is not what the layout gives.
    #[error("the outcome at {0} does not match the fleet")]
    WrongOutcome(Cell),
    /// One of the shots is illegal.
    #[error(transparent)]
    Shot(#[from] ShotError),
}

/// What a bot loses by, when the game refuses its answer.
impl From<MoveError> for Forfeit {
    fn from(error: MoveError) -> Forfeit {
        let cause = match error {
            MoveError::Shot(ShotError::Repeated(_)) => ForfeitCause::RepeatedShot,
            MoveError::Shot(_) => ForfeitCause::OffBoardShot,
            MoveError::ShotCount(..) => ForfeitCause::WrongShotCount,
            _ => ForfeitCause::IllegalFleet,
        };
        Forfeit::new(cause, error)
    }
}

impl Game {
    /// Gives `side` its fleet. Play starts when both have one.
    pub fn place(&mut self, side: Side, layout: Layout) -> Result<(), MoveError> {
        if *layout.rules() != self.view.rules {
            return Err(MoveError::OtherRules);
        }
        self.set_fleet(side, Fleet::Known(layout))
    }

    /// Notes that the fleet of `side` is on a real board. Shots at it go through [`Game::report`].
    pub fn place_on_paper(&mut self, side: Side) -> Result<(), MoveError> {
        self.set_fleet(side, Fleet::Paper)
    }

    fn set_fleet(&mut self, side: Side, fleet: Fleet) -> Result<(), MoveError> {
        self.check_running()?;
        if self.view.placed[side] {
            return Err(MoveError::AlreadyPlaced);
        }
        self.fleets[side] = fleet;
        self.view.placed[side] = true;
        if self.view.placed[!side] {
            self.give_turn(self.view.first);
        }
        Ok(())
    }

    /// Fires one shot, or a whole volley, for `side`.
    pub fn fire(&mut self, side: Side, cells: &[Cell]) -> Result<&Event, MoveError> {
        let mut target = self.begin_turn(side, cells.len())?;
        let layout = self.layout(!side).ok_or(MoveError::OnPaper)?;
        for &cell in cells {
            target.fire(layout, cell)?;
        }
        Ok(self.finish_turn(side, target))
    }

    /// Like [`Game::fire`], but with the outcomes given. A fleet that is known must agree with them.
    pub fn report(&mut self, side: Side, shots: &[Shot]) -> Result<&Event, MoveError> {
        let mut target = self.begin_turn(side, shots.len())?;
        for &shot in shots {
            match self.layout(!side) {
                None => target.record(shot)?,
                Some(layout) if target.fire(layout, shot.at)? == shot => {}
                Some(_) => return Err(MoveError::WrongOutcome(shot.at)),
            }
        }
        Ok(self.finish_turn(side, target))
    }

    /// Ends the game because `loser` gives up.
    pub fn resign(&mut self, loser: Side) -> Result<(), MoveError> {
        self.stop(Ending::Resigned { winner: !loser })
    }

    /// Ends the game because the clock of `loser` has run out.
    pub fn time_out(&mut self, loser: Side) -> Result<(), MoveError> {
        self.stop(Ending::OutOfTime { winner: !loser })
    }

    /// Ends the game because `loser` broke the protocol or the rules.
    pub fn forfeit(&mut self, loser: Side, forfeit: Forfeit) -> Result<(), MoveError> {
        self.stop(Ending::Forfeit { winner: !loser, forfeit })
    }

    pub(super) fn stop(&mut self, ending: Ending) -> Result<(), MoveError> {
        self.check_running()?;
        self.end(ending);
        Ok(())
    }

    fn check_running(&self) -> Result<(), MoveError> {
        self.view.ending.as_ref().map_or(Ok(()), |_| Err(MoveError::GameOver))
    }

    /// Returns a copy of the shooter's target, so that a volley is taken whole or not at all.
    fn begin_turn(&self, side: Side, shots: usize) -> Result<Target, MoveError> {
        self.check_running()?;
        let turn = self.view.turn.ok_or(MoveError::NotStarted)?;
        if turn.side != side {
            return Err(MoveError::NotYourTurn(side));
        }
        let is_known = self.view.rules.spec().volley.or(self.ships_afloat(side)).is_some();
        let fewest = if is_known { turn.shots } else { 1 };
        if !(fewest..=turn.shots).contains(&shots) {
            return Err(MoveError::ShotCount(turn.shots, shots));
        }
        Ok(self.view.targets[side].clone())
    }

    fn finish_turn(&mut self, side: Side, target: Target) -> &Event {
        let before = self.view.targets[side].shots().len();
        let shots = target.shots()[before..].to_vec();
        self.view.targets[side] = target;
        self.advance(side, &shots);
        self.view.events.push_mut(Event { by: side, shots })
    }

    /// Decides what follows the `shots` that `side` has just fired.
    fn advance(&mut self, side: Side, shots: &[Shot]) {
        let view = &self.view;
        let spec = view.rules.spec();
        let hit = shots.iter().any(|shot| shot.outcome.is_hit());
        let again = view.solitaire || (spec.turn == TurnRule::AgainOnHit && hit);
        let reply_due = spec.finish_round && side == view.first && !view.solitaire;
        match (view.targets[side].is_fleet_sunk(), view.targets[!side].is_fleet_sunk()) {
            (true, true) => self.end(Ending::Draw),
            (true, false) if reply_due => self.give_turn(!side),
            (true, false) => self.end(Ending::FleetSunk { winner: side }),
            (false, _) if again => self.give_turn(side),
            (false, true) => self.end(Ending::FleetSunk { winner: !side }),
            (false, false) => self.give_turn(!side),
        }
    }

    fn give_turn(&mut self, side: Side) {
        let ships = self.ships_afloat(side).unwrap_or(self.view.rules.ship_count());
        self.view.turn = Some(Turn { side, shots: self.view.targets[side].volley_size(ships) });
    }

    fn end(&mut self, ending: Ending) {
        self.view.turn = None;
        self.view.ending = Some(ending);
    }

    /// `None` where the game cannot know, and so takes the player's word for the size of a volley.
    fn ships_afloat(&self, side: Side) -> Option<usize> {
        let (rules, incoming) = (&self.view.rules, &self.view.targets[!side]);
        match self.layout(side) {
            Some(layout) => Some(layout.afloat(incoming.hits()).count()),
            None if self.view.solitaire || rules.spec().sinkings == Sinkings::Silent => None,
            None => Some(rules.ship_count().saturating_sub(incoming.sinkings())),
        }
    }
}
