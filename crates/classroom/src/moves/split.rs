//! Where one move ends and the next begins. Every function gives slices of the text, in order.

use crate::source::{SEPARATORS, integer, is_padding, letter, lines, offset, unpad};

fn is_filler(character: char) -> bool {
    is_padding(character) || SEPARATORS.contains(&character)
}

pub(super) fn filled_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    lines(text).filter(|line| !unpad(line).is_empty()).map(str::trim)
}

/// A line saved from two spreadsheet columns.
pub(super) struct Pair<'a> {
    pub(super) text: &'a str,
    pub(super) row: &'a str,
    pub(super) column: &'a str,
}

impl<'a> Pair<'a> {
    fn read(line: &'a str) -> Option<Pair<'a>> {
        let end = line.trim_end_matches(is_filler).len();
        let (row, column) = line[..end].split_once(SEPARATORS)?;
        let after = line[end..].find(SEPARATORS).map_or(line.len(), |at| end + at);
        let pair = Pair { text: line[..after].trim_end(), row: unpad(row), column: unpad(column) };
        (integer(pair.row).is_some() && letter(pair.column).is_some()).then_some(pair)
    }
}

/// The lines of a file in which every line is a number, a separator and a letter.
pub(super) fn pairs(text: &str) -> Option<impl Iterator<Item = Pair<'_>>> {
    // In `5,E;` a lone `;` is an empty move, but between `5;E` and `6;E` it is an empty row.
    let has_commas = text.contains(',');
    let rows = filled_lines(text).filter(move |line| has_commas || !line.chars().all(is_filler));
    let all_pairs =
        rows.clone().next().is_some() && rows.clone().all(|line| Pair::read(line).is_some());
    all_pairs.then(|| rows.filter_map(Pair::read))
}

/// The lines that spoil a file which is otherwise like `5;E` on every line, if they are few.
pub(super) fn spoilt_pairs(text: &str) -> Option<impl Iterator<Item = &str>> {
    let rows = filled_lines(text).filter(|line| !line.chars().all(is_filler));
    let pairs =
        rows.clone().filter(|line| !line.contains(',') && Pair::read(line).is_some()).count();
    (2 * pairs > rows.clone().count()).then(|| rows.filter(|line| Pair::read(line).is_none()))
}

/// The moves of a file that ends them with `;`. A move may hold line breaks.
pub(super) fn terminated(text: &str) -> impl Iterator<Item = &str> {
    let is_tail = |piece: &str| offset(text, piece) + piece.len() == text.len();
    text.split(';')
        .filter(move |piece| !(is_tail(piece) && unpad(piece).is_empty()))
        .flat_map(unterminated)
}

/// Splits at each line break that stands in for a forgotten `;`.
fn unterminated(piece: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(piece);
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let mut has_letter = false;
        for line in lines(text) {
            if has_letter && starts_a_move(line) {
                let (ended, next) = text.split_at(offset(text, line));
                rest = Some(next);
                return Some(ended.trim());
            }
            has_letter |= line.contains(char::is_alphabetic);
        }
        // Trimming an empty move from the left leaves it at its `;`, where it is reported.
        Some(text.trim_start().trim_end())
    })
}

fn starts_a_move(line: &str) -> bool {
    line.split_once(',').is_some_and(|(row, rest)| {
        integer(unpad(row)).is_some() && unpad(rest).starts_with(|c: char| c.is_ascii_alphabetic())
    })
}

/// A move without its line breaks and the spaces beside them.
pub(super) fn unwrapped(text: &str) -> String {
    const ECHOED: usize = 60;
    let mut characters = lines(text).flat_map(|line| line.trim().chars());
    let mut joined: String = characters.by_ref().take(ECHOED).collect();
    // Past what is echoed, a run of foreign characters says no more than one `?`, in far less memory.
    for character in characters {
        match character {
            _ if character.is_ascii() => joined.push(character),
            _ if is_padding(character) => joined.push(' '),
            _ if joined.ends_with('?') => {}
            _ => joined.push('?'),
        }
    }
    joined
}
