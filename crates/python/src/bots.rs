//! The built-in bots, and Python functions as bots.

use std::io;

use battleship_ai::{Prior, Simulation, Strategy, simulation_layout};
use battleship_core::text::excerpt;
use battleship_core::{self as core, Bot, BotError, Cell, Layout, News, Shot, Target, derive_seed};
use battleship_session::words;
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::long_work::wait_for;
use crate::rules::Rules;
use crate::values::{self, Ship, history, invalid};

#[pyfunction]
pub(crate) fn choose(
    py: Python<'_>,
    name: &str,
    rules: &Rules,
    shots: Vec<String>,
    due: usize,
    seed: u64,
) -> PyResult<Vec<String>> {
    let strategy = memoryless(name)?;
    py.detach(|| {
        let cells = strategy.choose(&history(&rules.0, &shots)?, due, seed, Prior::Uniform);
        Ok(cells.into_iter().map(String::from).collect())
    })
}

/// The fleet of one game: each of those `given` in turn, or else that of a simulation.
fn fleet(rules: &core::Rules, given: &[Layout], seed: u64, game: u64) -> PyResult<Layout> {
    let given = given.get(game as usize % given.len().max(1)).cloned();
    given.map_or_else(|| simulation_layout(rules, seed, game).map_err(invalid), Ok)
}

/// The shots of each game.
#[pyfunction]
pub(crate) fn measure_built_in(
    py: Python<'_>,
    name: &str,
    rules: &Rules,
    games: usize,
    seed: u64,
    fleets: Vec<Vec<Ship>>,
) -> PyResult<Vec<usize>> {
    let simulation = Simulation::new(rules.0.clone(), memoryless(name)?, seed);
    let (fleets, rules) = (values::layouts(&rules.0, fleets)?, rules.0.clone());
    wait_for(py, 0, move |checkpoint| {
        let play = |game: usize| {
            checkpoint.pass();
            Ok(simulation
                .sink(&fleet(&rules, &fleets, seed, game as u64)?, game as u64)
                .shots()
                .len())
        };
        (0..games).into_par_iter().map(play).collect()
    })
}

/// The same, on the same fleets, for the `aim` of a [`Function`].
#[pyfunction]
pub(crate) fn measure(
    aim: &Bound<'_, PyAny>,
    rules: &Rules,
    games: u64,
    seed: u64,
    fleets: Vec<Vec<Ship>>,
) -> PyResult<Vec<usize>> {
    let fleets = values::layouts(&rules.0, fleets)?;
    let play = |game: u64| {
        let fleet = fleet(&rules.0, &fleets, seed, game)?;
        let mut target = Target::new(&rules.0);
        while !target.is_fleet_sunk() {
            let due = target.full_volley();
            for cell in ask(aim, &target, &[], due, derive_seed(seed, "bot", game))? {
                target.fire(&fleet, cell).map_err(invalid)?;
            }
        }
        Ok(target.shots().len())
    };
    (0..games).map(play).collect()
}

fn ask(
    aim: &Bound<'_, PyAny>,
    target: &Target,
    incoming: &[Shot],
    due: usize,
    seed: u64,
) -> PyResult<Vec<Cell>> {
    let rules = target.rules();
    let [shots, incoming] = [target.shots(), incoming].map(|shots| values::shots(rules, shots));
    let cells = aim.call1((Rules(rules.clone()), shots, incoming, due, seed))?;
    values::cells(&cells.extract::<Vec<String>>()?)
}

/// A bot of Python functions: `aim(rules, shots, incoming, due, seed)`, `place(rules, seed)`, and
/// `learn(rules, opponent, won, shots, incoming, fleet, revealed)`.
struct Function {
    aim: Py<PyAny>,
    place: Option<Py<PyAny>>,
    learn: Option<Py<PyAny>>,
    opponent: Option<String>,
    /// The seed, the bot's fleet, its shots and the opponent's, in the game in progress.
    seed: u64,
    fleet: Option<Layout>,
    shots: Vec<Shot>,
    incoming: Vec<Shot>,
    /// What one of them raised.
    raised: Option<PyErr>,
}

impl Function {
    /// An exception must end the bot with its traceback, and not pass for a refusal of the rules.
    fn call<T>(
        &mut self,
        call: impl FnOnce(&Function, Python<'_>) -> PyResult<T>,
    ) -> Result<T, BotError> {
        Python::attach(|py| call(self, py)).map_err(|error| {
            let forfeit = core::Forfeit::new(core::ForfeitCause::Crash, &error);
            self.raised = Some(error);
            BotError::Forfeit(forfeit)
        })
    }
}

impl Bot for Function {
    fn meet(&mut self, opponent: Option<&str>) {
        self.opponent = opponent.map(String::from);
    }

    fn start(
        &mut self,
        rules: &core::Rules,
        seed: u64,
        assigned: Option<&Layout>,
    ) -> Result<Layout, BotError> {
        (self.seed, self.shots, self.incoming) = (seed, Vec::new(), Vec::new());
        let fleet = self.call(|bot, py| match (assigned, &bot.place) {
            (Some(layout), _) => Ok(layout.clone()),
            (None, Some(place)) => {
                let ships: Vec<Ship> =
                    place.bind(py).call1((Rules(rules.clone()), seed))?.extract()?;
                values::layout(rules, ships)
            }
            (None, None) => Layout::random(rules, derive_seed(seed, "fleet", 0)).map_err(invalid),
        })?;
        Ok(self.fleet.insert(fleet).clone())
    }

    fn fire(&mut self, target: &Target, shots: usize) -> Result<Vec<Cell>, BotError> {
        self.call(|bot, py| ask(bot.aim.bind(py), target, &bot.incoming, shots, bot.seed))
    }

    fn notify(&mut self, news: News<'_>) -> Result<(), BotError> {
        match news {
            News::Result(shot) => self.shots.push(shot),
            News::Incoming(shot) => self.incoming.push(shot),
            News::End { won, revealed } => self.call(|bot, py| {
                let (Some(learn), Some(fleet)) = (&bot.learn, &bot.fleet) else { return Ok(()) };
                let rules = fleet.rules();
                let [shots, incoming] =
                    [&bot.shots, &bot.incoming].map(|it| values::shots(rules, it));
                let (own, revealed) = (values::ships(fleet), revealed.map(values::ships));
                let game =
                    (Rules(rules.clone()), &bot.opponent, won, shots, incoming, own, revealed);
                learn.call1(py, game).map(drop)
            })?,
            _ => {}
        }
        Ok(())
    }
}

/// Speaks the bot protocol on standard input and output, until the input ends.
#[pyfunction]
pub(crate) fn serve(
    py: Python<'_>,
    aim: Py<PyAny>,
    place: Option<Py<PyAny>>,
    learn: Option<Py<PyAny>>,
    name: &str,
    version: &str,
) -> PyResult<()> {
    let (opponent, seed, fleet, shots, incoming, raised) = Default::default();
    let mut bot = Function { aim, place, learn, opponent, seed, fleet, shots, incoming, raised };
    let served = py.detach(|| {
        battleship_protocol::serve(&mut bot, name, version, io::stdin().lock(), io::stdout())
    });
    bot.raised.map_or_else(|| served.map_err(invalid), Err)
}

/// A bot is one function here, which cannot learn from game to game.
fn memoryless(name: &str) -> PyResult<Strategy> {
    let names = words::list(Strategy::ALL.iter().filter(|bot| !bot.learns()));
    match name.parse::<Strategy>() {
        Ok(bot) if bot.learns() => Err(invalid(format!(
            "`{bot}` must remember its games, and a bot here is a function with no memory. Use one of {names}, or meet it with `battleship arena`"
        ))),
        Ok(bot) => Ok(bot),
        Err(_) => Err(invalid(format!("`{}` is no built-in bot: use {names}", excerpt(name)))),
    }
}
