//! One game in play, with its bot, its coach and its save. Every change is saved as it is made.

mod coach;
mod rival;

use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use battleship_core::{
    BotError, Cell, Game, Layout, MoveError, NamedShip, Rules, Seat, Setup, Ship, Shot, Side, Turn,
    TurnRule, View, derive_seed,
};

use coach::Coach;
pub(crate) use coach::{Advice, ranked};
use rival::Rival;

use crate::lobby::Opponent;
use crate::store::{Saved, Slot};
use crate::task::Patience;

/// What the game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// This person's fleet.
    Placing(Side),
    /// A person's shot or volley.
    Aiming(Turn),
    /// The bot's fleet or shot.
    Thinking,
    Over,
}

impl Phase {
    /// The person who must act.
    pub(crate) fn person(self) -> Option<Side> {
        match self {
            Phase::Placing(side) => Some(side),
            Phase::Aiming(turn) => Some(turn.side),
            Phase::Thinking | Phase::Over => None,
        }
    }
}

pub(crate) struct Session {
    game: Game,
    opponent: Opponent,
    seed: u64,
    shuffles: u64,
    setup: Setup,
    rival: Option<Rival>,
    coach: Coach,
    slot: Slot,
    save_error: Option<String>,
}

impl Session {
    /// `ships` are those already placed of the fleet that is due.
    pub(crate) fn new(
        game: Game,
        opponent: Opponent,
        seed: u64,
        ships: &[NamedShip],
        slot: Slot,
    ) -> Session {
        let rules = game.view().rules();
        let mut setup = Setup::new(rules);
        for ship in ships {
            let Some(class) = rules.class_named(&ship.name) else { continue };
            // One that no longer fits is simply left to be placed again.
            let _ = setup.place(Ship::new(rules, class, ship.at, ship.direction));
        }
        let rival = opponent.bot().map(|bot| Rival::new(bot, derive_seed(seed, "bot", 0)));
        let (coach, shuffles) = (Coach::new(), 0);
        Session { game, opponent, seed, shuffles, setup, rival, coach, slot, save_error: None }
    }

    pub(crate) fn view(&self) -> &View {
        self.game.view()
    }

    pub(crate) fn rules(&self) -> &Rules {
        self.view().rules()
    }

    pub(crate) fn seat(&self, side: Side) -> Seat<'_> {
        self.game.seat(side)
    }

    /// The whole game with both fleets, once it is over.
    pub(crate) fn revealed(&self) -> Option<&Game> {
        self.view().ending().map(|_| &self.game)
    }

    pub(crate) fn opponent(&self) -> &Opponent {
        &self.opponent
    }

    pub(crate) fn is_assist(&self) -> bool {
        matches!(self.opponent, Opponent::Paper)
    }

    pub(crate) fn is_shared(&self) -> bool {
        matches!(self.opponent, Opponent::Friend)
    }

    pub(crate) fn has_volleys(&self) -> bool {
        self.rules().spec().turn == TurnRule::Salvo
    }

    pub(crate) fn phase(&self) -> Phase {
        let view = self.view();
        let is_person = |side: Side| side == Side::One || self.rival.is_none();
        let unplaced = Side::BOTH.into_iter().find(|&side| !view.is_placed(side));
        match (view.ending(), unplaced, view.turn()) {
            (Some(_), ..) => Phase::Over,
            (_, Some(side), _) if is_person(side) => Phase::Placing(side),
            (.., Some(turn)) if is_person(turn.side) => Phase::Aiming(turn),
            _ => Phase::Thinking,
        }
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.slot.path()
    }

    /// Why the last change is not on disk. Play goes on, and the next change tries again.
    pub(crate) fn save_error(&self) -> Option<&str> {
        self.save_error.as_deref()
    }

    /// Tries a failed save once more before the game is left, since no other change may come.
    pub(crate) fn retry_save(&mut self) -> Option<&str> {
        if self.save_error.is_some() {
            self.save();
        }
        self.save_error()
    }

    fn save(&mut self) {
        let placing = self.setup.ships().iter().map(|ship| ship.named(self.rules())).collect();
        let written = self.slot.write(Saved::text(&self.game, self.seed, placing));
        self.save_error = written.err().map(|error| format!("{error:#}"));
    }

    pub(crate) fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Changes the fleet that is being placed.
    pub(crate) fn arrange<T>(&mut self, change: impl FnOnce(&mut Setup) -> T) -> T {
        let before = self.setup.clone();
        let result = change(&mut self.setup);
        if self.setup != before {
            self.save();
        }
        result
    }

    pub(crate) fn shuffle(&mut self) -> Result<()> {
        self.shuffles += 1;
        // The count starts again on resuming, and friends must not then draw the same fleet.
        let purpose = if self.view().is_placed(Side::One) { "shuffle two" } else { "shuffle one" };
        let layout = Layout::random(self.rules(), derive_seed(self.seed, purpose, self.shuffles))?;
        self.arrange(|setup| *setup = layout.into());
        Ok(())
    }

    pub(crate) fn load_board(&mut self, path: &Path) -> Result<()> {
        let layout = crate::read_board(path, self.rules())?;
        self.arrange(|setup| *setup = layout.into());
        Ok(())
    }

    /// Makes the fleet that was being placed final.
    pub(crate) fn deploy(&mut self, side: Side) -> Result<()> {
        self.game.place(side, self.setup.finish()?)?;
        self.setup = Setup::new(self.rules());
        self.save();
        Ok(())
    }

    pub(crate) fn fire(&mut self, side: Side, cells: &[Cell]) -> Result<(), MoveError> {
        self.game.fire(side, cells)?;
        self.save();
        Ok(())
    }

    /// Notes what shots at a real board did. The odds are always on show there.
    pub(crate) fn report(&mut self, shots: &[Shot]) -> Result<(), MoveError> {
        self.game.report(Side::One, shots)?;
        self.game.help_mut(Side::One).heat_map = true;
        self.save();
        Ok(())
    }

    pub(crate) fn resign(&mut self, side: Side) -> Result<(), MoveError> {
        self.game.resign(side)?;
        self.save();
        Ok(())
    }

    /// Takes back the player's last shot or volley and all that followed, and returns it.
    pub(crate) fn undo(&mut self) -> Result<Vec<Shot>> {
        ensure!(!self.is_shared(), "there is no undo against a friend");
        ensure!(self.is_assist() || self.phase() != Phase::Over, MoveError::GameOver);
        let events = self.view().events();
        let Some(last) = events.iter().rposition(|event| event.by == Side::One) else {
            bail!("there is no shot to take back");
        };
        let shots = events[last].shots.clone();
        self.game = self.game.rewound(last);
        let undos = &mut self.game.help_mut(Side::One).undos;
        *undos = undos.saturating_add(1);
        self.save();
        Ok(shots)
    }

    pub(crate) fn note_hint(&mut self, side: Side) {
        let hints = &mut self.game.help_mut(side).hints;
        *hints = hints.saturating_add(1);
        self.save();
    }

    pub(crate) fn note_heat_map(&mut self, side: Side) {
        if !std::mem::replace(&mut self.game.help_mut(side).heat_map, true) {
            self.save();
        }
    }

    /// Has the coach work on the odds for the next shot of `side`.
    pub(crate) fn consult(&mut self, side: Side, patience: Patience) -> Option<&Advice> {
        self.coach.consult(self.game.view().target(side), patience);
        self.advice(side)
    }

    /// What the coach has found, if it is for the position as it stands.
    pub(crate) fn advice(&self, side: Side) -> Option<&Advice> {
        self.coach.advice(self.view().target(side))
    }

    /// Lets the bot do what is due, and says whether the game changed. After an error the game
    /// cannot go on, but stays saved.
    pub(crate) fn advance(&mut self, patience: Patience) -> Result<bool> {
        let Some(rival) = &mut self.rival else { return Ok(false) };
        match rival.play(&mut self.game, patience) {
            Ok(false) => return Ok(false),
            Ok(true) => {}
            // A signal kills the bot too, which is not its fault.
            Err(_) if battleship_platform::interrupted() => bail!("interrupted"),
            // A bot that never got as far as a fleet is a mistake in the command, not a win.
            Err(BotError::Forfeit(forfeit)) if rival.has_started() => {
                self.game.forfeit(Side::Two, forfeit)?;
            }
            Err(error) => {
                let name = self.view().player(Side::Two).name();
                return Err(anyhow!("the bot `{name}` cannot play: {error}"));
            }
        }
        // A game that the player has not touched is not worth a file.
        if self.path().is_some() || self.view().is_placed(Side::One) {
            self.save();
        }
        Ok(true)
    }
}
