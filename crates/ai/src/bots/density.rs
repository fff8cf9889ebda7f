//! Count each ship's placements on their own.

use battleship_core::Sinkings;

use crate::position::Position;

/// How much more a placement counts for each hit that it would explain.
const PULL_OF_A_HIT: f64 = 16.0;

/// By cell, the placements that cover it.
pub(super) fn scores(position: &Position, sinkings: Sinkings) -> Vec<f64> {
    // A plain hit pulls on every ship. One that names its ship has to pull as hard on that alone.
    let pull_of_a_hit =
        PULL_OF_A_HIT * if sinkings.names_hits() { position.ships() as f64 } else { 1.0 };
    let mut scores = vec![0.0; position.grid.size()];
    for group in position.afloat() {
        for spot in group.spots() {
            let pull: f64 =
                std::iter::repeat_n(pull_of_a_hit, position.hits_under(spot, group.length))
                    .product();
            let weight = group.count as f64 * group.weights[spot] * pull;
            position.grid.cells(spot, group.length).for_each(|cell| scores[cell] += weight);
        }
    }
    scores
}
