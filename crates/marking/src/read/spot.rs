//! Places in a text, and showing what stands there.

use battleship_core::text::excerpt;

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
