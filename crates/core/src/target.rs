//! One side of a game: the shots at one board.

use std::sync::Arc;

use crate::marked_grid::MarkedGrid;
use crate::{Cell, CellSet, ClassId, Layout, Outcome, Rules, Shot, Sinkings, SunkShip, TurnRule};

/// The shots at one board, in order, with their outcomes. It holds no ship.
///
/// Outcomes come from a layout ([`Target::fire`]) or from the caller ([`Target::record`]).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    rules: Rules,
    shots: Vec<Shot>,
    struck: CellSet,
    hits: CellSet,
    grid: Option<Arc<MarkedGrid>>,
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
    /// A hit named its ship, under rules where none does.
    #[error("these rules do not name the ship that a hit strikes, as the hasbro rules do")]
    NamedHit,
    /// A sinking did not name its ship, under rules where each does.
    #[error("these rules name the ship that sinks, so say which sank at {0}")]
    UnnamedSinking(Cell),
    /// More ships of this class would have sunk than the fleet has.
    #[error("every {0} has already been sunk")]
    AllSunk(String),
    /// There would be more hits than the fleet has cells.
    #[error("{0} cannot be a hit: every cell of the fleet has been hit")]
    FleetSunk(Cell),
    /// A grid has a sunk ship, under rules that announce none.
    #[error("these rules do not announce sinkings, so mark only hits and misses")]
    SilentGrid,
    /// A grid has a sunk ship on a cell that is no hit.
    #[error("{0} is not marked as a hit, so no sunk ship lies there")]
    NotHit(Cell),
    /// A grid has two sunk ships on one cell.
    #[error("two sunk ships cannot both lie on {0}: give each ship once")]
    TwoWrecks(Cell),
    /// A grid has a sunk ship with neither a class nor a cell.
    #[error("a sunk ship needs its name or one of its cells")]
    UnknownWreck,
}

impl Target {
    /// A board with no shots.
    pub fn new(rules: &Rules) -> Target {
        let none = CellSet::default();
        Target { rules: rules.clone(), shots: Vec::new(), struck: none, hits: none, grid: None }
    }

    /// Takes its shots so far as the marks of a grid, which is made from their number.
    pub(crate) fn with_grid(self, grid: impl FnOnce(usize) -> Arc<MarkedGrid>) -> Target {
        Target { grid: Some(grid(self.shots.len())), ..self }
    }

    /// Whether it began as [a marked grid](Target::from_grid).
    pub fn is_from_grid(&self) -> bool {
        self.grid.is_some()
    }

    /// How many of its first shots are the marks of that grid, and the ships that had sunk there.
    pub(crate) fn grid(&self) -> (usize, &[SunkShip]) {
        self.grid.as_ref().map_or((0, &[]), |grid| (grid.marks, &grid.sunk))
    }

    /// The ships that have been announced as sunk: any of its grid, and then the rest in order.
    pub fn sunk_ships(&self) -> impl Iterator<Item = SunkShip> + '_ {
        let later = self.shots.iter().filter_map(|shot| match shot.outcome {
            Outcome::Sunk(class) => Some(SunkShip { class, at: Some(shot.at), to: None }),
            _ => None,
        });
        self.grid().1.iter().copied().chain(later)
    }

    /// The rules in play.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The shots in order.
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// The outcome of the shot at `cell`, if there was one.
    pub fn outcome_at(&self, cell: Cell) -> Option<Outcome> {
        match (self.is_shot(cell), self.hits.contains(cell)) {
            (false, _) => None,
            (true, false) => Some(Outcome::Miss),
            (true, true) => self.shots.iter().find(|told| told.at == cell).map(|told| told.outcome),
        }
    }

    /// The cells where a ship was struck.
    pub fn hits(&self) -> &CellSet {
        &self.hits
    }

    /// Whether `cell` has been shot.
    pub fn is_shot(&self, cell: Cell) -> bool {
        self.struck.contains(cell)
    }

    /// The cells that may still be shot, in reading order.
    pub fn unshot(&self) -> impl Iterator<Item = Cell> + '_ {
        self.rules.cells().filter(|&cell| !self.is_shot(cell))
    }

    /// How many ships of `class` have been announced as sunk, by name.
    pub fn sunk(&self, class: ClassId) -> usize {
        self.sunk_ships().filter(|ship| ship.class == Some(class)).count()
    }

    /// How many ships have been announced as sunk, by name or not.
    pub fn sinkings(&self) -> usize {
        self.sunk_ships().count()
    }

    /// Whether every cell of the fleet has been hit.
    pub fn is_fleet_sunk(&self) -> bool {
        self.hits.len() == self.rules.fleet_cells()
    }

    /// How many shots a shooter with `ships` afloat calls at once: one, except in a volley.
    pub fn volley_size(&self, ships: usize) -> usize {
        let unshot = self.rules.rows() * self.rules.columns() - self.shots.len();
        match self.rules.spec().turn {
            TurnRule::Salvo => self.rules.spec().volley.unwrap_or(ships).min(unshot),
            TurnRule::OneShot | TurnRule::AgainOnHit => unshot.min(1),
        }
    }

    /// The [volley](Target::volley_size) of a shooter who has lost no ship.
    pub fn full_volley(&self) -> usize {
        self.volley_size(self.rules.ship_count())
    }

    /// The board as it stood after its first `shots` shots. A marked grid stays whole.
    pub fn rewound(&self, shots: usize) -> Target {
        let mut earlier = Target { grid: self.grid.clone(), ..Target::new(&self.rules) };
        self.shots.iter().take(shots.max(self.grid().0)).for_each(|&shot| earlier.push(shot));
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
    pub fn fire(&mut self, layout: &Layout, at: Cell) -> Result<Shot, ShotError> {
        self.check(at)?;
        let outcome = layout.ship_at(at).map_or(Outcome::Miss, |ship| {
            let sinks = ship.cells().all(|cell| cell == at || self.hits.contains(cell));
            let rule = self.rules.spec().sinkings;
            if sinks && rule != Sinkings::Silent {
                Outcome::Sunk(rule.names_sinkings().then_some(ship.class()))
            } else {
                Outcome::Hit(rule.names_hits().then_some(ship.class()))
            }
        });
        let shot = Shot::new(at, outcome);
        self.push(shot);
        Ok(shot)
    }

    /// Adds a shot whose outcome someone else decided. Only counts are checked: whether some layout
    /// fits the whole history is a question for the solver.
    ///
    /// A hit may leave out a name that the rules would give, and a sinking may give one that they
    /// would leave out.
    pub fn record(&mut self, shot: Shot) -> Result<(), ShotError> {
        let Shot { at, outcome } = shot;
        self.check(at)?;
        match (outcome, self.rules.spec().sinkings) {
            (Outcome::Sunk(_), Sinkings::Silent) => return Err(ShotError::Silent(at)),
            (Outcome::Sunk(None), rule) if rule.names_sinkings() => {
                return Err(ShotError::UnnamedSinking(at));
            }
            (Outcome::Hit(Some(_)), rule) if !rule.names_hits() => {
                return Err(ShotError::NamedHit);
            }
            _ => {}
        }
        if let Some(id) = outcome.class().filter(|&id| self.sunk(id) == self.rules.class(id).count)
        {
            return Err(ShotError::AllSunk(self.rules.class(id).name.clone()));
        }
        if outcome == Outcome::Sunk(None) && self.sinkings() == self.rules.ship_count() {
            return Err(ShotError::AllSunk("ship".into()));
        }
        if outcome.is_hit() && self.is_fleet_sunk() {
            return Err(ShotError::FleetSunk(at));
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
