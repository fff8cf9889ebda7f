//! What is assumed about where ships lie before any shot.

/// The assumed chance of each layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Prior {
    /// Every legal layout is as likely as any other.
    #[default]
    Uniform,
    /// Layouts are weighted as people place ships, who use the edge far more than chance does.
    Human,
}

/// A layout's weight is the product of these over its cells, by ring from the edge inwards. They
/// were fitted so that the classic fleet covers each ring as often as it did in 59,708 fleets
/// placed by people (C. Liam Brown, `cliambrown/battleship-data`). The history does not have the
/// fitting program, but `tests/play.rs` checks the shares.
const HUMAN_RINGS: [f64; 5] = [1.0, 0.889, 0.799, 0.773, 0.786];

impl Prior {
    /// The weight of a ship's cell that has `ring` cells between it and the nearest edge.
    pub(crate) fn weight(self, ring: usize) -> f64 {
        match self {
            Prior::Uniform => 1.0,
            Prior::Human => HUMAN_RINGS[ring.min(HUMAN_RINGS.len() - 1)],
        }
    }
}
