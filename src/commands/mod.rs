//! One module for each command: its arguments, and the wiring behind them.

pub(crate) mod arena;
pub(crate) mod assignment;
pub(crate) mod bot;
pub(crate) mod cases;
pub(crate) mod check;
pub(crate) mod fleet;
pub(crate) mod generate;
pub(crate) mod grade;
pub(crate) mod play;
pub(crate) mod referee;
pub(crate) mod review;
pub(crate) mod scheme;
pub(crate) mod serve;
pub(crate) mod simulate;
pub(crate) mod solve;
pub(crate) mod ultimate;
