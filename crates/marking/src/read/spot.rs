//! Places in a text, and showing what stands there.

use battleship_core::text::{excerpt, printable};

use super::{Line, Said};
use crate::Excerpt;

/// The most characters of a line that are shown on either side of a difference.
const SHOWN: usize = 100;

/// A place in a text.
#[derive(Clone, Copy)]
pub(crate) struct Spot<'a> {
    pub(crate) text: &'a str,
    pub(crate) at: usize,
}

impl<'a> Spot<'a> {
    pub(crate) fn before(self) -> &'a str {
        &self.text[..self.at]
    }

    pub(crate) fn rest(self) -> &'a str {
        &self.text[self.at..]
    }

    /// Its line, before and from here.
    pub(crate) fn halves(self) -> (&'a str, &'a str) {
        let left = self.before().rsplit('\n').next().unwrap_or_default();
        (left, self.rest().split('\n').next().unwrap_or_default())
    }

    pub(crate) fn line_number(self) -> usize {
        self.before().matches('\n').count() + 1
    }

    /// The white space that starts here.
    pub(crate) fn gap(self) -> &'a str {
        &self.rest()[..self.rest().len() - self.rest().trim_start().len()]
    }
}

impl Excerpt {
    /// Both lines, pointing at the first difference other than white space.
    pub(crate) fn between(wanted: &Line, printed: &Line) -> Excerpt {
        let same = squashed(wanted.text).zip(squashed(printed.text)).take_while(|(a, b)| a == b);
        let same = same.count();
        let shown = |line: &Line| {
            if line.said == Said::End {
                return ("(the end of the output)".into(), 0);
            }
            let mut filled = line.text.char_indices().filter(|(_, it)| !it.is_whitespace());
            let at = filled.nth(same).map_or(line.text.len(), |(at, _)| at);
            window(&line.text[..at], &line.text[at..], |text| {
                printable(&text.replace('\t', "    "))
            })
        };
        let (actual, agreed) = shown(printed);
        Excerpt { line: printed.spot.line_number(), expected: shown(wanted).0, actual, agreed }
    }
}

/// `left` and `right` cut to a size that can be read, and the width of the first.
pub(crate) fn window(left: &str, right: &str, show: impl Fn(&str) -> String) -> (String, usize) {
    let from = left.char_indices().rev().nth(SHOWN).map(|(at, _)| at);
    let left = from.map_or_else(|| show(left), |at| format!("…{}", show(&left[at..])));
    let to = right.char_indices().nth(SHOWN).map(|(at, _)| at);
    let right = to.map_or_else(|| show(right), |at| format!("{}…", show(&right[..at])));
    (format!("{left}{right}"), left.chars().count())
}

/// The characters of `text` other than white space.
pub(crate) fn squashed(text: &str) -> impl Iterator<Item = char> + Clone {
    text.chars().filter(|character| !character.is_whitespace())
}

/// `text` for quoting in a message.
pub(crate) fn quote(text: &str) -> String {
    let words = Vec::from_iter(text.split_whitespace().take(60)).join(" ");
    format!("`{}{}`", excerpt(&words), if words.chars().count() > 60 { "…" } else { "" })
}
