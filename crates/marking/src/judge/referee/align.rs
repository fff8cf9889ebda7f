//! Which move each frame of a transcript plays.
//!
//! A frame has three witnesses: its heading names a player, its echo names a cell, and the next
//! boards mark one. Each votes for the readings that it bears out, and the rules break a tie. So a
//! witness that is wrong is outvoted, and is then found as a fault of its own.

use battleship_core::{Cell, Side};

use super::script::{Position, Script};
use crate::read::frames::{Frame, Transcript};
use crate::read::grid::Grid;
use crate::read::{Meaning, OutputLine};

/// How many good moves a program may pass over and still be followed. It is more than the longest
/// run of bad moves in a built-in case, each of which may cost the other player a move.
const MOST_SKIPPED: usize = 12;

/// More frames than this for each move are a flood, and are not followed.
const FRAMES_A_MOVE: usize = 8;

/// The next boards may come after a frame for each of two wins, which have none.
const FRAMES_TO_BOARDS: usize = 3;

/// A frame, or the part of one that follows a move.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub(super) frame: &'a Frame<'a>,
    pub(super) lines: &'a [OutputLine<'a>],
    /// How far the game had come before it.
    pub(super) at: Position,
    pub(super) act: Act,
    /// The line that shows its shot, rightly or not.
    pub(super) echo: Option<&'a OutputLine<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Act {
    /// This player fires the good move of this index.
    Shot(Side, usize),
    /// This player tries a move, and fires none.
    Attempt(Side),
    /// Nobody moves.
    Nothing,
    /// The result or the final boards.
    End,
    /// A turn after the last.
    Overtime,
}

impl Step<'_> {
    pub(super) fn mover(&self) -> Option<Side> {
        if let Act::Shot(side, _) | Act::Attempt(side) = self.act { Some(side) } else { None }
    }

    /// How far the game has come after it.
    pub(super) fn after(&self, script: &Script) -> Position {
        let mut at = self.at;
        match self.act {
            Act::Shot(side, index) => {
                (at.shots[side], at.due) = (index + 1, script.due_after(side, index))
            }
            Act::Attempt(side) => at.due = side,
            _ => {}
        }
        at
    }
}

pub(super) fn align<'a>(script: &Script, printed: &'a Transcript<'a>) -> Vec<Step<'a>> {
    let most = FRAMES_A_MOVE * (script.turns() + script.bad.len() + 1);
    let frames = &printed.frames[..printed.frames.len().min(most)];
    let has_echoes = frames.iter().any(|frame| frame.first_echo().is_some());
    let (mut steps, mut at, mut has_final_boards) = (Vec::new(), Position::START, false);
    for (index, frame) in frames.iter().enumerate() {
        let is_bare = frame.heading().is_none() && frame.first_echo().is_none();
        let (act, echo) = match script.turns_left(at) {
            _ if frame.is_final => (Act::End, None),
            0 if is_bare => (if has_final_boards { Act::Nothing } else { Act::End }, None),
            0 => (Act::Overtime, None),
            _ => Witnesses::of(frame, &frames[index + 1..], script, at, has_echoes).verdict(),
        };
        has_final_boards |= act == Act::End && frame.grid.is_some();
        let mut step = Step { frame, lines: frame.lines, at, act, echo };
        // The next player's move may follow with no boards of its own.
        while let Some((split, next)) = next_shot(script, &step) {
            steps.push(Step { lines: &step.lines[..split], ..step });
            step = next;
        }
        at = step.after(script);
        steps.push(step);
    }
    steps
}

fn next_shot<'a>(script: &Script, step: &Step<'a>) -> Option<(usize, Step<'a>)> {
    let (at, shown) = (step.after(script), step.echo?.spot.at);
    let (cell, _) = script.shots[at.due].get(at.shots[at.due])?;
    let is_next = |it: &OutputLine| it.spot.at > shown && it.meaning == Meaning::Echo(Some(*cell));
    let split = step.lines.iter().position(is_next)?;
    let (lines, act) = (&step.lines[split..], Act::Shot(at.due, at.shots[at.due]));
    Some((split, Step { frame: step.frame, lines, at, act, echo: lines.first() }))
}

/// What one frame says of the move that is made in it.
struct Witnesses<'a, 'b> {
    script: &'b Script<'b>,
    at: Position,
    heading: Option<Side>,
    /// Whether the output ends here, or the next heading names the same player though a shot would
    /// pass the turn.
    keeps_turn: bool,
    /// The echoes that are not of a bad move. `None` if the program never shows a move.
    echoes: Option<Vec<&'a OutputLine<'a>>>,
    /// Whether it has any echo or error.
    has_attempt: bool,
    shows_bad_move: bool,
    next_boards: Option<&'a Grid<'a>>,
}

impl<'a, 'b> Witnesses<'a, 'b> {
    fn of(
        frame: &'a Frame<'a>,
        later: &'a [Frame<'a>],
        script: &'b Script<'b>,
        at: Position,
        has_echoes: bool,
    ) -> Witnesses<'a, 'b> {
        let named = |frame: &Frame| frame.heading().map(|(_, side)| side);
        let is_echo = |line: &OutputLine| matches!(line.meaning, Meaning::Echo(_));
        let is_bad = |side: Side, line: &OutputLine| {
            script.pending(side, at).any(|(_, bad)| bad.is_echoed_by(line))
                || (line.meaning == Meaning::Echo(None) && script.has_pending(side, at))
        };
        let is_kept = |&(index, line): &(usize, &OutputLine)| {
            let rest = &frame.lines[index + 1..];
            let is_retried = rest.first().is_some_and(|it| matches!(it.meaning, Meaning::Error(_)))
                && rest.iter().any(is_echo);
            is_echo(line) && !is_retried && !is_bad(at.due, line)
        };
        let echoes = frame.lines.iter().enumerate().filter(is_kept).map(|(_, line)| line);
        Witnesses {
            script,
            at,
            heading: named(frame),
            keeps_turn: later.first().is_none_or(|next| {
                named(next) == named(frame) && script.due_after(at.due, at.shots[at.due]) != at.due
            }),
            echoes: (has_echoes || later.is_empty()).then(|| echoes.collect()),
            has_attempt: frame.first_echo().is_some() || frame.has_errors(),
            shows_bad_move: frame.first_echo().is_some_and(|line| is_bad(at.due, line)),
            next_boards: later.iter().take(FRAMES_TO_BOARDS).find_map(|next| next.grid.as_ref()),
        }
    }

    fn echo_of(&self, cell: Cell) -> Option<&'a OutputLine<'a>> {
        self.echoes.iter().flatten().copied().find(|it| it.meaning == Meaning::Echo(Some(cell)))
    }

    fn is_marked(&self, side: Side, index: usize) -> Option<bool> {
        let (cell, _) = self.script.shots[side].get(index)?;
        Some(self.next_boards?.is_shot(!side, *cell))
    }

    /// Two for each witness, and one for the rules.
    fn votes_for_shot(&self, side: Side, index: usize) -> usize {
        let witnesses = [
            self.heading == Some(side),
            self.echo_of(self.script.shots[side][index].0).is_some(),
            self.is_marked(side, index) == Some(true),
        ];
        2 * count(witnesses) + usize::from((side, index) == (self.at.due, self.at.shots[side]))
    }

    fn votes_for_none(&self) -> usize {
        let Position { shots, due } = self.at;
        let is_bad_next = |side: Side| self.script.has_pending(side, self.at);
        let is_bad = |line: &&OutputLine| {
            self.heading.is_some_and(is_bad_next) && line.meaning == Meaning::Echo(None)
        };
        2 * count([
            self.heading.is_some() && self.keeps_turn,
            self.echoes.as_ref().is_some_and(|echoes| echoes.iter().all(is_bad)),
            self.is_marked(due, shots[due]) == Some(false),
        ])
    }

    fn verdict(&self) -> (Act, Option<&'a OutputLine<'a>>) {
        let Position { shots, due } = self.at;
        let readings = [due, !due].into_iter().flat_map(|side| {
            let coming = (shots[side]..self.script.shots[side].len()).take(MOST_SKIPPED + 1);
            coming.map(move |index| (side, index))
        });
        // Anything but the next move by the rules takes two witnesses.
        let best = readings
            .map(|(side, index)| (self.votes_for_shot(side, index), side, index))
            .filter(|&(votes, ..)| votes % 2 == 1 || votes >= 4)
            .min_by_key(|&(votes, ..)| std::cmp::Reverse(votes));
        let stays = self.shows_bad_move || !self.script.has_pending(!due, self.at);
        match best.filter(|&(votes, ..)| votes > self.votes_for_none()) {
            Some((_, side, index)) => {
                let first = self.echoes.iter().flatten().copied().next();
                (Act::Shot(side, index), self.echo_of(self.script.shots[side][index].0).or(first))
            }
            None if !self.has_attempt => (Act::Nothing, None),
            None => (Act::Attempt(self.heading.filter(|_| !stays).unwrap_or(due)), None),
        }
    }
}

fn count(witnesses: [bool; 3]) -> usize {
    witnesses.into_iter().filter(|&agrees| agrees).count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Course;
    use crate::generate::Recipe;
    use crate::read::referee::read;

    /// The first acts of the right output of a case, with `change` done to it.
    fn acts(change: impl Fn(&str) -> String) -> Vec<Act> {
        let case = Recipe::new(Course::Referee, 1).case(0);
        let output = change(case.expected());
        let (mut wanted, mut printed) =
            (read(&case.rules, case.expected()), read(&case.rules, &output));
        let (wanted, printed) = (Transcript::new(&mut wanted), Transcript::new(&mut printed));
        align(&Script::new(&case.rules, &wanted).unwrap(), &printed)
            .iter()
            .take(4)
            .map(|it| it.act)
            .collect()
    }

    fn without(text: &str, part: &str) -> String {
        text.split_inclusive('\n').filter(|line| !line.contains(part)).collect()
    }

    #[test]
    fn one_wrong_or_silent_witness_is_outvoted() {
        let right = [0, 1].map(|index| Side::BOTH.map(|side| Act::Shot(side, index))).concat();
        assert_eq!(acts(str::to_owned), right);
        assert_eq!(acts(|text| text.replace("Player2's Move", "Player1's Move")), right);
        assert_eq!(acts(|text| text.replace("move: ", "move: 1,A or ")), right);
        assert_eq!(acts(|text| text.replace(['X', 'O'], "-")), right);
        assert_eq!(acts(|text| without(text, "Enter")), right);
        assert_eq!(acts(|text| without(text, "'s Move")), right);
        assert_eq!(acts(|text| without(&without(text, "Enter"), "'s Move")), right);
    }

    #[test]
    fn witnesses_that_agree_outvote_the_rules() {
        let lacks_a_turn = |text: &str| {
            let starts = Vec::from_iter(text.match_indices("'s Move").map(|(at, _)| at - 7));
            format!("{}{}", &text[..starts[1]], &text[starts[2]..])
        };
        assert_eq!(acts(lacks_a_turn)[..2], [Act::Shot(Side::One, 0), Act::Shot(Side::One, 1)]);
    }
}
