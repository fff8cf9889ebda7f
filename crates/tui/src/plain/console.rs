//! Whole lines in and out. A prompt is a line too, so that a screen reader speaks it.

use std::fmt::Display;
use std::io::{BufRead, Write};

use anyhow::{Context, Result};
use battleship_core::text::{decode, printable};
use battleship_session::words;

use super::lines::LineReader;

pub(super) struct Console<'a> {
    input: LineReader<'a>,
    output: &'a mut dyn Write,
    can_clear: bool,
    shows_secrets: bool,
    ended: bool,
}

/// What the player typed.
pub(super) struct TypedLine {
    text: String,
    command: String,
}

impl TypedLine {
    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// The first word, in lower case.
    pub(super) fn command(&self) -> &str {
        &self.command
    }

    /// All after the first word.
    pub(super) fn rest(&self) -> &str {
        self.text.split_once(char::is_whitespace).map_or("", |(_, rest)| rest.trim())
    }
}

impl<'a> Console<'a> {
    pub(super) fn new(
        input: &'a mut dyn BufRead,
        output: &'a mut dyn Write,
        can_clear: bool,
    ) -> Self {
        Console {
            input: LineReader::new(input),
            output,
            can_clear,
            shows_secrets: false,
            ended: false,
        }
    }

    pub(super) fn say(&mut self, line: impl Display) -> Result<()> {
        self.write(&(printable(&line.to_string()) + "\n"))
    }

    pub(super) fn say_all(&mut self, lines: impl IntoIterator<Item = impl Display>) -> Result<()> {
        lines.into_iter().try_for_each(|line| self.say(line))
    }

    /// Says why something could not be done.
    pub(super) fn refuse(&mut self, error: impl Display) -> Result<()> {
        self.say_all(words::sentence(format!("{error:#}")).lines())
    }

    fn write(&mut self, text: &str) -> Result<()> {
        let written = self.output.write_all(text.as_bytes()).and_then(|()| self.output.flush());
        written.context("cannot write to standard output")
    }

    /// The answer to `prompt`, or `None` for `quit` and at the end of the input.
    pub(super) fn ask(&mut self, prompt: impl Display) -> Result<Option<TypedLine>> {
        if self.ended {
            return Ok(None);
        }
        self.say(prompt)?;
        let bytes = self.input.read()?;
        self.ended = bytes.is_none();
        let text = decode(&bytes.unwrap_or_default()).trim().to_owned();
        let command = text.split_whitespace().next().unwrap_or_default().to_lowercase();
        let leaves = self.ended || matches!(command.as_str(), "quit" | "q" | "exit");
        Ok((!leaves).then_some(TypedLine { text, command }))
    }

    pub(super) fn confirm(&mut self, question: &str) -> Result<bool> {
        let answer = self.ask(format!("{question} Type yes or no."))?;
        Ok(answer.is_some_and(|answer| matches!(answer.command(), "yes" | "y")))
    }

    /// Notes that the screen now shows where someone's ships are.
    pub(super) fn mark_secret(&mut self) {
        self.shows_secrets = true;
    }

    /// Notes that the ships on the screen are no secret any more.
    pub(super) fn forget_secrets(&mut self) {
        self.shows_secrets = false;
    }

    /// Hides any ships from a friend, once their owner has been told what to do `then`. Shots are no secret.
    pub(super) fn hide_ships(&mut self, then: &str) -> Result<()> {
        if self.shows_secrets {
            self.ask(format!("Press Enter to hide your ships, {then}."))?;
        }
        self.hide_secrets()
    }

    /// Wipes the screen and its scrollback, if they show any ships.
    pub(super) fn hide_secrets(&mut self) -> Result<()> {
        if std::mem::take(&mut self.shows_secrets) {
            self.write(&battleship_platform::console::wipe(self.can_clear))?;
        }
        Ok(())
    }
}
