//! Where a step of a game leads.

/// Whether the player stays in the game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    Stay,
    Leave,
    Rematch,
}
