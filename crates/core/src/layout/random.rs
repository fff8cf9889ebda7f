//! Uniform random layouts, and the test that rules leave room to draw them.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Layout, Ship};
use crate::{Rules, RulesError, Touching};

/// Rules pass if this many layouts are drawn within `TEST_WORK` comparisons of two ships.
const TEST_LAYOUTS: usize = 8;
const TEST_WORK: u64 = 20_000_000;
/// So much more that rules which passed the test do not run out of it.
const DRAW_WORK: u64 = 50 * TEST_WORK;

impl Layout {
    /// A layout drawn from all legal ones with equal chance. One seed gives one layout everywhere.
    ///
    /// # Errors
    /// Only for the rules of a record that are too dense to pass [`Rules::new`].
    pub fn random(rules: &Rules, seed: u64) -> Result<Layout, RulesError> {
        let ships = Dealer::new(rules, DRAW_WORK).draw(&mut ChaCha8Rng::seed_from_u64(seed));
        Ok(Layout::trusted(rules, ships.ok_or(RulesError::TooDenseToDraw)?))
    }
}

pub(crate) fn check_density(rules: &Rules) -> Result<(), RulesError> {
    let mut dealer = Dealer::new(rules, TEST_WORK);
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    match (0..TEST_LAYOUTS).map_while(|_| dealer.draw(&mut rng)).count() {
        TEST_LAYOUTS => Ok(()),
        0 => Err(match Dealer::new(rules, TEST_WORK).search(&mut Vec::new()) {
            Some(true) => RulesError::TooDenseToDraw,
            Some(false) => RulesError::CannotFit("no arrangement has room for every ship".into()),
            None => RulesError::TooDenseToDecide,
        }),
        _ => Err(RulesError::TooDenseToDraw),
    }
}

/// Places a fleet within a budget of work.
struct Dealer {
    /// By class.
    placements: Vec<Vec<Ship>>,
    /// The class of each ship, longest first, so that a clash comes early.
    order: Vec<usize>,
    margin: usize,
    work: u64,
}

impl Dealer {
    fn new(rules: &Rules, work: u64) -> Dealer {
        let placements = rules.classes().map(|(id, _)| Ship::placements(rules, id).collect());
        let mut order: Vec<usize> = rules.ships().map(|class| class.index()).collect();
        order.sort_by_key(|&class| std::cmp::Reverse(rules.spec().fleet[class].length));
        let margin = usize::from(rules.spec().touching == Touching::Never);
        Dealer { placements: placements.collect(), order, margin, work }
    }

    /// Whether `ship` can join `placed`, or `None` when the work is spent.
    fn fits(&mut self, ship: Ship, placed: &[Ship]) -> Option<bool> {
        self.work = self.work.checked_sub(1 + placed.len() as u64)?;
        Some(!placed.iter().any(|other| other.is_within(self.margin, ship)))
    }

    /// A clash starts the whole fleet again: moving only the last ship would favour some layouts.
    fn draw(&mut self, rng: &mut ChaCha8Rng) -> Option<Vec<Ship>> {
        let mut placed = Vec::with_capacity(self.order.len());
        while let Some(&class) = self.order.get(placed.len()) {
            let choices = &self.placements[class];
            let ship = choices[rng.random_range(0..choices.len())];
            if self.fits(ship, &placed)? {
                placed.push(ship);
            } else {
                placed.clear();
            }
        }
        Some(placed)
    }

    /// Whether `placed` can be completed, or `None` when the work is spent.
    fn search(&mut self, placed: &mut Vec<Ship>) -> Option<bool> {
        let Some(&class) = self.order.get(placed.len()) else { return Some(true) };
        // Ships of one length are interchangeable here, so they are tried in one order only.
        let previous = placed.last().copied();
        for index in 0..self.placements[class].len() {
            let ship = self.placements[class][index];
            let repeats =
                previous.is_some_and(|p| p.length() == ship.length() && ship.at() <= p.at());
            if !repeats && self.fits(ship, placed)? {
                placed.push(ship);
                if self.search(placed)? {
                    return Some(true);
                }
                placed.pop();
            }
        }
        Some(false)
    }
}
