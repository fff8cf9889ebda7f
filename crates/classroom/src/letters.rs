//! The letters that stand for ships and for columns, on boards and in ships files.

use battleship_core::{Cell, Class, ClassId, Rules};

pub(crate) fn initial(class: &Class) -> char {
    class.name.chars().next().unwrap_or('?').to_ascii_uppercase()
}

/// The letter that marks a class on a board.
pub fn letter_of(rules: &Rules, class: ClassId) -> char {
    initial(rules.class(class))
}

pub(crate) fn class_of(rules: &Rules, text: &str) -> Option<ClassId> {
    let [letter] = text.as_bytes() else { return None };
    let letter = char::from(letter.to_ascii_uppercase());
    rules.classes().find(|(_, class)| initial(class) == letter).map(|(id, _)| id)
}

/// Such as `C, B, D, S and P`, with the `conjunction` before the last.
pub(crate) fn ship_letters(rules: &Rules, conjunction: &str) -> String {
    let letters = Vec::from_iter(rules.spec().fleet.iter().map(|it| initial(it).to_string()));
    match letters.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {conjunction} {last}", others.join(", ")),
        _ => letters.concat(),
    }
}

/// The letter of the last column.
pub(crate) fn last_column(rules: &Rules) -> char {
    rules.row(0).last().map_or('A', Cell::letter)
}
