//! A game between two players, who are numbered 1 and 2.

use battleship_ai::review;
use battleship_core::{self as core, BySide, Layout, Player, PlayerKind, Side, derive_seed};
use battleship_tui::Summary;
use pyo3::prelude::*;

use crate::long_work::wait_for;
use crate::rules::Rules;
use crate::values::{self, Ship, ShotTuple, invalid};

#[pyclass(module = "battleship._native")]
pub(crate) struct Game(core::Game);

fn side(player: u8) -> Side {
    if player == 1 { Side::One } else { Side::Two }
}

#[pymethods]
impl Game {
    #[classattr]
    const MAX_RECORD_SIZE: usize = core::Game::MAX_RECORD_SIZE;

    /// A fleet that is not given is drawn from `seed`.
    #[new]
    fn new(
        rules: &Rules,
        names: [String; 2],
        fleets: [Option<Vec<Ship>>; 2],
        first: u8,
        seed: u64,
    ) -> PyResult<Game> {
        let [one, two] = names.map(|name| Player::new(&name, PlayerKind::Human));
        let mut game = core::Game::between(rules.0.clone(), BySide { one, two }, side(first));
        for (side, fleet) in Side::BOTH.into_iter().zip(fleets) {
            let seed = derive_seed(seed, "fleet", side.number().into());
            let drawn = || Layout::random(&rules.0, seed).map_err(invalid);
            let layout = fleet.map_or_else(drawn, |ships| values::layout(&rules.0, ships))?;
            game.place(side, layout).map_err(invalid)?;
        }
        Ok(Game(game))
    }

    #[staticmethod]
    fn from_record(bytes: &[u8]) -> PyResult<Game> {
        core::Game::from_record(bytes).map(Game).map_err(invalid)
    }

    fn to_record(&self) -> String {
        self.0.to_record()
    }

    /// Records that `player` is a bot: a built-in one, or another.
    fn seat_bot(&mut self, player: u8, is_built_in: bool) {
        let kind = if is_built_in { PlayerKind::Bot } else { PlayerKind::External };
        let bot = Player::new(self.0.view().player(side(player)).name(), kind);
        self.0.set_player(side(player), bot);
    }

    fn rules(&self) -> Rules {
        Rules(self.0.view().rules().clone())
    }

    fn names(&self) -> [&str; 2] {
        Side::BOTH.map(|side| self.0.view().player(side).name())
    }

    /// Who must shoot, and how many shots.
    fn turn(&self) -> Option<(u8, usize)> {
        self.0.view().turn().map(|turn| (turn.side.number(), turn.shots))
    }

    /// Whether it is over, and who won.
    fn ending(&self) -> (bool, Option<u8>) {
        let ending = self.0.view().ending();
        (ending.is_some(), ending.and_then(core::Ending::winner).map(Side::number))
    }

    fn shots(&self, player: u8) -> Vec<ShotTuple> {
        let target = self.0.view().target(side(player));
        values::shots(target.rules(), target.shots())
    }

    fn fleet(&self, player: u8) -> Option<values::Fleet> {
        self.0.layout(side(player)).map(values::ships)
    }

    fn fire(&mut self, cells: Vec<String>) -> PyResult<Vec<ShotTuple>> {
        let (rules, turn) = (self.0.view().rules().clone(), self.0.view().turn());
        // With no turn, the game says why not.
        let event = self.0.fire(turn.map_or(Side::One, |turn| turn.side), &values::cells(&cells)?);
        Ok(values::shots(&rules, &event.map_err(invalid)?.shots))
    }

    fn resign(&mut self, player: u8) -> PyResult<()> {
        self.0.resign(side(player)).map_err(invalid)
    }

    /// As JSON, and as the command's summary.
    fn review(this: &Bound<'_, Game>) -> PyResult<(String, String)> {
        let game = this.borrow().0.clone();
        wait_for(this.py(), 0, move |checkpoint| {
            let review = review(game.view(), |_, _| checkpoint.pass()).map_err(invalid)?;
            let summary =
                Summary { view: game.view(), review: &review, every_shot: false }.to_string();
            let json = serde_json::to_string(&review).map_err(invalid)?;
            Ok((json, anstream::adapter::strip_str(&summary).to_string()))
        })
    }
}
