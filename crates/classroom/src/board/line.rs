//! What one line of a board file is, taken on its own.

use crate::Span;
use crate::letters::is_ship_letter;
use crate::source::{SEPARATORS, integer, letter, unpad};

/// The cells in a row, and the rows in a board.
pub(super) const SIDE: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// `A` to `J` in order, starting at this cell.
    Header(usize),
    /// Only water, with or without a row number.
    Water,
    /// Only cells, and a ship among them.
    Ships,
    /// It has something that is no cell: a title, or a row with a typo.
    Text,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct BoardLine<'a> {
    /// From 1.
    pub(super) number: usize,
    text: &'a str,
    separator: char,
    pub(super) kind: Kind,
    /// The number in its first cell.
    pub(super) label: Option<i64>,
    /// How many cells it has, counting the label.
    pub(super) width: usize,
}

impl<'a> BoardLine<'a> {
    /// `None` for a blank line.
    pub(super) fn read(number: usize, text: &'a str) -> Option<BoardLine<'a>> {
        if unpad(text).is_empty() && text.bytes().filter(|&byte| byte == b'\t').count() < SIDE - 1 {
            return None;
        }
        let counts = SEPARATORS.map(|separator| (separator, text.matches(separator).count()));
        let (separator, count) = counts
            .into_iter()
            .find(|&(_, count)| count >= SIDE - 1)
            .or_else(|| counts.into_iter().find(|&(_, count)| count > 0))
            .unwrap_or((SEPARATORS[0], 0));

        let mut line =
            BoardLine { number, text, separator, kind: Kind::Text, label: None, width: count + 1 };
        line.label = line.fields().next().and_then(integer);
        line.kind = match line.header_start() {
            Some(start) => Kind::Header(start),
            None if line.typos().next().is_some() => Kind::Text,
            None if line.cells().any(is_ship_letter) => Kind::Ships,
            None => Kind::Water,
        };
        Some(line)
    }

    fn fields(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.text.split(self.separator).map(unpad)
    }

    /// Its cells, without the label.
    pub(super) fn cells(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.fields().skip(usize::from(self.label.is_some()))
    }

    pub(super) fn cell_count(&self) -> usize {
        self.width - usize::from(self.label.is_some())
    }

    /// The cells that are neither water nor a ship.
    pub(super) fn typos(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.cells().filter(|cell| !matches!(*cell, "" | "-" | ".") && !is_ship_letter(cell))
    }

    /// Whether it has a label from 1 to 10.
    pub(super) fn is_numbered(&self) -> bool {
        self.label.is_some_and(|label| (1..=SIDE as i64).contains(&label))
    }

    /// Whether it is only a few separators: too few for a row, yet not quite blank.
    pub(super) fn is_stub(&self) -> bool {
        self.width < SIDE && self.fields().all(str::is_empty)
    }

    /// Whether it is as wide as a row, and its text could be slips of the finger.
    pub(super) fn is_like_a_row(&self) -> bool {
        self.width >= SIDE && self.typos().all(|typo| typo.len() <= 2)
    }

    /// The corner may hold anything, and may be followed by empty columns.
    fn header_start(&self) -> Option<usize> {
        let after_corner = self.fields().skip(1).position(|field| !field.is_empty())? + 1;
        [0, after_corner].into_iter().filter(|start| start + SIDE <= self.width).find(|&start| {
            self.fields().enumerate().all(|(index, field)| match index.checked_sub(start) {
                Some(column) if column < SIDE => letter(field) == Some(column),
                _ => index == 0 || field.is_empty(),
            })
        })
    }

    pub(super) fn span(&self) -> Span {
        self.span_of(self.text)
    }

    pub(super) fn span_of(&self, cell: &str) -> Span {
        Span::within(self.number, self.text, cell)
    }
}
