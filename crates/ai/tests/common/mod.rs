use battleship_core::{Layout, Rules, Setup, Ship};

/// Each once: ships of one class are interchangeable.
pub(crate) fn every_layout(rules: &Rules) -> Vec<Layout> {
    fn extend(rules: &Rules, setup: &Setup, found: &mut Vec<Layout>) {
        let Some(class) = setup.remaining().next() else {
            return found.push(setup.finish().unwrap());
        };
        for ship in Ship::placements(rules, class) {
            let mut next = setup.clone();
            if Some(&ship) > setup.ships().last() && next.place(ship).is_ok() {
                extend(rules, &next, found);
            }
        }
    }
    let mut found = Vec::new();
    extend(rules, &Setup::new(rules), &mut found);
    found
}
