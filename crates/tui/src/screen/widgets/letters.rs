//! The letter that each class of ship is drawn with.

use battleship_core::Rules;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::chrome;
use crate::screen::canvas::{Canvas, fit};
use crate::screen::look::ACCENT;

/// A different letter for each class, in fleet order. A class keeps its initial unless an earlier
/// one has it, and otherwise takes what is free: from its name, if it can.
pub(crate) fn of(rules: &Rules) -> Vec<char> {
    let names: Vec<String> =
        rules.classes().map(|(_, class)| class.slug().to_ascii_uppercase()).collect();
    let mut letters = vec![None; names.len()];
    for choices in [1, usize::MAX] {
        for (class, name) in names.iter().enumerate() {
            // `X` is a hit, and `o` a miss.
            let is_free = |&letter: &char| {
                !matches!(letter, 'X' | 'x' | 'o') && !letters.contains(&Some(letter))
            };
            letters[class] = letters[class].or(candidates(name).take(choices).find(is_free));
        }
    }
    letters.into_iter().map(|letter| letter.expect("letters outnumber classes")).collect()
}

/// The initials of a slug's words, its other letters, and then the alphabet.
fn candidates(slug: &str) -> impl Iterator<Item = char> {
    let initials = slug.split('-').filter_map(|word| word.chars().find(char::is_ascii_alphabetic));
    initials.chain(slug.chars().filter(char::is_ascii_alphabetic)).chain('A'..='Z').chain('a'..='z')
}

/// Draws a dialog that names each letter's class, in as many columns as it takes.
pub(crate) fn legend(canvas: &mut Canvas<'_>, room: Rect, rules: &Rules) {
    let letters = of(rules);
    let rows = letters.len().min(room.height.saturating_sub(2).max(1).into());
    let column = usize::from(room.width.saturating_sub(4)) / letters.len().div_ceil(rows);
    let longest = rules.classes().map(|(_, class)| Line::from(&*class.name).width()).max();
    let width = column.saturating_sub(3).min(longest.unwrap_or(0));
    let mut lines = vec![Line::default(); rows];
    for ((id, class), letter) in rules.classes().zip(letters) {
        let name = format!(" {} ", fit(&class.name, width));
        lines[id.index() % rows].extend([letter.fg(ACCENT).bold(), name.into()]);
    }
    chrome::dialog(canvas, room, "Ships", lines);
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use battleship_core::{Class, RulesSpec};

    use super::*;

    fn letters(names: impl IntoIterator<Item = impl Into<String>>) -> String {
        let fleet = names.into_iter().map(|name| Class::new(name, 1, 1)).collect();
        String::from_iter(of(&Rules::new(RulesSpec::new(26, 26, fleet)).unwrap()))
    }

    #[test]
    fn every_class_has_a_letter_of_its_own() {
        assert_eq!(String::from_iter(of(&Rules::classic())), "CBRSD");
        assert_eq!(String::from_iter(of(&Rules::battle_of_ships())), "CBDSP");
        assert_eq!(letters(["Carrier", "Cruiser", "Raft", "Cargo ship", "Xebec", "船"]), "CURSEA");
        let most = letters((0..40).map(|number| format!("Boat {number}")));
        assert_eq!(BTreeSet::from_iter(most.chars()).len(), 40);
    }
}
