//! Lines of Ultimate Battleships in a program's own words, known by a word or two.

use battleship_classroom::ultimate::Prompt;
use battleship_core::Side;

use super::meaning::{Check, Meaning};
use super::wording::{player, winner, words};

/// A longer line is more likely to be one of the rules.
const LONGEST: usize = 100;

const MISTAKES: [(Check, &[&str]); 9] = [
    (Check::Format, &["format"]),
    (Check::Touching, &["next to", "adjacent", "touch", "touches", "touching"]),
    (Check::Occupied, &["occupied", "overlap", "overlaps", "taken", "another ship"]),
    (Check::AlreadyPlaced, &["already placed", "been placed", "already used"]),
    (Check::AlreadyStruck, &["already"]),
    (Check::Orientation, &["orientation", "direction"]),
    (Check::Coordinates, &["coordinate", "coordinates", "between", "range"]),
    (Check::Outside, &["outside", "fit", "bounds", "off"]),
    (Check::ShipName, &["name", "such ship", "unknown ship", "invalid ship"]),
];

fn has(words: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| words.contains(&format!(" {phrase} ")))
}

/// `may_touch` says whether the rules let ships touch, and so have no message for it.
pub(super) fn by_keywords(text: &str, may_touch: bool) -> Option<Meaning> {
    let words = words(Some(text).filter(|text| text.len() <= LONGEST)?);
    let mistake = || {
        MISTAKES
            .iter()
            .filter(|it| !may_touch || it.0 != Check::Touching)
            .find(|(_, phrases)| has(&words, phrases))
    };
    let (is_hit, is_miss) = (has(&words, &["hit"]), has(&words, &["miss", "missed"]));
    (prompt(text).map(Meaning::Prompt))
        .or_else(|| Some(Meaning::Result(Some(winner(text)?))))
        .or_else(|| Some(Meaning::Mistake(mistake()?.0, None)))
        .or((is_hit != is_miss).then_some(Meaning::Call { is_hit }))
}

fn prompt(text: &str) -> Option<Prompt> {
    let words = words(text.strip_suffix([':', '?', '>', ')', ']'])?);
    let prompts = [
        (Prompt::Yield(player(text).unwrap_or(Side::Two)), &["done"][..]),
        (Prompt::Confirm, &["y n", "y or n", "confirm"]),
        (Prompt::Place, &["place", "orientation", "ship"]),
        (Prompt::Strike, &["target", "shoot", "strike", "attack", "fire", "coordinates"]),
    ];
    prompts.into_iter().find(|(_, phrases)| has(&words, phrases)).map(|(prompt, _)| prompt)
}

/// The length of the prompt that `text` starts with, if more follows on its line.
pub(super) fn prompt_length(text: &str) -> Option<usize> {
    let mut ends = text.match_indices(' ').map(|(at, _)| at).take_while(|&at| at <= LONGEST);
    ends.find(|&end| {
        let (start, rest) = text.split_at(end);
        prompt(start).is_some()
            && start.matches('(').count() == start.matches(')').count()
            && rest.trim_start().starts_with(char::is_alphanumeric)
    })
}
