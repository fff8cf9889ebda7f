//! Probability density targeting: counts each ship's placements as if it were alone on the board.

use battleship_core::Sinkings;

use crate::position::Position;

/// How much more a placement counts for each hit that it would explain. Chosen by hand.
const HIT_FACTOR: f64 = 16.0;

/// By cell, the placements that cover it.
pub(super) fn scores(position: &Position, sinkings: Sinkings) -> Vec<f64> {
    // A plain hit boosts every ship. One that names its ship boosts only that, so by as much as
    // all.
    let hit_factor = HIT_FACTOR * if sinkings.names_hits() { position.ships() as f64 } else { 1.0 };
    let mut scores = vec![0.0; position.grid.size()];
    for group in position.afloat() {
        for spot in group.spots() {
            let factor: f64 =
                std::iter::repeat_n(hit_factor, position.hits_under(spot, group.length)).product();
            let weight = group.count as f64 * group.weights[spot] * factor;
            position.grid.cells(spot, group.length).for_each(|cell| scores[cell] += weight);
        }
    }
    scores
}
