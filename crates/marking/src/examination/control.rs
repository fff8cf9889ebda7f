//! Proving what a fault depends on, by a control: the same game without that one thing.

use std::sync::Arc;

use futures_util::future::join_all;

use super::lab::{Lab, Run};
use crate::case::Game;
use crate::fault::{Aspect, Fault, Found, Identity};
use crate::judge::Judgement;
use crate::{Category, Variation, price};

/// Whether any game could have it, with bad input or without.
fn is_of_game(found: &Found) -> bool {
    let is_of_file =
        matches!(found.fault, Fault::FileNotWritten { .. } | Fault::FileNotReplaced { .. });
    let is_of_errors = price::is_of_errors(&found.fault) && !found.fault.is_stop();
    found.is_fact() && found.shortfall.is_none() && !is_of_file && !is_of_errors
}

/// Whether the case of `run` is a game with bad input, and not one that cannot be played.
fn has_bad_input(run: &Run) -> bool {
    run.case.category.is_of_errors()
        && !matches!(&run.case.game, Game::Referee(game) if !game.is_finished)
}

/// Whether `control` gets past the point where a run has `found`, without that fault or a new one.
/// `known` are the faults of that run, and of the games with good input.
fn passes(control: &Run, found: &Found, known: &[Identity]) -> bool {
    let Judgement { stop, divergence, .. } = control.judgement;
    control.judgement.found.iter().enumerate().filter(|it| is_of_game(it.1)).all(|(index, it)| {
        let is_harmless =
            known.contains(&it.fault.identity()) && ![stop, divergence].contains(&Some(index));
        it.fault.identity() != found.fault.identity()
            && (is_harmless || it.evidence.moment.progress() > found.evidence.moment.progress())
    })
}

/// Takes the case's variations away one after another, and gives that with which a fault goes.
async fn condition(lab: &Lab, runs: &[Run], (at, index): Showing) -> Option<Variation> {
    let (run, found) = (&runs[at], &runs[at].judgement.found[index]);
    let known = runs.iter().filter(|it| !it.case.category.is_of_errors()).chain([run]);
    let known =
        Vec::from_iter(known.flat_map(|it| it.judgement.facts()).map(|it| it.fault.identity()));
    let mut case = Arc::clone(&run.case);
    for variation in Variation::ALL {
        let Some(control) = case.without(variation) else { continue };
        case = Arc::new(control);
        let control = lab.run(&case).await?;
        if passes(&control, found, &known) {
            return Some(variation);
        } else if !control.judgement.facts().any(|it| it.fault.identity() == found.fault.identity())
        {
            // It fails in another way now, so nothing more can be learnt of this fault.
            return None;
        }
    }
    None
}

/// A run and one of its faults, by their indices.
type Showing = (usize, usize);

/// Gives each fault of the game its condition, and marks those that its case's bad input did not cause.
pub(super) async fn find_conditions(lab: &Lab, runs: &mut [Run]) {
    let mut faults: Vec<(Identity, Vec<Showing>)> = Vec::new();
    for (at, run) in runs.iter().enumerate() {
        for (index, found) in run.judgement.found.iter().enumerate().filter(|it| is_of_game(it.1)) {
            match faults.iter_mut().find(|(identity, _)| *identity == found.fault.identity()) {
                Some((_, showings)) => showings.push((at, index)),
                None => faults.push((found.fault.identity(), vec![(at, index)])),
            }
        }
    }
    let proofs = join_all(faults.iter().map(|(_, showings)| conditions(lab, runs, showings))).await;
    for ((_, showings), proved) in faults.iter().zip(proofs) {
        let is_in_good_game = showings.iter().any(|it| !runs[it.0].case.category.is_of_errors());
        let (at, index) = showings[0];
        let named = to_name(&runs[at].judgement.found[index].fault, &proved);
        for ((&(at, index), condition), named) in showings.iter().zip(proved).zip(named) {
            let is_tried = has_bad_input(&runs[at])
                || (is_in_good_game && runs[at].case.category.is_of_errors());
            let found = &mut runs[at].judgement.found[index];
            found.is_incidental = is_tried && condition != Some(Variation::BadInput);
            found.condition = named;
        }
    }
}

/// The conditions to name for the showings of `fault`, of those that are `proved`.
fn to_name(fault: &Fault, proved: &[Option<Variation>]) -> Vec<Option<Variation>> {
    // One crash, or one way of finding ships, may be set off by several things. It is still one fault.
    let is_crash = matches!(fault, Fault::Crash(_));
    let is_joint = |it: &Option<Variation>| is_crash || it.is_none_or(Variation::is_of_layout);
    let joint = Vec::from_iter(proved.iter().filter(|it| is_joint(it)));
    let is_mixed = joint.iter().any(|it| *it != joint[0]);
    let goes_without_saying = |it: &Variation| {
        *it == Variation::BadInput && matches!(fault, Fault::StopsAtBadMove { .. })
    };
    let named = |it: &Option<Variation>| {
        it.filter(|condition| !((is_mixed && is_joint(it)) || goes_without_saying(condition)))
    };
    proved.iter().map(named).collect()
}

/// The condition of each showing of one fault. If a game with good input has it for no reason that
/// can be found, so may any other, and none has a condition.
async fn conditions(lab: &Lab, runs: &[Run], showings: &[Showing]) -> Vec<Option<Variation>> {
    let is_good = |it: &Showing| !runs[it.0].case.category.is_of_errors();
    let is_plain = |it: &Showing| {
        Variation::ALL.iter().all(|&variation| runs[it.0].case.without(variation).is_none())
    };
    let mut proved = vec![None; showings.len()];
    if showings.iter().any(|it| is_good(it) && is_plain(it)) {
        return proved;
    }
    for (at, &showing) in showings.iter().enumerate().filter(|it| is_good(it.1)) {
        proved[at] = condition(lab, runs, showing).await;
        if proved[at].is_none() {
            return vec![None; showings.len()];
        }
    }
    let others = showings.iter().enumerate().filter(|it| !is_good(it.1));
    for (at, found) in
        join_all(others.map(async |(at, &it)| (at, condition(lab, runs, it).await))).await
    {
        proved[at] = found;
    }
    proved
}

/// Where a fault of the game kept a program from a case's bad input, tries that input on a game
/// that it can play. It gives the new run for each of `runs` that has one, and takes the errors out
/// of the old one.
pub(super) async fn retry_errors(lab: &Lab, runs: &mut [Run]) -> Vec<Option<Run>> {
    let is_playable = |run: &&Run| {
        run.case.category == Category::Play
            && run.judgement.stop.or(run.judgement.divergence).is_none()
    };
    let base = runs.iter().filter(is_playable).min_by_key(|run| {
        (run.judgement.facts().count(), run.case.without(Variation::SpareMoves).is_some())
    });
    let retry = async |run: &Run| {
        let hides_errors =
            |it: &Found| it.is_incidental && it.effects.iter().any(|it| it.0 == Aspect::Errors);
        let base = base.filter(|_| run.judgement.facts().any(hides_errors))?;
        let mut retry = lab.run(&Arc::new(base.case.with_bad_input_of(&run.case)?)).await?;
        // The game without the bad input is its control.
        let is_known = |found: &Found| {
            base.judgement.facts().any(|it| it.fault.identity() == found.fault.identity())
        };
        retry.judgement.found.retain(|found| !is_of_game(found) || !is_known(found));
        for found in retry
            .judgement
            .found
            .iter_mut()
            .filter(|it| is_of_game(it) && !price::is_of_errors(&it.fault))
        {
            let is_unconditional = |it: &Found| {
                it.condition.is_none() && it.fault.identity() == found.fault.identity()
            };
            let is_named = runs.iter().any(|run| run.judgement.facts().any(is_unconditional));
            found.condition = (!is_named).then_some(Variation::BadInput);
        }
        Some(retry)
    };
    let retries = join_all(runs.iter().map(retry)).await;
    for (run, _) in runs.iter_mut().zip(&retries).filter(|it| it.1.is_some()) {
        run.judgement.found.retain(|found| found.is_fact() && found.is_incidental);
        run.judgement.found.iter_mut().for_each(|found| found.effects.clear());
    }
    retries
}
