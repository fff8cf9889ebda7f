//! What players type, checked in the order that the course gives.

use battleship_core::{Cell, Direction, Rules, Setup, Ship, Target};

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
    #[error("{0} cannot be placed next to another ship, please try again.")]
    Touching(String),
    #[error("That tile has already been struck. Choose another target.")]
    AlreadyStruck,
}

/// What a line says, or else every check that it fails, in order.
type Checked<T> = Result<T, Vec<Mistake>>;

/// The first `N` words, as far as there are so many; any more are ignored.
fn words<const N: usize>(line: &str) -> [Option<&str>; N] {
    let mut words = line.split_whitespace();
    std::array::from_fn(|_| words.next())
}

/// The cell at `x` and `y`, and the checks of format and coordinates that they fail.
fn cell(rules: &Rules, [x, y]: [Option<&str>; 2], is_whole: bool) -> (Option<Cell>, Vec<Mistake>) {
    let [x, y] = [x, y].map(|word| word.and_then(integer));
    let within = |number: Option<i64>, count: usize| from_one(number?).filter(|&at| at < count);
    let (column, row) = (within(x, rules.columns()), within(y, rules.rows()));
    let is_off = (x.is_some() && column.is_none()) || (y.is_some() && row.is_none());
    let checks = [
        (!is_whole || x.is_none() || y.is_none(), Mistake::Format),
        (is_off, Mistake::Coordinates),
    ];
    (row.zip(column).and_then(|(row, column)| rules.cell(row, column)), failed(checks).collect())
}

fn failed<const N: usize>(checks: [(bool, Mistake); N]) -> impl Iterator<Item = Mistake> {
    checks.into_iter().filter_map(|(fails, mistake)| fails.then_some(mistake))
}

/// Reads `carrier 1 5 h` as a ship that `setup` has room for.
pub(super) fn ship(rules: &Rules, setup: &Setup, line: &str) -> Checked<Ship> {
    let [name, x, y, orientation] = words(line);
    let (at, mut mistakes) = cell(rules, [x, y], orientation.is_some());
    let class = rules.classes().find(|(_, class)| {
        name.is_some_and(|name| class.name.to_lowercase() == name.to_lowercase())
    });
    let direction = match orientation {
        Some("h" | "H") => Some(Direction::Right),
        Some("v" | "V") => Some(Direction::Down),
        _ => None,
    };
    mistakes.extend(failed([
        (name.is_some() && class.is_none(), Mistake::ShipName),
        (orientation.is_some() && direction.is_none(), Mistake::Orientation),
    ]));
    let Some((id, class)) = class else { return Err(mistakes) };
    let ship = at.zip(direction).map(|(at, direction)| Ship::new(rules, id, at, direction));
    let is_near =
        |cell: Cell| setup.ships().iter().any(|other| other.clearance(rules).any(|it| it == cell));
    let is_taken = |cell: Cell| setup.ships().iter().any(|other| other.covers(cell));
    let is_occupied = ship.is_some_and(|ship| ship.cells().any(is_taken));
    mistakes.extend(failed([
        (setup.remaining().all(|left| left != id), Mistake::AlreadyPlaced(class.name.clone())),
        (
            ship.is_some_and(|ship| Setup::new(rules).check(ship).is_err()),
            Mistake::Outside(class.name.clone()),
        ),
        (is_occupied, Mistake::Occupied(class.name.clone())),
        (
            !is_occupied && ship.is_some_and(|ship| ship.cells().any(is_near)),
            Mistake::Touching(class.name.clone()),
        ),
    ]));
    ship.filter(|_| mistakes.is_empty()).ok_or(mistakes)
}

/// Reads `1 5` as a cell of `target` that can be struck.
pub(super) fn target(target: &Target, line: &str) -> Checked<Cell> {
    match cell(target.rules(), words(line), true) {
        (Some(cell), _) if target.is_shot(cell) => Err(vec![Mistake::AlreadyStruck]),
        (cell, mistakes) => cell.ok_or(mistakes),
    }
}
