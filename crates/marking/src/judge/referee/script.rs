//! The expected game, arranged so that each player's moves can be followed by themselves.

use battleship_classroom::moves::{self, BadMove};
use battleship_core::{BySide, Cell, Rules, Side};

use crate::fault::{Bad, Evidence, Moment};
use crate::read::frames::{Frame, Transcript};
use crate::read::referee::echo;
use crate::read::{Meaning, OutputLine};

pub(super) struct Script<'a> {
    pub(super) rules: &'a Rules,
    /// The good moves, each with the line that shows it.
    pub(super) shots: BySide<Vec<(Cell, &'a OutputLine<'a>)>>,
    /// In the order of the game.
    pub(super) bad: Vec<BadTurn<'a>>,
    /// The first frame of each turn, and then the last of the transcript.
    frames: Vec<&'a Frame<'a>>,
    /// The turn, from 0, of each of those `shots`. A turn here is one shot, though a hit may earn the next.
    shot_turns: BySide<Vec<usize>>,
}

/// A bad move, and its place in the game.
pub(super) struct BadTurn<'a> {
    pub(super) bad: Bad,
    pub(super) side: Side,
    /// How many good moves its player has made before it, and how many of any sort.
    pub(super) shots: usize,
    read: usize,
    turn: usize,
    pub(super) error: &'a OutputLine<'a>,
}

/// How far a program has come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Position {
    /// How many good moves of each player are behind it.
    pub(super) shots: BySide<usize>,
    pub(super) due: Side,
}

impl Position {
    pub(super) const START: Position =
        Position { shots: BySide { one: 0, two: 0 }, due: Side::One };

    pub(super) fn turn(self) -> usize {
        self.shots.one + self.shots.two
    }
}

impl<'a> Script<'a> {
    /// `None` unless `facts` has a move.
    pub(super) fn new(rules: &'a Rules, facts: &'a Transcript<'a>) -> Option<Script<'a>> {
        let mut script = Script {
            rules,
            shots: BySide::default(),
            bad: Vec::new(),
            frames: turns(facts),
            shot_turns: BySide::default(),
        };
        let mut read = BySide::<usize>::default();
        for frame in &facts.frames {
            let Some((_, side)) = frame.heading() else { continue };
            for (at, line) in frame.lines.iter().enumerate() {
                let Meaning::Echo(cell) = line.meaning else { continue };
                let (typed, shots) = (echo(line.text), script.shots[side].len());
                let error = frame.lines.get(at + 1).and_then(|it| Some((it, it.error_class()?)));
                if let Some((error, class)) = error {
                    let bad = Bad { typed: typed.into(), why: why_bad(rules, typed), class };
                    let (read, turn) = (read[side], script.turns());
                    script.bad.push(BadTurn { bad, side, shots, read, turn, error });
                } else if let Some(cell) = cell {
                    let turn = script.turns();
                    script.shot_turns[side].push(turn);
                    script.shots[side].push((cell, line));
                }
                read[side] += 1;
            }
        }
        (script.turns() > 0 && script.frames.len() > 1).then_some(script)
    }

    pub(super) fn turns(&self) -> usize {
        self.shots.one.len() + self.shots.two.len()
    }

    /// The last frame counts as the turn after the last.
    pub(super) fn frame(&self, turn: usize) -> &'a Frame<'a> {
        self.frames[turn.min(self.frames.len() - 1)]
    }

    pub(super) fn finale(&self) -> &'a Frame<'a> {
        self.frame(usize::MAX)
    }

    pub(super) fn turns_left(&self, at: Position) -> usize {
        self.turns() - at.turn()
    }

    /// The turn in which `side` fires after so many `shots`, or the one after the last.
    fn turn_of(&self, side: Side, shots: usize) -> usize {
        self.shot_turns[side].get(shots).copied().unwrap_or(self.turns())
    }

    /// Who is to move after `side` has fired the good move of this `index`.
    pub(super) fn due_after(&self, side: Side, index: usize) -> Side {
        self.frame(self.turn_of(side, index) + 1).heading().map_or(!side, |(_, next)| next)
    }

    /// The cells that have been shot on `owner`'s board, in order.
    pub(super) fn fired_at(&self, owner: Side, at: Position) -> Vec<Cell> {
        self.shots[!owner][..at.shots[!owner]].iter().map(|shot| shot.0).collect()
    }

    /// The bad moves that `side` has before their next good one, each with its index in `bad`.
    pub(super) fn pending(
        &self,
        side: Side,
        at: Position,
    ) -> impl Iterator<Item = (usize, &BadTurn<'a>)> {
        let turn = self.turn_of(side, at.shots[side]);
        let from = self.bad.partition_point(|it| it.turn() < turn);
        (from..)
            .zip(&self.bad[from..])
            .take_while(move |(_, it)| it.turn() == turn && it.side == side)
    }

    /// Whether the bad move at `index` has another straight before or after it.
    pub(super) fn is_in_row(&self, index: usize) -> bool {
        let beside = [index.checked_sub(1), Some(index + 1)].into_iter().flatten();
        beside.filter_map(|it| self.bad.get(it)).any(|it| it.turn() == self.bad[index].turn())
    }

    pub(super) fn has_pending(&self, side: Side, at: Position) -> bool {
        self.pending(side, at).next().is_some()
    }

    /// The evidence of the turn at `at`, for which the program has `printed` these lines.
    pub(super) fn evidence(&self, at: Position, printed: &[OutputLine]) -> Evidence {
        let read = BySide::from_fn(|side| {
            let behind = self.bad.iter().filter(|it| it.side == side && it.shots < at.shots[side]);
            at.shots[side] + behind.count()
        });
        let moment = match self.turns_left(at) {
            0 if self.finale().is_final => Moment::End { turns: at.turn() },
            _ => Moment::Turn { turn: at.turn(), due: at.due, read },
        };
        Evidence::at(moment).with_screens(self.frame(at.turn()).lines, printed)
    }

    /// The same, for the turn of a bad move.
    pub(super) fn evidence_of(&self, bad: &BadTurn, printed: &[OutputLine]) -> Evidence {
        let shots =
            BySide::from_fn(|side| self.shot_turns[side].partition_point(|&it| it < bad.turn));
        let mut evidence = self.evidence(Position { shots, due: bad.side }, printed);
        if let Moment::Turn { read, .. } = &mut evidence.moment {
            read[bad.side] = bad.read + 1;
        }
        evidence
    }
}

/// The first frame of each turn, and then any finale. A course's own file may show the boards again
/// after an error.
pub(super) fn turns<'a>(transcript: &'a Transcript<'a>) -> Vec<&'a Frame<'a>> {
    let mut frames = Vec::from_iter(transcript.frames.iter().filter(|it| it.grid.is_some()));
    let side = |frame: &Frame| frame.heading().map(|(_, side)| side);
    let marks = |frame: &'a Frame| frame.grid.as_ref().map(|grid| &grid.marks);
    frames.dedup_by(|frame, before| {
        side(frame).is_some() && side(frame) == side(before) && marks(frame) == marks(before)
    });
    frames
}

fn why_bad(rules: &Rules, typed: &str) -> BadMove {
    let read = moves::read(rules, format!("{typed};").as_bytes());
    read.first().map_or(BadMove::Empty, |read| read.cell.err().unwrap_or(BadMove::Repeated))
}

impl BadTurn<'_> {
    pub(super) fn turn(&self) -> usize {
        self.turn
    }

    pub(super) fn is_echoed_by(&self, printed: &OutputLine) -> bool {
        shows(printed, &self.bad.typed)
    }
}

/// Whether the echo `printed` shows the move that was `typed`, however it is spaced or punctuated.
pub(super) fn shows(printed: &OutputLine, typed: &str) -> bool {
    let bare = |text: &str| text.to_uppercase().replace(|it: char| !it.is_alphanumeric(), "");
    bare(echo(printed.text)) == bare(typed)
}
