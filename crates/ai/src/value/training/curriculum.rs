//! The rules that training plays under: the named sets, and others drawn at random.

use battleship_core::{Class, Rules, RulesSpec, Sinkings, Touching, TurnRule};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The games of one round under each named set. Those that are slow to play get fewer.
const NAMED: [(&str, usize); 9] = [
    ("classic", 210),
    ("hasbro", 110),
    ("ultimate", 60),
    ("salvo", 70),
    ("battle-of-ships", 55),
    ("russian", 80),
    ("german", 65),
    ("sea-battle-8", 60),
    ("sea-battle-9", 40),
];
/// The sets that each round draws, and the cells that each gets to search, in as many games as that takes.
const DRAWN: usize = 14;
const CELLS_A_SET: usize = 1000;

/// The rules of each game of a round.
pub(super) fn round(rng: &mut ChaCha8Rng) -> Vec<Rules> {
    let named = NAMED.map(|(name, games)| vec![Rules::named(name).expect("it has a name"); games]);
    let drawn = (0..DRAWN).map(|_| drawn_rules(rng.random())).map(|rules| {
        let games = CELLS_A_SET.div_ceil(rules.rows() * rules.columns()).min(20);
        vec![rules; games]
    });
    drawn.chain(named).flatten().collect()
}

/// Rules such as people make up: any switches, and a fleet that covers 8% to 36% of the board.
pub fn drawn_rules(seed: u64) -> Rules {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    loop {
        let rows =
            pick(rng, &[4, 5, 6, 6, 7, 7, 8, 8, 8, 9, 9, 10, 10, 10, 10, 11, 12, 12, 14, 16]);
        let columns = if rng.random_bool(0.7) { rows } else { rng.random_range(4..=13) };
        let touching = [Touching::Allowed, Touching::Allowed, Touching::Never, Touching::Corners];
        let touching = pick(rng, &touching);
        let densest = if touching == Touching::Never { 0.28 } else { 0.36 };
        let mut cells = (rng.random_range(0.08..densest) * (rows * columns) as f64) as usize;
        let shortest = pick(rng, &[1, 1, 2, 2, 2, 2, 2, 3, 3, 4]);
        let longest = (shortest + rng.random_range(1..=4)).min(rows.max(columns));
        let mut counts = vec![0; longest + 1];
        while cells >= shortest {
            let length = rng.random_range(shortest..=longest.min(cells));
            (counts[length], cells) = (counts[length] + 1, cells - length);
        }
        let classes = counts.into_iter().enumerate().rev().filter(|&(_, count)| count > 0);
        let class = |(length, count)| Class::new(format!("Ship of {length}"), length, count);
        let mut spec = RulesSpec::new(rows, columns, classes.map(class).collect());
        use Sinkings::{ByClass, EveryHit, Silent, Unnamed};
        spec.touching = touching;
        spec.sinkings = pick(rng, &[ByClass, ByClass, Silent, Unnamed, EveryHit]);
        if rng.random_bool(0.2) {
            spec.turn = TurnRule::Salvo;
            spec.volley = rng.random_bool(0.6).then(|| rng.random_range(2..=6));
        }
        if let Some(rules) = Rules::new(spec).ok().filter(|rules| rules.ship_count() <= 14) {
            return rules;
        }
    }
}

fn pick<T: Copy>(rng: &mut ChaCha8Rng, choices: &[T]) -> T {
    *choices.choose(rng).expect("there are choices")
}
