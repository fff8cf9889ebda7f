//! Measuring a bot by the shots that it needs.

use battleship_core::{Layout, Rules, RulesError, Target, derive_seed};

use crate::{Placement, Prior, Strategy};

/// The uniform layout that every bot meets in game number `game` of a simulation with `seed`.
pub fn simulation_layout(rules: &Rules, seed: u64, game: u64) -> Result<Layout, RulesError> {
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
        let layout = self.placement.layout(&self.rules, layout_seed(self.seed, game))?;
        let seed = derive_seed(self.seed, "bot", game);
        let mut target = Target::new(&self.rules);
        while !target.is_fleet_sunk() {
            let shots = target.volley_size(self.rules.ship_count());
            for cell in self.strategy.choose(&target, shots, seed, self.prior) {
                target.fire(&layout, cell).expect("a strategy chooses only unshot cells");
            }
        }
        Ok(target)
    }
}
