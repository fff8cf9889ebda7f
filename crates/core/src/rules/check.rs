//! Why written rules may be refused.

use super::{Rules, RulesSpec, Touching, TurnRule};
use crate::cell::MAX_SIDE;
use crate::text::{excerpt, is_command};

pub(super) const MAX_SHIPS: usize = 40;
const MAX_NAME: usize = 32;

/// Why rules cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// A rules file is not TOML with the right fields.
    #[error("{0}")]
    Unreadable(String),
    /// The board is too small or too large.
    #[error("a board has 2 to {MAX_SIDE} rows and columns, not {0} by {1}")]
    BoardSize(usize, usize),
    /// There are no ships, or too many.
    #[error("a fleet has 1 to {MAX_SHIPS} ships, not {0}")]
    FleetSize(usize),
    /// A class has an unusable name.
    #[error("`{0}` cannot name a ship: use 1 to {MAX_NAME} printable characters")]
    BadName(String),
    /// Two classes have one name.
    #[error("two classes are called {0}: rename one, or give one class a `count`")]
    SameName(String),
    /// A class has no ships, or ships of no length.
    #[error("{0} needs a `length` and a `count` of at least 1")]
    EmptyClass(String),
    /// A last turn would be a volley of no shots.
    #[error("volleys cannot go with `finish_round`: a sunk fleet has no shots for a last turn")]
    SalvoFinishesRound,
    /// `volley` is out of range, or the turns are not volleys.
    #[error("`volley` goes with `turn = \"salvo\"`, and is from 1 to the number of cells")]
    BadVolley,
    /// No layout exists.
    #[error("the fleet cannot fit on the board: {0}")]
    CannotFit(String),
    /// A search of fixed length found no layout and did not rule one out.
    #[error("the fleet is too dense to decide whether it fits: take out a ship, or shorten one")]
    TooDenseToDecide,
    /// Games can be played, but see [`Layout::check_uniform`](crate::Layout::check_uniform).
    #[error(
        "the fleet is too dense to draw every layout with equal chance: use fewer ships or a larger board"
    )]
    TooDenseToDraw,
}

/// The checks that need no search.
pub(super) fn check(spec: &RulesSpec) -> Result<(), RulesError> {
    if ![spec.rows, spec.columns].iter().all(|side| Rules::SIDES.contains(side)) {
        return Err(RulesError::BoardSize(spec.rows, spec.columns));
    }
    if let Some(class) = spec.fleet.iter().find(|class| class.length == 0 || class.count == 0) {
        return Err(RulesError::EmptyClass(excerpt(&class.name)));
    }
    let ships = spec.fleet.iter().fold(0, |ships, class| class.count.saturating_add(ships));
    if !(1..=MAX_SHIPS).contains(&ships) {
        return Err(RulesError::FleetSize(ships));
    }
    if spec.turn == TurnRule::Salvo && spec.finish_round {
        return Err(RulesError::SalvoFinishesRound);
    }
    let is_volley = |shots: usize| (1..=spec.rows * spec.columns).contains(&shots);
    if spec.volley.is_some_and(|shots| spec.turn != TurnRule::Salvo || !is_volley(shots)) {
        return Err(RulesError::BadVolley);
    }
    check_names(spec)?;
    check_room(spec)
}

fn check_names(spec: &RulesSpec) -> Result<(), RulesError> {
    for (index, class) in spec.fleet.iter().enumerate() {
        let name = &class.name;
        if name.chars().count() > MAX_NAME || name.contains(is_command) || class.slug().is_empty() {
            return Err(RulesError::BadName(excerpt(name)));
        }
        if spec.fleet[..index].iter().any(|earlier| earlier.slug() == class.slug()) {
            return Err(RulesError::SameName(name.clone()));
        }
    }
    Ok(())
}

fn check_room(spec: &RulesSpec) -> Result<(), RulesError> {
    if let Some(class) = spec.fleet.iter().find(|class| class.length > spec.rows.max(spec.columns))
    {
        return Err(RulesError::CannotFit(format!("{} is longer than either side", class.name)));
    }
    // Ships that never touch each own the water below and to their right, on a board one larger.
    let margin = usize::from(spec.touching == Touching::Never);
    let area = |length: usize| (length + margin) * (1 + margin);
    let needed: usize = spec.fleet.iter().map(|class| class.count * area(class.length)).sum();
    let room = (spec.rows + margin) * (spec.columns + margin);
    // Nor can two of them share one of the squares of 2 by 2 into which the board divides.
    let squares: usize =
        spec.fleet.iter().map(|class| class.count * class.length.div_ceil(2)).sum();
    let lacks_squares = margin == 1 && squares > spec.rows.div_ceil(2) * spec.columns.div_ceil(2);
    match (needed > room || lacks_squares, spec.touching) {
        (false, _) => Ok(()),
        (true, Touching::Allowed | Touching::Corners) => {
            Err(RulesError::CannotFit(format!("it covers {needed} cells of {room}")))
        }
        (true, Touching::Never) => {
            Err(RulesError::CannotFit("there is no room for water between the ships".into()))
        }
    }
}
