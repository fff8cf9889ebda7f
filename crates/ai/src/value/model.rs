//! The trained networks, and the rules that each pair is for.

use std::sync::OnceLock;

use battleship_core::{Rules, Sinkings, Touching};

use super::features::{OF_CELL, OF_POSITION};
use super::network::{HIDDEN, Layer, Network};

/// The names of the trained rule sets, with the weights that `examples/train.rs` wrote.
const TRAINED: [(&str, &str); 4] = [
    ("classic", include_str!("weights/classic.txt")),
    ("ultimate", include_str!("weights/ultimate.txt")),
    ("battle-of-ships", include_str!("weights/battle-of-ships.txt")),
    ("russian", include_str!("weights/russian.txt")),
];

/// Both networks learn residuals: only what the heuristic gets wrong.
#[derive(Clone)]
pub(super) struct Model {
    /// From a position and a cell, the log of the factor on the cell's worth.
    pub(super) worth: Network,
    /// From a position, the misses to add.
    pub(super) misses: Network,
    /// The share of the best worth by which a cell may fall short and lose nothing, since the
    /// highest of many estimates is biased upwards. Training fits it last, by a grid search.
    pub(super) tolerance: f32,
}

/// All that bears on how a fleet is best sunk, one shot at a time.
#[derive(PartialEq)]
struct RulesKey {
    size: (usize, usize),
    touching: Touching,
    sinkings: Sinkings,
    lengths: Vec<usize>,
}

impl RulesKey {
    fn of(rules: &Rules) -> RulesKey {
        let mut lengths: Vec<usize> =
            rules.ships().map(|class| rules.class(class).length).collect();
        lengths.sort_unstable();
        let (touching, sinkings) = (rules.spec().touching, rules.spec().sinkings);
        RulesKey { size: (rules.rows(), rules.columns()), touching, sinkings, lengths }
    }
}

impl Model {
    pub(super) fn trained_for(rules: &Rules) -> Option<&'static Model> {
        static KEYS: OnceLock<[Option<RulesKey>; 4]> = OnceLock::new();
        static MODELS: [OnceLock<Model>; 4] = [const { OnceLock::new() }; 4];
        let keys = KEYS
            .get_or_init(|| TRAINED.map(|(name, _)| Rules::named(name).as_ref().map(RulesKey::of)));
        let key = Some(RulesKey::of(rules));
        let index = keys.iter().position(|known| *known == key)?;
        Some(MODELS[index].get_or_init(|| Model::read(TRAINED[index].1)))
    }

    fn read(text: &str) -> Model {
        let numbers = &mut numbers(text);
        let worth = Network::read(numbers, OF_POSITION + OF_CELL + 1);
        let misses = Network::read(numbers, OF_POSITION + 1);
        Model { worth, misses, tolerance: numbers.next().unwrap_or(0.0) }
    }

    #[inline(always)]
    pub(super) fn extra_misses(&self, position: &[f32; OF_POSITION]) -> f32 {
        self.misses.output(&self.misses.feed([0.0; HIDDEN], 0, position), 0)
    }

    /// The position's part of the worth network's hidden layer, which all its cells share.
    #[inline(always)]
    pub(super) fn position_sums(&self, position: &[f32; OF_POSITION]) -> Layer {
        self.worth.feed([0.0; HIDDEN], 0, position)
    }

    #[inline(always)]
    pub(super) fn log_factor(&self, position_sums: Layer, cell: &[f32; OF_CELL]) -> f32 {
        self.worth.output(&self.worth.feed(position_sums, OF_POSITION, cell), 0)
    }
}

/// Weights are written in thousandths.
pub(super) fn numbers(text: &str) -> impl Iterator<Item = f32> {
    text.split_whitespace()
        .map(|number| number.parse::<f32>().expect("weights are numbers") / 1000.0)
}
