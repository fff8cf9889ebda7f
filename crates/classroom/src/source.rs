//! Text as people type and save it: its lines, its padding, and places in it.

use battleship_core::text::printable;
use serde::Serialize;

/// Spaces and quotes, which mean nothing around a cell or a field.
pub(crate) fn is_padding(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '"' | '\'' | '“' | '”' | '‘' | '’' | '\u{feff}')
}

pub(crate) fn unpad(text: &str) -> &str {
    text.trim_matches(is_padding)
}

/// What spreadsheets put between cells, in order of preference.
pub(crate) const SEPARATORS: [char; 3] = [';', ',', '\t'];

/// The lines of `text`, ended by LF, CRLF or CR.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'))
}

/// A whole number with an optional sign. One too large for `i64` is as far off any board as the limit.
pub(crate) fn integer(text: &str) -> Option<i64> {
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| text.parse().unwrap_or(i64::MAX))
}

/// A row or column counted from 1, as one counted from 0.
pub(crate) fn from_one(number: i64) -> Option<usize> {
    usize::try_from(number).ok()?.checked_sub(1)
}

/// The place in the alphabet, from 0, of text that is one letter.
pub(crate) fn letter(text: &str) -> Option<usize> {
    match text.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => {
            Some(usize::from(letter.to_ascii_uppercase() - b'A'))
        }
        _ => None,
    }
}

/// Some text in a file. Its strings are short and printable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Span {
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    pub text: String,
    /// What stands to its left and right on the line.
    #[serde(skip)]
    pub before: String,
    #[serde(skip)]
    pub after: String,
}

impl Span {
    /// The span of `part`, which is a slice of `line`.
    pub(crate) fn within(number: usize, line: &str, part: &str) -> Span {
        let start = offset(line, part);
        Span::at(number, line[..start].chars().count() + 1, line, part)
    }

    fn at(line: usize, column: usize, text: &str, part: &str) -> Span {
        const CONTEXT: usize = 32;
        let start = offset(text, part);
        let before = &text[text.ceil_char_boundary(start.saturating_sub(CONTEXT))..start];
        let shown = first_line(&part[..part.floor_char_boundary(2 * CONTEXT)]);
        let rest = &text[start + shown.len()..];
        Span {
            line,
            column,
            text: printable(shown),
            before: printable(before.rsplit(['\n', '\r']).next().unwrap_or_default()),
            after: printable(first_line(&rest[..rest.floor_char_boundary(CONTEXT)])),
        }
    }
}

fn first_line(text: &str) -> &str {
    text.split(['\n', '\r']).next().unwrap_or_default()
}

/// Where `part`, a slice of `text`, starts in it.
pub(crate) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// Finds the spans of slices of one text, in one pass if they are given in order.
pub(crate) struct Locator<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
    column: usize,
}

impl<'a> Locator<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Locator { text, offset: 0, line: 1, column: 1 }
    }

    pub(crate) fn span(&mut self, part: &str) -> Span {
        let start = offset(self.text, part);
        for (at, character) in self.text[self.offset..start].char_indices() {
            match character {
                '\r' if self.text[self.offset + at..].starts_with("\r\n") => {}
                '\r' | '\n' => (self.line, self.column) = (self.line + 1, 1),
                _ => self.column += 1,
            }
        }
        self.offset = start;
        Span::at(self.line, self.column, self.text, part)
    }
}
