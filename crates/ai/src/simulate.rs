//! Measuring a bot by the shots that it needs.

use battleship_core::{Cell, Layout, Rules, RulesError, Target, derive_seed};

use crate::{Placement, Prior, Strategy};

/// The uniform layout that every bot meets in game number `game` of a simulation with `seed`.
pub fn simulation_layout(rules: &Rules, seed: u64, game: u64) -> Result<Layout, RulesError> {
    Layout::check_uniform(rules)?;
    Layout::random(rules, layout_seed(seed, game))
}

fn layout_seed(seed: u64, game: u64) -> u64 {
    derive_seed(seed, "layout", game)
}

/// Numbered games in which a bot sinks a fleet and nobody shoots back.
///
/// ```
/// use battleship_ai::{Simulation, Strategy};
///
/// let simulation = Simulation::new(battleship_core::Rules::classic(), Strategy::Density, 7);
/// assert!(simulation.play(0)?.is_fleet_sunk());
/// # Ok::<(), battleship_core::RulesError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Simulation {
    rules: Rules,
    strategy: Strategy,
    seed: u64,
    prior: Prior,
    placement: Placement,
}

impl Simulation {
    /// Games against uniform layouts, by a bot that expects them.
    pub fn new(rules: Rules, strategy: Strategy, seed: u64) -> Simulation {
        Simulation { rules, strategy, seed, prior: Prior::Uniform, placement: Placement::Uniform }
    }

    /// Sets what the bot assumes of the fleets.
    pub fn prior(self, prior: Prior) -> Simulation {
        Simulation { prior, ..self }
    }

    /// Sets how the fleets are really placed.
    pub fn placement(self, placement: Placement) -> Simulation {
        Simulation { placement, ..self }
    }

    /// Plays one game, and returns its shots. Games do not depend on each other.
    pub fn play(&self, game: u64) -> Result<Target, RulesError> {
        Layout::check_uniform(&self.rules)?;
        let layout = self.placement.layout(&self.rules, layout_seed(self.seed, game))?;
        Ok(self.sink(&layout, game))
    }

    /// Plays game number `game` against a fleet of the caller's.
    pub fn sink(&self, fleet: &Layout, game: u64) -> Target {
        let seed = derive_seed(self.seed, "bot", game);
        sink(fleet, |target, shots| self.strategy.choose(target, shots, seed, self.prior))
    }
}

/// The shots that `choose` takes to sink `fleet`. It is told how many to call at once.
pub(crate) fn sink(fleet: &Layout, choose: impl Fn(&Target, usize) -> Vec<Cell>) -> Target {
    let mut target = Target::new(fleet.rules());
    while !target.is_fleet_sunk() {
        for cell in choose(&target, target.full_volley()) {
            target.fire(fleet, cell).expect("a strategy chooses only unshot cells");
        }
    }
    target
}
