//! Comparing transcripts of Battle of Ships.
//!
//! A turn with no bad move must match. In one with bad moves, only the [`errors`] are marked, and
//! the next boards show whether the right move was then played.

mod boards;
mod errors;
mod explain;
mod lines;
mod stop;

use battleship_classroom::referee::{Attempt, Report};
use battleship_core::{BySide, Game, Side};

use super::walk::{Pair, Spot, Walk, last_line, start};
use super::{Expected, Judge, Leniency, spacing};
use crate::{Category, Finding};
use errors::Errors;
use lines::{ErrorLine, Heading, heading};

/// How many moves of each player are shown as the input that led to a difference.
const MOVES_SHOWN: usize = 5;

pub(crate) struct Key {
    pub(super) expected: Expected,
    turns: Vec<Turn>,
    /// Where the result starts in the expected text.
    finale: usize,
    /// The engine's game and the moves of each turn, unless the expected text tells another story.
    game: Option<Game>,
    attempts: Vec<Vec<Attempt>>,
    move_files: BySide<String>,
}

/// One player's part of the expected text, up to their good move.
struct Turn {
    side: Side,
    start: usize,
    has_errors: bool,
}

impl Key {
    pub(crate) fn new(report: Report, move_files: BySide<String>) -> Key {
        let turns = report.attempts.split_inclusive(|attempt| attempt.cell.is_ok());
        let expected = Expected::new(&report.transcript);
        let (attempts, game) = (turns.map(Vec::from).collect(), report.game);
        let (turns, finale) = outline(&expected.text);
        Key { expected, turns, finale, game, attempts, move_files }
    }

    pub(super) fn expect(&mut self, expected: Expected, is_same_game: bool) {
        (self.turns, self.finale) = outline(&expected.text);
        self.expected = expected;
        if !is_same_game {
            (self.game, self.attempts) = (None, Vec::new());
        }
    }

    pub(super) fn category(&self) -> Category {
        let first = self.turns.iter().position(|turn| turn.has_errors);
        let error = self.stop().or_else(|| self.errors_of(first?).next());
        error.map_or(Category::Play, |error| error.class)
    }

    /// The error that ends the expected text, if the game is not played out.
    fn stop(&self) -> Option<ErrorLine<'_>> {
        let last = last_line(&self.expected.text);
        ErrorLine::on(last, last.line())
    }

    fn end_of(&self, turn: usize) -> usize {
        self.turns.get(turn + 1).map_or(self.finale, |next| next.start)
    }

    fn errors_of(&self, turn: usize) -> impl Iterator<Item = ErrorLine<'_>> {
        let start = Spot { text: &self.expected.text, at: self.turns[turn].start };
        ErrorLine::between(start, self.end_of(turn))
    }

    pub(super) fn compare(&self, mut output: String, judge: &mut Judge) -> Vec<Finding> {
        if let Some(stop) = self.stop() {
            let input = self.input(self.attempts.len());
            let finding = stop::check(stop, &output, judge).err();
            return Vec::from_iter(finding.map(|finding| Finding { input, ..*finding }));
        }
        self.even_out_ending(&mut output, judge);
        let mut walk = Walk::new(start(&self.expected.text), start(&output));
        let finding = self.walk(&mut walk, judge).err().map(|finding| *finding);
        let spacing = walk.spacing.map(|gaps| self.locate(spacing::finding(gaps), gaps.expected));
        finding.into_iter().chain(spacing).collect()
    }

    /// The handout ends with no line end and the graders' files with two. Printing the former gives one.
    fn even_out_ending(&self, output: &mut String, judge: &mut Judge) {
        let ends = |text: &str| text.len() - text.trim_end_matches('\n').len();
        let (wanted, printed) = (ends(&self.expected.text), ends(output));
        let is_whole = output.rfind("Final Information").is_some();
        if is_whole && wanted != printed && printed <= 2 && judge.forgives(Leniency::Ending) {
            output.truncate(output.len() - printed);
            output.extend(std::iter::repeat_n('\n', wanted));
        }
    }

    fn walk<'a>(&'a self, walk: &mut Walk<'a>, judge: &mut Judge) -> Result<(), Box<Finding>> {
        let explain = |difference: Pair| Box::new(explain::difference(self, difference));
        let mut errors = Errors::new(self);
        for (index, turn) in self.turns.iter().enumerate().filter(|(_, turn)| turn.has_errors) {
            walk.until(turn.start).map_err(explain)?;
            errors.check_turn(index, walk, judge)?;
        }
        walk.finish().map_err(explain)
    }

    /// The turn that `spot` of the expected text is in. The finale counts as one past the last.
    fn turn_at(&self, spot: Spot) -> usize {
        let begun = self.turns.partition_point(|turn| turn.start <= spot.at);
        if spot.at >= self.finale { self.turns.len() } else { begun.saturating_sub(1) }
    }

    fn locate(&self, finding: Finding, spot: Spot) -> Finding {
        let turn = self.turn_at(spot);
        if self.turns.first().is_some_and(|first| spot.at < first.start) {
            return Finding { place: Some("the title".into()), ..finding };
        }
        self.in_turn(finding, turn, turn + usize::from(spot.line().starts_with(lines::PROMPT)))
    }

    /// Places `finding` in `turn`, after the moves of the first `played` turns.
    fn in_turn(&self, finding: Finding, turn: usize, played: usize) -> Finding {
        let place = match self.turns.get(turn) {
            Some(Turn { side, .. }) => format!("round {}, {side}'s move", turn / 2 + 1),
            None => format!("the end, after round {}", turn / 2),
        };
        Finding { place: Some(place), input: self.input(played), ..finding }
    }

    /// Each player's latest moves in the first `played` turns.
    fn input(&self, played: usize) -> Vec<String> {
        let latest = |side: Side| {
            let all = self.attempts.iter().take(played).flatten();
            let moves: Vec<&str> = all.filter(|it| it.side == side).map(|it| &*it.echo).collect();
            let (earlier, shown) = moves.split_at(moves.len().saturating_sub(MOVES_SHOWN));
            let (file, more) = (&self.move_files[side], if earlier.is_empty() { "" } else { "…" });
            let line = format!("{file} up to move {}: {more}{};", moves.len(), shown.join(";"));
            (!moves.is_empty()).then_some(line)
        };
        Side::BOTH.into_iter().filter_map(latest).collect()
    }
}

/// The turns of a transcript, and where its finale starts.
fn outline(text: &str) -> (Vec<Turn>, usize) {
    let mut turns: Vec<Turn> = Vec::new();
    for (spot, line) in start(text).lines() {
        match (heading(line), turns.last_mut()) {
            // A course's own file may show the boards again after an error.
            (Some(Heading::Move(side)), Some(turn)) if turn.side == side => {}
            (Some(Heading::Move(side)), _) => {
                turns.push(Turn { side, start: spot.at, has_errors: false })
            }
            (Some(_), _) => return (turns, spot.at),
            (None, Some(turn)) => turn.has_errors |= ErrorLine::on(spot, line).is_some(),
            (None, None) => {}
        }
    }
    (turns, text.len())
}
