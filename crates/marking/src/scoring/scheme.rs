//! A marking scheme: what each part is worth, and what each fault costs.

use std::collections::BTreeMap;

use battleship_core::text::{counted, excerpt};
use serde::{Deserialize, Serialize};

use super::late::{Deadline, Late};
use super::{Ruling, SchemeError};
use crate::generate::Recipe;
use crate::hand_in::Requirements;
use crate::price::Gravity;
use crate::{Ban, Category, Construct, Course, Habit, Points, is_python};

/// The parts for cases with good input, and for those with bad input.
pub(crate) const AUTOMATIC_PARTS: [&str; 2] = ["correctness", "exceptions"];

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "Published", from = "Published")]
pub struct Scheme {
    pub course: Course,
    /// The names of the cases that are not run.
    pub dropped: Vec<String>,
    pub overrides: Vec<Ruling>,
    pub adjustments: Vec<Ruling>,
    pub(super) accepted: Vec<Habit>,
    /// Every number that the default scheme has too, by its table and its key.
    pub(super) numbers: BTreeMap<(&'static str, String), f64>,
    /// The parts that a person marks, and their points.
    pub(super) manual: Vec<(String, f64)>,
    /// Those that are banned, and their costs.
    pub(super) constructs: BTreeMap<Construct, f64>,
    pub(super) hand_in: Requirements,
    pub(super) late: Option<Late>,
}

/// What students may see of a scheme, which leaves out each other's names and marks. Books record
/// its checksum, so a setting that is added must be left out while it has its default.
#[derive(Serialize, Deserialize)]
struct Published {
    course: Course,
    accepted: Vec<Habit>,
    /// In the order of their keys.
    numbers: Vec<f64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    manual: Vec<(String, f64)>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    constructs: BTreeMap<Construct, f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hand_in: Option<Requirements>,
    #[serde(skip_serializing_if = "Option::is_none")]
    late: Option<Late>,
}

impl From<Scheme> for Published {
    fn from(scheme: Scheme) -> Published {
        let Scheme { course, accepted, numbers, manual, constructs, hand_in, late, .. } = scheme;
        let (numbers, usual) = (numbers.into_values().collect(), Scheme::new(course).hand_in);
        let hand_in = (hand_in != usual).then_some(hand_in);
        Published { course, accepted, numbers, manual, constructs, hand_in, late }
    }
}

impl From<Published> for Scheme {
    fn from(published: Published) -> Scheme {
        let Published { course, accepted, numbers, manual, constructs, hand_in, late } = published;
        let default = Scheme::new(course);
        let numbers = default.numbers.into_keys().zip(numbers).collect();
        let hand_in = hand_in.unwrap_or(default.hand_in);
        Scheme { accepted, numbers, manual, constructs, hand_in, late, ..default }
    }
}

/// One line of the rubric.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Part {
    /// Printable.
    pub name: String,
    pub out_of: Points,
    /// Whether a person marks it.
    pub is_manual: bool,
}

/// A `rule` for students, and what breaking it costs if it is not free.
fn with_cost(rule: String, cost: Points) -> String {
    match cost == Points::default() {
        true => rule,
        false => format!("{rule} Breaking this rule costs {}.", counted(cost.get(), "point")),
    }
}

impl Scheme {
    /// The automatic parts, and then the manual ones.
    pub fn parts(&self) -> Vec<Part> {
        let automatic = AUTOMATIC_PARTS.map(|name| Part {
            name: name.into(),
            out_of: Points::nearest(self.number("points", name)),
            is_manual: false,
        });
        automatic.into_iter().chain(self.manual_parts()).collect()
    }

    pub fn manual_parts(&self) -> impl Iterator<Item = Part> {
        self.manual.iter().map(|(name, points)| Part {
            name: name.clone(),
            out_of: Points::nearest(*points),
            is_manual: true,
        })
    }

    /// What students must call their program.
    pub fn program_name(&self) -> &str {
        let is_file_name = |name: &&str| is_python(name) && !name.contains(['/', '\\', ':']);
        Some(&*self.hand_in.program).filter(is_file_name).unwrap_or(self.course.program_name())
    }

    /// Fails if it drops a case that `recipe` does not make.
    pub fn check_drops(&self, recipe: &Recipe) -> Result<(), SchemeError> {
        let is_known = |name: &&String| {
            recipe.names().any(|it| it == *name) || Recipe::is_unlisted(self.course, name)
        };
        match self.dropped.iter().find(|name| !is_known(name)) {
            Some(name) => Err(SchemeError(format!(
                "`drop` names `{}`, but these rules have no such case",
                excerpt(name)
            ))),
            None => Ok(()),
        }
    }

    /// What a hand-in must be like, for students. Here and below, code stands between backticks.
    pub fn hand_in_rules(&self) -> Vec<String> {
        let rule = |check| with_cost(self.hand_in.sentence(check), self.hand_in.cost(check));
        self.hand_in.in_force().map(rule).collect()
    }

    /// What a program must not do, for students.
    pub fn ban_rules(&self) -> Vec<String> {
        let constructs = self.constructs.keys().map(|&construct| Ban::Construct(construct));
        let bans = Ban::of(self.course).iter().copied().chain(constructs);
        bans.map(|ban| with_cost(ban.rule(), self.cost_of_breach(ban))).collect()
    }

    /// When work is due and what lateness costs, for students. It is empty if there is no due time.
    pub fn late_rules(&self) -> Vec<String> {
        let late = self.late.as_ref().zip(self.deadline());
        late.map_or(Vec::new(), |(late, deadline)| late.sentences(&deadline))
    }

    pub fn deadline(&self) -> Option<Deadline> {
        self.late.as_ref()?.deadline().ok()
    }

    fn number(&self, table: &'static str, key: impl ToString) -> f64 {
        self.numbers.get(&(table, key.to_string())).copied().unwrap_or(0.0)
    }

    /// The points of all its parts.
    pub fn out_of(&self) -> Points {
        self.automatic_out_of() + self.manual_parts().map(|part| part.out_of).sum()
    }

    pub(super) fn automatic_out_of(&self) -> Points {
        Points::nearest(AUTOMATIC_PARTS.iter().map(|part| self.number("points", part)).sum())
    }

    /// The points for each case of these categories. What has no case leaves its points to the rest.
    pub(super) fn worth(&self, cases: &[Category]) -> Vec<f64> {
        let shares = cases.iter().map(|&category| {
            self.number("weights", category)
                / cases.iter().filter(|&&other| other == category).count() as f64
        });
        let shares =
            Vec::from_iter(cases.iter().map(|category| category.is_of_errors()).zip(shares));
        let weight = |is_of_errors: bool| {
            shares.iter().filter(|it| it.0 == is_of_errors).map(|it| it.1).sum::<f64>()
        };
        let weights = [weight(false), weight(true)];
        let part = |is_of_errors: bool| {
            let key = AUTOMATIC_PARTS[usize::from(is_of_errors)];
            if weights[usize::from(is_of_errors)] > 0.0 { self.number("points", key) } else { 0.0 }
        };
        let scale = self.automatic_out_of().get() / (part(false) + part(true));
        let worth = |&(is_of_errors, share): &(bool, f64)| match part(is_of_errors) {
            0.0 => 0.0,
            points => scale * points * share / weights[usize::from(is_of_errors)],
        };
        shares.iter().map(worth).collect()
    }

    /// Whether cases of these categories can be marked at all.
    pub fn has_points_for(&self, cases: &[Category]) -> bool {
        self.worth(cases).iter().any(|&points| points > 0.0)
    }

    pub(super) fn accepts(&self, habit: &Habit) -> bool {
        self.accepted.contains(habit)
    }

    fn percentage(&self, table: &'static str, key: &str, of: f64) -> Points {
        Points::nearest(of * self.number(table, key) / 100.0)
    }

    /// For a program whose wrong facts have `left` it so many points.
    pub(super) fn cost_of_habit(&self, habit: &Habit, left: Points) -> Points {
        let key = if habit.is_white_space() { "white_space" } else { "habit" };
        self.percentage("presentation", key, left.get())
    }

    /// The most that all habits together may cost.
    pub(super) fn cap(&self, left: Points) -> Points {
        self.percentage("presentation", "cap", left.get())
    }

    /// The least that a wrong fact costs, however few cases show it, of the points that others have `left`.
    pub(super) fn least_cost(&self, gravity: Gravity, left: Points) -> Points {
        self.percentage("faults", "least", left.get() * f64::from(gravity as u8))
    }

    pub(super) fn cost_of_breach(&self, ban: Ban) -> Points {
        Points::nearest(match ban {
            Ban::Construct(construct) => self.constructs.get(&construct).copied().unwrap_or(0.0),
            _ => self.number("bans", ban.name()),
        })
    }
}
