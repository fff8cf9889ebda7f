//! Intervals, ratings and the sequential test, in arithmetic that is the same on every platform.

mod interval;
mod rating;
mod sequential;
mod timeline;

pub use interval::Estimate;
pub(crate) use interval::Ratio;
pub(crate) use rating::ratings;
pub use sequential::{Decision, SequentialTest};
pub(crate) use timeline::Timeline;
