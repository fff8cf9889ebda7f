//! What is to be seen on a board.

use battleship_core::{Cell, Ship, Target};

pub(crate) struct Board<'a> {
    pub(crate) title: String,
    pub(crate) caption: String,
    pub(crate) target: &'a Target,
    /// The ships that the viewer may see.
    pub(crate) ships: &'a [Ship],
    /// The ship being placed, and whether it may lie there.
    pub(crate) ghost: Option<(Ship, bool)>,
    /// A chance for each cell, by row and column.
    pub(crate) heat: Option<Vec<Vec<f64>>>,
    /// With a cursor, the board also takes clicks.
    pub(crate) cursor: Option<Cell>,
    pub(crate) best: &'a [Cell],
    /// The squares that a reason speaks of.
    pub(crate) spoken_of: &'a [Cell],
    /// The volley being called.
    pub(crate) marked: &'a [Cell],
    /// The latest shots.
    pub(crate) last: &'a [Cell],
    pub(crate) is_active: bool,
}

impl<'a> Board<'a> {
    pub(crate) fn new(title: String, target: &'a Target) -> Board<'a> {
        Board {
            title,
            caption: String::new(),
            target,
            ships: &[],
            ghost: None,
            heat: None,
            cursor: None,
            best: &[],
            spoken_of: &[],
            marked: &[],
            last: &[],
            is_active: false,
        }
    }

    pub(super) fn heat_at(&self, cell: Cell) -> Option<f64> {
        Some(self.heat.as_ref()?[cell.row()][cell.column()])
    }
}
