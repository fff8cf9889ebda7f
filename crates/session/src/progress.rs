//! The shots that a player has lost, over their games.

use std::collections::BTreeMap;

use battleship_ai::Review;
use battleship_core::{Side, View};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::words::{self, count};

/// How many of a player's latest finished games are looked at.
pub const GAMES: usize = 20;

/// What is kept of one player's review. A browser stores it, so its fields only grow.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Score {
    pub rules: String,
    pub shots: usize,
    pub shots_lost: f64,
    /// By the phrase for a kind of fault, how often it was made and the shots that it lost.
    faults: BTreeMap<String, (usize, f64)>,
}

impl Score {
    pub fn of(view: &View, review: &Review, side: Side) -> Option<Score> {
        let (played, mut faults) =
            (review.players[side].as_ref()?, BTreeMap::<String, (usize, f64)>::new());
        for shot in review.shots.iter().filter(|shot| shot.by == side && shot.verdict.is_fault()) {
            let (times, lost) = faults.entry(shot.fault?.to_string()).or_default();
            (*times, *lost) = (*times + 1, *lost + shot.shots_lost);
        }
        let rules = words::rules_name(view.rules());
        Some(Score { rules, shots: played.shots, shots_lost: played.shots_lost, faults })
    }
}

/// A sentence or three on `scores`, which have the oldest first.
pub fn sentences(scores: &[Score]) -> Vec<String> {
    if scores.is_empty() {
        return vec!["Finish a game, and this will show the shots that you lose.".into()];
    }
    let mean =
        |scores: &[Score]| scores.iter().map(|it| it.shots_lost).sum::<f64>() / scores.len() as f64;
    let mut said = vec![format!(
        "Over {} you lost {:.1} shots a game.",
        count(scores.len(), "game"),
        mean(scores)
    )];
    if scores.len() >= 4 {
        let (earlier, later) = scores.split_at(scores.len() / 2);
        let (first, last) = (earlier.len(), later.len());
        said.push(format!(
            "That was {:.1} in the first {first}, and {:.1} in the last {last}.",
            mean(earlier),
            mean(later)
        ));
    }
    let mut faults = BTreeMap::<&str, (usize, f64)>::new();
    for (fault, (times, lost)) in scores.iter().flat_map(|score| &score.faults) {
        let sum = faults.entry(fault).or_default();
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
