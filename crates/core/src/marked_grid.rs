//! A board that is known as a picture: its marks, but not the order of its shots.

use std::sync::Arc;

use crate::{Cell, CellSet, ClassId, Outcome, Rules, Ship, Shot, ShotError, Sinkings, Target};

/// A ship that is known to have sunk, with whatever else is known of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SunkShip {
    /// Its class.
    pub class: Option<ClassId>,
    /// One of its cells.
    pub at: Option<Cell>,
    /// With this, `at` is one of its ends and this is the other.
    pub to: Option<Cell>,
}

impl SunkShip {
    /// Whether it could be `ship`, for all that is said of its ends.
    pub(crate) fn could_be(self, ship: Ship) -> bool {
        let ends = [Some(ship.at()), ship.cells().last()];
        self.to.is_none() || ends == [self.at, self.to] || ends == [self.to, self.at]
    }
}

/// What a target began with.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct MarkedGrid {
    /// How many of its first shots have no order.
    pub(crate) marks: usize,
    pub(crate) sunk: Vec<SunkShip>,
}

impl Target {
    /// A board with `marks` in no order. A layout fits it if it covers every hit and no miss, and the
    /// ships that are hit all over are just those that have `sunk`. Where sinkings are silent, there is no
    /// such list and any may be. A mark of [`Outcome::Sunk`] is a hit, on one more of the sunk ships.
    ///
    /// Shots that are added afterwards do have an order.
    pub fn from_grid(
        rules: &Rules,
        marks: impl IntoIterator<Item = Shot>,
        sunk: impl IntoIterator<Item = SunkShip>,
    ) -> Result<Target, ShotError> {
        let (mut marks, mut sunk) = (Vec::from_iter(marks), Vec::from_iter(sunk));
        marks.sort_by_key(|mark| mark.at);
        let mut target = Target::new(rules);
        for Shot { at, outcome } in marks {
            let Outcome::Sunk(class) = outcome else {
                target.record(Shot::new(at, outcome))?;
                continue;
            };
            target.record(Shot::new(at, Outcome::Hit(None)))?;
            sunk.push(SunkShip { class, at: Some(at), to: None });
        }
        if !sunk.is_empty() && rules.spec().sinkings == Sinkings::Silent {
            return Err(ShotError::SilentGrid);
        }
        if let Some(cell) = sunk
            .iter()
            .flat_map(|it| [it.at, it.to])
            .flatten()
            .find(|&cell| !target.hits().contains(cell))
        {
            return Err(ShotError::NotHit(cell));
        }
        if sunk.iter().any(|ship| ship.class.is_none() && ship.at.is_none()) {
            return Err(ShotError::UnknownWreck);
        }
        let mut taken = CellSet::default();
        let ends = |ship: &SunkShip| [ship.at, ship.to.filter(|_| ship.to != ship.at)];
        if let Some(cell) = sunk.iter().flat_map(ends).flatten().find(|&cell| !taken.insert(cell)) {
            return Err(ShotError::TwoWrecks(cell));
        }
        // Those that nothing tells apart come together.
        sunk.sort_by_key(|ship| (ship.at, ship.class));
        let target = target.with_grid(|marks| Arc::new(MarkedGrid { marks, sunk }));
        match rules.classes().find(|(id, class)| target.sunk(*id) > class.count) {
            Some((_, class)) => Err(ShotError::AllSunk(class.name.clone())),
            None if target.sinkings() > rules.ship_count() => {
                Err(ShotError::AllSunk("ship".into()))
            }
            None => Ok(target),
        }
    }
}
