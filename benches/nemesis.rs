//! The shots that `nemesis` and `admiral` need against opponents with one tendency each, and their time.

#![allow(clippy::print_stdout)]

mod common;

use std::cmp::Reverse;

use battleship_ai::{Computer, Nemesis, Strategy};
use battleship_core::{Bot, Cell, Layout, News, Rules, Shot, Target, Touching, derive_seed};
use common::{baseline_run, time};
use rayon::prelude::*;

const SEED: u64 = 20261229;

/// What an opponent may go by in placing a fleet.
struct Occasion<'a> {
    rules: &'a Rules,
    series: u64,
    seed: u64,
    /// The bot's shots in each game so far.
    past: &'a [Target],
}

impl Occasion<'_> {
    fn draws(&self, count: u64) -> impl Iterator<Item = Layout> {
        (0..count).map(|draw| self.fleet(derive_seed(self.seed, "draw", draw)))
    }

    fn fleet(&self, seed: u64) -> Layout {
        Layout::random(self.rules, seed).expect("the classic fleet fits")
    }

    fn favourite(&self, of: u64) -> Layout {
        self.fleet(derive_seed(self.series, "favourite", self.seed % of))
    }

    fn apart(&self) -> Layout {
        let mut spec = self.rules.spec().clone();
        spec.touching = Touching::Never;
        let fleet = Rules::new(spec).and_then(|apart| Layout::random(&apart, self.seed));
        Layout::from_named(self.rules, &fleet.expect("it fits").to_named()).expect("it is legal")
    }

    fn at_the_edge(&self) -> Layout {
        let is_edge = |at: &Cell| at.row().is_multiple_of(9) || at.column().is_multiple_of(9);
        let best = self.draws(30).max_by_key(|fleet| fleet.cells().iter().filter(is_edge).count());
        best.expect("there were draws")
    }

    fn found_late(&self) -> Layout {
        let lateness = |fleet: &Layout| -> usize {
            let found = |shots: &[Shot]| -> usize {
                let first = |ship: &battleship_core::Ship| {
                    shots.iter().position(|shot| ship.covers(shot.at))
                };
                fleet.ships().iter().map(|ship| first(ship).unwrap_or(60)).sum()
            };
            self.past.iter().rev().take(5).map(|target| found(target.shots())).sum()
        };
        self.draws(300).min_by_key(|fleet| Reverse(lateness(fleet))).expect("there were draws")
    }
}

type Tendency = fn(&Occasion<'_>) -> Layout;

/// A name, the tendency, the games to learn it, the games that count, and how many series.
const OPPONENTS: [(&str, Tendency, usize, usize, u64); 6] = [
    ("uniform", |it| it.fleet(it.seed), 0, 200, 25),
    ("the same fleet", |it| it.favourite(1), 3, 1, 100),
    ("three favourites", |it| it.favourite(3), 15, 10, 40),
    ("never touching", |it| it.apart(), 30, 20, 40),
    ("at the edge", |it| it.at_the_edge(), 40, 20, 60),
    ("hidden from its shots", |it| it.found_late(), 10, 40, 20),
];

fn main() {
    let Some(run) = baseline_run() else { return };
    let bots: [fn() -> Box<dyn Bot>; 2] =
        [|| Box::new(Computer::new(Strategy::Admiral)), || Box::new(Nemesis::new())];
    for (bot, name) in bots.iter().zip(["admiral", "nemesis"]) {
        let each = time(|| series(bot().as_mut(), OPPONENTS[0].1, SEED, 300)) / 300;
        println!("a game by {name}: {each:.1?}, {:.3} run", each.div_duration_f64(run));
    }
    for (name, tendency, warm_up, counted, count) in OPPONENTS {
        let [admiral, nemesis] = bots.map(|bot| -> Vec<f64> {
            let mean = |index: u64| {
                let seed = derive_seed(SEED, name, index);
                let games = series(bot().as_mut(), tendency, seed, warm_up + counted);
                let shots: usize = games[warm_up..].iter().map(|game| game.shots().len()).sum();
                shots as f64 / counted as f64
            };
            (0..count).into_par_iter().map(mean).collect()
        });
        let extra: Vec<f64> =
            nemesis.iter().zip(&admiral).map(|(own, other)| own - other).collect();
        let [admiral, nemesis, extra] = [admiral, nemesis, extra].map(|means| estimate(&means));
        println!(
            "{name}, {count} × {counted} games after {warm_up}: admiral {admiral}, nemesis {nemesis}, extra {extra}"
        );
    }
}

/// Has `bot` sink fleet after fleet. It is shot at too, so that it has something to hide from.
fn series(bot: &mut dyn Bot, tendency: Tendency, series: u64, games: usize) -> Vec<Target> {
    const LEGAL: &str = "the built-in bots make no mistake";
    let (rules, mut past) = (Rules::classic(), Vec::new());
    for game in 0..games as u64 {
        let seed = derive_seed(series, "fleet", game);
        let fleet = tendency(&Occasion { rules: &rules, series, seed, past: &past });
        let own = bot.start(&rules, derive_seed(series, "bot", game), None).expect(LEGAL);
        let [mut fired, mut suffered] = [(); 2].map(|()| Target::new(&rules));
        while !fired.is_fleet_sunk() {
            let cell = bot.fire(&fired, 1).expect(LEGAL)[0];
            bot.notify(News::Result(fired.fire(&fleet, cell).expect(LEGAL))).expect(LEGAL);
            if !suffered.is_fleet_sunk() {
                let cell = Strategy::Random.choose(&suffered, 1, seed, Default::default())[0];
                bot.notify(News::Incoming(suffered.fire(&own, cell).expect(LEGAL))).expect(LEGAL);
            }
        }
        bot.notify(News::End { won: Some(true), revealed: Some(&fleet) }).expect(LEGAL);
        past.push(fired);
    }
    past
}

/// The mean of independent values, with its standard error.
fn estimate(values: &[f64]) -> String {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    format!("{mean:.2} ± {:.2}", (squares / (count - 1.0) / count).sqrt())
}
