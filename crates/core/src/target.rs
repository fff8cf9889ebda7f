//! One side of a game: the shots at one board.

use crate::{Cell, CellSet, ClassId, Layout, Outcome, Rules, Shot, Sinkings, TurnRule};

/// The shots at one board, in order, with their outcomes. It holds no ship.
///
/// Outcomes come from a layout ([`Target::fire`]) or from the caller ([`Target::record`]).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    rules: Rules,
    shots: Vec<Shot>,
    struck: CellSet,
    hits: CellSet,
}

/// Why a shot cannot be taken, or cannot have had the outcome claimed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShotError {
    /// The board has no such cell.
    #[error("{0} is off the board")]
    OffBoard(Cell),
    /// The cell has been shot before.
    #[error("{0} has already been shot")]
    Repeated(Cell),
    /// A sinking was claimed under rules that announce none.
    #[error("these rules do not announce sinkings, so {0} can only be a hit or a miss")]
    Silent(Cell),
    /// More ships of this class would have sunk than the fleet has.
    #[error("every {0} has already been sunk")]
    AllSunk(String),
    /// There would be more hits than the fleet has cells.
    #[error("{0} cannot be a hit: every cell of the fleet has been hit")]
    FleetSunk(Cell),
}

impl Target {
    /// A board with no shots.
    pub fn new(rules: &Rules) -> Target {
        let none = CellSet::default();
        Target { rules: rules.clone(), shots: Vec::new(), struck: none, hits: none }
    }

    /// The rules in play.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The shots in order.
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// The cells where a ship was struck.
    pub fn hits(&self) -> &CellSet {
        &self.hits
    }

    /// Whether `cell` has been shot.
    pub fn is_shot(&self, cell: Cell) -> bool {
        self.struck.contains(cell)
    }

    /// The outcome of the shot at `cell`, if there was one.
    pub fn outcome_at(&self, cell: Cell) -> Option<Outcome> {
        match (self.is_shot(cell), self.hits.contains(cell)) {
            (false, _) => None,
            (true, false) => Some(Outcome::Miss),
            (true, true) => self.shots.iter().find(|shot| shot.at == cell).map(|shot| shot.outcome),
        }
    }

    /// The cells that may still be shot, in reading order.
    pub fn unshot(&self) -> impl Iterator<Item = Cell> + '_ {
        self.rules.cells().filter(|&cell| !self.is_shot(cell))
    }

    /// How many ships of `class` have been announced as sunk.
    pub fn sunk(&self, class: ClassId) -> usize {
        self.shots.iter().filter(|shot| shot.outcome == Outcome::Sunk(class)).count()
    }

    /// Whether every cell of the fleet has been hit.
    pub fn is_fleet_sunk(&self) -> bool {
        self.hits.len() == self.rules.fleet_cells()
    }

    /// How many shots a shooter with `ships` afloat calls at once: one, except in a volley.
    pub fn volley_size(&self, ships: usize) -> usize {
        let unshot = self.rules.rows() * self.rules.columns() - self.shots.len();
        match self.rules.spec().turn {
            TurnRule::Salvo => ships.min(unshot),
            TurnRule::OneShot | TurnRule::AgainOnHit => unshot.min(1),
        }
    }

    /// The board as it stood after its first `shots` shots.
    pub fn rewound(&self, shots: usize) -> Target {
        let mut earlier = Target::new(&self.rules);
        self.shots.iter().take(shots).for_each(|&shot| earlier.push(shot));
        earlier
    }

    /// Says why `cell` could not be shot.
    pub fn check(&self, cell: Cell) -> Result<(), ShotError> {
        if !self.rules.contains(cell) {
            Err(ShotError::OffBoard(cell))
        } else if self.is_shot(cell) {
            Err(ShotError::Repeated(cell))
        } else {
            Ok(())
        }
    }

    /// Shoots `cell` of a board that holds `layout`.
    pub fn fire(&mut self, layout: &Layout, cell: Cell) -> Result<Shot, ShotError> {
        self.check(cell)?;
        let announced = self.rules.spec().sinkings == Sinkings::ByClass;
        let outcome = match layout.ship_at(cell) {
            None => Outcome::Miss,
            Some(ship) if announced && ship.cells().all(|c| c == cell || self.hits.contains(c)) => {
                Outcome::Sunk(ship.class())
            }
            Some(_) => Outcome::Hit,
        };
        let shot = Shot { at: cell, outcome };
        self.push(shot);
        Ok(shot)
    }

    /// Adds a shot whose outcome someone else decided. Only counts are checked: whether some layout
    /// fits the whole history is a question for the solver.
    pub fn record(&mut self, shot: Shot) -> Result<(), ShotError> {
        self.check(shot.at)?;
        if let Outcome::Sunk(id) = shot.outcome {
            if self.rules.spec().sinkings == Sinkings::Silent {
                return Err(ShotError::Silent(shot.at));
            }
            let class = self.rules.class(id);
            if self.sunk(id) == class.count {
                return Err(ShotError::AllSunk(class.name.clone()));
            }
        }
        if shot.outcome.is_hit() && self.is_fleet_sunk() {
            return Err(ShotError::FleetSunk(shot.at));
        }
        self.push(shot);
        Ok(())
    }

    fn push(&mut self, shot: Shot) {
        self.shots.push(shot);
        self.struck.insert(shot.at);
        if shot.outcome.is_hit() {
            self.hits.insert(shot.at);
        }
    }
}
