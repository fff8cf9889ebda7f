//! The trained networks, which serve all rules.

use std::sync::{Arc, LazyLock};

use super::features::{OF_CELL, OF_POSITION};
use super::network::{HIDDEN, Layer, Network};

/// Both networks learn residuals: only what the heuristic gets wrong.
#[derive(Clone)]
pub(crate) struct Model {
    /// From a position and a cell, the log of the factor on the cell's worth.
    pub(super) worth: Network,
    /// From a position, the misses to add.
    pub(super) misses: Network,
}

impl Model {
    /// The one that `examples/train.rs` wrote.
    pub(super) fn trained() -> Arc<Model> {
        static TRAINED: LazyLock<Arc<Model>> =
            LazyLock::new(|| Arc::new(Model::read(include_bytes!("weights/model.bin"))));
        TRAINED.clone()
    }

    /// Weights that are left out are 0, so an empty file gives the heuristic alone.
    pub(super) fn read(file: &[u8]) -> Model {
        let numbers = &mut numbers(file);
        let worth = Network::read(numbers, OF_POSITION + OF_CELL + 1);
        Model { worth, misses: Network::read(numbers, OF_POSITION + 1) }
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

/// A file has each weight in thousandths, as a little-endian `i16`.
pub(super) fn numbers(file: &[u8]) -> impl Iterator<Item = f32> {
    file.as_chunks().0.iter().map(|&bytes| f32::from(i16::from_le_bytes(bytes)) / 1000.0)
}
