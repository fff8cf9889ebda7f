//! Differences of white space, put into words and made visible.

use battleship_core::text::printable;

use crate::read::OutputLine;
use crate::read::spot::{Spot, quote, window};
use crate::{Excerpt, Fault, Finding, Habit};

/// Where some white space starts in each text.
#[derive(Clone, Copy)]
pub(super) struct Gaps<'a> {
    pub(super) expected: Spot<'a>,
    pub(super) actual: Spot<'a>,
}

impl<'a> Gaps<'a> {
    /// The first that differ within two lines that are otherwise the same.
    pub(super) fn within(wanted: &OutputLine<'a>, printed: &OutputLine<'a>) -> Gaps<'a> {
        let same =
            wanted.text.bytes().zip(printed.text.bytes()).take_while(|(a, b)| a == b).count();
        let same = wanted.text[..wanted.text.floor_char_boundary(same)].trim_end().len();
        let at = |line: &OutputLine<'a>| Spot { at: line.spot.at + same, ..line.spot };
        Gaps { expected: at(wanted), actual: at(printed) }
    }

    /// Each way in which they differ.
    pub(super) fn habits(self) -> Vec<Habit> {
        let parts = |gap: &'a str| match (gap.split_once('\n'), gap.rsplit_once('\n')) {
            (Some((end, _)), Some((_, indent))) => (end, gap.matches('\n').count(), indent),
            _ => ("", 0, gap),
        };
        let (wanted, printed) = (self.expected.gap(), self.actual.gap());
        if wanted == printed {
            return Vec::new();
        }
        let (ours, theirs) = (parts(wanted), parts(printed));
        let are_both_breaks = (ours.1 == 0) == (theirs.1 == 0);
        let (lines, indent) = (ours.1 != theirs.1, are_both_breaks && ours.2 != theirs.2);
        // Spaces on a blank line are at its end too.
        let ends = (are_both_breaks && ours.0 != theirs.0) || (!lines && !indent);
        let all =
            [(ends, Habit::TrailingSpace), (lines, Habit::BlankLines), (indent, Habit::Spacing)];
        all.into_iter().filter_map(|(differs, habit)| differs.then_some(habit)).collect()
    }
}

pub(super) fn finding(gaps: Gaps) -> Finding {
    let (wanted, printed) = (gaps.expected.gap(), gaps.actual.gap());
    let left = gaps.expected.halves().0;
    let last_words = left.rsplit('\t').next().unwrap_or_default();
    let place = if left.is_empty() {
        format!("before {}", quote(gaps.expected.rest().trim_start().lines().next().unwrap_or("")))
    } else {
        let from = last_words.char_indices().rev().nth(39).map_or(0, |(at, _)| at);
        format!("after {}", quote(&last_words[from..]))
    };
    let message = format!(
        "the white space differs {place}: expected {}, but found {}",
        describe(wanted),
        describe(printed)
    );
    let (actual, before) = visible(gaps.actual);
    let same = wanted.chars().zip(printed.chars()).take_while(|(a, b)| a == b).count();
    let excerpt = Excerpt {
        line: gaps.actual.line_number(),
        expected: visible(gaps.expected).0,
        agreed: (before + same).min(actual.chars().count()),
        actual,
    };
    let legend = "→ is a tab, · a space, ⏎ a line end and ␍ a carriage return";
    Finding { excerpt: Some(excerpt), ..Finding::new(Fault::WhiteSpace, message).hint(legend) }
}

/// Such as `1 space and 2 tabs`.
fn describe(gap: &str) -> String {
    const MOST_RUNS: usize = 4;
    let characters: Vec<char> = gap.chars().collect();
    let runs = characters.chunk_by(|a, b| a == b).take(MOST_RUNS + 1).enumerate();
    let words = runs.map(|(index, run)| {
        let name = match run[0] {
            _ if index == MOST_RUNS => return "more".into(),
            ' ' => "space".into(),
            '\t' => "tab".into(),
            '\n' => "line end".into(),
            '\r' => "carriage return".into(),
            other => format!("U+{:04X} character", u32::from(other)),
        };
        battleship_core::text::counted(run.len(), &name)
    });
    if gap.is_empty() { "none".into() } else { Vec::from_iter(words).join(" and ") }
}

/// The line at `spot` and all the white space that follows it there.
fn visible(spot: Spot) -> (String, usize) {
    let gap = spot.gap();
    let more = if gap.contains('\n') { gap } else { spot.halves().1 };
    let mark = |character: char| match character {
        ' ' => '·',
        '\t' => '→',
        '\n' => '⏎',
        '\r' => '␍',
        _ if character.is_whitespace() => '␣',
        _ => character,
    };
    window(spot.halves().0, more, |text| printable(&String::from_iter(text.chars().map(mark))))
}
