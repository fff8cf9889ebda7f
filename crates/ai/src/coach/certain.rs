//! Shots whose whole answer is known before they are fired.

use battleship_core::{Cell, Outcome, Shot, Sinkings, Target};

use crate::Prior;
use crate::value::{Appraisal, SURE};

/// The position once all such shots have been fired.
pub(super) fn settle(target: &Target, prior: Prior, appraisal: Appraisal) -> (Target, Appraisal) {
    let mut now = (target.clone(), appraisal);
    while let Some(next) = fire_one(&now.0, prior, &now.1) {
        now = next;
    }
    now
}

fn fire_one(target: &Target, prior: Prior, appraisal: &Appraisal) -> Option<(Target, Appraisal)> {
    let sure = target.unshot().filter(|&at| appraisal.is_sure(at));
    sure.flat_map(|at| {
        outcomes(target, appraisal, at).into_iter().map(move |outcome| Shot::new(at, outcome))
    })
    .find_map(|shot| {
        let mut after = target.clone();
        after.record(shot).ok()?;
        let appraisal = Appraisal::new(&after, prior, appraisal.stats.turn.size).ok()?;
        Some((after, appraisal))
    })
}

/// What a sure hit will be answered, if that is certain. There are several outcomes where ships of
/// one length differ only in name, and any that fits will do.
fn outcomes(target: &Target, appraisal: &Appraisal, at: Cell) -> Vec<Outcome> {
    let (rules, Appraisal { position, marginals, stats, .. }) = (target.rules(), appraisal);
    let (cell, sinkings) = (stats.grid.index(at), rules.spec().sinkings);
    let sinking = if sinkings == Sinkings::Silent { 0.0 } else { stats.cells[cell].sinking };
    let is_sunk = sinking >= SURE;
    let outcome = if is_sunk { Outcome::Sunk } else { Outcome::Hit };
    if sinking > 0.0 && !is_sunk {
        return Vec::new();
    }
    if !(sinkings.names_hits() || is_sunk && sinkings == Sinkings::ByClass) {
        return vec![outcome(None)];
    }
    let mut owners = position.groups.iter().zip(&marginals.spots).filter(|(group, weights)| {
        group.spots().any(|spot| {
            weights[spot] > 0.0 && stats.grid.cells(spot, group.length).any(|it| it == cell)
        })
    });
    let (Some((owner, _)), None) = (owners.next(), owners.next()) else { return Vec::new() };
    let classes = rules.classes().filter(|(_, class)| class.length == owner.length);
    classes.map(|(id, _)| outcome(Some(id))).collect()
}
