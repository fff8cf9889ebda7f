//! Where sunk ships lie, as far as the shooter can tell.

use battleship_core::{Outcome, Ship, Target};

/// The sunk ships that have only one possible place. Where ships touch, some may stay in doubt.
pub(crate) fn located(target: &Target) -> Vec<Ship> {
    let mut doubtful: Vec<Vec<Ship>> =
        (0..target.shots().len()).filter_map(|index| places(target, index)).collect();
    let mut wrecks = Vec::new();
    while let Some(index) = doubtful.iter().position(|places| places.len() == 1) {
        let wreck = doubtful.swap_remove(index)[0];
        for places in &mut doubtful {
            places.retain(|other| !other.cells().any(|cell| wreck.covers(cell)));
        }
        wrecks.push(wreck);
    }
    wrecks
}

/// If the shot at `index` sank a ship: every line of hits that the ship could have been.
pub(crate) fn places(target: &Target, index: usize) -> Option<Vec<Ship>> {
    let shot = target.shots()[index];
    let Outcome::Sunk(class) = shot.outcome else { return None };
    let then = target.rewound(index + 1);
    let fits = |ship: &Ship| {
        ship.covers(shot.at)
            && ship
                .cells()
                .all(|cell| cell == shot.at || then.outcome_at(cell) == Some(Outcome::Hit))
    };
    Some(Ship::placements(target.rules(), class).filter(fits).collect())
}

#[cfg(test)]
mod tests {
    use battleship_core::{Layout, Rules, Shot};

    use super::*;

    fn after(shots: &str) -> Target {
        let mut target = Target::new(&Rules::classic());
        for shot in shots.split(' ') {
            target.record(Shot::parse(shot, &Rules::classic()).unwrap()).unwrap();
        }
        target
    }

    #[test]
    fn a_wreck_in_doubt_is_not_shown_until_another_settles_it() {
        let doubt = "A1:hit C1:hit B1:sunk=destroyer";
        assert_eq!(located(&after(doubt)), []);
        let settled = located(&after(&format!("{doubt} C2:hit C3:sunk=cruiser")));
        let corners: Vec<String> = settled.iter().map(|ship| ship.at().to_string()).collect();
        assert_eq!(corners, ["C1", "A1"]);
    }

    #[test]
    fn every_wreck_shown_is_a_real_ship() {
        let rules = Rules::battle_of_ships();
        for seed in 0..20 {
            let layout = Layout::random(&rules, seed).unwrap();
            let mut target = Target::new(&rules);
            for index in (0..100).map(|step| step * 37 % 100) {
                target.fire(&layout, rules.cell(index / 10, index % 10).unwrap()).unwrap();
            }
            let wrecks = located(&target);
            assert!(!wrecks.is_empty());
            assert!(wrecks.iter().all(|wreck| layout.ships().contains(wreck)));
        }
    }
}
