//! Judging what an output says against what the expected one says.
//!
//! Facts go on a [`scorecard`], which shares the case out among the faults. How they are put is
//! [`presentation`], whose slips are habits. Each game goes on judging after either.

mod expected;
mod grid;
mod judgement;
mod plain_text;
mod presentation;
pub(crate) mod referee;
mod scorecard;
mod spacing;
pub(crate) mod ultimate;

pub(crate) use expected::Expected;
pub use judgement::{Judgement, Leniency, Strictness};
