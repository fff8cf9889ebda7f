//! Rules of one's own: each switch with its words, and the edits that menus make.

use battleship_core::{Class, Rules, RulesSpec, Sinkings, Touching, TurnRule};

use crate::words::{self, count};

/// The values of a switch, each with its word in a rules file and its meaning.
pub type Switch<T> = [(T, &'static str, &'static str)];

pub const TOUCHING: &Switch<Touching> = &[
    (Touching::Allowed, "allowed", "Ships may touch"),
    (Touching::Corners, "corners", "Ships may meet only at corners"),
    (Touching::Never, "never", "Ships may not touch, even at corners"),
];

pub const SINKINGS: &Switch<Sinkings> = &[
    (Sinkings::ByClass, "by-class", "A sinking names its ship"),
    (Sinkings::EveryHit, "every-hit", "Every hit names its ship"),
    (Sinkings::Unnamed, "unnamed", "A sinking does not name its ship"),
    (Sinkings::Silent, "silent", "Sinkings are not announced"),
];

pub const TURN: &Switch<TurnRule> = &[
    (TurnRule::OneShot, "one-shot", "A turn is one shot"),
    (TurnRule::AgainOnHit, "again-on-hit", "A hit shoots again"),
    (TurnRule::Salvo, "salvo", "A turn is a volley"),
];

pub const FINISH_ROUND: &Switch<bool> =
    &[(false, "no", "A sunk fleet ends the game"), (true, "yes", "The last round is played out")];

pub fn meaning<T: PartialEq>(switch: &Switch<T>, value: T) -> &'static str {
    switch.iter().find(|(known, ..)| *known == value).map_or("", |&(.., meaning)| meaning)
}

pub fn volley(spec: &RulesSpec) -> String {
    let shots = spec.volley.map(|shots| count(shots, "shot"));
    format!("A volley has {}", shots.as_deref().unwrap_or("one shot for each ship afloat"))
}

/// What a player must know of the rules, beyond the board and the fleet.
pub fn switches(spec: &RulesSpec) -> String {
    let notes = [
        (true, meaning(TOUCHING, spec.touching)),
        (spec.sinkings != Sinkings::ByClass, meaning(SINKINGS, spec.sinkings)),
        (spec.turn == TurnRule::AgainOnHit, meaning(TURN, spec.turn)),
        (spec.turn == TurnRule::Salvo, &volley(spec)),
        (spec.finish_round, meaning(FINISH_ROUND, true)),
    ];
    let holding = notes.into_iter().filter(|&(holds, _)| holds);
    holding.map(|(_, note)| words::sentence(note)).collect::<Vec<_>>().join(" ")
}

/// The rules in full.
pub fn describe(spec: &RulesSpec) -> String {
    let class = |Class { name, length, count, .. }: &Class| match count {
        1 => format!("{name} of {length}"),
        _ => format!("{count} × {name} of {length}"),
    };
    let fleet = spec.fleet.iter().map(class).collect::<Vec<_>>().join("; ");
    format!("{} rows by {} columns. {fleet}. {}", spec.rows, spec.columns, switches(spec))
}

/// A line on the rules, and where they are played.
pub fn summary(rules: &Rules) -> String {
    match rules.summary().zip(rules.where_played()) {
        Some((summary, played)) => format!("{played}. {summary}."),
        None => describe(rules.spec()),
    }
}

/// Sets the kind of turn, and drops what cannot go with it.
pub fn set_turn(spec: &mut RulesSpec, turn: TurnRule) {
    spec.turn = turn;
    spec.volley.take_if(|_| turn != TurnRule::Salvo);
    spec.finish_round &= turn != TurnRule::Salvo;
}

/// A name for one more class: that of a ship in some named set, or else a number.
pub fn spare_name(spec: &RulesSpec) -> String {
    let sets: Vec<Rules> = Rules::names().filter_map(Rules::named).collect();
    let known = sets.iter().flat_map(|set| &set.spec().fleet).map(|class| class.name.clone());
    let is_free = |name: &String| !spec.fleet.iter().any(|it| it.name.eq_ignore_ascii_case(name));
    let mut names = known.chain((1..).map(|number| format!("Ship {number}")));
    names.find(is_free).expect("numbers do not run out")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_word_is_that_of_a_rules_file() {
        fn check<T: serde::Serialize>(switch: &Switch<T>) {
            for (value, word, _) in switch {
                assert_eq!(serde_json::to_value(value).unwrap(), *word);
            }
        }
        check(TOUCHING);
        check(SINKINGS);
        check(TURN);
    }
}
