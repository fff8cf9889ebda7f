//! Rules are data: every game is a value of one type.

mod check;
mod file;
mod named;
mod spec;

use std::ops::RangeInclusive;
use std::sync::Arc;

pub use check::RulesError;
pub use spec::{Class, RulesSpec, Sinkings, Touching, TurnRule};

use crate::cell::MAX_SIDE;
use crate::{Cell, layout};

/// Rules that can be played. Cloning them is cheap.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules(Arc<RulesSpec>);

/// A class of ship, by its place in the fleet. It has meaning only with the rules that gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClassId(u8);

impl ClassId {
    /// The place in [`RulesSpec::fleet`].
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl Rules {
    /// How many rows a board may have, and how many columns.
    pub const SIDES: RangeInclusive<usize> = 2..=MAX_SIDE;
    /// The most ships in a fleet.
    pub const MAX_SHIPS: usize = check::MAX_SHIPS;

    /// Checks written rules, and that their fleet fits on the board. That last test does a fixed
    /// amount of work from a fixed seed, so it has one answer everywhere.
    pub fn new(spec: RulesSpec) -> Result<Rules, RulesError> {
        let rules = Rules::stored(spec)?;
        layout::check_fit(&rules)?;
        Ok(rules)
    }

    /// Checks the rules of a record, which must open however dense its fleet is.
    pub(crate) fn stored(spec: RulesSpec) -> Result<Rules, RulesError> {
        check::check(&spec)?;
        Ok(Rules::trusted(spec))
    }

    fn trusted(spec: RulesSpec) -> Rules {
        Rules(Arc::new(spec))
    }

    /// Every field, as a rules file or the bot protocol writes it.
    pub fn spec(&self) -> &RulesSpec {
        &self.0
    }

    /// The same rules, but for what a shooter is told of a sinking.
    #[must_use]
    pub fn with_sinkings(&self, sinkings: Sinkings) -> Rules {
        Rules::trusted(RulesSpec { sinkings, ..self.spec().clone() })
    }

    /// The board's height.
    pub fn rows(&self) -> usize {
        self.0.rows
    }

    /// The board's width.
    pub fn columns(&self) -> usize {
        self.0.columns
    }

    /// Whether `cell` is on the board.
    pub fn contains(&self, cell: Cell) -> bool {
        cell.row() < self.rows() && cell.column() < self.columns()
    }

    /// The cell at a row and column counted from 0, if it is on the board.
    pub fn cell(&self, row: usize, column: usize) -> Option<Cell> {
        Cell::new(row, column).filter(|&cell| self.contains(cell))
    }

    /// The cells of one row, counted from 0, from the left.
    pub fn row(&self, row: usize) -> impl Iterator<Item = Cell> + use<> {
        (0..self.columns()).filter_map(move |column| Cell::new(row, column))
    }

    /// The board's cells in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        (0..self.rows()).flat_map(|row| self.row(row))
    }

    /// The classes in fleet order.
    pub fn classes(&self) -> impl Iterator<Item = (ClassId, &Class)> {
        (0..=u8::MAX).map(ClassId).zip(&self.0.fleet)
    }

    /// The class that `id` stands for.
    ///
    /// # Panics
    /// May panic if `id` came from other rules.
    pub fn class(&self, id: ClassId) -> &Class {
        &self.0.fleet[id.index()]
    }

    /// The class of this name, in any case and with spaces or hyphens.
    pub fn class_named(&self, name: &str) -> Option<ClassId> {
        let exact = self.classes().find(|(_, class)| class.name == name);
        let loose = || {
            let slug = spec::slug(name);
            self.classes().find(|(_, class)| class.slug() == slug)
        };
        exact.or_else(loose).map(|(id, _)| id)
    }

    /// The class of each ship, in fleet order.
    pub fn ships(&self) -> impl Iterator<Item = ClassId> + '_ {
        self.classes().flat_map(|(id, class)| std::iter::repeat_n(id, class.count))
    }

    /// The number of ships in a fleet.
    pub fn ship_count(&self) -> usize {
        self.0.fleet.iter().map(|class| class.count).sum()
    }

    /// The number of cells that a fleet covers.
    pub fn fleet_cells(&self) -> usize {
        self.0.fleet.iter().map(|class| class.count * class.length).sum()
    }
}
