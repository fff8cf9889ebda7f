//! Wins and mean shots, by opponent.

use std::collections::BTreeMap;

use battleship_core::Side;
use battleship_session::{own_rules, words};

use super::entry::Entry;

/// Player 1's finished games against one opponent. Rule sets are kept apart, since their shots
/// cannot be compared.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct HeadToHead {
    pub(crate) opponent: String,
    pub(crate) rules: String,
    pub(crate) played: usize,
    pub(crate) won: usize,
    pub(crate) drawn: usize,
    pub(crate) helped: usize,
    /// The shots of each game in which the player sank the whole fleet.
    sinkings: Vec<usize>,
}

impl HeadToHead {
    pub(crate) fn mean_shots(&self) -> Option<f64> {
        let (sum, games) = (self.sinkings.iter().sum::<usize>(), self.sinkings.len());
        (games > 0).then(|| sum as f64 / games as f64)
    }
}

pub(crate) fn standings(entries: &[Entry]) -> Vec<HeadToHead> {
    let mut table: BTreeMap<(String, String, String), HeadToHead> = BTreeMap::new();
    for view in entries.iter().filter_map(Entry::view).filter(|view| !view.is_solitaire()) {
        let Some(ending) = view.ending() else { continue };
        let (name, in_full) = (words::rules_name(view.rules()), own_rules::summary(view.rules()));
        let key = (words::title(view, Side::Two), name, in_full);
        let row = table.entry(key).or_default();
        row.played += 1;
        row.won += usize::from(ending.winner() == Some(Side::One));
        row.drawn += usize::from(ending.winner().is_none());
        row.helped += usize::from(view.help(Side::One).was_used());
        let target = view.target(Side::One);
        row.sinkings.extend(target.is_fleet_sunk().then_some(target.shots().len()));
    }
    table
        .into_iter()
        .map(|((opponent, rules, _), row)| HeadToHead { opponent, rules, ..row })
        .collect()
}
