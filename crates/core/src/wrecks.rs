//! Where sunk ships lie, as far as the shots alone show.
//!
//! A sinking names a class, and no cells. Where ships touch, showing the true wreck would tell
//! which hits belong to a ship still afloat, so this never looks at a layout.

use crate::{CellSet, Direction, Outcome, Ship, Target};

impl Target {
    /// For each sinking, in order: the lines of hits that its ship could be. A ship that has only
    /// one is ruled out for the others. No place at all means that the history is impossible.
    pub fn wreck_places(&self) -> Vec<Vec<Ship>> {
        let mut hits = CellSet::default();
        let mut sinkings: Vec<Vec<Ship>> = Vec::new();
        for shot in self.shots() {
            match shot.outcome {
                Outcome::Miss => {}
                Outcome::Hit => hits.extend([shot.at]),
                Outcome::Sunk(class) => {
                    let length = self.rules().class(class).length;
                    let starts = Direction::BOTH[..length.min(2)].iter().flat_map(|&way| {
                        (0..length as isize)
                            .filter_map(move |back| Some((shot.at.step(way, -back)?, way)))
                    });
                    let places = starts.map(|(at, way)| Ship::new(self.rules(), class, at, way));
                    let rest_is_hit = |ship: &Ship| {
                        ship.cells().filter(|&cell| hits.contains(cell)).count() == length - 1
                    };
                    sinkings.push(places.filter(rest_is_hit).collect());
                }
            }
        }
        let mut doubtful: Vec<usize> = (0..sinkings.len()).collect();
        while let Some(known) = doubtful.iter().position(|&index| sinkings[index].len() == 1) {
            let wreck = sinkings[doubtful.remove(known)][0];
            for &index in &doubtful {
                sinkings[index].retain(|place| !place.cells().any(|cell| wreck.covers(cell)));
            }
        }
        sinkings
    }

    /// The sunk ships that have only one possible place, in the order sunk.
    pub fn wrecks(&self) -> Vec<Ship> {
        self.wreck_places().into_iter().filter(|places| places.len() == 1).flatten().collect()
    }
}
