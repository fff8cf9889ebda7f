//! Draws a fleet by Gibbs sampling (a kind of MCMC): each ship in turn is drawn again, given the others.

use battleship_core::{Layout, Rules, RulesError, Ship, derive_seed};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::fleet::{self, Contact, Place, Surroundings};
use super::logit::softmax;
use crate::position::Grid;

/// How many times each ship may move. Chosen by hand.
const SWEEPS: usize = 3;

/// Starts from a uniform fleet. Given the other ships, `weigher` gives the log-weight of a place for one
/// more, by how near it lies to them.
pub(super) fn draw<W: Fn(Place, Contact) -> f64>(
    rules: &Rules,
    seed: u64,
    weigher: impl Fn(&[Place]) -> W,
) -> Result<Layout, RulesError> {
    let (grid, mut rng) = (Grid::under(rules), ChaCha8Rng::seed_from_u64(seed));
    let mut ships = Layout::random(rules, derive_seed(seed, "start", 0))?.ships().to_vec();
    for index in (0..SWEEPS).flat_map(|_| (0..rules.ship_count()).rev()) {
        let fleet: Vec<Place> = ships.iter().map(|&ship| Place::of(grid, ship)).collect();
        let around = Surroundings::without(grid, &fleet, index);
        let log_weight = weigher(&Vec::from_iter(fleet::without(&fleet, index)));
        let offer = |ship: Ship| {
            let place = Place::of(grid, ship);
            let contact = around.contact(place);
            contact.is_legal(rules).then(|| (ship, log_weight(place, contact)))
        };
        let (offers, log_weights): (Vec<Ship>, Vec<f64>) =
            Ship::placements(rules, ships[index].class()).filter_map(offer).unzip();
        let offers: Vec<(Ship, f64)> = offers.into_iter().zip(softmax(log_weights)).collect();
        let drawn = offers.choose_weighted(&mut rng, |&(_, chance)| chance);
        ships[index] = drawn.expect("it may stay where it is").0;
    }
    Ok(Layout::new(rules, ships).expect("each ship was moved to a legal place"))
}
