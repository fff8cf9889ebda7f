//! A fleet that is being placed: whether it is legal, how well it hides, and others to take.

use battleship_ai::suggest_fleet;
use battleship_core::text::excerpt;
use battleship_core::{DrawnShip, Layout, NamedShip, Setup, Ship};
use battleship_session::hiding;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::refusal::Refusal;
use crate::rules::RulesChoice;

#[derive(Deserialize, TS)]
pub struct Draft {
    pub rules: RulesChoice,
    #[serde(default)]
    ships: Vec<NamedShip>,
}

#[derive(Serialize, TS)]
pub struct Checked {
    /// For each ship, why it cannot lie where it does beside those before it.
    faults: Vec<Option<String>>,
}

#[derive(Serialize, TS)]
pub struct Shuffled {
    ships: Vec<DrawnShip>,
}

impl Draft {
    pub fn check(self) -> Result<Checked, Refusal> {
        let rules = self.rules.read()?;
        let mut setup = Setup::new(&rules);
        let check = |ship: &NamedShip| -> Result<Option<String>, Refusal> {
            let unknown = || Refusal::Malformed(format!("there is no `{}`", excerpt(&ship.name)));
            let class = rules.class_named(&ship.name).ok_or_else(unknown)?;
            let placed = setup.place(Ship::new(&rules, class, ship.at, ship.direction));
            Ok(placed.err().map(|fault| fault.to_string()))
        };
        Ok(Checked { faults: self.ships.iter().map(check).collect::<Result<_, _>>()? })
    }

    /// This is slow, as is the next.
    pub fn rate(self) -> Result<String, Refusal> {
        let fleet = Layout::from_named(&self.rules.read()?, &self.ships);
        hiding::appraise(&fleet.map_err(Refusal::malformed)?).map_err(Refusal::malformed)
    }

    pub fn suggest(self, seed: u64) -> Result<Shuffled, Refusal> {
        let rules = self.rules.read()?;
        let layout = suggest_fleet(&rules, seed).map_err(Refusal::malformed)?;
        Ok(Shuffled { ships: DrawnShip::all(&rules, layout.ships()) })
    }

    pub fn shuffle(self, seed: u64) -> Result<Shuffled, Refusal> {
        let rules = self.rules.read()?;
        let layout = Layout::random(&rules, seed).map_err(Refusal::malformed)?;
        Ok(Shuffled { ships: DrawnShip::all(&rules, layout.ships()) })
    }
}
