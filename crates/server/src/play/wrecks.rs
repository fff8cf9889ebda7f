//! Where sunk ships lie, as far as the shots alone show.
//!
//! A sinking names a class, and no cells. Where ships touch, drawing the true wreck would tell
//! which hits belong to a ship still afloat, so this never looks at a layout.

use battleship_core::{CellSet, Direction, Outcome, Ship, Target};

/// The sunk ships that have only one possible place.
pub(crate) fn wrecks(target: &Target) -> Vec<Ship> {
    let mut hits = CellSet::default();
    let mut sinkings: Vec<Vec<Ship>> = Vec::new();
    for shot in target.shots().iter().filter(|shot| shot.outcome.is_hit()) {
        hits.insert(shot.at);
        let Outcome::Sunk(class) = shot.outcome else { continue };
        let length = target.rules().class(class).length;
        let starts = Direction::BOTH[..length.min(2)].iter().flat_map(|&way| {
            (0..length as isize).filter_map(move |back| Some((shot.at.step(way, -back)?, way)))
        });
        let places = starts.map(|(at, way)| Ship::new(target.rules(), class, at, way));
        let is_all_hit = |ship: &Ship| ship.cells().filter(|&c| hits.contains(c)).count() == length;
        sinkings.push(places.filter(is_all_hit).collect());
    }
    let mut found = Vec::new();
    while let Some(index) = sinkings.iter().position(|places| places.len() == 1) {
        let wreck = sinkings.remove(index)[0];
        for places in &mut sinkings {
            places.retain(|place| !place.cells().any(|cell| wreck.covers(cell)));
        }
        found.push(wreck);
    }
    found
}

#[cfg(test)]
mod tests {
    use battleship_core::{Layout, Rules, Shot};

    use super::*;

    fn corners(shots: &str) -> Vec<String> {
        let rules = Rules::classic();
        let mut target = Target::new(&rules);
        for shot in shots.split(' ') {
            target.record(Shot::parse(shot, &rules).unwrap()).unwrap();
        }
        wrecks(&target).iter().map(|ship| format!("{} {}", ship.at(), ship.direction())).collect()
    }

    #[test]
    fn a_wreck_shows_only_once_its_place_is_certain() {
        let doubtful = "A1:hit C1:hit B1:sunk=destroyer";
        assert_eq!(corners(doubtful), [""; 0]);
        assert_eq!(corners(&format!("{doubtful} A2:hit A3:sunk=cruiser")), ["A1 down", "B1 right"]);
    }

    #[test]
    fn every_wreck_is_a_true_ship() {
        let mut seen = 0;
        let sets = || Rules::names().filter_map(Rules::named);
        for (rules, seed) in std::iter::repeat_with(sets).flatten().zip(0..100) {
            let (layout, mut target) = (Layout::random(&rules, seed).unwrap(), Target::new(&rules));
            let cells: Vec<_> = rules.cells().collect();
            for index in 0..cells.len() {
                target.fire(&layout, cells[index * 37 % cells.len()]).unwrap();
            }
            assert!(wrecks(&target).iter().all(|wreck| layout.ships().contains(wreck)));
            seen += wrecks(&target).len();
        }
        assert!(seen > 400, "{seen}");
    }
}
