//! Who sits at Player 2's side. A person always sits at Player 1's.

use battleship_ai::Strategy;
use battleship_core::text::excerpt;
use battleship_core::{Game, PlayerKind, Side};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Opponent {
    /// A built-in bot.
    Computer(Strategy),
    /// A program behind the bot protocol, by its name. A save never holds its command.
    External(String),
    /// Another person. Each sees their own fleet, so they cannot look at one screen together.
    Friend,
    /// Another person at the same screen, on which both fleets stay hidden.
    SharedScreen,
    /// A real board, whose answers the player reports.
    Paper,
}

impl Opponent {
    /// The opponent that a record names. A record does not tell a shared screen from a friend.
    pub fn in_game(game: &Game, is_screen_shared: bool) -> Result<Opponent, String> {
        let view = game.view();
        let on_paper = |side: Side| view.is_placed(side) && game.layout(side).is_none();
        if view.is_solitaire() && on_paper(Side::Two) {
            return Ok(Opponent::Paper);
        }
        if view.player(Side::One).kind() != PlayerKind::Human
            || Side::BOTH.into_iter().any(on_paper)
        {
            return Err(
                "only a game with a person as Player 1 and both fleets on record can be played on"
                    .into(),
            );
        }
        let other = view.player(Side::Two);
        match other.kind() {
            PlayerKind::Human if is_screen_shared => Ok(Opponent::SharedScreen),
            PlayerKind::Human => Ok(Opponent::Friend),
            PlayerKind::Bot => (other.name().parse().map(Opponent::Computer))
                .map_err(|_| format!("this version has no bot called `{}`", excerpt(other.name()))),
            _ => Ok(Opponent::External(other.name().to_owned())),
        }
    }

    pub fn is_bot(&self) -> bool {
        matches!(self, Opponent::Computer(_) | Opponent::External(_))
    }

    pub fn is_person(&self) -> bool {
        matches!(self, Opponent::Friend | Opponent::SharedScreen)
    }

    /// Whether it is the bot that remembers people.
    pub fn learns(&self) -> bool {
        matches!(self, Opponent::Computer(bot) if bot.learns())
    }
}
