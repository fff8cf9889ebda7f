//! How a game ended, in words for each viewer.

use battleship_core::{BySide, Ending, Side, View};
use battleship_session::words;
use serde::Serialize;
use ts_rs::TS;

use crate::game::PlayerShape;

#[derive(Serialize, TS)]
pub(crate) struct EndingShape {
    winner: Option<Side>,
    /// Whether the last shot ended it.
    by_shot: bool,
    to_player: BySide<EndingWords>,
    to_others: EndingWords,
}

#[derive(Serialize, TS)]
struct EndingWords {
    headline: String,
    detail: String,
}

impl EndingShape {
    pub(crate) fn of(view: &View) -> Option<EndingShape> {
        let ending = view.ending()?;
        Some(EndingShape {
            winner: ending.winner(),
            by_shot: matches!(ending, Ending::FleetSunk { .. } | Ending::Draw),
            to_player: BySide::from_fn(|side| EndingWords::new(view, ending, Some(side))),
            to_others: EndingWords::new(view, ending, None),
        })
    }
}

impl EndingWords {
    fn new(view: &View, ending: &Ending, you: Option<Side>) -> EndingWords {
        let name = |side: Side| match you == Some(side) {
            true => words::YOU.to_owned(),
            false => PlayerShape::new(view, side).title,
        };
        let cause = words::cause(ending, name);
        let (headline, detail) = match ending.winner() {
            None => ("A draw".into(), words::sentence(cause)),
            // These begin with a name, which keeps its case.
            Some(winner) if you == Some(!winner) => ("You lost".into(), cause + "."),
            Some(winner) => (format!("{} won", name(winner)), cause + "."),
        };
        EndingWords { headline, detail }
    }
}

#[cfg(test)]
mod tests {
    use battleship_core::{Forfeit, ForfeitCause, Game, Rules};

    use super::*;

    #[test]
    fn a_forfeit_is_told_with_its_cause() {
        let mut game = Game::new(Rules::classic());
        game.forfeit(Side::Two, Forfeit::new(ForfeitCause::Crash, "exit 3")).unwrap();
        let told = EndingShape::of(game.view()).unwrap();
        assert_eq!(told.to_player.one.headline, "You won");
        assert_eq!(told.to_player.two.headline, "You lost");
        assert_eq!(told.to_others.detail, "Player 2 forfeited (crash: exit 3).");
    }
}
