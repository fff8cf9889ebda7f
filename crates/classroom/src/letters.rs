//! The letters that stand for ships, on boards and in ships files.

use battleship_core::{ClassId, Rules};

/// The letter of each class, in fleet order.
const LETTERS: &str = "CBDSP";

pub(crate) fn is_ship_letter(text: &str) -> bool {
    matches!(text.as_bytes(), [letter] if LETTERS.as_bytes().contains(&letter.to_ascii_uppercase()))
}

pub(crate) fn class_of(rules: &Rules, letter: &str) -> Option<ClassId> {
    let is_its = |&id: &ClassId| LETTERS[id.index()..=id.index()].eq_ignore_ascii_case(letter);
    rules.classes().map(|(id, _)| id).find(is_its)
}

/// The letter that marks a class on a board.
pub fn letter_of(rules: &Rules, class: ClassId) -> char {
    rules.class(class).name.chars().next().unwrap_or('?')
}
