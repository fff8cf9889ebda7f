//! Where sunk ships lie, as far as the shots alone show.
//!
//! A sinking names no cells. Where ships touch, showing the true wreck would tell which hits belong
//! to a ship still afloat, so this never looks at a layout.

use crate::{Cell, CellSet, ClassId, Direction, Outcome, Ship, SunkShip, Target};

impl Target {
    /// For each of [`Target::sunk_ships`]: the lines of hits that its ship could be, as each class that it
    /// could be. A line that is certain is ruled out for the others. No place at all means that the
    /// history is impossible.
    pub fn wreck_places(&self) -> Vec<Vec<Ship>> {
        let (marks, on_grid) = self.grid();
        let (marks, later) = self.shots().split_at(marks);
        // The cell that stands for one sunk ship is part of no other.
        let is_plain = |at: &Cell| on_grid.iter().all(|ship| ship.at != Some(*at));
        let marked = marks.iter().filter(|mark| mark.outcome.is_hit()).map(|mark| mark.at);
        let mut hits: CellSet = marked.filter(is_plain).collect();
        let mut sinkings = Vec::from_iter(on_grid.iter().map(|&sunk| self.places(sunk, &hits)));
        for shot in later {
            match shot.outcome {
                Outcome::Miss => {}
                Outcome::Hit(_) => hits.extend([shot.at]),
                Outcome::Sunk(class) => {
                    sinkings
                        .push(self.places(SunkShip { class, at: Some(shot.at), to: None }, &hits));
                }
            }
        }
        let mut doubtful: Vec<usize> = (0..sinkings.len()).collect();
        while let Some(known) = doubtful.iter().position(|&index| is_one_line(&sinkings[index])) {
            let wreck = sinkings[doubtful.remove(known)][0];
            for &index in &doubtful {
                sinkings[index].retain(|place| !place.cells().any(|cell| wreck.covers(cell)));
            }
        }
        sinkings
    }

    /// The ships that `sunk` could be, where all but its own cell are among `hits`.
    fn places(&self, sunk: SunkShip, hits: &CellSet) -> Vec<Ship> {
        let rules = self.rules();
        let lines = |class: ClassId| -> Vec<Ship> {
            let Some(cell) = sunk.at else { return Ship::placements(rules, class).collect() };
            let length = rules.class(class).length;
            let starts = Direction::BOTH[..length.min(2)].iter().flat_map(|&way| {
                (0..length as isize).filter_map(move |back| Some((cell.step(way, -back)?, way)))
            });
            starts.map(|(at, way)| Ship::new(rules, class, at, way)).collect()
        };
        let rest_is_hit = |ship: &Ship| {
            let struck = ship.cells().filter(|&cell| hits.contains(cell)).count();
            struck + usize::from(sunk.at.is_some()) == ship.length()
        };
        let classes = rules.classes().map(|(id, _)| id);
        let places =
            classes.filter(|&id| sunk.class.is_none_or(|named| named == id)).flat_map(lines);
        places
            .filter(rest_is_hit)
            .filter(|&ship| sunk.could_be(ship) && self.allows(ship))
            .collect()
    }

    /// Whether `ship` has no hit too close beside it, and none on it that named another class.
    fn allows(&self, ship: Ship) -> bool {
        let named = |cell: Cell| self.outcome_at(cell).and_then(Outcome::class);
        ship.cells().filter_map(named).all(|class| class == ship.class())
            && !ship.clearance(self.rules()).any(|cell| self.hits().contains(cell))
    }

    /// The sunk ships that have only one possible place, in the order sunk. Their classes are those of
    /// [`Target::sunk_classes`].
    pub fn wrecks(&self) -> Vec<Ship> {
        let certain = self.classed_wrecks().into_iter().filter(|(_, places)| is_one_line(places));
        certain.filter_map(|(id, places)| places.into_iter().find(|it| it.class() == id)).collect()
    }

    /// The class of each sunk ship that was named or whose length is certain, in the order sunk. Nothing
    /// tells unnamed ships of one length apart, so they are taken to sink in the fleet's order.
    pub fn sunk_classes(&self) -> Vec<ClassId> {
        self.classed_wrecks().into_iter().map(|(class, _)| class).collect()
    }

    fn classed_wrecks(&self) -> Vec<(ClassId, Vec<Ship>)> {
        let mut sunk: Vec<usize> = self.rules().classes().map(|(id, _)| self.sunk(id)).collect();
        let classed = |(told, places): (SunkShip, Vec<Ship>)| {
            let class = told.class.or_else(|| {
                let is_left = |id: &ClassId| sunk[id.index()] < self.rules().class(*id).count;
                let class = places.iter().map(|ship| ship.class()).find(is_left)?;
                let is_certain = places.iter().all(|ship| ship.length() == places[0].length());
                sunk[class.index()] += usize::from(is_certain);
                is_certain.then_some(class)
            });
            Some((class?, places))
        };
        self.sunk_ships().zip(self.wreck_places()).filter_map(classed).collect()
    }
}

fn is_one_line(places: &[Ship]) -> bool {
    places.first().is_some_and(|one| places.iter().all(|other| one.cells().eq(other.cells())))
}
