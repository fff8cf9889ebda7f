//! One cell's odds, split by the state of the ship, and the arithmetic that compares them.

/// The chance that a cell holds a *hidden* ship, which has no hit yet, or a *wounded* one, which
/// has.
#[derive(Clone, Copy, Default)]
pub(crate) struct CellOdds {
    pub(crate) hidden: f32,
    pub(crate) wounded: f32,
    /// The chance that it is the last unhit cell of a ship.
    pub(crate) sinking: f32,
}

impl CellOdds {
    pub(crate) fn odds(self) -> f32 {
        (self.hidden + self.wounded).min(1.0)
    }
}

/// `part / whole`, or 0 if there is no whole.
pub(super) fn ratio(part: f32, whole: f32) -> f32 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

pub(super) fn highest(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().fold(0.0, f32::max)
}
