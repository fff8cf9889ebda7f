//! A session on this machine, with its bot, its coach and its file. Every change is saved as it is
//! made.

mod bot_thread;
mod coach;

use std::ops::Deref;
use std::path::Path;

use anyhow::{Context, Result, bail};
use battleship_ai::Hint;
use battleship_core::{
    Bot, BotError, BySide, Cell, ClassId, Layout, MoveError, NamedShip, Setup, Ship, Shot, Side,
    derive_seed,
};
use battleship_session::advice::Advice;
use battleship_session::{Answer, Opponent, Save, Session, editions, hiding};

use crate::store::{Slot, read_board};
use crate::task::{Task, Waiting};
use bot_thread::BotThread;
use coach::{Coach, Question};

/// It reads as its [`Session`], and changes only in ways that save it.
pub(crate) struct LocalGame {
    session: Session,
    shuffles: u64,
    setup: Setup,
    bot: Option<BotThread>,
    coach: Coach,
    slot: Slot,
    save_error: Option<String>,
}

impl Deref for LocalGame {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}

/// A fleet, and what is said of how well it hides.
pub(crate) type RatedFleet = (Layout, String);

fn rated(fleet: Layout) -> Result<RatedFleet> {
    let said = hiding::appraise(&fleet).map_err(anyhow::Error::msg)?;
    Ok((fleet, said))
}

impl LocalGame {
    /// `ships` are those already placed of the fleet that is due.
    pub(crate) fn new(
        session: Session,
        bot: Option<Box<dyn Bot>>,
        ships: &[NamedShip],
        slot: Slot,
    ) -> LocalGame {
        let rules = session.rules();
        let mut setup = Setup::new(rules);
        for ship in ships {
            let Some(class) = rules.class_named(&ship.name) else { continue };
            // One that no longer fits is simply left to be placed again.
            let _ = setup.place(Ship::new(rules, class, ship.at, ship.direction));
        }
        let bot = bot.map(|bot| BotThread::new(session.driver(bot)));
        LocalGame { session, shuffles: 0, setup, bot, coach: Coach::new(), slot, save_error: None }
    }

    pub(crate) fn is_assist(&self) -> bool {
        *self.opponent() == Opponent::Paper
    }

    /// On a real board only the player knows how many ships they have left, and so their volley's size.
    pub(crate) fn may_call_fewer(&self) -> bool {
        self.is_assist() && self.rules().spec().volley.is_none()
    }

    /// Whether two people take turns at the keyboard.
    pub(crate) fn is_between_friends(&self) -> bool {
        self.opponent().is_person()
    }

    /// Whether two people watch the battle together, and so neither fleet is shown.
    pub(crate) fn is_screen_shared(&self) -> bool {
        *self.opponent() == Opponent::SharedScreen
    }

    /// The fleets that may be shown to the player at `side`.
    pub(crate) fn fleets(&self, side: Side) -> BySide<Option<&Layout>> {
        self.fleets_seen_by(self.viewer(side))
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
        let written = self.slot.write(Save::text(&self.session, placing));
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
        let seed = self.fleet_seed();
        let layout = Layout::random(self.rules(), seed)?;
        self.arrange(|setup| *setup = layout.into());
        Ok(())
    }

    /// Starts to look for a fleet that hides well, and to rate it.
    pub(crate) fn suggest(&mut self) -> Task<Result<RatedFleet>> {
        let (seed, rules) = (self.fleet_seed(), self.rules().clone());
        Task::spawn(move || rated(battleship_ai::suggest_fleet(&rules, seed)?))
    }

    /// Starts to rate the fleet that is being placed.
    pub(crate) fn rate(&self) -> Result<Task<Result<RatedFleet>>> {
        let fleet = self.setup.finish().ok().context("place every ship first")?;
        Ok(Task::spawn(move || rated(fleet)))
    }

    /// A new one each time.
    fn fleet_seed(&mut self) -> u64 {
        self.shuffles += 1;
        // The count starts again on resuming, and friends must not then draw the same fleet.
        let purpose = if self.view().is_placed(Side::One) { "shuffle two" } else { "shuffle one" };
        derive_seed(self.seed(), purpose, self.shuffles)
    }

    pub(crate) fn load_board(&mut self, path: &Path) -> Result<()> {
        let layout = read_board(path, self.rules())?;
        self.arrange(|setup| *setup = layout.into());
        Ok(())
    }

    /// Makes the fleet that was being placed final.
    pub(crate) fn deploy(&mut self, side: Side) -> Result<()> {
        self.session.place(side, self.setup.finish()?)?;
        self.setup = Setup::new(self.rules());
        self.save();
        Ok(())
    }

    pub(crate) fn fire(&mut self, side: Side, cells: &[Cell]) -> Result<(), MoveError> {
        self.session.fire(side, cells)?;
        self.save();
        Ok(())
    }

    /// Notes what shots at a real board did, and says which lengths it took for the ships that the
    /// player `named`.
    pub(crate) fn report(
        &mut self,
        shots: &[Shot],
        named: Vec<ClassId>,
    ) -> Result<Vec<String>, MoveError> {
        let notes = editions::lengths_taken(self.view().target(Side::One), named);
        self.session.report(shots)?;
        self.save();
        Ok(notes)
    }

    pub(crate) fn resign(&mut self, side: Side) -> Result<(), MoveError> {
        self.session.resign(side)?;
        self.save();
        Ok(())
    }

    pub(crate) fn undo(&mut self) -> Result<Vec<Shot>> {
        let shots = self.session.undo()?;
        self.save();
        Ok(shots)
    }

    pub(crate) fn note_hint(&mut self, side: Side) {
        if self.session.note_hint(side) {
            self.save();
        }
    }

    pub(crate) fn note_heat_map(&mut self, side: Side) {
        if self.session.note_heat_map(side) {
            self.save();
        }
    }

    /// Has the coach work on the odds for the next shot of `side`.
    pub(crate) fn consult(&mut self, side: Side, waiting: Waiting) -> Option<&Advice> {
        self.coach.consult(question(&self.session, side), waiting);
        self.advice(side)
    }

    /// What the coach has found, if it is for the position as it stands.
    pub(crate) fn advice(&self, side: Side) -> Option<&Advice> {
        self.coach.on(self.view().target(side)).map(|found| &found.advice)
    }

    pub(crate) fn hint(&self, side: Side) -> Option<&Hint> {
        self.coach.hint(question(self, side))
    }

    /// Lets the bot do what is due, and says whether the game changed. After an error the game
    /// cannot go on, but stays saved.
    pub(crate) fn advance(&mut self, waiting: Waiting) -> Result<bool> {
        let Some(bot) = &mut self.bot else { return Ok(false) };
        let cannot_play = |error: BotError| {
            bail!("the bot `{}` cannot play: {error}", self.session.view().player(Side::Two).name())
        };
        let answer = match bot.answer(&self.session, waiting) {
            // A signal kills the bot too, which is not its fault.
            Answer::Forfeit(_) if battleship_platform::interrupted() => bail!("interrupted"),
            // A bot that never got as far as a fleet is a mistake in the command, not a win.
            Answer::Forfeit(fault) if !bot.has_started() => {
                return cannot_play(BotError::Forfeit(fault));
            }
            Answer::Refusal(reason) => return cannot_play(BotError::Refused(reason)),
            answer => answer,
        };
        if !self.session.play_answer(answer) {
            return Ok(false);
        }
        // A game that the player has not touched is not worth a file.
        if self.path().is_some() || self.view().is_placed(Side::One) {
            self.save();
        }
        Ok(true)
    }
}

fn question(session: &Session, side: Side) -> Question<'_> {
    let turn = session.view().turn().filter(|turn| turn.side == side);
    (session.view().target(side), turn.map_or(1, |turn| turn.shots))
}
