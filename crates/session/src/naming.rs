//! Which ship an answer speaks of.

use battleship_ai::{Effort, SolveError, Solver};
use battleship_core::{Cell, Class, ClassId, Layout, Outcome, Rules, Ship, Shot, Sinkings, Target};

use crate::words::list;

/// Whether the rules would have `outcome` name a ship, and it names none.
pub fn lacks_name(rules: &Rules, outcome: Outcome) -> bool {
    match outcome {
        Outcome::Hit(None) => rules.spec().sinkings.names_hits(),
        Outcome::Sunk(None) => rules.spec().sinkings.names_sinkings(),
        _ => false,
    }
}

pub fn with_name(shot: Shot, class: ClassId) -> Shot {
    let outcome = match shot.outcome {
        Outcome::Miss => Outcome::Miss,
        Outcome::Hit(_) => Outcome::Hit(Some(class)),
        Outcome::Sunk(_) => Outcome::Sunk(Some(class)),
    };
    Shot::new(shot.at, outcome)
}

/// The classes that the next `shot` could name: those for which some layout fits.
pub fn fitting(target: &Target, shot: Shot) -> Vec<ClassId> {
    let solver = Solver::new().effort(Effort::Rough).samples(1000);
    let fits = |&class: &ClassId| {
        let mut then = target.clone();
        then.record(with_name(shot, class)).is_ok()
            && !then.wreck_places().iter().any(Vec::is_empty)
            && !matches!(solver.solve(&then), Err(SolveError::Impossible { .. }))
    };
    target.rules().classes().map(|(id, _)| id).filter(fits).collect()
}

/// Gives the next `shot` the name that a sinking must have, if only one fits, or else says why not.
pub fn complete(target: &Target, shot: Shot) -> Result<Shot, String> {
    let (rules, at) = (target.rules(), shot.at);
    if shot.outcome != Outcome::Sunk(None) || !lacks_name(rules, shot.outcome) {
        return Ok(shot);
    }
    target.check(at).map_err(|error| error.to_string())?;
    match fitting(target, shot)[..] {
        [] => Err(no_sinking(at)),
        [only] => Ok(with_name(shot, only)),
        ref several => {
            let names = list(several.iter().map(|&id| &rules.class(id).name));
            Err(format!("say which ship sank at {at}: {names}"))
        }
    }
}

pub fn no_sinking(at: Cell) -> String {
    format!("no ship can have sunk at {at}, given the earlier answers")
}

/// The class of each sunk ship. Whoever sees the `layout` knows more than the shots tell.
pub fn lost(target: &Target, layout: Option<&Layout>) -> Vec<ClassId> {
    let Some(layout) = layout else { return target.sunk_classes() };
    let is_sunk = |ship: &&Ship| ship.cells().all(|cell| target.is_shot(cell));
    layout.ships().iter().filter(is_sunk).map(|ship| ship.class()).collect()
}

/// What a shooter can call a ship of `class`. Unnamed sinkings tell only lengths apart.
pub fn known_as(rules: &Rules, class: ClassId) -> String {
    let is_alike = |(id, other): &(ClassId, &Class)| match rules.spec().sinkings {
        Sinkings::Unnamed => other.length == rules.class(class).length,
        _ => *id == class,
    };
    let names: Vec<&str> = rules.classes().filter(is_alike).map(|(_, it)| &*it.name).collect();
    names.join(" or ")
}

/// A different letter for each class, in fleet order. A class keeps its initial unless an earlier
/// one has it, and otherwise takes what is free: from its name, if it can.
pub fn letters(rules: &Rules) -> Vec<char> {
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

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use battleship_core::{Class, RulesSpec};

    use super::*;

    fn letters_for(names: impl IntoIterator<Item = impl Into<String>>) -> String {
        let fleet = names.into_iter().map(|name| Class::new(name, 1, 1)).collect();
        String::from_iter(letters(&Rules::new(RulesSpec::new(26, 26, fleet)).unwrap()))
    }

    #[test]
    fn every_class_has_a_letter_of_its_own() {
        assert_eq!(String::from_iter(letters(&Rules::classic())), "CBRSD");
        assert_eq!(String::from_iter(letters(&Rules::battle_of_ships())), "CBDSP");
        assert_eq!(
            letters_for(["Carrier", "Cruiser", "Raft", "Cargo ship", "Xebec", "船"]),
            "CURSEA"
        );
        let most = letters_for((0..40).map(|number| format!("Boat {number}")));
        assert_eq!(BTreeSet::from_iter(most.chars()).len(), 40);
    }
}
