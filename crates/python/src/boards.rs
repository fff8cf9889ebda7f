//! Many games of one player against a random fleet, stepped together, for `battleship.envs`.

use battleship_ai::{simulation_layout, solve};
use battleship_core::{self as core, Cell, Layout, Outcome, Target};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use rayon::prelude::*;

use crate::long_work::wait_for;
use crate::rules::Rules;
use crate::values::{self, Ship, ShotTuple, invalid};

/// The first planes of an observation. One for each class follows.
const MISS: usize = 0;
const HIT: usize = 1;
const SINKING: usize = 2;
const CALLED: usize = 3;
const PLANES: usize = 4;

/// Boards between looks for Ctrl-C.
const AT_ONCE: usize = 256;

/// How a step left an episode.
const GOES_ON: u8 = 0;
const SUNK: u8 = 1;
const CUT_SHORT: u8 = 2;
const BEGUN: u8 = 3;

#[derive(Clone)]
struct Board {
    seed: u64,
    episode: u64,
    fleet: Layout,
    /// Planes and odds come from this alone, and it holds no ship.
    target: Target,
    /// The volley so far.
    called: Vec<Cell>,
    steps: usize,
    state: u8,
}

impl Board {
    fn new(rules: &core::Rules, seed: u64, episode: u64) -> PyResult<Board> {
        let fleet = simulation_layout(rules, seed, episode).map_err(invalid)?;
        let target = Target::new(rules);
        Ok(Board { seed, episode, fleet, target, called: Vec::new(), steps: 0, state: BEGUN })
    }

    fn begin_next(&mut self, planes: &mut [u8], mask: &mut [u8]) -> PyResult<()> {
        *self = Board::new(self.target.rules(), self.seed, self.episode + 1)?;
        planes.fill(0);
        mask.fill(1);
        Ok(())
    }

    fn step(&mut self, action: usize, most_steps: usize, planes: &mut [u8], mask: &mut [u8]) {
        let rules = self.fleet.rules();
        let (columns, cells) = (rules.columns(), mask.len());
        if std::mem::take(&mut mask[action]) == 1 {
            self.called.extend(rules.cell(action / columns, action % columns));
            planes[CALLED * cells + action] = 1;
        }
        if self.called.len() == self.target.full_volley() {
            for cell in self.called.drain(..) {
                let Ok(told) = self.target.fire(&self.fleet, cell) else { continue };
                let at = cell.row() * columns + cell.column();
                planes[CALLED * cells + at] = 0;
                planes[if told.outcome.is_hit() { HIT } else { MISS } * cells + at] = 1;
                planes[SINKING * cells + at] = matches!(told.outcome, Outcome::Sunk(_)).into();
                if let Some(class) = told.outcome.class() {
                    planes[(PLANES + class.index()) * cells + at] = 1;
                }
            }
        }
        self.steps += 1;
        self.state = match () {
            _ if self.target.is_fleet_sunk() => SUNK,
            _ if self.steps >= most_steps => CUT_SHORT,
            _ => GOES_ON,
        };
    }
}

#[pyclass(module = "battleship._native")]
#[derive(Clone)]
pub(crate) struct Boards {
    boards: Vec<Board>,
    /// After which an episode is cut short.
    most_steps: usize,
    cells: usize,
    /// The size of one board's planes.
    size: usize,
    planes: Vec<u8>,
    masks: Vec<u8>,
}

/// A board's episode, fleet, actions that were not wasted, steps and state.
type Pickled = (u64, Vec<Ship>, Vec<usize>, usize, u8);

/// The planes, masks and states of all boards.
type Seen<'py> = [Bound<'py, PyByteArray>; 3];

impl Boards {
    /// Does `work` on each board, its planes and its mask. A dense fleet takes a millisecond to draw,
    /// so Python is free meanwhile, and Ctrl-C is looked for now and then.
    fn each(
        &mut self,
        py: Python<'_>,
        work: impl Fn(usize, &mut Board, &mut [u8], &mut [u8]) -> PyResult<()> + Sync,
    ) -> PyResult<()> {
        let parts = self.planes.chunks_mut(self.size).zip(self.masks.chunks_mut(self.cells));
        let mut boards = self.boards.iter_mut().zip(parts).enumerate();
        while boards.len() > 0 {
            let mut some = boards.by_ref().take(AT_ONCE);
            py.detach(|| {
                some.try_for_each(|(index, (board, (planes, mask)))| {
                    work(index, board, planes, mask)
                })
            })?;
            if boards.len() > 0 {
                py.check_signals()?;
            }
        }
        Ok(())
    }
}

#[pymethods]
impl Boards {
    #[classattr]
    const PLANES: usize = PLANES;
    #[classattr]
    const SUNK: u8 = SUNK;
    #[classattr]
    const CUT_SHORT: u8 = CUT_SHORT;
    #[classattr]
    const BEGUN: u8 = BEGUN;

    /// Each meets the fleets of a simulation with its seed.
    #[new]
    fn new(py: Python<'_>, rules: &Rules, seeds: Vec<u64>, most_steps: usize) -> PyResult<Boards> {
        let (rules, count) = (&rules.0, seeds.len());
        let cells = rules.rows() * rules.columns();
        let size = (PLANES + rules.classes().count()) * cells;
        let (planes, masks) = (vec![0; count * size], vec![1; count * cells]);
        let mut boards = Boards {
            boards: vec![Board::new(rules, 0, 0)?; count],
            most_steps,
            cells,
            size,
            planes,
            masks,
        };
        boards.each(py, |index, board, _, _| {
            Board::new(rules, seeds[index], 0).map(|new| *board = new)
        })?;
        Ok(boards)
    }

    /// Gives each board a fleet for the episode that has just begun.
    fn set_fleets(&mut self, fleets: Vec<Vec<Ship>>) -> PyResult<()> {
        let fleets = values::layouts(self.boards[0].fleet.rules(), fleets)?;
        self.boards.iter_mut().zip(fleets).for_each(|(board, fleet)| board.fleet = fleet);
        Ok(())
    }

    fn __getnewargs__(&self) -> (Rules, Vec<u64>, usize) {
        let seeds = self.boards.iter().map(|board| board.seed).collect();
        (Rules(self.boards[0].fleet.rules().clone()), seeds, self.most_steps)
    }

    fn __getstate__(&self) -> Vec<Pickled> {
        let pickled = |Board { episode, fleet, target, called, steps, state, .. }: &Board| {
            let ships = fleet.to_named().into_iter();
            let ships = ships.map(|it| (it.name, it.at.to_string(), it.direction.to_string()));
            let cells = target.shots().iter().map(|shot| shot.at).chain(called.iter().copied());
            let actions = cells.map(|cell| cell.row() * fleet.rules().columns() + cell.column());
            (*episode, ships.collect(), actions.collect(), *steps, *state)
        };
        self.boards.iter().map(pickled).collect()
    }

    fn __setstate__(&mut self, py: Python<'_>, boards: Vec<Pickled>) -> PyResult<()> {
        self.each(py, |index, board, planes, mask| {
            let (episode, ships, actions, steps, state) = boards[index].clone();
            board.fleet = values::layout(board.target.rules(), ships)?;
            actions.into_iter().for_each(|action| board.step(action, usize::MAX, planes, mask));
            (board.episode, board.steps, board.state) = (episode, steps, state);
            Ok(())
        })
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Boards {
        self.clone()
    }

    fn begin_next(&mut self, py: Python<'_>) -> PyResult<()> {
        self.each(py, |_, board, planes, mask| board.begin_next(planes, mask))
    }

    /// Those of one board, and how many cells its volley still lacks.
    fn shots(&self, index: usize) -> Option<(Vec<ShotTuple>, usize)> {
        let Board { target, called, .. } = self.boards.get(index)?;
        let due = target.full_volley() - called.len();
        Some((values::shots(target.rules(), target.shots()), due))
    }

    fn seen<'py>(&self, py: Python<'py>) -> Seen<'py> {
        let states: Vec<u8> = self.boards.iter().map(|board| board.state).collect();
        [&self.planes, &self.masks, &states].map(|bytes| PyByteArray::new(py, bytes))
    }

    /// `actions` has a 64-bit integer for each board. One whose episode has ended begins the next instead.
    fn step<'py>(&mut self, py: Python<'py>, actions: &[u8]) -> PyResult<Seen<'py>> {
        let actions =
            Vec::from_iter(actions.as_chunks().0.iter().map(|&it| i64::from_ne_bytes(it)));
        if actions.len() != self.boards.len() {
            return Err(invalid(format!(
                "{} actions are needed, not {}",
                self.boards.len(),
                actions.len()
            )));
        }
        if let Some(action) = actions.iter().find(|action| !(0..self.cells as i64).contains(action))
        {
            return Err(invalid(format!(
                "{action} is no action: they are 0 to {}",
                self.cells - 1
            )));
        }
        let most_steps = self.most_steps;
        self.each(py, |index, board, planes, mask| {
            if matches!(board.state, SUNK | CUT_SHORT) {
                return board.begin_next(planes, mask);
            }
            board.step(actions[index] as usize, most_steps, planes, mask);
            Ok(())
        })?;
        Ok(self.seen(py))
    }

    /// Those of every cell of every board, as 64-bit floats.
    fn odds<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        let targets: Vec<Target> = self.boards.iter().map(|board| board.target.clone()).collect();
        let of = |target: &Target| -> PyResult<Vec<u8>> {
            let rows = solve(target).map_err(invalid)?.rows();
            Ok(rows.concat().into_iter().flat_map(f64::to_ne_bytes).collect())
        };
        let bytes = match &targets[..] {
            [only] if only.rules().name().is_some() => py.detach(|| of(only))?,
            _ => wait_for(py, 0, move |checkpoint| {
                let each = targets.par_iter().inspect(|_| checkpoint.pass()).map(of);
                Ok(each.collect::<PyResult<Vec<_>>>()?.concat())
            })?,
        };
        Ok(PyByteArray::new(py, &bytes))
    }
}
