//! What each fault costs. These are choices of policy, which `docs/marking.md` states.

use borsh::{BorshDeserialize, BorshSerialize};

use crate::case::Game;
use crate::fault::{Aspect, BoardFault, Fault, Found, Moment, Part};
use crate::{Case, Category, Variation};

/// Each aspect's share of a game.
const REFEREE: [(Aspect, f64); 7] = [
    (Aspect::Boards, 0.45),
    (Aspect::Sunk, 0.20),
    (Aspect::Result, 0.15),
    (Aspect::Turns, 0.05),
    (Aspect::Rounds, 0.05),
    (Aspect::Moves, 0.05),
    (Aspect::Reveal, 0.05),
];
const ULTIMATE: [(Aspect, f64); 4] = [
    (Aspect::Boards, 0.70),
    (Aspect::Result, 0.15),
    (Aspect::Turns, 0.10),
    (Aspect::ShipsLeft, 0.05),
];

/// A fault that shows only once is still a bug, and costs this much of its aspect.
const ONCE: f64 = 1.0 / 3.0;
/// A case of bad input is about its errors. What that input does to the game counts for this much.
const AFTER_BAD_INPUT: f64 = 0.25;
/// Of what the better of two outputs earns, the other can take away this share.
const SECOND_OUTPUT: f64 = 0.10;

enum Charge {
    /// This much of an aspect, where it shows throughout.
    Share(Aspect, f64),
    /// At least this much of what the other faults leave of the case.
    Rest(f64),
    /// A habit is charged by the scheme.
    Nothing,
}

/// The least that a fault costs over all cases, in units of the scheme's `least`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
#[borsh(use_discriminant = true)]
pub(crate) enum Gravity {
    /// A habit, or a fault where the assignment does not say just what to do.
    Slight = 0,
    /// It breaks a rule of the assignment.
    Rule = 1,
    /// It spoils a plain game. Two of these cost more than all habits can.
    Game = 2,
}

#[rustfmt::skip]
fn price(fault: &Fault) -> (Charge, Gravity) {
    use Aspect::{Errors, Moves, Result, Reveal, Rounds, Sunk, Turns};
    use Charge::{Rest, Share};
    use Fault::*;
    use Gravity::{Game, Rule};
    match fault {
        Habit(..)                                    => (Charge::Nothing, Gravity::Slight),
        Crash(_) | Mishap(_) | NoOutput | Stops      => (Rest(0.5), Game),
        Differs                                      => (Rest(1.0), Rule),
        FileNotWritten { .. }                        => (Rest(SECOND_OUTPUT), Rule),
        FileNotReplaced { .. }                       => (Rest(0.03), Rule),

        Boards(BoardFault::Exchanged)                => (Share(Aspect::Boards, 0.5), Rule),
        Boards(BoardFault::ShotEarly(_))             => (Share(Aspect::Boards, 0.5), Rule),
        Boards(_) | Missing(Part::Boards)            => (Share(Aspect::Boards, 1.0), Game),
        ShipShown(_)                                 => (Share(Aspect::Boards, 0.7), Game),
        WrongCall { .. } | NotCleared                => (Share(Aspect::Boards, 1.0), Game),
        OutOfTurn(_) | SkipsMove(..)                 => (Share(Aspect::Boards, 1.0), Game),
        NeedlessError(_, Some(_))                    => (Share(Aspect::Boards, 1.0), Game),
        Sinking { .. } | Missing(Part::Status)       => (Share(Sunk, 1.0), Game),
        Winner(_) | SeveralResults(_) | EndsEarly(..) | GoesOn { .. } => (Share(Result, 1.0), Game),
        Missing(Part::Result)                        => (Share(Result, 1.0), Rule),
        NoLastShot                                   => (Share(Result, 0.6), Rule),
        NotRevealed(_) | Missing(Part::FinalBoards)  => (Share(Reveal, 1.0), Rule),
        Round { .. } | Missing(Part::Round)          => (Share(Rounds, 1.0), Rule),
        GridSize(_)                                  => (Share(Rounds, 1.0), Rule),
        Echo | Missing(Part::Echo)                   => (Share(Moves, 1.0), Rule),
        NeedlessError(_, None)                       => (Share(Moves, 1.0), Rule),
        NamesOther(_) | Missing(Part::Heading | Part::Call) => (Share(Turns, 1.0), Rule),
        RefusesGoodLine(_) | IgnoresGoodLine         => (Share(Turns, 1.0), Game),
        RefusesAnswer | WrongQuestion { .. }         => (Share(Turns, 1.0), Game),
        ShipsLeft | Missing(Part::ShipsLeft)         => (Share(Aspect::ShipsLeft, 1.0), Rule),

        MissingError { .. } | NoMessage { .. }       => (Share(Errors, 1.0), Rule),
        NotRefused(_) | TakesJunk(_)                 => (Share(Errors, 1.0), Rule),
        PlaysRefusedLine | MistakeCostsTurn          => (Share(Errors, 1.0), Rule),
        LostTurn(..) | StopsAtBadMove { .. }         => (Share(Errors, 0.6), Rule),
        WrongClass { .. } | SeveralClasses(_)        => (Share(Errors, 0.5), Rule),
        WrongMessage { .. } | WrongShipNamed(_)      => (Share(Errors, 0.5), Rule),
        LateError(_) | VagueMessage(_)               => (Share(Errors, 0.5), Rule),
        NoClass(_) | WrongFiles                      => (Share(Errors, 0.4), Rule),
        NoExplanation(_)                             => (Share(Errors, 0.3), Rule),
        GoesOnAfterIoError                           => (Share(Errors, 0.25), Rule),
    }
}

/// What goes wrong only on the final boards leaves the game itself right.
fn price_of(found: &Found) -> (Charge, Gravity) {
    match (&found.fault, found.evidence.moment) {
        (Fault::Boards(_) | Fault::Sinking { .. }, Moment::End { .. }) => {
            price(&Fault::Missing(Part::FinalBoards))
        }
        (fault, _) => price(fault),
    }
}

/// Whether `fault` is one of how bad input is answered, which no game without any could have.
pub(crate) fn is_of_errors(fault: &Fault) -> bool {
    matches!(price(fault).0, Charge::Share(Aspect::Errors, _))
}

pub(crate) fn gravity(case: &Case, found: &Found) -> Gravity {
    let is_plain_game = (found.is_incidental || !case.category.is_of_errors())
        && found.condition.is_none_or(Variation::is_of_layout)
        && found.shortfall.is_none();
    match price_of(found).1 {
        _ if case.category == Category::Kaboom && !found.is_incidental => Gravity::Slight,
        Gravity::Game if !is_plain_game => Gravity::Rule,
        gravity => gravity,
    }
}

fn weights(case: &Case) -> Vec<(Aspect, f64)> {
    let mut weights = match &case.game {
        Game::Referee(_) => REFEREE.to_vec(),
        Game::Ultimate(_) => ULTIMATE.to_vec(),
    };
    // A draw is rare, and is there to try the result.
    if matches!(&case.game, Game::Referee(game) if game.is_draw) {
        (weights[0].1, weights[2].1) = (weights[2].1, weights[0].1);
    }
    if case.category.is_of_errors() {
        weights.iter_mut().for_each(|(_, weight)| *weight *= AFTER_BAD_INPUT);
        weights.push((Aspect::Errors, 1.0));
    }
    weights
}

/// How much of `aspect` is lost to `found`, were it the only fault.
fn share(found: &Found, aspect: Aspect) -> f64 {
    let own = match price_of(found).0 {
        Charge::Share(Aspect::Errors, severity) if aspect == Aspect::Errors => {
            severity * found.extent
        }
        Charge::Share(own, severity) if own == aspect => {
            severity * (ONCE + (1.0 - ONCE) * found.extent.min(1.0))
        }
        _ => 0.0,
    };
    let effects = found.effects.iter().filter(|it| it.0 == aspect).map(|it| it.1).sum::<f64>();
    // A fault of the game is charged in the cases that are about the game.
    let is_charged =
        found.shortfall.is_none() && (!found.is_incidental || aspect == Aspect::Errors);
    if is_charged { own + effects } else { 0.0 }
}

/// The share of `case` that is lost to each of `found`. They add up to at most 1.
pub(crate) fn losses(case: &Case, found: &[Found]) -> Vec<f64> {
    let mut losses = vec![0.0; found.len()];
    for (aspect, weight) in if found.is_empty() { Vec::new() } else { weights(case) } {
        let whole = found.iter().map(|it| share(it, aspect)).sum::<f64>().max(1.0);
        for (lost, found) in losses.iter_mut().zip(found) {
            *lost += weight * share(found, aspect) / whole;
        }
    }
    let whole = losses.iter().sum::<f64>().max(1.0);
    losses.iter_mut().for_each(|lost| *lost /= whole);
    for (index, found) in found.iter().enumerate() {
        let rest = 1.0 - losses.iter().sum::<f64>() + losses[index];
        losses[index] = match (found.shortfall, price_of(found).0) {
            (Some(shortfall), _) => rest.min(SECOND_OUTPUT * shortfall),
            (_, Charge::Rest(least)) if !found.is_incidental => losses[index].max(least * rest),
            _ => losses[index],
        };
    }
    losses
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Course;
    use crate::fault::Evidence;
    use crate::generate::Recipe;

    fn lost(case: usize, faults: &[(Fault, f64, bool)]) -> Vec<f64> {
        let found = faults.iter().cloned().map(|(fault, extent, is_incidental)| Found {
            extent,
            is_incidental,
            ..Found::new(fault, Evidence::default())
        });
        let losses = losses(&Recipe::new(Course::Referee, 1).case(case), &Vec::from_iter(found));
        losses.iter().map(|lost| (lost * 1e4).round() / 1e2).collect()
    }

    #[test]
    fn a_fault_costs_from_a_third_of_its_aspect_to_all_of_it() {
        assert_eq!(lost(0, &[(Fault::Missing(Part::Boards), 0.0, false)]), [15.0]);
        assert_eq!(lost(0, &[(Fault::Missing(Part::Boards), 1.0, false)]), [45.0]);
    }

    #[test]
    fn a_stop_costs_half_of_what_the_other_faults_leave() {
        assert_eq!(lost(0, &[(Fault::Echo, 1.0, false), (Fault::Stops, 0.0, false)]), [5.0, 47.5]);
    }

    #[test]
    fn a_case_of_errors_does_not_charge_for_the_game_again() {
        assert_eq!(
            lost(4, &[(Fault::Echo, 1.0, true), (Fault::WrongFiles, 1.0, false)]),
            [0.0, 40.0]
        );
    }
}
