//! The odds for a player's next shot, or why there are none.

use std::cmp::Reverse;

use battleship_ai::{Coach, Effort, Hint, Odds, SolveError, Solver, solve};
use battleship_core::text::excerpt;
use battleship_core::{Cell, Outcome, Rules, Shot, Sinkings, Target, Touching};

use crate::{editions, grid, naming, words};

/// The odds, or a sentence on why there are none.
pub enum Advice {
    Sound(Box<Coach>),
    /// The answers typed for a real board contradict each other.
    Impossible(String),
    /// The solver gave up.
    Unknown(String),
}

impl Advice {
    pub fn odds(&self) -> Option<&Odds> {
        match self {
            Advice::Sound(coach) => Some(coach.odds()),
            Advice::Impossible(_) | Advice::Unknown(_) => None,
        }
    }

    pub fn hint(&self, shots: usize) -> Option<Hint> {
        let Advice::Sound(coach) = self else { return None };
        coach.hint(shots)
    }

    pub fn on(target: &Target) -> Advice {
        match coach(target) {
            Ok(coach) => Advice::Sound(Box::new(coach)),
            Err(SolveError::Impossible { index, .. }) => Advice::Impossible(explain(target, index)),
            Err(error) => Advice::Unknown(words::sentence(error)),
        }
    }
}

/// A coach who quotes the same odds as the heat map shows.
pub fn coach(target: &Target) -> Result<Coach, SolveError> {
    Coach::with_effort(target, Effort::Normal)
}

/// Why a list of shots has no odds.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct NoOdds {
    /// The first shot at fault, counted from 0, if any is.
    pub shot: Option<usize>,
    /// Whether that is no shot at all.
    pub is_unreadable: bool,
    /// Whether no layout fits what was said.
    pub is_impossible: bool,
    message: String,
}

impl NoOdds {
    pub fn new(target: &Target, error: &SolveError) -> NoOdds {
        let (shot, message) = match *error {
            SolveError::Impossible { index, .. } => {
                (Some(index), format!("{error}. {}", explain(target, index)))
            }
            SolveError::ImpossibleGrid => (None, format!("{error}: {}", explain_grid(target))),
            _ => (None, error.to_string()),
        };
        let is_impossible = shot.is_some() || *error == SolveError::ImpossibleGrid;
        NoOdds { shot, is_unreadable: false, is_impossible, message }
    }

    /// For a grid or a sunk ship that could not be read.
    pub fn unreadable(message: String) -> NoOdds {
        NoOdds { shot: None, is_unreadable: true, is_impossible: false, message }
    }
}

/// Shots that someone wrote down.
pub struct History {
    pub target: Target,
    /// The lengths taken for the ships that they named.
    pub notes: Vec<String>,
}

impl History {
    /// A marked grid, where each of `sunk` is as for [`grid::read_ship`].
    pub fn of_grid<'a>(
        rules: &Rules,
        marks: Vec<Shot>,
        sunk: impl IntoIterator<Item = &'a str>,
    ) -> Result<History, NoOdds> {
        let sunk: Result<Vec<_>, _> =
            sunk.into_iter().map(|it| grid::read_ship(rules, it)).collect();
        let target = Target::from_grid(rules, marks, sunk.map_err(NoOdds::unreadable)?);
        let target = target.map_err(|error| NoOdds::unreadable(error.to_string()))?;
        let named = target.sunk_ships().filter_map(|ship| ship.class).collect::<Vec<_>>();
        Ok(History { notes: editions::lengths_taken(&Target::new(rules), named), target })
    }
}

/// The shots in a line, between spaces or commas. A ship's name may have those too, as in
/// `A1:sunk=Patrol Boat B2:miss`.
pub fn split_shots(line: &str) -> Vec<&str> {
    let is_gap = |character: char| character.is_whitespace() || [',', ';'].contains(&character);
    let (mut shots, mut start, mut end) = (Vec::new(), 0, 0);
    let is_one = line.matches(':').count() == 1;
    for word in line.split_inclusive(is_gap) {
        let is_in_name = line[start..end].contains('=') && !word.contains(':');
        if !(is_one || is_in_name) {
            shots.push(&line[start..end]);
            start = end;
        }
        end += word.len();
    }
    shots.push(&line[start..]);
    shots
        .into_iter()
        .map(|shot| shot.trim_matches(is_gap))
        .filter(|shot| !shot.is_empty())
        .collect()
}

/// Reads shots such as `E5:miss`, in order. Only the solver can tell whether all of them fit.
pub fn read_history<'a>(
    rules: &Rules,
    shots: impl IntoIterator<Item = &'a str>,
) -> Result<History, NoOdds> {
    let (mut target, mut named) = (Target::new(rules), Vec::new());
    for (index, text) in shots.into_iter().enumerate() {
        let (is_unreadable, cause) = match Shot::parse(text, rules) {
            Ok(shot) => match add(&mut target, shot) {
                Ok(_) => {
                    named.extend(shot.outcome.class());
                    continue;
                }
                Err(cause) => (false, cause),
            },
            Err(cause) => (true, cause.to_string()),
        };
        // An earlier shot may be the first that went wrong.
        let earlier = Solver::new().effort(Effort::Rough).solve(&target);
        earlier.map_err(|error| NoOdds::new(&target, &error))?;
        let message = format!("shot {}, {}: {cause}", index + 1, excerpt(text));
        return Err(NoOdds {
            shot: Some(index),
            is_unreadable,
            is_impossible: !is_unreadable,
            message,
        });
    }
    Ok(History { target, notes: editions::lengths_taken(&Target::new(rules), named) })
}

/// Reads such shots as the marks of a grid. One that says `sunk` may be any cell of its ship.
pub fn read_unordered<'a>(
    rules: &Rules,
    shots: impl IntoIterator<Item = &'a str>,
) -> Result<History, NoOdds> {
    let read = |(index, text): (usize, &str)| {
        let unreadable = |cause| format!("mark {}, {}: {cause}", index + 1, excerpt(text));
        let fault = |cause| NoOdds { shot: Some(index), ..NoOdds::unreadable(unreadable(cause)) };
        Shot::parse(text, rules).map_err(fault)
    };
    History::of_grid(rules, shots.into_iter().enumerate().map(read).collect::<Result<_, _>>()?, [])
}

/// Adds what a real board answered, and returns it with any name that went without saying.
pub fn add(target: &mut Target, shot: Shot) -> Result<Shot, String> {
    let shot = naming::complete(target, shot)?;
    target.record(shot).map(|()| shot).map_err(|error| error.to_string())
}

/// Why no layout fits a marked grid.
fn explain_grid(target: &Target) -> String {
    let rules = target.rules();
    let mut wrecks = target.sunk_ships().zip(target.wreck_places());
    if let Some((sunk, _)) = wrecks.find(|(_, places)| places.is_empty()) {
        let class = sunk.class.map(|id| rules.class(id));
        let ship = class.map_or("a ship".into(), |class| format!("the {}", class.name));
        let hits =
            class.map_or("a ship's length of hits".into(), |it| words::count(it.length, "hit"));
        let place = match (sunk.at, sunk.to) {
            (Some(at), Some(to)) => format!(" from {at} to {to}"),
            (at, _) => at.map_or(String::new(), |at| format!(" at {at}")),
        };
        let alone = if rules.spec().touching == Touching::Allowed {
            ""
        } else {
            " and touching no other hit"
        };
        return format!(
            "{ship} cannot have sunk{place}. That takes {hits} in a line, on no other wreck{alone}."
        );
    }
    let plain = |shot: &Shot| match shot.outcome {
        Outcome::Miss => *shot,
        _ => Shot::new(shot.at, Outcome::Hit(None)),
    };
    let silent = rules.with_sinkings(Sinkings::Silent);
    let marks_alone = Target::from_grid(&silent, target.shots().iter().map(plain), []);
    if marks_alone.is_ok_and(|marks| Solver::new().effort(Effort::Rough).solve(&marks).is_ok()) {
        "the marks fit, but not with these names and sinkings. Check each name. Every ship that is hit all over must be given as sunk.".into()
    } else {
        "the fleet cannot cover every hit and no miss.".into()
    }
}

/// Why the shot at `index` cannot have done what was said.
fn explain(target: &Target, index: usize) -> String {
    let (rules, Shot { at, outcome, .. }) = (target.rules(), target.shots()[index]);
    let ship =
        outcome.class().map_or("a ship".into(), |id| format!("the {}", rules.class(id).name));
    let (before, apart) = (target.rewound(index), rules.spec().touching != Touching::Allowed);
    let sinkable = || naming::fitting(&before, Shot::new(at, Outcome::Sunk(None)));
    match outcome {
        Outcome::Miss => {
            format!("{at} cannot be a miss: every fleet that fits the earlier answers covers it.")
        }
        Outcome::Hit(None) if solve(&before).is_ok_and(|odds| odds.at(at) > 0.0) => {
            format!("{at} cannot be a plain hit: any ship that could lie there would have sunk.")
        }
        Outcome::Hit(None) => {
            let why = if apart { " without touching another" } else { "" };
            format!(
                "{at} cannot be a hit: the earlier answers leave no way for a ship to lie there{why}."
            )
        }
        Outcome::Hit(Some(id)) if sinkable().contains(&id) => {
            format!("{at} would be the last cell of {ship}, so mark it as sunk.")
        }
        Outcome::Hit(Some(_)) => format!(
            "{at} cannot be a hit on {ship}: the earlier answers leave no way for it to lie there."
        ),
        Outcome::Sunk(class) => {
            let has_place = target
                .rewound(index + 1)
                .wreck_places()
                .last()
                .is_none_or(|places| !places.is_empty());
            let hits = class.map_or("a ship's length of hits".into(), |id| {
                words::count(rules.class(id).length, "hit")
            });
            let alone = if apart { " and touching no other hit" } else { "" };
            let cause = if has_place {
                "the other ships would not then fit the earlier answers".into()
            } else {
                format!("that takes {hits} in a line through it, on no other wreck{alone}")
            };
            let note =
                class.filter(|_| !has_place).and_then(|id| editions::length_taken(rules, id));
            format!("{at} cannot have sunk {ship}: {cause}. {}", note.unwrap_or_default())
                .trim_end()
                .into()
        }
    }
}

/// The unshot cells from [`Odds::best`] down, and equals in reading order.
pub fn ranked(target: &Target, odds: &Odds) -> Vec<Cell> {
    let mut cells: Vec<Cell> = target.unshot().collect();
    // Rounding in the count must not decide between equal cells.
    let rounded = |cell: Cell| (odds.at(cell) * 1e12).round() as u64;
    cells.sort_by_key(|&cell| Reverse((odds.best() == Some(cell), rounded(cell))));
    cells
}
