//! Drawing a version of a course, and saying how a version differs from the usual one.

use battleship_core::{Class, Rules, RulesSpec, Touching, TurnRule, derive_seed};
use battleship_marking::{Course, Version};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The largest first. No two have one initial, and neither course has any of them.
const NAMES: [&str; 16] = [
    "Dreadnought",
    "Ironclad",
    "Galleon",
    "Flagship",
    "Monitor",
    "Tanker",
    "Brigantine",
    "Corvette",
    "Schooner",
    "Lugger",
    "Junk",
    "Ketch",
    "Yawl",
    "Wherry",
    "Punt",
    "Raft",
];
/// A solution to the usual assignment must be rethought in this many places, and not only retyped.
const LEAST_CHANGES: usize = 2;
/// The most of the board that ships and the water that they need around them may take, so that every
/// kind of case has room.
const MOST_CROWDED: f64 = 0.42;

/// A version with a board that is not square, a new fleet, the other rule for turns, and at least
/// one more changed rule.
pub fn vary(course: Course, seed: u64) -> Version {
    let rng = &mut ChaCha8Rng::seed_from_u64(derive_seed(seed, "rules", 0));
    let mut tries = std::iter::repeat_with(|| {
        let spec = draw(course, rng);
        let needed: usize = spec.fleet.iter().map(|it| it.count * 2 * (it.length + 1)).sum();
        let has_room =
            needed as f64 <= MOST_CROWDED * ((spec.rows + 1) * (spec.columns + 1)) as f64;
        let rules = (has_room && spec.rows != spec.columns).then(|| Rules::new(spec).ok())??;
        Version::new(course, &rules).ok().filter(|it| changes(it).len() >= LEAST_CHANGES)
    });
    tries.find_map(|version| version).expect("the tries never end")
}

fn draw(course: Course, rng: &mut ChaCha8Rng) -> RulesSpec {
    let classes = rng.random_range(4..=5);
    let mut places = Vec::from_iter(0..NAMES.len());
    places.shuffle(rng);
    places.truncate(classes);
    places.sort();
    // Every length from 2 to 4 is there, so the fleets of two versions are about as hard to handle.
    let mut lengths =
        Vec::from_iter([2, 3, 4].into_iter().chain((3..classes).map(|_| rng.random_range(2..=6))));
    lengths.sort_by(|a, b| b.cmp(a));
    let mut counts = vec![1; classes];
    for _ in
        0..if course == Course::Referee { rng.random_range(2..=3) } else { rng.random_range(0..=2) }
    {
        counts[rng.random_range(1..classes)] += 1;
    }
    let fleet = (0..classes).map(|it| Class::new(NAMES[places[it]], lengths[it], counts[it]));

    let mut spec =
        RulesSpec::new(rng.random_range(8..=12), rng.random_range(8..=13), fleet.collect());
    spec.touching = *[Touching::Allowed, Touching::Corners, Touching::Never]
        .choose(rng)
        .expect("there are three");
    // The other changes show in a few cases or at the end, but this one shapes every game.
    spec.turn = if course == Course::Referee { TurnRule::AgainOnHit } else { TurnRule::OneShot };
    spec.finish_round = course == Course::Referee && rng.random();
    spec
}

/// Each rule of `version` that is not the usual one, in a few words. A new board or fleet is none.
pub fn changes(version: &Version) -> Vec<&'static str> {
    let usual = Version::from(version.course());
    let (new, old) = (version.rules().spec(), usual.rules().spec());
    let has_twins = |spec: &RulesSpec| spec.fleet.iter().any(|class| class.count > 1);
    let all = [
        (new.touching == Touching::Never, "ships never touch"),
        (new.touching == Touching::Corners, "ships may meet only at a corner"),
        (new.turn != old.turn && new.turn == TurnRule::AgainOnHit, "a hit shoots again"),
        (new.turn != old.turn && new.turn == TurnRule::OneShot, "a hit passes the turn"),
        (new.finish_round != old.finish_round, "the game ends as soon as a fleet is sunk"),
        (has_twins(new) && !has_twins(old), "some ships share a name"),
    ];
    all.into_iter().filter_map(|(is_changed, words)| is_changed.then_some(words)).collect()
}
