//! Other rules than a course's own, as far as its formats can say them.

use battleship_core::{Class, Rules, TurnRule};

use crate::letters::initial;

/// Why a course cannot be played under some rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UnfitRules {
    #[error(r#"the courses take one shot at a time, not volleys: use `turn = "one-shot"` or `"again-on-hit"`"#)]
    Volleys,
    #[error(
        "Battle of Ships marks a ship by its initial, so {0} must start with a letter from A to Z"
    )]
    NoInitial(String),
    #[error("Battle of Ships marks a ship by its initial, and X and O mark shots: rename {0}")]
    InitialOfShot(String),
    #[error("Battle of Ships marks a ship by its initial, which {0} and {1} share: rename one")]
    SameInitial(String, String),
    #[error("Battle of Ships prints a tab after each name, so `{0}` cannot end in a space")]
    Padded(String),
    #[error("Ultimate Battleships reads a ship's name as one word: rename `{0}`")]
    SeveralWords(String),
    #[error("Ultimate Battleships has no rounds and no draw: set `finish_round = false`")]
    NoRounds,
}

/// `asked` as *Battle of Ships* plays them, with its own way of announcing a sinking.
pub fn for_referee(asked: &Rules) -> Result<Rules, UnfitRules> {
    let rules = with_sinkings_of(asked, &Rules::battle_of_ships())?;
    let fleet = &rules.spec().fleet;
    for (index, class) in fleet.iter().enumerate() {
        let name = class.name.clone();
        let is_alike = |other: &&Class| initial(other) == initial(class);
        return Err(match (initial(class), fleet[..index].iter().find(is_alike)) {
            (letter, _) if !letter.is_ascii_alphabetic() => UnfitRules::NoInitial(name),
            ('X' | 'O', _) => UnfitRules::InitialOfShot(name),
            (_, Some(other)) => UnfitRules::SameInitial(other.name.clone(), name),
            _ if name.ends_with(char::is_whitespace) => UnfitRules::Padded(name),
            _ => continue,
        });
    }
    Ok(rules)
}

/// `asked` as *Ultimate Battleships* plays them, which announces no sinking.
pub fn for_ultimate(asked: &Rules) -> Result<Rules, UnfitRules> {
    let rules = with_sinkings_of(asked, &Rules::ultimate())?;
    match rules.spec().fleet.iter().find(|class| class.name.contains(char::is_whitespace)) {
        Some(class) => Err(UnfitRules::SeveralWords(class.name.clone())),
        None if rules.spec().finish_round => Err(UnfitRules::NoRounds),
        None => Ok(rules),
    }
}

fn with_sinkings_of(asked: &Rules, usual: &Rules) -> Result<Rules, UnfitRules> {
    match asked.spec().turn {
        TurnRule::OneShot | TurnRule::AgainOnHit => Ok(asked.with_sinkings(usual.spec().sinkings)),
        _ => Err(UnfitRules::Volleys),
    }
}
