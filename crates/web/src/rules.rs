//! Rules, as the page chooses them and is told of them.

use battleship_core::text::excerpt;
use battleship_core::{Class, Rules, RulesSpec, Sinkings, TurnRule};
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::Value;
use ts_rs::TS;

use crate::limits;
use crate::refusal::Refusal;
use battleship_session::own_rules::{self, Switch};
use battleship_session::{naming, words};

/// The name of a rule set, or the fields of a rules file.
#[derive(Serialize, TS)]
#[serde(untagged)]
pub enum RulesChoice {
    Named(String),
    Own(RulesSpec),
}

/// Written out, since a derived one would not say which field is wrong.
impl<'de> Deserialize<'de> for RulesChoice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<RulesChoice, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::String(name) => Ok(RulesChoice::Named(name)),
            spec => RulesSpec::deserialize_strictly(spec)
                .map(RulesChoice::Own)
                .map_err(de::Error::custom),
        }
    }
}

impl RulesChoice {
    /// Whether reading it may take a search, to see that the fleet fits.
    pub fn is_own(&self) -> bool {
        matches!(self, RulesChoice::Own(_))
    }

    pub(crate) fn read(&self) -> Result<Rules, Refusal> {
        match self {
            RulesChoice::Named(name) => Rules::named(name).ok_or_else(|| {
                let (name, names) = (excerpt(name), words::list(Rules::names()));
                Refusal::Malformed(format!("`{name}` is no rule set: use one of {names}"))
            }),
            RulesChoice::Own(spec) => {
                check_limits(spec)?;
                Rules::new(spec.clone()).map_err(Refusal::malformed)
            }
        }
    }
}

pub(crate) fn check_limits(spec: &RulesSpec) -> Result<(), Refusal> {
    if spec.rows.min(spec.columns) < *Rules::SIDES.start() {
        let (least, most) = (Rules::SIDES.start(), limits::BOARD_SIDE);
        return Err(Refusal::Malformed(format!(
            "a board here has {least} to {most} rows and columns"
        )));
    }
    let ships = spec.fleet.iter().fold(0, |ships, class| class.count.saturating_add(ships));
    for (asked, most, what) in [
        (spec.rows.max(spec.columns), limits::BOARD_SIDE, "rows or columns"),
        (ships, limits::SHIPS, "ships"),
        (spec.volley.unwrap_or(0), limits::VOLLEY, "shots in a volley"),
    ] {
        if asked > most {
            return Err(Refusal::Malformed(format!(
                "rules here have at most {most} {what}, not {asked}; the terminal game takes more"
            )));
        }
    }
    Ok(())
}

/// Rules to be checked and described.
#[derive(Deserialize, TS)]
pub struct Proposal {
    pub rules: RulesChoice,
}

impl Proposal {
    pub fn check(self) -> Result<RulesShape, Refusal> {
        Ok(RulesShape::new(&self.rules.read()?))
    }
}

#[derive(Serialize, TS)]
#[ts(rename = "Rules")]
pub struct RulesShape {
    name: String,
    summary: String,
    /// Where a named set is played.
    played: Option<&'static str>,
    /// How to ask for these rules.
    choice: RulesChoice,
    spec: RulesSpec,
    rows: usize,
    columns: usize,
    fleet: Vec<Class>,
    /// The one that each class is drawn with.
    letters: Vec<char>,
    /// Whether letters label the rows of the drawing.
    turned: bool,
    announces_sinkings: bool,
    names_sinkings: bool,
    names_hits: bool,
    has_volleys: bool,
}

impl RulesShape {
    pub(crate) fn new(rules: &Rules) -> RulesShape {
        let spec = rules.spec();
        let named = rules.name().map(|name| RulesChoice::Named(name.into()));
        let own = || own_rules::describe(spec).trim_end_matches('.').into();
        RulesShape {
            name: words::rules_name(rules),
            summary: rules.summary().map_or_else(own, String::from),
            played: rules.where_played(),
            choice: named.unwrap_or_else(|| RulesChoice::Own(spec.clone())),
            spec: spec.clone(),
            rows: rules.rows(),
            columns: rules.columns(),
            fleet: spec.fleet.clone(),
            letters: naming::letters(rules),
            turned: rules.is_drawn_turned(),
            announces_sinkings: spec.sinkings != Sinkings::Silent,
            names_sinkings: spec.sinkings.names_sinkings(),
            names_hits: spec.sinkings.names_hits(),
            has_volleys: spec.turn == TurnRule::Salvo,
        }
    }
}

/// The values of each switch, with their meanings.
#[derive(Serialize, TS)]
pub(crate) struct Switches {
    touching: Vec<(&'static str, &'static str)>,
    sinkings: Vec<(&'static str, &'static str)>,
    turn: Vec<(&'static str, &'static str)>,
    finish_round: Vec<(&'static str, &'static str)>,
}

impl Switches {
    pub(crate) fn all() -> Switches {
        fn choices<T>(switch: &Switch<T>) -> Vec<(&'static str, &'static str)> {
            switch.iter().map(|&(_, word, meaning)| (word, meaning)).collect()
        }
        Switches {
            touching: choices(own_rules::TOUCHING),
            sinkings: choices(own_rules::SINKINGS),
            turn: choices(own_rules::TURN),
            finish_round: choices(own_rules::FINISH_ROUND),
        }
    }
}
