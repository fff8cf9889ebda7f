//! Differences of white space.

use battleship_core::text::printable;

use crate::Habit;
use crate::fault::{Excerpt, Lines, Probe, Slip};
use crate::read::OutputLine;
use crate::read::spot::{Spot, window};

/// How many characters before a gap are kept, to say where it is.
const CONTEXT: usize = 40;

/// Where some white space starts in each text.
#[derive(Clone, Copy)]
pub(super) struct Gaps<'a> {
    pub(super) expected: Spot<'a>,
    pub(super) actual: Spot<'a>,
}

impl<'a> Gaps<'a> {
    /// Those that differ within two lines that are otherwise the same.
    pub(super) fn within(
        wanted: &OutputLine<'a>,
        printed: &OutputLine<'a>,
    ) -> impl Iterator<Item = Gaps<'a>> {
        let after_each = |&OutputLine { spot, text, .. }: &OutputLine<'a>| {
            let filled = text.char_indices().filter(|(_, it)| !it.is_whitespace());
            let ends =
                filled.map(|(at, it)| at + it.len_utf8()).filter(move |&end| end < text.len());
            ends.map(move |end| Spot { at: spot.at + end, ..spot })
        };
        let all = after_each(wanted).zip(after_each(printed));
        all.map(|(expected, actual)| Gaps { expected, actual })
            .filter(|gaps| gaps.expected.gap() != gaps.actual.gap())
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

    /// Whether they differ by the spaces before some tabs, as the ends of their lines do. Then the
    /// left board's rows end as the right one's do, which is one habit.
    pub(super) fn are_like_line_end(self) -> bool {
        let spaces = |text: &str| text.len() - text.trim_start_matches(' ').len();
        let at_end =
            |spot: Spot| spot.halves().1.len() - spot.halves().1.trim_end_matches(' ').len();
        let (wanted, printed) = (self.expected.gap(), self.actual.gap());
        let (ours, theirs) = (spaces(wanted), spaces(printed));
        wanted.contains('\t')
            && wanted[ours..] == printed[theirs..]
            && ours + at_end(self.actual) == theirs + at_end(self.expected)
    }

    pub(super) fn slip(self) -> Slip {
        let words = self.actual.halves().0.rsplit('\t').next().unwrap_or_default();
        let from = words.char_indices().rev().nth(CONTEXT - 1).map_or(0, |(at, _)| at);
        let [wanted, printed] =
            [self.expected, self.actual].map(|spot| spot.gap().chars().take(1000).collect());
        Slip::Gap { after: words[from..].into(), wanted, printed }
    }

    pub(super) fn lines(self, habit: &Habit) -> Lines {
        let (wanted, printed) = (self.expected.gap(), self.actual.gap());
        let same = wanted.chars().zip(printed.chars()).take_while(|(a, b)| a == b).count();
        let ((expected, _), (actual, before)) = (visible(self.expected), visible(self.actual));
        let agreed = (before + same).min(actual.chars().count());
        // A gap may be put together from several literals, so only its part that differs is blamed.
        let indent = printed.rfind('\n').map_or(0, |at| at + 1);
        let part = match habit {
            Habit::TrailingSpace => 0..printed.find('\n').unwrap_or(printed.len()),
            Habit::Spacing => indent..printed.len(),
            _ => printed.find('\n').unwrap_or(0)..indent,
        };
        let Spot { text, at } = self.actual;
        let blamed = match part.is_empty() {
            true => (at + part.start).saturating_sub(1)..(at + part.end + 1).min(text.len()),
            false => at + part.start..at + part.end,
        };
        let line = |spot: Spot| Some(spot.halves().0.to_owned() + spot.halves().1);
        Lines {
            wanted: line(self.expected),
            printed: line(self.actual).filter(|line| line.len() < 1000),
            excerpt: Excerpt { line: self.actual.line_number(), expected, actual, agreed },
            probe: Probe::new(text, blamed),
        }
    }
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
