//! The bot's end: a [`Bot`] as a program.

use std::io::{self, BufRead, Read, Write};

use battleship_core::text::{decode, excerpt};
use battleship_core::{Bot, BotError, Layout, News, Rules, Target};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::VERSION;
use crate::answer::shortened;
use crate::message::{Message, Start, read_shot};

const LONGEST_MESSAGE: usize = 1 << 20;

/// Why a bot stopped before its input ended.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ServeError {
    /// Its input failed.
    #[error("cannot read a message")]
    Read(#[source] io::Error),
    /// Its output failed.
    #[error("cannot write an answer")]
    Write(#[source] io::Error),
    /// A line is no message, or tells of something that cannot happen.
    #[error("line {line}: {reason}")]
    #[non_exhaustive]
    Message {
        /// Its number, from 1.
        line: u64,
        /// What is wrong with it, safe to print.
        reason: String,
    },
}

/// Plays as `bot` until `input` ends. Rules that cannot be read or played are refused, and unknown
/// messages and fields are ignored.
pub fn serve(
    bot: &mut dyn Bot,
    name: &str,
    version: &str,
    mut input: impl BufRead,
    mut output: impl Write,
) -> Result<(), ServeError> {
    let mut seat = ServedBot { bot, name, version, rules: None, target: None };
    let mut line = Vec::new();
    for number in 1.. {
        line.clear();
        let mut bounded = input.by_ref().take(LONGEST_MESSAGE as u64 + 1);
        if bounded.read_until(b'\n', &mut line).map_err(ServeError::Read)? == 0 {
            break;
        }
        let fault = |why| ServeError::Message { line: number, reason: shortened(why) };
        let answer = seat.hear(&line).map_err(fault)?;
        if let Some(answer) = answer {
            let written = output.write_all(format!("{answer}\n").as_bytes());
            written.and_then(|()| output.flush()).map_err(ServeError::Write)?;
        }
    }
    Ok(())
}

struct ServedBot<'a> {
    bot: &'a mut dyn Bot,
    name: &'a str,
    version: &'a str,
    /// The last rules accepted, since checking them anew takes longer than a quick bot's game.
    rules: Option<Rules>,
    /// The bot's shots in the game in progress.
    target: Option<Target>,
}

type Failure = Box<dyn std::error::Error>;

impl ServedBot<'_> {
    fn hear(&mut self, line: &[u8]) -> Result<Option<Value>, Failure> {
        if line.strip_suffix(b"\n").unwrap_or(line).len() > LONGEST_MESSAGE {
            return Err("a message may hold at most 1 MiB".into());
        }
        let text = decode(line);
        if text.trim().is_empty() {
            return Ok(None);
        }
        let message: Value = serde_json::from_str(&text)
            .map_err(|_| format!("`{}` is not JSON", excerpt(text.trim_end())))?;
        match message["type"].as_str() {
            None => Ok(None),
            Some("start") => Ok(Some(match self.start(&message) {
                Ok(fleet) => {
                    json!({"name": self.name, "version": self.version, "ships": fleet.to_named()})
                }
                Err(reason) => json!({"refuse": shortened(reason)}),
            })),
            Some(_) => self.play(Message::deserialize(message)?),
        }
    }

    fn start(&mut self, message: &Value) -> Result<Layout, Failure> {
        self.target = None;
        if message["protocol"] != VERSION {
            return Err(format!("this bot speaks only protocol {VERSION}").into());
        }
        let start = Start::deserialize(message)?;
        let known = self.rules.take().filter(|rules| *rules.spec() == start.rules);
        let rules = self.rules.insert(known.map_or_else(|| Rules::new(start.rules), Ok)?);
        let assigned = start.ships.map(|ships| Layout::from_named(rules, &ships)).transpose()?;
        // Version 1 began without this field, so one that is no string is ignored as it was then.
        self.bot.meet(message["opponent"].as_str());
        let fleet = match self.bot.start(rules, start.seed, assigned.as_ref()) {
            Err(BotError::Refused(reason)) => return Err(reason.into()),
            other => other?,
        };
        self.target = Some(Target::new(rules));
        Ok(fleet)
    }

    fn play(&mut self, message: Message) -> Result<Option<Value>, Failure> {
        match (message, &mut self.target) {
            (Message::Fire { .. }, None) => return Err("`fire` came with no game started".into()),
            (Message::Start(_) | Message::Unknown, _) | (_, None) => {}
            (Message::Fire { shots }, Some(target)) => {
                let unshot = target.unshot().count();
                if !(1..=unshot).contains(&shots) {
                    return Err(format!("cannot fire {shots} shot(s) at {unshot} cell(s)").into());
                }
                return Ok(Some(json!({"at": self.bot.fire(target, shots)?})));
            }
            (Message::Result(told), Some(target)) => {
                let shot = read_shot(&told, target.rules())?;
                target.record(shot)?;
                self.bot.notify(News::Result(shot))?;
            }
            (Message::Incoming(told), Some(target)) => {
                self.bot.notify(News::Incoming(read_shot(&told, target.rules())?))?;
            }
            (Message::End { result, ships }, Some(target)) => {
                let fleet = ships.and_then(|ships| Layout::from_named(target.rules(), &ships).ok());
                self.bot.notify(News::End { won: result.won(), revealed: fleet.as_ref() })?;
                self.target = None;
            }
        }
        Ok(None)
    }
}
