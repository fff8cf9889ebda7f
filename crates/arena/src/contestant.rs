//! One running copy of an entrant, which plays game after game.

use std::time::{Duration, Instant};

use battleship_ai::Computer;
use battleship_core::{
    Bot, BotError, Cell, Forfeit, ForfeitCause, Layout, News, Player, Rules, Target,
};
use battleship_protocol::{External, Line};

use crate::entrant::Kind;
use crate::{Allowance, Entrant, Part};

/// The time that a bot gets to exit after its last game.
const PARTING_TIME: Duration = Duration::from_secs(1);

pub(crate) struct Contestant {
    pub(crate) player: Player,
    /// What the results call it, and so what its opponents are told.
    pub(crate) name: String,
    occupant: Occupant,
    /// Whether a fault between games is a forfeit, as it is in the compliance check.
    pub(crate) is_strict: bool,
    /// Whether the present process has been in a game.
    is_used: bool,
    /// What it has done in the game in progress.
    part: Part,
}

enum Occupant {
    BuiltIn(Box<dyn Bot>),
    External(Box<External>),
}

impl Contestant {
    /// A copy of the `index`th entrant, whose process is not yet started.
    pub(crate) fn new(index: usize, entrant: &Entrant, allowance: Allowance) -> Contestant {
        let external = |bot: External| {
            let bot = bot.with_move_time(allowance.move_time).with_start_time(allowance.start_time);
            Occupant::External(Box::new(bot.with_memory(allowance.memory)))
        };
        let occupant = match &entrant.kind {
            Kind::BuiltIn(bot) => Occupant::BuiltIn(Box::new(Computer::new(*bot))),
            Kind::Command(argv) => external(External::new(argv.clone())),
            Kind::Program(program) => external(External::of_program(program.clone())),
        };
        let (player, name, part) = (entrant.player(), entrant.name().into(), Part::new(index));
        Contestant { player, name, occupant, is_strict: false, is_used: false, part }
    }

    pub(crate) fn observed(mut self, observer: impl FnMut(Line) + Send + 'static) -> Contestant {
        if let Occupant::External(bot) = self.occupant {
            self.occupant = Occupant::External(Box::new(bot.with_observer(observer)));
        }
        self
    }

    pub(crate) fn entrant(&self) -> usize {
        self.part.entrant
    }

    pub(crate) fn external(&mut self) -> Option<&mut External> {
        match &mut self.occupant {
            Occupant::BuiltIn(_) => None,
            Occupant::External(bot) => Some(bot),
        }
    }

    fn bot(&mut self) -> &mut dyn Bot {
        match &mut self.occupant {
            Occupant::BuiltIn(bot) => bot.as_mut(),
            Occupant::External(bot) => bot.as_mut(),
        }
    }

    /// Hands over what the bot did in a game that left its shots at `target`.
    pub(crate) fn take_part(&mut self, target: &Target, forfeit: Option<Forfeit>) -> Part {
        let blank = Part::new(self.entrant());
        let mut part = std::mem::replace(&mut self.part, blank);
        part.forfeit = forfeit;
        part.shots = target.is_fleet_sunk().then(|| target.shots().len());
        if let Some(bot) = self.external() {
            part.log = bot.take_log();
            part.own_name = bot.name().map(String::from);
            part.version = bot.version().map(String::from);
        }
        part
    }

    /// Lets the bot exit, and returns the rest of its log.
    pub(crate) fn leave(&mut self) -> String {
        let Some(bot) = self.external() else { return String::new() };
        // No game depends on how it ends.
        let _ = bot.finish(PARTING_TIME);
        bot.take_log()
    }
}

/// The bot itself, timed, and given a new process where the last game spoilt the old one.
impl Bot for Contestant {
    fn meet(&mut self, opponent: Option<&str>) {
        self.bot().meet(opponent);
    }

    fn start(
        &mut self,
        rules: &Rules,
        seed: u64,
        assigned: Option<&Layout>,
    ) -> Result<Layout, BotError> {
        self.part = Part::new(self.entrant());
        let mut answer = self.bot().start(rules, seed, assigned);
        // A crash, a hang or a stray line after `end` shows only now. Which game comes next
        // depends on the threads, so this game is not blamed until a new process fails it too.
        if let Err(BotError::Forfeit(fault)) = &answer
            && matches!(
                fault.cause,
                ForfeitCause::Crash | ForfeitCause::Timeout | ForfeitCause::BrokenJson
            )
            && self.is_used
            && !self.is_strict
        {
            let fault = fault.clone();
            answer = self.bot().start(rules, seed, assigned);
            self.part.restart = answer.is_ok().then_some(fault);
        }
        self.is_used = !matches!(answer, Err(BotError::Forfeit(_)));
        self.part.has_started = answer.is_ok();
        answer
    }

    fn fire(&mut self, target: &Target, shots: usize) -> Result<Vec<Cell>, BotError> {
        let start = Instant::now();
        let cells = self.bot().fire(target, shots).inspect_err(|_| self.is_used = false)?;
        self.part.time += start.elapsed();
        self.part.moves += 1;
        Ok(cells)
    }

    fn notify(&mut self, news: News<'_>) -> Result<(), BotError> {
        self.bot().notify(news)
    }
}
