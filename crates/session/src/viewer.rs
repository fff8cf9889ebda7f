//! Who may see which fleet, and who may move for which side.

use battleship_core::{BySide, Game, Layout, Side};

/// Whoever looks at a game: a person at a screen, or a bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    Player(Side),
    /// Two players who look at one screen together.
    Both,
    Spectator,
}

impl Viewer {
    /// A player sees their own fleet, and nobody sees any other until the game ends.
    pub fn fleets(self, game: &Game) -> BySide<Option<&Layout>> {
        let is_over = game.view().ending().is_some();
        BySide::from_fn(|side| game.layout(side).filter(|_| is_over || self.side() == Some(side)))
    }

    /// The side that "you" means.
    pub fn side(self) -> Option<Side> {
        match self {
            Viewer::Player(side) => Some(side),
            Viewer::Both | Viewer::Spectator => None,
        }
    }

    /// The sides that this viewer moves for.
    pub fn sides(self) -> impl Iterator<Item = Side> {
        Side::BOTH
            .into_iter()
            .filter(move |&side| self == Viewer::Both || self.side() == Some(side))
    }
}

#[cfg(test)]
mod tests {
    use battleship_core::Rules;

    use super::*;

    #[test]
    fn only_its_owner_sees_a_fleet_before_the_end() {
        let mut game = Game::new(Rules::classic());
        for side in Side::BOTH {
            game.place(side, Layout::random(&Rules::classic(), 1).unwrap()).unwrap();
        }
        let viewers =
            [Viewer::Player(Side::One), Viewer::Player(Side::Two), Viewer::Both, Viewer::Spectator];
        let seen = |game: &Game| {
            viewers.map(|viewer| viewer.fleets(game)).map(|f| (f.one.is_some(), f.two.is_some()))
        };
        assert_eq!(seen(&game), [(true, false), (false, true), (false, false), (false, false)]);
        game.resign(Side::One).unwrap();
        assert_eq!(seen(&game), [(true, true); 4]);
    }
}
