//! What a history or a marked grid tells.

use battleship_ai::{Coach, Effort, Prior, SolveError, Solver, WeightedSolver};
use battleship_core::Target;
use battleship_session::advice::{History, NoOdds};
use battleship_session::grid::read_marks;
use pyo3::prelude::*;

use crate::long_work::{Checkpoint, wait_for};
use crate::rules::Rules;
use crate::values::{self, history, invalid, no_odds};

type Grid = Vec<Vec<f64>>;

#[derive(FromPyObject)]
pub(crate) struct Question<'py> {
    handle: Bound<'py, Rules>,
    /// The shots, or with a `grid` its sunk ships.
    words: Vec<String>,
    grid: Option<String>,
    exact: bool,
    human: bool,
    weights: Grid,
    seed: u64,
}

impl Question<'_> {
    /// Does `work` on the position. It `is_brief` if it takes no longer than the usual solve.
    fn answer<T: Send + 'static>(
        self,
        is_brief: bool,
        work: impl FnOnce(WeightedSolver<'_>, &Target, &Checkpoint) -> Result<T, SolveError>
        + Send
        + 'static,
    ) -> PyResult<T> {
        let Question { handle, words, grid, exact, human, weights, seed } = self;
        let (py, rules) = (handle.py(), handle.get().0.clone());
        // That takes a few tenths of a second at most, and often less time than starting a thread.
        let is_brief = is_brief && !exact && rules.name().is_some();
        let solver =
            Solver::new().seed(seed).effort(if exact { Effort::Exact } else { Effort::Normal });
        let solver = solver.prior(if human { Prior::Human } else { Prior::Uniform });
        let work = move |checkpoint: &Checkpoint| {
            let target = match grid {
                Some(text) => {
                    let marks = read_marks(&rules, &text).map_err(invalid)?;
                    History::of_grid(&rules, marks, words.iter().map(String::as_str))
                        .map_err(no_odds)?
                        .target
                }
                None => history(&rules, &words)?,
            };
            let answer = work(solver.weighted(&weights), &target, checkpoint);
            answer.map_err(|error| no_odds(NoOdds::new(&target, &error)))
        };
        if is_brief { py.detach(|| work(&Checkpoint::default())) } else { wait_for(py, 1, work) }
    }
}

/// The odds, the number of layouts, the best cell, the standard error, and by cell whether it was shot.
type Solved = (Grid, Option<u128>, Option<String>, f64, Vec<u8>);

#[pyfunction]
pub(crate) fn solve(question: Question<'_>) -> PyResult<Solved> {
    question.answer(true, |solver, target, checkpoint| {
        let odds = solver.solve(target, |_, _| checkpoint.pass())?;
        let shot = target.rules().cells().map(|cell| u8::from(target.is_shot(cell))).collect();
        Ok((odds.rows(), odds.layouts(), odds.best().map(String::from), odds.stderr(), shot))
    })
}

#[pyfunction]
pub(crate) fn advise(question: Question<'_>) -> PyResult<Vec<String>> {
    question.answer(true, |solver, target, checkpoint| {
        let coach = Coach::with_solver(target, solver, |_, _| checkpoint.pass())?;
        Ok(coach.advice().into_iter().flat_map(|hint| hint.cells).map(String::from).collect())
    })
}

#[pyfunction]
pub(crate) fn odds_by_ship(question: Question<'_>) -> PyResult<Vec<Grid>> {
    question.answer(true, |solver, target, checkpoint| {
        solver.odds_by_class(target, |_, _| checkpoint.pass())
    })
}

#[pyfunction]
pub(crate) fn layouts(question: Question<'_>, count: usize) -> PyResult<Vec<values::Fleet>> {
    question.answer(false, move |solver, target, checkpoint| {
        let layouts = solver.layouts(target, count, |_, _| checkpoint.pass())?;
        Ok(layouts.iter().inspect(|_| checkpoint.pass()).map(values::ships).collect())
    })
}
