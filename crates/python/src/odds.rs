//! What a history tells.

use battleship_ai::{Effort, Prior, SolveError, Solver};
use battleship_core::{Target, derive_seed};
use battleship_session::advice::NoOdds;
use pyo3::prelude::*;

use crate::long_work::{Checkpoint, wait_for};
use crate::rules::Rules;
use crate::values::{self, history, no_odds};

type Grid = Vec<Vec<f64>>;

/// Layouts that share a tally share its error, if it is sampled.
const BATCH: usize = 256;

#[derive(FromPyObject)]
pub(crate) struct Question<'py>(Bound<'py, Rules>, Vec<String>, bool, bool, u64);

impl Question<'_> {
    /// Does `work` on the position, with a solver that has the `usual` effort unless it must be exact.
    fn answer<T: Send + 'static>(
        self,
        usual: Effort,
        work: impl FnOnce(Solver, &Target, &Checkpoint) -> Result<T, SolveError> + Send + 'static,
    ) -> PyResult<T> {
        let Question(rules, shots, is_exact, is_human, seed) = self;
        let (py, rules) = (rules.py(), rules.get().0.clone());
        // That takes a few tenths of a second at most, and often less time than starting a thread.
        let is_brief = usual == Effort::Normal && !is_exact && rules.name().is_some();
        let solver = Solver::new().seed(seed).effort(if is_exact { Effort::Exact } else { usual });
        let solver = solver.prior(if is_human { Prior::Human } else { Prior::Uniform });
        let work = move |checkpoint: &Checkpoint| {
            let target = history(&rules, &shots)?;
            work(solver, &target, checkpoint).map_err(|error| no_odds(NoOdds::new(&target, &error)))
        };
        if is_brief { py.detach(|| work(&Checkpoint::default())) } else { wait_for(py, 1, work) }
    }
}

/// The odds, the number of layouts, the best cell, the standard error, and by cell whether it was shot.
type Solved = (Grid, Option<u128>, Option<String>, f64, Vec<u8>);

#[pyfunction]
pub(crate) fn solve(question: Question<'_>) -> PyResult<Solved> {
    question.answer(Effort::Normal, |solver, target, checkpoint| {
        let odds = solver.solve_with_progress(target, |_, _| checkpoint.pass())?;
        let shot = target.rules().cells().map(|cell| u8::from(target.is_shot(cell))).collect();
        Ok((odds.rows(), odds.layouts(), odds.best().map(String::from), odds.stderr(), shot))
    })
}

#[pyfunction]
pub(crate) fn odds_by_ship(question: Question<'_>) -> PyResult<Vec<Grid>> {
    question.answer(Effort::Normal, |solver, target, checkpoint| {
        solver.odds_by_class(target, |_, _| checkpoint.pass())
    })
}

#[pyfunction]
pub(crate) fn layouts(question: Question<'_>, count: usize) -> PyResult<Vec<values::Fleet>> {
    let seed = question.4;
    question.answer(Effort::Rough, move |solver, target, checkpoint| {
        let mut layouts = Vec::new();
        for done in (0..count).step_by(BATCH) {
            checkpoint.pass();
            let solver = solver.seed(derive_seed(seed, "layouts", done as u64));
            let batch =
                solver.layouts(target, BATCH.min(count - done), |_, _| checkpoint.pass())?;
            layouts.extend(batch.iter().map(values::ships));
        }
        Ok(layouts)
    })
}
