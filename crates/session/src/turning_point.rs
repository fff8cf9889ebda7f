//! The moment at which a game was decided.

use battleship_ai::Review;
use battleship_core::{BySide, Ending, View};

/// The number of the winner's hit from which they led to the end, if a fleet was sunk. A player leads
/// who needs fewer shots, with best play, to sink what is left.
pub fn turning_point(view: &View, review: &Review) -> Option<usize> {
    let Some(&Ending::FleetSunk { winner }) = view.ending() else { return None };
    let [one, two] = [&review.players.one, &review.players.two].map(Option::as_ref);
    let mut needed = BySide { one: one?.shots_needed, two: two?.shots_needed };
    // The game is undone turn by turn, until the lead is gone.
    let turn = review.shots.chunk_by(|one, next| one.event == next.event).rev().find(|turn| {
        needed[turn[0].by] = turn[0].shots_needed;
        needed[winner] >= needed[!winner]
    })?;
    // A lead that began with a miss is slight, and nothing that a player would notice.
    let mut since = review.shots.iter().filter(|shot| shot.event >= turn[0].event);
    since.find(|shot| shot.by == winner && shot.hit).map(|shot| shot.number)
}

#[cfg(test)]
mod tests {
    use battleship_core::{Cell, Game, Layout, Rules, Side};

    use super::*;

    #[test]
    fn it_is_where_a_player_who_was_behind_went_ahead() {
        let rules = Rules::named("classic").unwrap();
        let layout = Layout::random(&rules, 1).unwrap();
        let ships = Vec::from_iter(layout.ships().iter().flat_map(|ship| ship.cells()));
        let water = Vec::from_iter(rules.cells().filter(|cell| !ships.contains(cell)));
        let mut game = Game::new(rules);
        Side::BOTH.into_iter().for_each(|side| game.place(side, layout.clone()).unwrap());

        // Player 2 hits eight times and then only misses. Player 1 begins to hit at that moment.
        let one: Vec<Cell> = [&water[..8], &ships[..]].concat();
        let two: Vec<Cell> = [&ships[..8], &water[..]].concat();
        for (turn, &cell) in one.iter().enumerate() {
            game.fire(Side::One, &[cell]).unwrap();
            if game.view().ending().is_none() {
                game.fire(Side::Two, &[two[turn]]).unwrap();
            }
        }
        let review = battleship_ai::review(game.view(), |_, _| {}).unwrap();
        let shot = &review.shots[turning_point(game.view(), &review).unwrap() - 1];
        assert!(shot.by == Side::One && shot.hit, "{shot:?}");
        let hits = one.iter().position(|&cell| cell == shot.at).unwrap() - 7;
        assert!((6..=12).contains(&hits), "it came with hit {hits}");
    }
}
