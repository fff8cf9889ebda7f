//! The rule sets that have names. Front ends list them from here.

use std::sync::LazyLock;

use super::{Class, Rules, RulesSpec, Sinkings, Touching, TurnRule};
use crate::text::counted;

struct Named {
    name: &'static str,
    played: &'static str,
    rules: fn() -> Rules,
}

const NAMED: [Named; 9] = [
    Named { name: "classic", played: "Milton Bradley's box", rules: Rules::classic },
    Named { name: "ultimate", played: "A programming course", rules: Rules::ultimate },
    Named {
        name: "battle-of-ships",
        played: "A programming course",
        rules: Rules::battle_of_ships,
    },
    Named { name: "russian", played: "Russia; GamePigeon", rules: russian },
    Named { name: "salvo", played: "The box, for experts", rules: salvo },
    Named { name: "hasbro", played: "Today's Hasbro box", rules: hasbro },
    Named { name: "german", played: "Germany, on paper", rules: german },
    Named {
        name: "sea-battle-8",
        played: "GamePigeon 8x8",
        rules: || sea_battle(8, &[("Battleship", 4, 1), ("Cruiser", 3, 3), ("Destroyer", 2, 3)]),
    },
    Named {
        name: "sea-battle-9",
        played: "GamePigeon 9x9",
        rules: || sea_battle(9, &[("Battleship", 4, 3), ("Cruiser", 3, 5)]),
    },
];

/// Made once, since drawing a board asks for each cell whether the rules are these.
static HASBRO: LazyLock<Rules> = LazyLock::new(hasbro);

impl Rules {
    /// The names that [`Rules::named`] knows, `classic` first.
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMED.iter().map(|set| set.name)
    }

    /// The rule set of this name, in any case.
    pub fn named(name: &str) -> Option<Rules> {
        NAMED.iter().find(|set| set.name.eq_ignore_ascii_case(name)).map(|set| (set.rules)())
    }

    /// The name of these rules, if they equal a named set.
    pub fn name(&self) -> Option<&'static str> {
        self.entry().map(|set| set.name)
    }

    /// A line for menus, if these rules equal a named set.
    pub fn summary(&self) -> Option<&'static str> {
        static SUMMARIES: LazyLock<Vec<String>> =
            LazyLock::new(|| NAMED.iter().map(|set| summarise(&(set.rules)())).collect());
        let own = self.name()?;
        Rules::names().position(|name| name == own).map(|index| &*SUMMARIES[index])
    }

    /// Where these rules are played, in a few words, if they equal a named set.
    pub fn where_played(&self) -> Option<&'static str> {
        self.entry().map(|set| set.played)
    }

    /// Whether the board is drawn turned, with letters for its rows as Hasbro's has. That changes
    /// nothing but the drawing: a [`Cell`](crate::Cell)'s letter is still its `column`.
    pub fn is_drawn_turned(&self) -> bool {
        // A house rule on turns or touching is still played on that board.
        let spec = self.spec();
        spec.sinkings.names_hits()
            && (spec.rows, spec.columns) == (10, 10)
            && spec.fleet == HASBRO.spec().fleet
    }

    fn entry(&self) -> Option<&'static Named> {
        NAMED.iter().find(|set| (set.rules)() == *self)
    }

    /// Five ships that may touch, one shot a turn, and sinkings announced.
    pub fn classic() -> Rules {
        Rules::trusted(classic())
    }

    /// The rules of *Ultimate Battleships*.
    pub fn ultimate() -> Rules {
        Rules::trusted(RulesSpec {
            sinkings: Sinkings::Silent,
            turn: TurnRule::AgainOnHit,
            ..classic()
        })
    }

    /// The rules of *Battle of Ships*.
    pub fn battle_of_ships() -> Rules {
        let fleet = [
            ("Carrier", 5, 1),
            ("Battleship", 4, 2),
            ("Destroyer", 3, 1),
            ("Submarine", 3, 1),
            ("Patrol Boat", 2, 4),
        ];
        Rules::trusted(RulesSpec { finish_round: true, ..ten_by_ten(&fleet) })
    }
}

/// The number of ships, and each way in which the rules differ from the classic ones.
fn summarise(rules: &Rules) -> String {
    let spec = rules.spec();
    let touching = match spec.touching {
        Touching::Allowed => "",
        Touching::Corners => " that meet only at corners",
        Touching::Never => " that never touch",
    };
    let fleet = format!("{}{touching}", counted(rules.ship_count(), "ship"));
    let turn = match spec.turn {
        TurnRule::OneShot => "one shot a turn".into(),
        TurnRule::AgainOnHit => "a hit shoots again".into(),
        TurnRule::Salvo => spec.volley.map_or("a shot for each ship afloat".into(), |shots| {
            format!("{} a turn", counted(shots, "shot"))
        }),
    };
    let sinkings = match spec.sinkings {
        Sinkings::ByClass => "",
        Sinkings::EveryHit => "; every hit names its ship",
        Sinkings::Unnamed => "; no ship is named",
        Sinkings::Silent => "; sinkings are secret",
    };
    let end = if spec.finish_round { "; the last round can be a draw" } else { "" };
    format!("{fleet}; {turn}{sinkings}{end}")
}

fn classic() -> RulesSpec {
    ten_by_ten(&[
        ("Carrier", 5, 1),
        ("Battleship", 4, 1),
        ("Cruiser", 3, 1),
        ("Submarine", 3, 1),
        ("Destroyer", 2, 1),
    ])
}

fn russian() -> Rules {
    let fleet = [("Battleship", 4, 1), ("Cruiser", 3, 2), ("Destroyer", 2, 3), ("Submarine", 1, 4)];
    sea_battle(10, &fleet)
}

fn sea_battle(side: usize, fleet: &[(&str, usize, usize)]) -> Rules {
    Rules::trusted(RulesSpec {
        rows: side,
        columns: side,
        touching: Touching::Never,
        turn: TurnRule::AgainOnHit,
        ..ten_by_ten(fleet)
    })
}

fn german() -> Rules {
    let fleet = [("Battleship", 5, 1), ("Cruiser", 4, 2), ("Destroyer", 3, 3), ("Submarine", 2, 4)];
    Rules::trusted(RulesSpec {
        sinkings: Sinkings::Unnamed,
        ..sea_battle(10, &fleet).spec().clone()
    })
}

fn hasbro() -> Rules {
    let fleet = [
        ("Carrier", 5, 1),
        ("Battleship", 4, 1),
        ("Destroyer", 3, 1),
        ("Submarine", 3, 1),
        ("Patrol Boat", 2, 1),
    ];
    Rules::trusted(RulesSpec { sinkings: Sinkings::EveryHit, ..ten_by_ten(&fleet) })
}

fn salvo() -> Rules {
    Rules::trusted(RulesSpec { turn: TurnRule::Salvo, ..classic() })
}

fn ten_by_ten(fleet: &[(&str, usize, usize)]) -> RulesSpec {
    let classes = fleet.iter().map(|&(name, length, count)| Class::new(name, length, count));
    RulesSpec::new(10, 10, classes.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_summary_tells_every_switch_that_is_set() {
        for (name, summary) in [
            ("classic", "5 ships; one shot a turn"),
            ("german", "10 ships that never touch; a hit shoots again; no ship is named"),
            ("battle-of-ships", "9 ships; one shot a turn; the last round can be a draw"),
            ("salvo", "5 ships; a shot for each ship afloat"),
        ] {
            assert_eq!(Rules::named(name).unwrap().summary(), Some(summary));
        }
    }
}
