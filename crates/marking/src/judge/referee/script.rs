//! The expected game, arranged so that each player's moves can be followed by themselves.

use battleship_classroom::moves::{self, BadMove};
use battleship_core::{BySide, Cell, Side};

use super::key::Key;
use crate::read::frames::{Frame, Transcript};
use crate::read::referee::echo;
use crate::read::{Meaning, OutputLine};
use crate::{Finding, Screens};

/// How many moves of each player are shown as the input that led to a fault.
const MOVES_SHOWN: usize = 5;

pub(super) struct Script<'a> {
    pub(super) key: &'a Key,
    pub(super) moves: BySide<Vec<Move<'a>>>,
    /// The first frame of each turn, and then the finale.
    frames: Vec<&'a Frame<'a>>,
    /// The same game as a program must present it.
    pub(super) styled: &'a Transcript<'a>,
}

pub(super) struct Move<'a> {
    pub(super) typed: &'a str,
    pub(super) line: &'a OutputLine<'a>,
    pub(super) turn: usize,
    /// How many good moves its player has made before it.
    shots: usize,
    pub(super) cell: Result<Cell, BadMove>,
    /// What a bad one gets.
    pub(super) error: Option<&'a OutputLine<'a>>,
}

/// How far a program has come.
#[derive(Clone, Copy)]
pub(super) struct Position {
    /// How many moves of each player it has read.
    pub(super) read: BySide<usize>,
    /// How many turns are over, lost ones too.
    pub(super) turn: usize,
    pub(super) due: Side,
}

impl<'a> Script<'a> {
    /// `None` unless `facts` is a game with an end.
    pub(super) fn new(
        key: &'a Key,
        facts: &'a Transcript<'a>,
        styled: &'a Transcript<'a>,
    ) -> Option<Script<'a>> {
        let frames = turns(facts)?;
        let mut moves = BySide::<Vec<Move>>::default();
        let (mut turn, mut shots) = (0, BySide::<usize>::default());
        for frame in &facts.frames {
            let Some((_, side)) = frame.heading() else { continue };
            for (at, line) in frame.lines.iter().enumerate() {
                let (Meaning::Echo(cell), typed) = (line.meaning, echo(line.text)) else {
                    continue;
                };
                let error = frame
                    .lines
                    .get(at + 1)
                    .filter(|next| matches!(next.meaning, Meaning::Error(Some(_))));
                let cell = match (cell, error) {
                    (Some(cell), None) => Ok(cell),
                    _ => Err(why_bad(typed)),
                };
                moves[side].push(Move { typed, line, turn, shots: shots[side], cell, error });
                turn += usize::from(cell.is_ok());
                shots[side] += usize::from(cell.is_ok());
            }
        }
        (turn > 0).then_some(Script { key, moves, frames, styled })
    }

    pub(super) fn turns(&self) -> usize {
        self.frames.len() - 1
    }

    /// The finale counts as the turn after the last.
    pub(super) fn frame(&self, turn: usize) -> &'a Frame<'a> {
        self.frames[turn.min(self.turns())]
    }

    pub(super) fn finale(&self) -> &'a Frame<'a> {
        self.frame(self.turns())
    }

    /// A frame that shows `owner`'s board as it is after so many shots at it.
    pub(super) fn frame_after(&self, shots: usize) -> &'a Frame<'a> {
        self.frame(2 * shots)
    }

    /// The good moves of `side` among those read.
    pub(super) fn shots(&self, at: Position, side: Side) -> usize {
        let last = at.read[side].checked_sub(1).map(|last| &self.moves[side][last]);
        last.map_or(0, |last| last.shots + usize::from(last.cell.is_ok()))
    }

    /// The moves of `side` that are still to be read.
    pub(super) fn unread(&self, at: Position, side: Side) -> &[Move<'a>] {
        &self.moves[side][at.read[side]..]
    }

    pub(super) fn shots_left(&self, at: Position) -> usize {
        Side::BOTH
            .iter()
            .flat_map(|&side| self.unread(at, side))
            .filter(|it| it.cell.is_ok())
            .count()
    }

    /// Each with its player and its place in their file, in the order of the game.
    pub(super) fn bad_moves(&self) -> impl Iterator<Item = (Side, usize, &Move<'a>)> {
        let of = |side: Side| {
            self.moves[side].iter().enumerate().map(move |(index, it)| (side, index, it))
        };
        let mut bad =
            Vec::from_iter(Side::BOTH.into_iter().flat_map(of).filter(|it| it.2.error.is_some()));
        bad.sort_by_key(|it| it.2.turn);
        bad.into_iter()
    }

    /// Says where in the game `finding` is, and what led there.
    pub(super) fn locate(&self, finding: Finding, at: Position, printed: &[OutputLine]) -> Finding {
        let is_over = self.shots_left(at) == 0;
        let place = match at.turn / 2 {
            rounds if is_over => format!("the end, after round {rounds}"),
            rounds => format!("round {}, {}'s move", rounds + 1, at.due),
        };
        let latest = |side: Side| {
            let moves = &self.moves[side][..at.read[side]];
            let (earlier, shown) = moves.split_at(moves.len().saturating_sub(MOVES_SHOWN));
            let (file, more) =
                (&self.key.move_files[side], if earlier.is_empty() { "" } else { "…" });
            let shown = Vec::from_iter(shown.iter().map(|it| it.typed)).join(";");
            (!moves.is_empty()).then(|| {
                battleship_core::text::printable(&format!(
                    "{file} up to move {}: {more}{shown};",
                    moves.len()
                ))
            })
        };
        let wanted = if is_over { self.finale() } else { self.frame(at.turn) };
        Finding {
            place: Some(place),
            input: Side::BOTH.into_iter().filter_map(latest).collect(),
            screens: Some(Box::new(Screens::new(wanted.lines, printed))),
            ..finding
        }
    }
}

/// The first frame of each turn, and then the finale. A course's own file may show the boards again
/// after an error.
pub(super) fn turns<'a>(transcript: &'a Transcript<'a>) -> Option<Vec<&'a Frame<'a>>> {
    let mut frames: Vec<&Frame> =
        transcript.frames.iter().filter(|frame| frame.grid.is_some()).collect();
    let side = |frame: &Frame| frame.heading().map(|(_, side)| side);
    frames.dedup_by(|frame, before| side(frame).is_some() && side(frame) == side(before));
    (frames.len() > 1 && frames.last()?.result().is_some()).then_some(frames)
}

fn why_bad(typed: &str) -> BadMove {
    let read = moves::read(format!("{typed};").as_bytes());
    read.first().map_or(BadMove::Empty, |read| read.cell.err().unwrap_or(BadMove::Repeated))
}

impl Move<'_> {
    /// Whether `printed` shows this move, however it is spaced or punctuated.
    pub(super) fn is_echoed_by(&self, printed: &OutputLine) -> bool {
        let bare = |text: &str| {
            Vec::from_iter(
                text.chars().filter(|it| it.is_alphanumeric()).map(|it| it.to_ascii_uppercase()),
            )
        };
        match (self.line.meaning, printed.meaning) {
            (Meaning::Echo(Some(ours)), Meaning::Echo(Some(theirs))) => ours == theirs,
            _ => bare(echo(printed.text)) == bare(self.typed),
        }
    }

    /// Such as ``in `1,;` the column is missing after the comma``.
    pub(super) fn describe(&self) -> String {
        format!(
            "in `{};` {}",
            self.typed,
            self.cell.err().map_or("the move is good", |bad| bad.explain().0)
        )
    }
}
