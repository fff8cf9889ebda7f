//! A screen as it should be and as it is, for showing side by side.

use battleship_classroom::TAB_STOP;
use battleship_core::text::printable;
use borsh::{BorshDeserialize, BorshSerialize};

use crate::read::spot::squashed;
use crate::read::{Meaning, OutputLine};

/// A program's screen is cut after so many lines, or so many more than it should have.
const LEAST_LINES: usize = 30;
const SPARE_LINES: usize = 8;
const WIDEST: usize = 200;

#[derive(
    Clone, Debug, PartialEq, Eq, serde::Serialize, ts_rs::TS, BorshSerialize, BorshDeserialize,
)]
pub struct Screens {
    pub expected: Vec<ScreenLine>,
    pub actual: Vec<ScreenLine>,
}

/// Printable text in runs, each with whether the other screen differs there.
pub type ScreenLine = Vec<(String, bool)>;

impl Screens {
    pub(crate) fn new(wanted: &[OutputLine], printed: &[OutputLine]) -> Screens {
        let printed = &printed[..printed.len().min((wanted.len() + SPARE_LINES).max(LEAST_LINES))];
        Screens { expected: screen(wanted, printed), actual: screen(printed, wanted) }
    }
}

fn screen(lines: &[OutputLine], others: &[OutputLine]) -> Vec<ScreenLine> {
    let shown = lines.iter().filter(|line| line.meaning != Meaning::End);
    let beside = |line: &OutputLine| {
        let mut alike = others.iter().filter(|other| other.meaning.kind() == line.meaning.kind());
        let twin =
            alike.clone().find(|other| other.meaning == line.meaning).or_else(|| alike.next());
        runs(line, twin.map_or("", |twin| twin.text))
    };
    shown.map(beside).collect()
}

fn runs(line: &OutputLine, twin: &str) -> ScreenLine {
    let indent = Some(line.spot.halves().0).filter(|left| left.trim().is_empty()).unwrap_or("");
    let (mut runs, mut width, mut theirs) = (ScreenLine::new(), 0, squashed(twin));
    for character in indent.chars().chain(line.text.chars()).take(WIDEST) {
        let differs = !character.is_whitespace() && theirs.next() != Some(character);
        let text = match character {
            '\t' => " ".repeat(TAB_STOP - width % TAB_STOP),
            _ => printable(character.encode_utf8(&mut [0; 4])),
        };
        width += text.chars().count();
        match runs.last_mut() {
            Some((run, is_different)) if *is_different == differs => *run += &text,
            _ => runs.push((text, differs)),
        }
    }
    runs
}
