//! `battleship._native`: the engine, in plain values and a few handles. The package in `python/`
//! gives those their names and types, and only it is public.

mod boards;
mod bots;
mod game;
mod hiding;
mod long_work;
mod odds;
mod rules;
mod values;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;
    use std::process::ExitCode;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::boards::Boards;
    #[pymodule_export]
    use crate::bots::{choose, measure, measure_built_in, serve};
    #[pymodule_export]
    use crate::game::Game;
    #[pymodule_export]
    use crate::hiding::{rate, suggest};
    #[pymodule_export]
    use crate::odds::{advise, layouts, odds_by_ship, solve};
    #[pymodule_export]
    use crate::rules::Rules;
    #[pymodule_export]
    use crate::values::ImpossibleError;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command, and returns its exit status.
    #[pyfunction]
    fn main(py: Python<'_>, words: Vec<OsString>) -> u8 {
        battleship_platform::command_line::adopt(words);
        let code = py.detach(battleship::main);
        (0..u8::MAX).find(|&number| ExitCode::from(number) == code).unwrap_or(u8::MAX)
    }
}
