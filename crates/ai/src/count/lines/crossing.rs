//! Which ships cross the lines.

use super::OrientedBoard;

/// A choice of the ships that cross the lines.
pub(super) struct Crossing {
    /// The group of each, the shortest first.
    pub(super) groups: Vec<usize>,
    /// The number of choices that this one stands for.
    pub(super) copies: f64,
    /// The sets of the other ships, in binary counting order.
    pub(super) along: Vec<usize>,
}

impl Crossing {
    /// The choices of up to `most` ships. Those that differ only within groups have the same count,
    /// so one stands for them all.
    pub(super) fn all(board: &OrientedBoard, most: usize) -> Vec<Crossing> {
        let ships = board.ships.len();
        let mut all: Vec<Crossing> = Vec::new();
        for set in (0..1usize << ships).filter(|set| set.count_ones() as usize <= most) {
            let ships_in_it = (0..ships).filter(|ship| set >> ship & 1 == 1);
            let mut groups: Vec<usize> = ships_in_it.map(|ship| board.ships[ship]).collect();
            groups.sort_by_key(|&group| board.position.groups[group].length);
            match all.iter_mut().find(|known| known.groups == groups) {
                Some(known) => known.copies += 1.0,
                None => {
                    let along = (0..1 << ships).filter(|other| other & set == 0).collect();
                    all.push(Crossing { groups, copies: 1.0, along });
                }
            }
        }
        all
    }
}
