//! The shots that a player has lost, over their games.

use std::collections::BTreeMap;

use battleship_ai::{Review, ShotFault};
use battleship_core::{Side, View};
use serde::{Deserialize, Deserializer, Serialize, de};
use ts_rs::TS;

use crate::words::{self, count};

/// How many of a player's latest finished games are looked at.
pub const GAMES: usize = 20;

/// A game in which they fired fewer shots than this tells too little, and is left out.
const FEWEST_SHOTS: usize = 15;
/// Losses are given for so many shots, since a game that ends sooner has had less time to lose any.
const SHOTS_A_UNIT: f64 = 50.0;
/// The heading of a list of [`Score::rate`]s.
pub const MEASURE: &str = "Shots lost in every 50";

/// What is kept of one player's review. A browser stores it, so its fields only grow.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Score {
    pub rules: String,
    pub shots: usize,
    pub shots_lost: f64,
    /// For each kind of fault, how often it was made and the shots that it lost.
    #[serde(deserialize_with = "migrate_faults")]
    #[ts(type = "Record<string, [number, number]>")]
    faults: Faults,
}

type Faults = BTreeMap<ShotFault, (usize, f64)>;

/// Browsers stored faults under these phrases until 0.3.0, so they must never change.
const STORED_PHRASES: [(&str, ShotFault); 10] = [
    ("shooting where no ship fits", ShotFault::NoRoom),
    ("leaving a hit unexplained", ShotFault::HitLeft),
    ("following a hit the less likely way", ShotFault::WrongWay),
    ("following a ship that has probably sunk", ShotFault::DeadChase),
    ("shooting where few ships fit", ShotFault::NearlyCovered),
    ("crowding a volley", ShotFault::Crowded),
    ("shooting water that a sinking may clear", ShotFault::BesideAShip),
    ("leaving the search pattern", ShotFault::OffPattern),
    ("taking long odds", ShotFault::LongOdds),
    ("taking a shot that tells little", ShotFault::TellsLittle),
];

fn migrate_faults<'de, D: Deserializer<'de>>(from: D) -> Result<Faults, D::Error> {
    let migrate = |(key, sum): (String, _)| {
        let old = STORED_PHRASES.iter().find(|(phrase, _)| *phrase == key).map(|it| Ok(it.1));
        Ok((
            old.unwrap_or_else(|| ShotFault::deserialize(de::value::StrDeserializer::new(&key)))?,
            sum,
        ))
    };
    BTreeMap::deserialize(from)?.into_iter().map(migrate).collect()
}

impl Score {
    /// `None` for a game that is too short to tell.
    pub fn of(view: &View, review: &Review, side: Side) -> Option<Score> {
        let (played, mut faults) = (review.players[side].as_ref()?, Faults::new());
        for shot in review.shots.iter().filter(|shot| shot.by == side && shot.verdict.is_fault()) {
            let (times, lost) = faults.entry(shot.fault?).or_default();
            (*times, *lost) = (*times + 1, *lost + shot.shots_lost);
        }
        let rules = words::rules_name(view.rules());
        Some(Score { rules, shots: played.shots, shots_lost: played.shots_lost, faults })
            .filter(Score::counts)
    }

    /// Whether the game was long enough to tell. Browsers have stored the scores of some that were not.
    pub fn counts(&self) -> bool {
        self.shots >= FEWEST_SHOTS
    }

    pub fn rate(&self) -> f64 {
        rate(std::slice::from_ref(self))
    }
}

fn rate(scores: &[Score]) -> f64 {
    let (lost, shots) =
        (scores.iter().map(|it| it.shots_lost), scores.iter().map(|it| it.shots as f64));
    SHOTS_A_UNIT * lost.sum::<f64>() / shots.sum::<f64>()
}

/// A sentence or three on `scores`, which have the oldest first.
pub fn sentences(scores: &[Score]) -> Vec<String> {
    if scores.is_empty() {
        return vec![format!(
            "Finish a game of {FEWEST_SHOTS} shots or more, and this will show the shots that you lose."
        )];
    }
    let mut said = vec![format!(
        "Over {} you lost {:.1} shots in every {SHOTS_A_UNIT} that you fired.",
        count(scores.len(), "game"),
        rate(scores)
    )];
    if scores.len() >= 4 {
        let (earlier, later) = scores.split_at(scores.len() / 2);
        let (first, last) = (earlier.len(), later.len());
        said.push(format!(
            "That was {:.1} in the first {first}, and {:.1} in the last {last}.",
            rate(earlier),
            rate(later)
        ));
    }
    let mut faults = Faults::new();
    for (fault, (times, lost)) in scores.iter().flat_map(|score| &score.faults) {
        let sum = faults.entry(*fault).or_default();
        *sum = (sum.0.saturating_add(*times), sum.1 + lost);
    }
    said.push(
        match faults.into_iter().max_by(|(_, a), (_, b)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))) {
            Some((fault, (times, lost))) => {
                format!(
                    "Your commonest fault is {fault}: {}, for {lost:.1} shots.",
                    count(times, "time")
                )
            }
            None => "You made no fault.".into(),
        },
    );
    said
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ending_games_sooner_is_no_progress() {
        let score = |shots: usize| Score {
            rules: "classic".into(),
            shots,
            shots_lost: shots as f64 / 8.0,
            faults: Faults::new(),
        };
        let said = sentences(&[64, 64, 32, 32].map(score));
        assert_eq!(said[1], "That was 6.2 in the first 2, and 6.2 in the last 2.");
        assert!(!score(1).counts());
    }

    #[test]
    fn a_fault_that_was_stored_under_its_phrase_adds_up_with_later_ones() {
        let stored = r#"[
            {"rules": "classic", "shots": 50, "shots_lost": 3, "faults": {"taking long odds": [2, 1], "crowding a volley": [3, 2]}},
            {"rules": "classic", "shots": 50, "shots_lost": 1, "faults": {"long-odds": [2, 1]}}
        ]"#;
        let scores: Vec<Score> = serde_json::from_str(stored).unwrap();
        let commonest = "Your commonest fault is taking long odds: 4 times, for 2.0 shots.";
        assert_eq!(sentences(&scores)[1], commonest);
    }
}
