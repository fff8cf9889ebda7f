//! One side of a game: the shots at one board.

use crate::{
    Cell, CellSet, ClassId, Layout, Outcome, Reply, Rules, Shot, ShotReport, Sinkings, TurnRule,
};

/// The shots at one board, in order, with their outcomes. It holds no ship.
///
/// Outcomes come from a layout ([`Target::fire`]) or from the caller ([`Target::record`]).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    rules: Rules,
    reports: Vec<ShotReport>,
    /// The same, as far as shots can tell it.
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
}

impl Target {
    /// A board with no shots.
    pub fn new(rules: &Rules) -> Target {
        let none = CellSet::default();
        let (reports, shots) = Default::default();
        Target { rules: rules.clone(), reports, shots, struck: none, hits: none }
    }

    /// The rules in play.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The shots in order.
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// The shots in order, with all that was told of each.
    pub fn reports(&self) -> &[ShotReport] {
        &self.reports
    }

    /// The reply to the shot at `cell`, if there was one.
    pub fn reply_at(&self, cell: Cell) -> Option<Reply> {
        match (self.is_shot(cell), self.hits.contains(cell)) {
            (false, _) => None,
            (true, false) => Some(Reply::Miss),
            (true, true) => self.reports.iter().find(|told| told.at == cell).map(|told| told.reply),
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

    /// The outcome of the shot at `cell`, if there was one.
    pub fn outcome_at(&self, cell: Cell) -> Option<Outcome> {
        self.reply_at(cell).map(|reply| ShotReport::new(cell, reply).shot().outcome)
    }

    /// The cells that may still be shot, in reading order.
    pub fn unshot(&self) -> impl Iterator<Item = Cell> + '_ {
        self.rules.cells().filter(|&cell| !self.is_shot(cell))
    }

    /// How many ships of `class` have been announced as sunk, by name.
    pub fn sunk(&self, class: ClassId) -> usize {
        self.shots.iter().filter(|shot| shot.outcome == Outcome::Sunk(class)).count()
    }

    /// How many ships have been announced as sunk, by name or not.
    pub fn sinkings(&self) -> usize {
        self.reports.iter().filter(|report| matches!(report.reply, Reply::Sunk(_))).count()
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

    /// The board as it stood after its first `shots` shots.
    pub fn rewound(&self, shots: usize) -> Target {
        let mut earlier = Target::new(&self.rules);
        self.reports.iter().take(shots).for_each(|&report| earlier.push(report));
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
        self.fire_and_report(layout, cell).map(ShotReport::shot)
    }

    /// Like [`Target::fire`], with all that the shooter is told.
    pub fn fire_and_report(&mut self, layout: &Layout, at: Cell) -> Result<ShotReport, ShotError> {
        self.check(at)?;
        let reply = layout.ship_at(at).map_or(Reply::Miss, |ship| {
            let sinks = ship.cells().all(|cell| cell == at || self.hits.contains(cell));
            let rule = self.rules.spec().sinkings;
            if sinks && rule != Sinkings::Silent {
                Reply::Sunk(rule.names_sinkings().then_some(ship.class()))
            } else {
                Reply::Hit(rule.names_hits().then_some(ship.class()))
            }
        });
        let report = ShotReport::new(at, reply);
        self.push(report);
        Ok(report)
    }

    /// Adds a shot whose outcome someone else decided. Only counts are checked: whether some layout
    /// fits the whole history is a question for the solver.
    pub fn record(&mut self, shot: Shot) -> Result<(), ShotError> {
        self.record_report(shot.into())
    }

    /// Like [`Target::record`], for any reply. A hit may leave out a name that the rules would give,
    /// and a sinking may give one that they would leave out.
    pub fn record_report(&mut self, report: ShotReport) -> Result<(), ShotError> {
        let ShotReport { at, reply } = report;
        self.check(at)?;
        match (reply, self.rules.spec().sinkings) {
            (Reply::Sunk(_), Sinkings::Silent) => return Err(ShotError::Silent(at)),
            (Reply::Sunk(None), rule) if rule.names_sinkings() => {
                return Err(ShotError::UnnamedSinking(at));
            }
            (Reply::Hit(Some(_)), rule) if !rule.names_hits() => {
                return Err(ShotError::NamedHit);
            }
            _ => {}
        }
        if let Some(id) = reply.class().filter(|&id| self.sunk(id) == self.rules.class(id).count) {
            return Err(ShotError::AllSunk(self.rules.class(id).name.clone()));
        }
        if reply == Reply::Sunk(None) && self.sinkings() == self.rules.ship_count() {
            return Err(ShotError::AllSunk("ship".into()));
        }
        if reply.is_hit() && self.is_fleet_sunk() {
            return Err(ShotError::FleetSunk(at));
        }
        self.push(report);
        Ok(())
    }

    fn push(&mut self, report: ShotReport) {
        self.reports.push(report);
        self.shots.push(report.shot());
        self.struck.insert(report.at);
        if report.reply.is_hit() {
            self.hits.insert(report.at);
        }
    }
}
