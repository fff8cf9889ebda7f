//! What one line of a board file is, taken on its own.

use battleship_core::Rules;

use crate::Span;
use crate::letters::class_of;
use crate::source::{SEPARATORS, integer, letter, unpad};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// The columns' letters in order, starting at this cell.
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
    rules: &'a Rules,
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
    pub(super) fn read(rules: &'a Rules, number: usize, text: &'a str) -> Option<BoardLine<'a>> {
        let gaps = rules.columns() - 1;
        if unpad(text).is_empty() && text.bytes().filter(|&byte| byte == b'\t').count() < gaps {
            return None;
        }
        let counts = SEPARATORS.map(|separator| (separator, text.matches(separator).count()));
        let (separator, count) = counts
            .into_iter()
            .find(|&(_, count)| count >= gaps)
            .or_else(|| counts.into_iter().find(|&(_, count)| count > 0))
            .unwrap_or((SEPARATORS[0], 0));

        let mut line = BoardLine {
            number,
            rules,
            text,
            separator,
            kind: Kind::Text,
            label: None,
            width: count + 1,
        };
        line.label = line.fields().next().and_then(integer);
        line.kind = match line.header_start() {
            Some(start) => Kind::Header(start),
            None if line.typos().next().is_some() => Kind::Text,
            None if line.cells().any(|cell| line.is_ship(cell)) => Kind::Ships,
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
        let rules = self.rules;
        self.cells()
            .filter(move |cell| !matches!(*cell, "" | "-" | ".") && class_of(rules, cell).is_none())
    }

    pub(super) fn is_ship(&self, cell: &str) -> bool {
        class_of(self.rules, cell).is_some()
    }

    /// Whether its label is the number of a row.
    pub(super) fn is_numbered(&self) -> bool {
        self.label.is_some_and(|label| (1..=self.rules.rows() as i64).contains(&label))
    }

    /// Whether it is only a few separators: too few for a row, yet not quite blank.
    pub(super) fn is_stub(&self) -> bool {
        self.width < self.rules.columns() && self.fields().all(str::is_empty)
    }

    /// Whether it is as wide as a row, and its text could be slips of the finger.
    pub(super) fn is_like_a_row(&self) -> bool {
        self.width >= self.rules.columns() && self.typos().all(|typo| typo.len() <= 2)
    }

    /// The corner may hold anything, and may be followed by empty columns.
    fn header_start(&self) -> Option<usize> {
        // On a narrow board, ships may spell the header.
        self.typos().next()?;
        let after_corner = self.fields().skip(1).position(|field| !field.is_empty())? + 1;
        [0, after_corner]
            .into_iter()
            .filter(|start| start + self.rules.columns() <= self.width)
            .find(|&start| {
                self.fields().enumerate().all(|(index, field)| match index.checked_sub(start) {
                    Some(column) if column < self.rules.columns() => letter(field) == Some(column),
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
