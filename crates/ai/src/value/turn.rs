//! What a shot in a volley has to allow for: the shots called before it, whose answers are not in.

use super::heuristic::PositionStats;

/// A volley as far as it has been called. A single shot is a volley of one.
#[derive(Clone)]
pub(crate) struct Turn {
    pub(crate) size: usize,
    pub(super) called: Vec<usize>,
    /// By cell, its odds and its heuristic worth before the volley. Empty until a shot is called.
    pub(super) at_first: Vec<[f32; 2]>,
}

impl Turn {
    pub(crate) fn of(size: usize) -> Turn {
        Turn { size, called: Vec::new(), at_first: Vec::new() }
    }

    /// The turn of `stats`, once `cell` has been called too.
    pub(super) fn after(stats: &PositionStats, cell: usize) -> Turn {
        let mut turn = stats.turn.clone();
        turn.called.push(cell);
        if turn.at_first.is_empty() {
            let first = |cell: usize| [stats.cells[cell].odds(), stats.heuristic_worth(cell)];
            turn.at_first = (0..stats.grid.size()).map(first).collect();
        }
        turn
    }
}
