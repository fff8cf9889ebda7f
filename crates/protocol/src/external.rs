//! The referee's end: another program as a [`Bot`].

use std::time::Duration;

use battleship_core::text::{decode, excerpt};
use battleship_core::{Bot, BotError, Cell, ForfeitCause, Layout, News, Rules, Target};
use battleship_runner::{Conversation, Limits, Program, Verdict, log};

use crate::VERSION;
use crate::answer::{forfeit, read_fleet, read_label, read_shots};
use crate::blame::blame;
use crate::message::{Message, Start};

const LONGEST_LINE: usize = 64 << 10;
const LOG_PER_GAME: usize = 1 << 20;
const LOG_KEPT: usize = 16 << 10;
/// What is held until its stack traces are folded. Java's for a stack overflow has 1,024 lines.
const LOG_HELD: usize = 256 << 10;
/// The time that a dropped bot gets to read its last messages and exit.
const PARTING_TIME: Duration = Duration::from_secs(1);

/// A line that passed between us and a bot. It is as the bot wrote it, so escape it to show it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Line {
    /// To its standard input.
    Sent(String),
    /// From its standard output.
    Received(String),
    /// From its standard error.
    Log(String),
}

/// A program that speaks the protocol. Its answers are checked, so they are legal or a forfeit.
///
/// One process plays game after game. A forfeit kills it, and the next [`Bot::start`] starts
/// another. The program keeps its own state: to take moves back or resume a game, call `start` with
/// the fleet assigned, then [`Bot::notify`] for each shot. Dropping this ends the program and all
/// that it started. It is no sandbox.
pub struct External {
    program: Program,
    limits: Limits,
    move_time: Option<Duration>,
    start_time: Duration,
    observer: Option<Box<dyn FnMut(Line) + Send>>,
    rewrite: Option<fn(&str) -> String>,
    process: Option<Conversation>,
    has_answered: bool,
    /// Whether it has forfeited since its log was last taken.
    has_failed: bool,
    /// Whether it has been told of a game's end, and has answered nothing since.
    is_between_games: bool,
    opponent: Option<String>,
    /// Those of the game in progress.
    rules: Option<Rules>,
    name: Option<String>,
    version: Option<String>,
    /// What a process that has ended left in its log.
    last_words: Vec<u8>,
}

impl External {
    /// The program `argv[0]` with its arguments, not yet started. It gets 10 seconds for each
    /// answer, 10 more for its first, and 1 GiB of memory.
    pub fn new(argv: Vec<String>) -> External {
        let mut bot = External::of_program(Program::new(argv));
        // The user's own bot may write files of any size.
        bot.limits.file = u64::MAX;
        bot
    }

    /// The same for a program that may be in a sandbox. It is no part of the stable API.
    #[doc(hidden)]
    pub fn of_program(program: Program) -> External {
        External {
            program,
            limits: Limits {
                output: LONGEST_LINE,
                log: LOG_PER_GAME,
                log_kept: LOG_HELD,
                ..Limits::default()
            },
            move_time: Some(Duration::from_secs(10)),
            start_time: Duration::from_secs(10),
            observer: None,
            rewrite: None,
            process: None,
            has_answered: false,
            has_failed: false,
            is_between_games: false,
            opponent: None,
            rules: None,
            name: None,
            version: None,
            last_words: Vec::new(),
        }
    }

    /// Sets the time for each answer. `None` is no limit.
    pub fn with_move_time(mut self, time: Option<Duration>) -> External {
        self.move_time = time;
        self
    }

    /// Sets the extra time for the first answer of a process.
    pub fn with_start_time(mut self, time: Duration) -> External {
        self.start_time = time;
        self
    }

    /// Sets the bytes of memory that its processes may hold together. Linux and Windows enforce it.
    pub fn with_memory(mut self, bytes: u64) -> External {
        self.limits.memory = bytes;
        self
    }

    /// Shows `observer` every line in both directions. The log goes there too, and is not kept.
    pub fn with_observer(mut self, observer: impl FnMut(Line) + Send + 'static) -> External {
        self.observer = Some(Box::new(observer));
        self
    }

    /// Lets the compliance check speak as a later version might. It is no part of the stable API.
    #[doc(hidden)]
    pub fn set_rewrite(&mut self, rewrite: Option<fn(&str) -> String>) {
        self.rewrite = rewrite;
    }

    /// The name that the bot gave in its first answer, safe to print.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The version that the bot gave in its first answer, safe to print.
    pub fn version(&self) -> Option<&str> {
        self.version.as_deref()
    }

    /// The last 16 KiB of what the bot has written to standard error since the last call. If there
    /// is more and it has forfeited, the middles of its stack traces go first.
    pub fn take_log(&mut self) -> String {
        let mut log = std::mem::take(&mut self.last_words);
        log.extend(self.process.as_mut().map(Conversation::take_log).unwrap_or_default());
        if std::mem::take(&mut self.has_failed) && log.len() > LOG_KEPT {
            log = (log::folded(&decode(&log)).join("\n") + "\n").into_bytes();
        }
        decode(&log[log.len().saturating_sub(LOG_KEPT)..]).into_owned()
    }

    /// Starts the program unless it is running. [`Bot::start`] does so too; calling this first
    /// tells a wrong command from a bad bot.
    pub fn launch(&mut self) -> Result<(), BotError> {
        if self.process.is_none() {
            let process = self.program.converse(&self.limits);
            self.process = Some(process.map_err(|verdict| self.explain(&verdict))?);
            (self.has_answered, self.is_between_games) = (false, false);
        }
        Ok(())
    }

    /// Ends the bot's input and gives it `time` to exit. It is an error if it does not, if its
    /// status is not 0, or if it has written a line that answers nothing.
    pub fn finish(&mut self, time: Duration) -> Result<(), BotError> {
        let Some(process) = &mut self.process else { return Ok(()) };
        let verdict = process.finish(time);
        let stray = process.unfinished_line().split_inclusive(|&byte| byte == b'\n').next();
        let stray = stray.map(|line| decode(line).trim_end().to_owned());
        let result = match (stray, verdict) {
            (Some(line), _) => {
                let detail = format!("`{}` answers nothing", excerpt(&line));
                self.observe(|| Line::Received(line));
                Err(forfeit(ForfeitCause::BrokenJson, detail))
            }
            (None, Verdict::Exited(0)) => Ok(()),
            (None, Verdict::TimedOut) => {
                Err(forfeit(ForfeitCause::Timeout, "it did not exit when its input ended"))
            }
            (None, verdict) => Err(self.explain(&verdict)),
        };
        self.kill();
        result
    }

    fn observe(&mut self, line: impl FnOnce() -> Line) {
        if let Some(observer) = &mut self.observer {
            observer(line());
        }
    }

    fn observe_log(&mut self) {
        if let (Some(observer), Some(process)) = (&mut self.observer, &mut self.process) {
            decode(&process.take_log()).lines().for_each(|line| observer(Line::Log(line.into())));
        }
    }

    fn kill(&mut self) {
        if let Some(process) = &mut self.process {
            process.finish(Duration::ZERO);
            self.observe_log();
        }
        self.last_words = self.take_log().into_bytes();
        (self.process, self.rules) = (None, None);
    }

    fn tell(&mut self, message: &Message) {
        let Some(process) = &mut self.process else { return };
        let mut text = serde_json::to_string(message).expect("a message has only string keys");
        if let Some(rewrite) = self.rewrite {
            text = rewrite(&text);
        }
        process.send(text.as_bytes());
        if matches!(message, Message::End { .. }) {
            process.flush();
            self.is_between_games = true;
        }
        if let Some(observer) = &mut self.observer {
            text.lines().for_each(|line| observer(Line::Sent(line.into())));
        }
    }

    /// Sends `message` and reads the answer with `read`. A forfeit ends the process.
    fn ask<T>(
        &mut self,
        message: &Message,
        read: impl FnOnce(&mut External, &[u8]) -> Result<T, BotError>,
    ) -> Result<T, BotError> {
        self.tell(message);
        let time = self.answer_time();
        let Some(process) = &mut self.process else {
            return Err(forfeit(ForfeitCause::Crash, "it is not running"));
        };
        let line = process.receive(time);
        self.observe_log();
        let answer = line.map_err(|verdict| self.explain(&verdict)).and_then(|line| {
            self.observe(|| Line::Received(decode(&line).into_owned()));
            read(self, &line)
        });
        (self.has_answered, self.is_between_games) = (true, false);
        if let Err(BotError::Forfeit(_)) = answer {
            self.has_failed = true;
            self.kill();
        }
        answer
    }

    fn answer_time(&self) -> Option<Duration> {
        let extra = if self.has_answered { Duration::ZERO } else { self.start_time };
        self.move_time.map(|time| time.saturating_add(extra))
    }

    fn explain(&self, verdict: &Verdict) -> BotError {
        let time = self.answer_time().unwrap_or_default();
        blame(verdict, self.process.as_ref(), &self.limits, time, self.is_between_games)
    }
}

impl Bot for External {
    fn meet(&mut self, opponent: Option<&str>) {
        self.opponent = opponent.map(String::from);
    }

    fn start(
        &mut self,
        rules: &Rules,
        seed: u64,
        assigned: Option<&Layout>,
    ) -> Result<Layout, BotError> {
        self.launch()?;
        self.process.iter_mut().for_each(Conversation::renew_log);
        self.rules = Some(rules.clone());
        let start = Start {
            protocol: VERSION,
            // Larger numbers do not survive JSON in every language.
            seed: seed % (1 << 53),
            move_ms: self.move_time.map(|time| time.as_millis().min(1 << 52) as u64),
            opponent: self.opponent.clone(),
            rules: rules.spec().clone(),
            ships: assigned.map(Layout::to_named),
        };
        self.ask(&Message::Start(start), |bot, line| {
            if !bot.has_answered {
                (bot.name, bot.version) = (read_label(line, "name"), read_label(line, "version"));
            }
            read_fleet(line, rules, assigned)
        })
    }

    fn fire(&mut self, target: &Target, shots: usize) -> Result<Vec<Cell>, BotError> {
        self.ask(&Message::Fire { shots }, |_, line| read_shots(line, target, shots))
    }

    /// Never fails or waits: a fault shows at the next question.
    fn notify(&mut self, news: News<'_>) -> Result<(), BotError> {
        if let Some(message) = self.rules.as_ref().and_then(|rules| Message::telling(news, rules)) {
            self.tell(&message);
        }
        Ok(())
    }
}

impl Drop for External {
    fn drop(&mut self) {
        // No game depends on how it ends.
        let _ = self.finish(PARTING_TIME);
    }
}
