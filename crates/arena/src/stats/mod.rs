//! Intervals and the sequential test. Both use only arithmetic that is the same on every platform.

mod interval;
mod sequential;

pub use interval::Estimate;
pub(crate) use interval::Ratio;
pub use sequential::{Decision, SequentialTest};
