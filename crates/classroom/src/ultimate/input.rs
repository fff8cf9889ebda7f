//! What players type, checked in the order that the course gives.

use battleship_core::{Cell, Direction, Rules, Ship};

use crate::source::{from_one, integer};

/// A line that is refused, with the message that it gets.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Mistake {
    #[error("Input is in incorrect format, please try again.")]
    Format,
    #[error("Incorrect coordinates given, please try again.")]
    Coordinates,
    #[error("Incorrect ship name given, please try again.")]
    ShipName,
    #[error("Incorrect orientation given, please try again.")]
    Orientation,
    #[error("{0} is already placed, please try again.")]
    AlreadyPlaced(String),
    #[error("{0} cannot be placed outside the board, please try again.")]
    Outside(String),
    #[error("{0} cannot be placed to an already occupied space, please try again.")]
    Occupied(String),
    #[error("That tile has already been struck. Choose another target.")]
    AlreadyStruck,
}

/// The first `N` words; any more are ignored.
fn words<const N: usize>(line: &str) -> Result<[&str; N], Mistake> {
    line.split_whitespace().take(N).collect::<Vec<_>>().try_into().map_err(|_| Mistake::Format)
}

fn cell(rules: &Rules, x: &str, y: &str) -> Result<Cell, Mistake> {
    let (x, y) = integer(x).zip(integer(y)).ok_or(Mistake::Format)?;
    from_one(y)
        .zip(from_one(x))
        .and_then(|(row, column)| rules.cell(row, column))
        .ok_or(Mistake::Coordinates)
}

/// Reads `carrier 1 5 h`.
pub(super) fn ship(rules: &Rules, line: &str) -> Result<Ship, Mistake> {
    let [name, x, y, orientation] = words(line)?;
    let at = cell(rules, x, y)?;
    let (class, _) = rules
        .classes()
        .find(|(_, class)| class.name.eq_ignore_ascii_case(name))
        .ok_or(Mistake::ShipName)?;
    match orientation {
        "h" | "H" => Ok(Ship::new(rules, class, at, Direction::Right)),
        "v" | "V" => Ok(Ship::new(rules, class, at, Direction::Down)),
        _ => Err(Mistake::Orientation),
    }
}

/// Reads `1 5`.
pub(super) fn target(rules: &Rules, line: &str) -> Result<Cell, Mistake> {
    let [x, y] = words(line)?;
    cell(rules, x, y)
}
