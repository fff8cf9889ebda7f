//! The parts of a transcript of Battle of Ships: an opening, a frame for each move, and a finale.

use battleship_core::Side;

use super::grid::Grid;
use super::line::OutputLine;
use super::meaning::{Meaning, ShipMarks};

pub(crate) struct Transcript<'a> {
    pub(crate) lines: &'a [OutputLine<'a>],
    /// The title, and all else that comes before the game.
    pub(crate) opening: &'a [OutputLine<'a>],
    pub(crate) frames: Vec<Frame<'a>>,
}

/// One drawing of the boards, with what stands around it.
pub(crate) struct Frame<'a> {
    pub(crate) lines: &'a [OutputLine<'a>],
    pub(crate) grid: Option<Grid<'a>>,
    /// Whether it ends the game.
    pub(crate) is_final: bool,
}

impl<'a> Transcript<'a> {
    pub(crate) fn new(lines: &'a mut [OutputLine<'a>]) -> Transcript<'a> {
        let starts = starts(lines);
        let ends = starts.iter().skip(1).copied().chain([lines.len()]);
        let ranges = Vec::from_iter(starts.iter().zip(ends).map(|(&start, end)| start..end));
        for range in &ranges {
            let is_over = lines[range.clone()].iter().any(ends_game);
            for line in &mut lines[range.clone()] {
                if let Meaning::Captions { is_final } = &mut line.meaning {
                    *is_final = is_over;
                }
            }
        }
        let lines = &*lines;
        let frame = |lines: &'a [OutputLine<'a>]| Frame {
            lines,
            grid: Grid::all(lines).into_iter().next(),
            is_final: lines.iter().any(ends_game),
        };
        let frames = ranges.into_iter().map(|range| frame(&lines[range])).collect();
        Transcript {
            lines,
            opening: &lines[..starts.first().copied().unwrap_or(lines.len())],
            frames,
        }
    }

    /// The last thing that is printed.
    pub(crate) fn last_line(&self) -> Option<&'a OutputLine<'a>> {
        self.lines.iter().rev().nth(1)
    }

    pub(crate) fn end(&self) -> &'a OutputLine<'a> {
        self.lines.last().expect("every reading has an end")
    }
}

fn ends_game(line: &OutputLine) -> bool {
    matches!(line.meaning, Meaning::Result(_) | Meaning::FinalInformation)
}

/// Where each frame starts: at a line of a sort that the frame before has had, or at the first
/// that follows its move. So the order of a frame's lines does not matter.
fn starts(lines: &[OutputLine]) -> Vec<usize> {
    let is_play =
        |line: &OutputLine| matches!(line.meaning, Meaning::TurnHeading(_) | Meaning::Echo(_));
    let before_play = &lines[..lines.iter().position(is_play).unwrap_or(0)];
    let from = before_play.iter().rposition(|line| line.meaning == Meaning::Title).unwrap_or(0);
    let is_stacked = lines.iter().find_map(|line| match line.meaning {
        Meaning::Row(row) => Some(row.is_half),
        _ => None,
    });

    let has_echoes = lines.iter().any(|line| matches!(line.meaning, Meaning::Echo(_)));

    let (mut starts, mut seen) = (Vec::new(), Vec::new());
    let (mut has_rows, mut has_moved, mut is_final) = (false, false, false);
    for (at, line) in lines.iter().enumerate().skip(from) {
        let kind = line.meaning.kind();
        let times = |most: usize| seen.iter().filter(|&&other| other == kind).count() >= most;
        let drawn = if is_stacked == Some(true) { 2 } else { 1 };
        let is_new = match line.meaning {
            Meaning::TurnHeading(_) | Meaning::Round(..) => {
                has_moved
                    || is_final
                    || times(1)
                    || (has_rows && has_echoes && draws_before_moving(&lines[at..]))
            }
            Meaning::Captions { .. } | Meaning::Columns => {
                (has_moved || times(drawn)) && heads_rows(&lines[at..])
            }
            Meaning::Row(row) if row.index() == 0 => has_moved || times(drawn),
            Meaning::Result(_) | Meaning::FinalInformation => !is_final || times(1),
            Meaning::Echo(_) => is_final,
            _ => continue,
        };
        if is_new || starts.is_empty() {
            starts.push(at);
            seen.clear();
            (has_rows, has_moved, is_final) = (false, false, false);
        }
        match line.meaning {
            Meaning::Echo(_) => has_moved |= has_rows,
            _ => seen.push(kind),
        }
        has_rows |= matches!(line.meaning, Meaning::Row(_));
        is_final |= ends_game(line);
    }
    starts
}

/// Labels may also stand under the boards, or only look like labels.
fn heads_rows(lines: &[OutputLine]) -> bool {
    let is_label = |meaning: Meaning| {
        meaning.is_own() || matches!(meaning, Meaning::Captions { .. } | Meaning::Columns)
    };
    matches!(
        lines.iter().take(8).map(|line| line.meaning).find(|&meaning| !is_label(meaning)),
        Some(Meaning::Row(_) | Meaning::End)
    )
}

fn draws_before_moving(lines: &[OutputLine]) -> bool {
    let next = lines.iter().find(|line| matches!(line.meaning, Meaning::Row(_) | Meaning::Echo(_)));
    next.is_some_and(|line| line.meaning.is_drawing())
}

impl<'a> Frame<'a> {
    /// The first line that `read` makes something of.
    pub(crate) fn find<T>(
        &self,
        read: impl Fn(Meaning) -> Option<T>,
    ) -> Option<(&'a OutputLine<'a>, T)> {
        self.lines.iter().find_map(|line| Some((line, read(line.meaning)?)))
    }

    pub(crate) fn heading(&self) -> Option<(&'a OutputLine<'a>, Side)> {
        self.find(
            |meaning| if let Meaning::TurnHeading(side) = meaning { Some(side) } else { None },
        )
    }

    pub(crate) fn round(&self) -> Option<(&'a OutputLine<'a>, u32)> {
        self.find(
            |meaning| if let Meaning::Round(number, _) = meaning { Some(number) } else { None },
        )
    }

    pub(crate) fn result(&self) -> Option<(&'a OutputLine<'a>, Option<Side>)> {
        self.find(|meaning| if let Meaning::Result(winner) = meaning { Some(winner) } else { None })
    }

    pub(crate) fn first_echo(&self) -> Option<&'a OutputLine<'a>> {
        self.lines.iter().find(|line| matches!(line.meaning, Meaning::Echo(_)))
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.lines.iter().any(|line| matches!(line.meaning, Meaning::Error(_)))
    }

    /// The marks for `owner`'s ships of a class.
    pub(crate) fn ship_marks(
        &self,
        owner: Side,
        class: usize,
    ) -> Option<(&'a OutputLine<'a>, ShipMarks)> {
        let of_class = self.lines.iter().filter_map(|line| match line.meaning {
            Meaning::Status(status) if status.class == class => Some((line, status.ship_marks)),
            _ => None,
        });
        let mut ship_marks = of_class.flat_map(|(line, it)| {
            [it.one, it.two].into_iter().flatten().map(move |marks| (line, marks))
        });
        ship_marks.nth(usize::from(owner.number()) - 1)
    }
}
