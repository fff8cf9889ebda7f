//! The daily challenge. Its fleet follows from the date, so nothing about it is stored here: the page
//! sends all of its shots each time.

use battleship_core::{
    BySide, Cell, DrawnShip, Game, Layout, NamedShot, Player, PlayerKind, Rules, Side, derive_seed,
};
use battleship_session::Session;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::refusal::Refusal;
use crate::rules::RulesShape;
use crate::shapes;

#[derive(Deserialize, TS)]
pub struct DailyShots {
    /// The player's own date, in days since 1970.
    day: u32,
    cells: Vec<Cell>,
}

#[derive(Serialize, TS)]
pub struct Daily {
    rules: RulesShape,
    shots: Vec<NamedShot>,
    wrecks: Vec<DrawnShip>,
    /// For a review, once the fleet is sunk.
    record: Option<String>,
}

impl DailyShots {
    pub fn play(&self) -> Result<Daily, Refusal> {
        let rules = Rules::classic();
        let players = BySide {
            one: Session::lone_player(None),
            two: Player::new("the day's fleet", PlayerKind::Human),
        };
        let mut game = Game::solitaire(rules.clone(), players);
        game.place(Side::Two, fleet(&rules, self.day)?)?;
        for &cell in &self.cells {
            game.fire(Side::One, &[cell])?;
        }
        let target = game.view().target(Side::One);
        Ok(Daily {
            rules: RulesShape::new(&rules),
            shots: shapes::shots(&rules, target.shots()),
            wrecks: shapes::wrecks(target),
            record: game.view().ending().map(|_| game.to_record()),
        })
    }
}

fn fleet(rules: &Rules, day: u32) -> Result<Layout, Refusal> {
    Layout::random(rules, derive_seed(0, "daily", day.into())).map_err(|_| Refusal::Failed)
}

#[cfg(test)]
mod tests {
    use battleship_session::words;

    use super::*;

    /// Players compare scores across releases, and a stored challenge holds only its shots.
    #[test]
    fn a_day_has_the_same_fleet_in_every_release() {
        let rules = Rules::classic();
        let on = |day| {
            words::list(
                fleet(&rules, day).unwrap().ships().iter().map(|&ship| words::ship(&rules, ship)),
            )
        };
        let ships = "Carrier I5 to I9, Battleship E3 to H3, Cruiser C6 to E6, Submarine H1 to J1, Destroyer J2 to J3";
        assert_eq!(on(20_818), ships);
        assert_ne!(on(20_819), ships);
    }

    #[test]
    fn only_sunk_ships_are_shown_and_the_record_comes_at_the_end() {
        let layout = fleet(&Rules::classic(), 1).unwrap();
        let cells = Vec::from_iter(layout.ships().iter().flat_map(|ship| ship.cells()));
        let after =
            |shots: usize| DailyShots { day: 1, cells: cells[..shots].to_vec() }.play().unwrap();
        assert_eq!(
            [0, 16, 17].map(after).map(|it| (it.wrecks.len(), it.record.is_some())),
            [(0, false), (4, false), (5, true)]
        );
        assert!(DailyShots { day: 1, cells: vec![cells[0]; 2] }.play().is_err());
    }
}
