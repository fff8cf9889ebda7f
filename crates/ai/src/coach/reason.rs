//! The sentences that say why. Each is used only where its [`Facts`] hold.

use std::fmt;

use battleship_core::Cell;
use battleship_core::text::{counted, is_sure};
use serde::{Deserialize, Serialize};

use super::facts::{Chase, Facts};

/// Why one shot is better than another, or why a hint is good.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reason {
    /// What was wrong with the shot. A hint has none.
    pub fault: Option<ShotFault>,
    /// A sentence that is true of the position.
    pub text: String,
    /// The squares that it speaks of, besides the shot and the best one.
    pub squares: Vec<Cell>,
    /// What it says of the best shot.
    pub of_best: Mention,
}

/// How much a [`Reason`] says of a shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mention {
    /// It leaves it out.
    None,
    /// It names its cell.
    Cell,
    /// It gives its odds too.
    CellAndOdds,
}

/// A kind of mistake. It is shown as a phrase, such as `leaving a hit unexplained`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ShotFault {
    /// No ship fits there.
    NoRoom,
    /// It searched while a hit waited.
    HitLeft,
    /// It followed a hit the less likely way.
    WrongWay,
    /// It followed hits that probably made a whole ship already.
    DeadChase,
    /// Few places cross it, for the shots or the edge nearby.
    NearlyCovered,
    /// Another shot of the volley searched the same places.
    Crowded,
    /// A sinking might well have cleared it.
    BesideAShip,
    /// It did not shorten the search for a ship of two.
    OffPattern,
    /// It was much less likely to hit.
    LongOdds,
    /// Its answer would tell less.
    TellsLittle,
}

impl fmt::Display for ShotFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            ShotFault::NoRoom => "shooting where no ship fits",
            ShotFault::HitLeft => "leaving a hit unexplained",
            ShotFault::WrongWay => "following a hit the less likely way",
            ShotFault::DeadChase => "following a ship that has probably sunk",
            ShotFault::NearlyCovered => "shooting where few ships fit",
            ShotFault::Crowded => "crowding a volley",
            ShotFault::BesideAShip => "shooting water that a sinking may clear",
            ShotFault::OffPattern => "leaving the search pattern",
            ShotFault::LongOdds => "taking long odds",
            ShotFault::TellsLittle => "taking a shot that tells little",
        })
    }
}

/// `the hit at E5`, `the hits at E5, E6 and E7`, or `the Cruiser's hit at E5` if that named it.
fn the_hits(facts: &Facts<'_>, chase: &Chase) -> String {
    let mut hits = chase.hits.clone();
    hits.sort_unstable();
    let names: Vec<String> = hits.iter().map(Cell::to_string).collect();
    let ship = hits.first().and_then(|&hit| facts.name_at(hit));
    let ship = ship.filter(|_| hits.iter().all(|&hit| facts.name_at(hit) == ship));
    let the = ship.map_or("the".into(), |ship| format!("the {ship}'s"));
    match names.split_last() {
        Some((last, rest @ [_, ..])) => format!("{the} hits at {} and {last}", rest.join(", ")),
        _ => format!("{the} hit at {}", names.concat()),
    }
}

/// Why `best` was better than `at`, which came after the shots `called` in its volley. `search` is a
/// square that leaves a hit waiting as `at` does, and yet would have lost far less.
pub(super) fn for_shot(
    facts: &Facts<'_>,
    at: Cell,
    best: Cell,
    search: Option<Cell>,
    called: &[Cell],
) -> Reason {
    let chase = || in_a_chase(facts, at, best);
    let poor_search = || {
        let (fault, text, squares) = in_a_search(facts, at, search?)?;
        let (_, waiting, hits) = chase().filter(|it| it.0 == ShotFault::HitLeft)?;
        Some((fault, format!("{text} {waiting}"), [squares, vec![search?], hits].concat()))
    };
    let compared = search.unwrap_or(best);
    let of_search = if compared == best { Mention::Cell } else { Mention::None };
    let ((fault, text, squares), of_best) = (wasted(facts, at).zip(Some(Mention::None)))
        .or_else(|| poor_search().or_else(chase).zip(Some(Mention::CellAndOdds)))
        .or_else(|| crowded(facts, at, called).zip(Some(Mention::None)))
        .or_else(|| in_a_search(facts, at, compared).zip(Some(of_search)))
        .unwrap_or_else(|| (by_the_odds(facts, at, best), Mention::CellAndOdds));
    Reason { fault: Some(fault), text, squares, of_best }
}

type Finding = (ShotFault, String, Vec<Cell>);

fn wasted(facts: &Facts<'_>, at: Cell) -> Option<Finding> {
    let (forbidding, shortest) = (facts.forbidding_hits(at), facts.shortest_unnamed());
    let (text, squares) = match forbidding.first() {
        _ if !facts.is_empty(at) => return None,
        Some(hit) => (
            format!("A ship on {at} would touch the one on {hit}, which these rules forbid."),
            forbidding,
        ),
        None if let Some(hits) = facts.pinning_hits().filter(|_| facts.is_hemmed_in(at)) => (
            format!("Every ship afloat had been hit and named, and none of them could reach {at}."),
            hits,
        ),
        None if facts.is_hemmed_in(at) => (
            format!("No ship that was still to be found fits through {at}."),
            facts.walls(at, shortest),
        ),
        None => {
            (format!("No fleet that fits all the answers so far has a ship on {at}."), Vec::new())
        }
    };
    Some((ShotFault::NoRoom, text, squares))
}

fn in_a_chase(facts: &Facts<'_>, at: Cell, best: Cell) -> Option<Finding> {
    let (own, odds) = (facts.percent(at), facts.percent(best));
    if facts.odds(best) <= facts.odds(at) || own == odds {
        return None;
    }
    if let Some(hit) = facts.finished_beside(at) {
        let text = format!(
            "The ship on {hit} had probably sunk already, so {at} had {own}, against {odds} at {best}."
        );
        return Some((ShotFault::DeadChase, text, vec![hit]));
    }
    let chase = facts.chase(best)?;
    let hits = the_hits(facts, &chase);
    let is_near =
        |hit: &Cell| hit.row().abs_diff(at.row()) + hit.column().abs_diff(at.column()) == 1;
    let followed = facts.chase(at).map(|own| own.hits).unwrap_or_default();
    let (fault, text) = if chase.hits.iter().any(|hit| is_near(hit) || followed.contains(hit)) {
        (
            ShotFault::WrongWay,
            format!("The likelier way on from {hits} was {best}, with {odds} against {own}."),
        )
    } else if !followed.is_empty() {
        (
            ShotFault::LongOdds,
            format!("The better lead was {hits}: {best} had {odds}, against {own}."),
        )
    } else {
        let state = if chase.is_surely_afloat() { "was still" } else { "might still be" };
        (
            ShotFault::HitLeft,
            format!("A ship {state} afloat under {hits}, and {best} had {odds} to hit."),
        )
    };
    Some((fault, text, chase.hits))
}

fn crowded(facts: &Facts<'_>, at: Cell, called: &[Cell]) -> Option<Finding> {
    let reach = facts.shortest_afloat().max(3);
    let is_close = |other: &&Cell| match (
        other.row().abs_diff(at.row()),
        other.column().abs_diff(at.column()),
    ) {
        (0, apart) | (apart, 0) => {
            apart < reach && facts.odds(**other) < 0.5 && facts.share_a_place(at, **other)
        }
        _ => false,
    };
    let other = *called.iter().find(is_close)?;
    let text =
        format!("{at} is close in line with {other}, so the volley searched some places twice.");
    Some((ShotFault::Crowded, text, vec![other]))
}

fn in_a_search(facts: &Facts<'_>, at: Cell, best: Cell) -> Option<Finding> {
    let length =
        facts.hidden().next().filter(|_| [at, best].iter().all(|&it| facts.chase(it).is_none()))?;
    let (own, others) = (facts.hiding_places(at, length), facts.hiding_places(best, length));
    if length > 1 && 3 * own <= 2 * others && own < others {
        let ways = if own == 0 { "no way".into() } else { format!("only {}", counted(own, "way")) };
        let ship = if facts.is_shortest_hidden(length) {
            format!("The shortest ship left to find had {length} cells. It fitted")
        } else {
            format!("A hidden ship of {length} cells fitted")
        };
        let text = format!("{ship} through {at} in {ways}, and through {best} in {others}.");
        return Some((ShotFault::NearlyCovered, text, facts.walls(at, length - 1)));
    }
    if let (Some(shots), None) = (facts.pattern(best), facts.pattern(at)) {
        let text = format!(
            "Every place left for a ship of two could be searched in {}. {best} could be one of those, and {at} could not.",
            counted(shots, "shot")
        );
        return Some((ShotFault::OffPattern, text, Vec::new()));
    }
    (facts.neighbours(at) > facts.neighbours(best) + 0.1 && facts.odds(at) > 0.7 * facts.odds(best)).then(|| {
        let text = format!("{at} had more ships beside it than {best}, on average, and a sinking clears such water for nothing.");
        (ShotFault::BesideAShip, text, Vec::new())
    })
}

fn by_the_odds(facts: &Facts<'_>, at: Cell, best: Cell) -> Finding {
    let (own, odds) = (facts.percent(at), facts.percent(best));
    if facts.odds(at) < 0.85 * facts.odds(best) && own != odds {
        return (
            ShotFault::LongOdds,
            format!("{best} was likelier to hit, with {odds} against {own}."),
            Vec::new(),
        );
    }
    (
        ShotFault::TellsLittle,
        format!("{best} had {odds}, and its answer would have done more to narrow the search."),
        Vec::new(),
    )
}

pub(super) fn for_hint(facts: &Facts<'_>, at: Cell) -> Reason {
    let (text, squares) = match facts.chase(at) {
        Some(chase) if is_sure(facts.odds(at)) => {
            (format!("It is a sure hit, in line with {}.", the_hits(facts, &chase)), chase.hits)
        }
        Some(chase) => {
            let state = match (chase.is_surely_afloat(), chase.is_probably_sunk()) {
                (true, _) => "is still afloat",
                (_, true) => "may be afloat yet",
                _ => "is probably afloat",
            };
            (
                format!("It follows up {}, where a ship {state}.", the_hits(facts, &chase)),
                chase.hits,
            )
        }
        None if is_sure(facts.odds(at)) => ("It is a sure hit.".into(), Vec::new()),
        None => match facts.likelier(at).and_then(|likelier| facts.chase(likelier)) {
            Some(chase) => {
                let text = format!(
                    "{} Following up {} can wait.",
                    of_a_search(facts, at),
                    the_hits(facts, &chase)
                );
                (text, chase.hits)
            }
            None => (of_a_search(facts, at), Vec::new()),
        },
    };
    Reason { fault: None, text, squares, of_best: Mention::None }
}

fn of_a_search(facts: &Facts<'_>, at: Cell) -> String {
    let (likelier, ways) = (facts.likelier(at), |length: usize| facts.hiding_places(at, length));
    // A ship of one cell fits anywhere, so then the longest says more.
    let length = match facts.hidden().next() {
        Some(1) => facts.hidden().next_back(),
        shortest => shortest,
    };
    let crowded = likelier.filter(|&other| facts.neighbours(other) > facts.neighbours(at) + 0.05);
    let likeliest = if facts.is_likeliest(at) {
        "No square is likelier"
    } else {
        "It is about as likely as any"
    };
    let merit = match (facts.pattern(at), crowded, length) {
        (Some(shots), ..) => format!(
            "can be one of the {} that search every place for a ship of two",
            counted(shots, "shot")
        ),
        (_, Some(other), _) => format!(
            "has fewer ships beside it than {other}, on average, and a sinking clears such water for nothing"
        ),
        (.., Some(length @ 2..)) if ways(length) > 1 => {
            let which =
                if facts.is_shortest_hidden(length) { ", the shortest left to find" } else { "" };
            format!("crosses {} places for a ship of {length}{which}", ways(length))
        }
        _ if likelier.is_none() => return format!("{likeliest}."),
        _ => "does most to narrow the search".into(),
    };
    match likelier {
        None => format!("{likeliest}, and it {merit}."),
        Some(_) => format!("It is not the likeliest square, but it {merit}."),
    }
}
