//! What comes between the player and the boards.

pub(super) enum Overlay {
    /// No board is drawn until the next player says so.
    HandOver,
    Legend,
    /// The legend's second page: which class each letter stands for.
    Letters,
    /// The path typed so far.
    OpenBoard(String),
    Resign,
    /// Leaving would lose moves.
    Unsaved(Departure),
    /// The bot cannot play, for this reason.
    Broken(String),
}

/// Where a player goes on leaving a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Departure {
    Menu,
    Rematch,
}
