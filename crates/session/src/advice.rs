//! The odds for a player's next shot, or why there are none.

use std::cmp::Reverse;

use battleship_ai::{Effort, Odds, SolveError, Solver, solve};
use battleship_core::text::excerpt;
use battleship_core::{Cell, Outcome, Rules, Shot, Target};

use crate::words;

/// The odds, or a sentence on why there are none.
pub enum Advice {
    Odds(Odds),
    /// The answers typed for a real board contradict each other.
    Impossible(String),
    /// The solver gave up.
    Unknown(String),
}

impl Advice {
    pub fn odds(&self) -> Option<&Odds> {
        match self {
            Advice::Odds(odds) => Some(odds),
            Advice::Impossible(_) | Advice::Unknown(_) => None,
        }
    }

    pub fn on(target: &Target) -> Advice {
        match solve(target) {
            Ok(odds) => Advice::Odds(odds),
            Err(SolveError::Impossible { index, .. }) => Advice::Impossible(explain(target, index)),
            Err(error) => Advice::Unknown(words::sentence(error)),
        }
    }
}

/// Why a list of shots has no odds.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct NoOdds {
    /// The first shot at fault, counted from 0, if any is.
    pub shot: Option<usize>,
    /// Whether that is no shot at all.
    pub is_unreadable: bool,
    message: String,
}

impl NoOdds {
    pub fn new(target: &Target, error: &SolveError) -> NoOdds {
        let (shot, message) = match *error {
            SolveError::Impossible { index, .. } => {
                (Some(index), format!("{error}. {}", explain(target, index)))
            }
            _ => (None, error.to_string()),
        };
        NoOdds { shot, is_unreadable: false, message }
    }
}

/// Reads shots such as `E5:miss`, in order. Only the solver can tell whether all of them fit.
pub fn read_history<'a>(
    rules: &Rules,
    shots: impl IntoIterator<Item = &'a str>,
) -> Result<Target, NoOdds> {
    let mut target = Target::new(rules);
    for (index, text) in shots.into_iter().enumerate() {
        let (is_unreadable, cause) = match Shot::parse(text, rules).map(|shot| target.record(shot))
        {
            Ok(Ok(())) => continue,
            Ok(Err(cause)) => (false, cause.to_string()),
            Err(cause) => (true, cause.to_string()),
        };
        // An earlier shot may be the first that went wrong.
        let earlier = Solver::new().effort(Effort::Rough).solve(&target);
        earlier.map_err(|error| NoOdds::new(&target, &error))?;
        let message = format!("shot {}, {}: {cause}", index + 1, excerpt(text));
        return Err(NoOdds { shot: Some(index), is_unreadable, message });
    }
    Ok(target)
}

/// Why the shot at `index` cannot have done what was said.
fn explain(target: &Target, index: usize) -> String {
    let shot = target.shots()[index];
    let at = shot.at;
    match shot.outcome {
        Outcome::Miss => {
            format!("{at} cannot be a miss: every fleet that fits the earlier answers covers it.")
        }
        Outcome::Hit if solve(&target.rewound(index)).is_ok_and(|odds| odds.at(at) > 0.0) => {
            format!("{at} cannot be a plain hit: any ship that could lie there would have sunk.")
        }
        Outcome::Hit => {
            format!(
                "{at} cannot be a hit: the earlier answers leave no way for a ship to lie there."
            )
        }
        Outcome::Sunk(id) => {
            let class = target.rules().class(id);
            let cause =
                if target.rewound(index + 1).wreck_places().last().is_some_and(Vec::is_empty) {
                    format!(
                        "that takes {} hits in a line through it, on no other wreck",
                        class.length
                    )
                } else {
                    "the other ships would not then fit the earlier answers".into()
                };
            format!("{at} cannot have sunk the {}: {cause}.", class.name)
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
