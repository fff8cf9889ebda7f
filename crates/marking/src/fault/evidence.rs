//! Where a fault shows: the moment of the game, and the lines as they should be and as they are.

use std::ops::Range;
use std::sync::Arc;

use battleship_core::text::printable;
use battleship_core::{BySide, Side};
use borsh::{BorshDeserialize, BorshSerialize};
use serde::Serialize;

use crate::Screens;
use crate::read::spot::{Spot, squashed, window};
use crate::read::{Meaning, OutputLine};

/// The most characters of a line that are kept, and of a gap that are probed.
const LONGEST_LINE: usize = 300;
const LONGEST_PROBE: usize = 24;

#[derive(Clone, Debug, Default)]
pub(crate) struct Evidence {
    pub(crate) moment: Moment,
    pub(crate) lines: Option<Lines>,
    pub(crate) screens: Option<Arc<Screens>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Moment {
    /// Before the game.
    #[default]
    Start,
    Title,
    /// In Battle of Ships, after so many turns. `read` counts each player's moves, bad ones too.
    Turn {
        turn: usize,
        due: Side,
        read: BySide<usize>,
    },
    /// After its last turn.
    End {
        turns: usize,
    },
    /// In Ultimate, after so many lines of input, of which `good` were good.
    Line {
        read: usize,
        good: usize,
    },
    /// It is of the run as a whole.
    Whole,
}

impl Moment {
    /// How many good moves come before it. That is the same with or without bad ones between them.
    pub(crate) fn progress(self) -> usize {
        match self {
            Moment::Start | Moment::Title => 0,
            Moment::Turn { turn: good, .. } | Moment::End { turns: good } => good,
            Moment::Line { good, .. } => good,
            Moment::Whole => usize::MAX,
        }
    }
}

/// A line as it should be and as it is. `None` is the end of the output.
#[derive(Clone, Debug)]
pub(crate) struct Lines {
    pub(crate) wanted: Option<String>,
    pub(crate) printed: Option<String>,
    pub(crate) excerpt: Excerpt,
    pub(crate) probe: Probe,
}

/// The two lines as a report shows them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct Excerpt {
    /// The line of the program's output, from 1.
    pub line: usize,
    pub expected: String,
    pub actual: String,
    /// How many characters of `actual` come before the difference.
    #[serde(skip)]
    pub agreed: usize,
}

/// The characters of an output that are to blame, for a trace to say where they came from.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Probe {
    /// From 1.
    line: usize,
    /// In characters, from 0.
    column: usize,
    pub(crate) text: String,
}

impl Probe {
    /// The characters of `text` that start within `bytes`.
    pub(crate) fn new(text: &str, bytes: Range<usize>) -> Probe {
        let spot = Spot { text, at: text.floor_char_boundary(bytes.start) };
        let blamed = &text[spot.at..text.ceil_char_boundary(bytes.end)];
        Probe {
            line: spot.line_number(),
            column: spot.halves().0.chars().count(),
            text: blamed.chars().take(LONGEST_PROBE).collect(),
        }
    }
}

impl Evidence {
    pub(crate) fn at(moment: Moment) -> Evidence {
        Evidence { moment, ..Evidence::default() }
    }

    /// Two lines that are the same bear nothing out, so they are not shown.
    pub(crate) fn excerpt(&self) -> Option<Excerpt> {
        self.lines.as_ref().map(|lines| lines.excerpt.clone()).filter(|it| it.expected != it.actual)
    }

    pub(crate) fn with_screens(self, wanted: &[OutputLine], printed: &[OutputLine]) -> Evidence {
        Evidence { screens: Some(Arc::new(Screens::new(wanted, printed))), ..self }
    }

    pub(crate) fn showing(self, wanted: &OutputLine, printed: &OutputLine) -> Evidence {
        Evidence { lines: Some(Lines::between(wanted, printed)), ..self }
    }
}

impl Lines {
    /// The same, but that the start of `printed` is to blame, whatever follows.
    pub(crate) fn from_start(wanted: &OutputLine, printed: &OutputLine) -> Lines {
        let Spot { text, at } = printed.spot;
        Lines { probe: Probe::new(text, at..at + 1), ..Lines::between(wanted, printed) }
    }

    /// They point at the first difference other than white space.
    pub(crate) fn between(wanted: &OutputLine, printed: &OutputLine) -> Lines {
        let same = squashed(wanted.text).zip(squashed(printed.text)).take_while(|(a, b)| a == b);
        let same = same.count();
        let difference = |line: &OutputLine| {
            let mut filled = line.text.char_indices().filter(|(_, it)| !it.is_whitespace());
            filled.nth(same).map_or(line.text.len(), |(at, _)| at)
        };
        let shown = |line: &OutputLine| {
            if line.meaning == Meaning::End {
                return ("(the end of the output)".into(), 0);
            }
            let (left, right) = line.text.split_at(difference(line));
            window(left, right, |text| printable(&text.replace('\t', "    ")))
        };
        let kept = |line: &OutputLine| {
            (line.meaning != Meaning::End).then(|| line.text.chars().take(LONGEST_LINE).collect())
        };
        let ((actual, agreed), line) = (shown(printed), printed.spot.line_number());
        let (before, rest) = printed.text.split_at(difference(printed));
        let is_left_out = wanted.text[difference(wanted)..].ends_with(rest);
        // What is left out at the end of a word belongs with that word, and not with what follows.
        let words = before.trim_end();
        let word_goes_on =
            wanted.text.strip_prefix(words).is_some_and(|it| !it.starts_with(char::is_whitespace));
        let blames_word = is_left_out && (word_goes_on || rest.is_empty());
        let at = printed.spot.at
            + if blames_word { words.len().saturating_sub(1) } else { before.len() };
        Lines {
            wanted: kept(wanted),
            printed: kept(printed),
            excerpt: Excerpt { line, expected: shown(wanted).0, actual, agreed },
            probe: Probe::new(printed.spot.text, at..(at + 1).min(printed.spot.text.len())),
        }
    }
}
