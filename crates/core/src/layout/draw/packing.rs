//! Packing a board cell by cell: each free one in reading order starts a ship, or is left as water.
//!
//! Ships that never touch are packed as blocks with their water below and to the right, on a board
//! one larger. A lack of room then shows much sooner.

use std::cmp::Reverse;

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::rows::{Block, Rows};
use crate::{Cell, ClassId, Direction, Rules, Ship, Touching};

/// A ship before it has a class: its length, its first cell and its direction.
pub(super) type Place = (usize, Cell, Direction);

pub(super) struct Packer {
    pub(super) rules: Rules,
    /// The class and length of each ship, longest first.
    pub(super) fleet: Vec<(ClassId, usize)>,
    margin: usize,
}

impl Packer {
    pub(super) fn new(rules: &Rules) -> Packer {
        let mut fleet: Vec<_> = rules.ships().map(|id| (id, rules.class(id).length)).collect();
        fleet.sort_by_key(|&(_, length)| Reverse(length));
        let margin = usize::from(rules.spec().touching == Touching::Never);
        Packer { rules: rules.clone(), fleet, margin }
    }

    pub(super) fn empty_board(&self) -> Rows {
        Rows::free(self.rules.rows() + self.margin, self.rules.columns() + self.margin)
    }

    /// The free cells that a ship uses up, at the least.
    pub(super) fn area(&self, length: usize) -> usize {
        (length + self.margin) << self.margin
    }

    /// The ways to start a ship of `length` on the first free cell, each with the cells that it leaves.
    pub(super) fn starts(&self, free: &Rows, length: usize) -> impl Iterator<Item = (Place, Rows)> {
        let touching =
            if self.margin == 1 { Touching::Allowed } else { self.rules.spec().touching };
        let at = free.first().and_then(|(row, column)| self.rules.cell(row, column));
        Direction::BOTH[..length.min(2)].iter().filter_map(move |&direction| {
            let mut block = Block::new(at?.row(), at?.column(), length, direction);
            (block.height, block.width) = (block.height + self.margin, block.width + self.margin);
            let mut rest = free.has_room(block).then_some(*free)?;
            rest.claim(block, touching);
            Some(((length, at?, direction), rest))
        })
    }

    /// Deals the places of a whole fleet out among its classes.
    pub(super) fn deal(&self, mut places: Vec<Place>, rng: &mut ChaCha8Rng) -> Vec<Ship> {
        places.shuffle(rng);
        self.name(places)
    }

    /// Gives the places of each length to its classes, in order.
    pub(super) fn name(&self, mut places: Vec<Place>) -> Vec<Ship> {
        places.sort_by_key(|place| Reverse(place.0));
        let ship =
            |(&(_, at, direction), &(class, _))| Ship::new(&self.rules, class, at, direction);
        places.iter().zip(&self.fleet).map(ship).collect()
    }
}
