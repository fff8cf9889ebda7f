//! What Master knows of a person. Nothing is stored for it but their finished games against it.

mod remarks;

use battleship_ai::{Nemesis, Prior, Strategy};
use battleship_core::{Bot, Game, Rules, Side};

use crate::{Opponent, words};

/// How many of a person's latest games against Master are looked at, under all rules together.
pub const GAMES_READ: usize = 200;

/// What it says when it has no game to go by.
pub const NOTHING_YET: &str =
    "Master knows nothing of you. It learns from each game that you finish against it.";

/// Whether `game` is one that Master learns from.
pub fn teaches(game: &Game) -> bool {
    let has_both_fleets = Side::BOTH.iter().all(|&side| game.layout(side).is_some());
    let opponent = Opponent::in_game(game, false);
    game.view().ending().is_some() && has_both_fleets && opponent.is_ok_and(|it| it.learns())
}

/// Whether two games have the same fleets, as a game and its copy from a save do.
pub(crate) fn is_same(one: &Game, other: &Game) -> bool {
    Side::BOTH.iter().all(|&side| one.layout(side) == other.layout(side))
}

/// What Master knew of a person's fleets from the games that ended before `game`, if it remembers that game. `games` are
/// that person's, the latest first.
pub fn known_before(game: &Game, games: &[Game]) -> Option<String> {
    let earlier = &games[games.iter().position(|it| is_same(it, game))? + 1..];
    let past = RememberedGames::under(game.view().rules(), earlier);
    Some(match past.games.len() {
        0 => "It had no earlier game of yours under these rules.".into(),
        games => {
            let remarks = remarks::on_fleets(&past).join(" ");
            format!("It had studied {} of yours. {remarks}", words::count(games, "game"))
        }
    })
}

/// The games that Master has in mind under one set of rules, the latest first.
pub(crate) struct RememberedGames {
    rules: Rules,
    games: Vec<Game>,
}

impl RememberedGames {
    /// From one person's `games`, the latest first.
    pub(crate) fn under<'a>(
        rules: &Rules,
        games: impl IntoIterator<Item = &'a Game>,
    ) -> RememberedGames {
        // Learning from a game takes time in proportion to the cells times the ships. The budget,
        // chosen by hand, gives the classic rules 100 games.
        let most = (50_000 / (rules.rows() * rules.columns() * rules.ship_count())).clamp(8, 100);
        let games = games.into_iter().filter(|game| game.view().rules() == rules && teaches(game));
        RememberedGames { rules: rules.clone(), games: games.take(most).cloned().collect() }
    }

    /// Master, with these games in mind against whoever is called `name` now.
    pub(crate) fn nemesis(&self, name: &str) -> Nemesis {
        let mut nemesis = Nemesis::new().with_prior(Prior::Human);
        nemesis.meet(Some(name));
        self.games.iter().rev().for_each(|game| nemesis.remember(game, Side::Two));
        nemesis
    }
}

/// A chance for each cell, by row and column.
pub struct HeatMap {
    pub title: String,
    pub rows: Vec<Vec<f64>>,
}

/// What Master has noticed of a person under one set of rules.
pub struct Tendencies {
    pub rules: Rules,
    /// Such as `classic, 3 games`.
    pub title: String,
    pub sentences: Vec<String>,
    /// Where it expects their ships, and where they shoot early.
    pub maps: Vec<HeatMap>,
}

impl Tendencies {
    /// For each of the rules that `games` were last played under. Both have the latest first.
    pub fn of(games: &[Game]) -> Vec<Tendencies> {
        const RULE_SETS: usize = 12;
        let mut sets: Vec<&Rules> = Vec::new();
        for rules in games.iter().filter(|game| teaches(game)).map(|game| game.view().rules()) {
            if !sets.contains(&rules) && sets.len() < RULE_SETS {
                sets.push(rules);
            }
        }
        sets.into_iter()
            .map(|rules| Tendencies::new(&RememberedGames::under(rules, games)))
            .collect()
    }

    fn new(past: &RememberedGames) -> Tendencies {
        let RememberedGames { rules, games } = past;
        let expected = past.nemesis(Strategy::Nemesis.name()).expectation(rules).ok();
        let ships = expected
            .map(|odds| HeatMap { title: "Where it expects ships".into(), rows: odds.rows() });

        let early = (rules.rows() * rules.columns()).div_ceil(5);
        let mut rows = vec![vec![0.0; rules.columns()]; rules.rows()];
        for shot in
            games.iter().flat_map(|game| game.view().target(Side::One).shots().iter().take(early))
        {
            rows[shot.at.row()][shot.at.column()] += 1.0 / games.len() as f64;
        }
        let sentences =
            [remarks::on_fleets(past), remarks::on_shots(past, &rows).into_iter().collect()]
                .concat();
        let shots = HeatMap { title: format!("Your first {}", words::count(early, "shot")), rows };
        Tendencies {
            rules: rules.clone(),
            title: format!("{}, {}", words::rules_name(rules), words::count(games.len(), "game")),
            sentences,
            maps: ships.into_iter().chain([shots]).collect(),
        }
    }
}
