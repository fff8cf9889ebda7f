//! What built-in and external bots have in common.

use crate::{Cell, Forfeit, Layout, Rules, Shot, Target};

/// A player that is a program. It is shown its own shots and never the other fleet.
///
/// A bot's answers are claims: the caller checks them by giving them to a [`Game`](crate::Game).
pub trait Bot: Send {
    /// Says whom it plays from the next [`Bot::start`] on, or that the opponent has no name. Only a
    /// bot that learns need care.
    fn meet(&mut self, _opponent: Option<&str>) {}

    /// Begins a game and returns the bot's fleet, which is `assigned` if there is one.
    fn start(
        &mut self,
        rules: &Rules,
        seed: u64,
        assigned: Option<&Layout>,
    ) -> Result<Layout, BotError>;

    /// Chooses `shots` different cells of `target`, which holds the bot's shots so far.
    fn fire(&mut self, target: &Target, shots: usize) -> Result<Vec<Cell>, BotError>;

    /// Tells the bot what happened. One that needs only `target` can ignore it.
    fn notify(&mut self, _news: News<'_>) -> Result<(), BotError> {
        Ok(())
    }
}

/// Something that a bot is told and does not answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum News<'a> {
    /// The outcome of its own shot.
    Result(Shot),
    /// The opponent's shot.
    Incoming(Shot),
    /// The game is over.
    End {
        /// Whether the bot won, or `None` for a draw.
        won: Option<bool>,
        /// The opponent's fleet, if it is revealed.
        revealed: Option<&'a Layout>,
    },
}

/// Why a bot gave no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BotError {
    /// It does not play these rules, for the reason given. That is no forfeit.
    #[error("refused the rules: {0}")]
    Refused(String),
    /// It broke the protocol or the rules, and loses the game.
    #[error("{0}")]
    Forfeit(Forfeit),
}
