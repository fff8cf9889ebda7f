//! Values where few layouts are left: all are listed, and the ways to play on are searched.

mod fleets;
mod search;

use std::sync::{Arc, Mutex, PoisonError};

use battleship_core::{Rules, Target};
use rustc_hash::FxHashMap;

use super::heuristic::PositionStats;
use crate::Prior;
use crate::count::Marginals;
use crate::position::{Grid, Position};
use search::Search;

/// When a search is tried, and when it is given up. The figures were chosen by hand.
#[derive(Clone, Copy)]
struct Limits {
    cells: usize,
    fleets: usize,
    /// The searches that are made in turn. The last that the work suffices for counts.
    widths: &'static [usize],
    /// Steps, which each look at one fleet.
    work: usize,
}

/// About a millisecond, since a bot tries at every turn.
const USUAL: Limits = Limits { cells: 22, fleets: 40, widths: &[usize::MAX], work: 40_000 };
/// A tenth or two of a second, on a board where that covers the whole game.
const SMALL_BOARD: Limits =
    Limits { cells: 64, fleets: SMALL_GAME, widths: &[1, 2, 4, 8, usize::MAX], work: 5_000_000 };
/// Games on a small board pass through the same few positions, so their results are kept.
const REMEMBERED: usize = 1 << 14;

/// The most ways to place each ship on its own, multiplied, that a small game has.
const SMALL_GAME: usize = 4000;

pub(crate) fn is_small_game(rules: &Rules) -> bool {
    let grid = Grid::under(rules);
    let mut places = rules.ships().map(|class| grid.spots(rules.class(class).length).count());
    grid.size() <= SMALL_BOARD.cells
        && places
            .try_fold(1, |ways: usize, more| Some(ways * more).filter(|&it| it <= SMALL_GAME))
            .is_some()
}

/// A position that has been searched.
pub(super) struct Endgame {
    /// The misses still to come with best play.
    pub(super) misses: f32,
    /// By cell: how many more there are after shooting it.
    pub(super) losses: Vec<f32>,
}

impl Endgame {
    /// `None` if that is too much work. The rest are what `target` gives under `prior`, or with none under
    /// weights of the caller's.
    pub(super) fn solve(
        (target, prior): (&Target, Option<Prior>),
        position: &Position,
        marginals: &Marginals,
        stats: &PositionStats,
    ) -> Option<Arc<Endgame>> {
        type Known = FxHashMap<(Target, Prior), Option<Arc<Endgame>>>;
        static KNOWN: Mutex<Option<Known>> = Mutex::new(None);

        // A long search is worth its time only if its result can be kept.
        let prior = prior.filter(|_| is_small_game(target.rules()));
        let limits = if prior.is_some() { SMALL_BOARD } else { USUAL };
        let size = position.grid.size();
        let live = Vec::from_iter((0..size).filter(|&cell| stats.cells[cell].odds() > 0.0));
        if marginals.stderr.is_some() || !(1..=limits.cells).contains(&live.len()) {
            return None;
        }
        let solve = || {
            let fleets = fleets::list(target, position, marginals, &live, limits.fleets)?;
            let work = &mut { limits.work };
            let search = |&width: &usize| Search::new(&fleets, width, work).after_each(live.len());
            let after = limits.widths.iter().map_while(search).last()?;
            let misses = after.iter().copied().fold(f64::INFINITY, f64::min);
            let mut losses = vec![1.0; size];
            live.iter().zip(after).for_each(|(&cell, it)| losses[cell] = (it - misses) as f32);
            Some(Arc::new(Endgame { misses: misses as f32, losses }))
        };
        let Some(prior) = prior else { return solve() };
        let (known, key) =
            (|| KNOWN.lock().unwrap_or_else(PoisonError::into_inner), (target.clone(), prior));
        if let Some(endgame) = known().get_or_insert_default().get(&key) {
            return endgame.clone();
        }
        let (endgame, mut known) = (solve(), known());
        known.take_if(|known| known.len() >= REMEMBERED);
        known.get_or_insert_default().insert(key, endgame.clone());
        endgame
    }
}
