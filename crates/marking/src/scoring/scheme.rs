//! A marking scheme, and the TOML file that changes the default one.

use std::collections::BTreeMap;

use battleship_core::text::{decode, excerpt, printable};
use serde::{Deserialize, Serialize};

use crate::price::Gravity;
use crate::{Ban, Category, Course, Habit, Points};

/// No number in a scheme may be larger.
const LARGEST: f64 = 1_000_000.0;

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct SchemeError(String);

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "Published", from = "Published")]
pub struct Scheme {
    pub course: Course,
    /// The names of the cases that are not run.
    pub dropped: Vec<String>,
    pub overrides: Vec<Override>,
    accepted: Vec<Habit>,
    /// Every number, by its table and its key.
    numbers: BTreeMap<(&'static str, String), f64>,
}

/// What students may see of a scheme, which leaves out each other's names and marks.
#[derive(Serialize, Deserialize)]
struct Published {
    course: Course,
    accepted: Vec<Habit>,
    /// In the order of their keys.
    numbers: Vec<f64>,
}

impl From<Scheme> for Published {
    fn from(Scheme { course, accepted, numbers, .. }: Scheme) -> Published {
        Published { course, accepted, numbers: numbers.into_values().collect() }
    }
}

impl From<Published> for Scheme {
    fn from(Published { course, accepted, numbers }: Published) -> Scheme {
        let default = Scheme::new(course);
        Scheme { accepted, numbers: default.numbers.into_keys().zip(numbers).collect(), ..default }
    }
}

/// A mark that a teacher has set.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Override {
    pub student: String,
    points: f64,
    reason: String,
}

impl Override {
    /// The points, and the reason to give for them.
    pub(crate) fn mark(&self) -> (Points, String) {
        let reason = format!("set by the teacher: {}", printable(self.reason.trim()));
        (Points::nearest(self.points), reason)
    }
}

type Numbers = BTreeMap<String, f64>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    game: Option<Course>,
    drop: Vec<String>,
    points: Numbers,
    weights: Numbers,
    faults: Numbers,
    presentation: Presentation,
    bans: Numbers,
    #[serde(rename = "override")]
    overrides: Vec<Override>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Presentation {
    habit: Option<f64>,
    white_space: Option<f64>,
    cap: Option<f64>,
    accept: Vec<Habit>,
}

impl File {
    fn parse(text: &str) -> Result<File, SchemeError> {
        toml::from_str(text).map_err(|error| {
            let cause = printable(error.message());
            SchemeError(match error.span().and_then(|span| text.get(..span.start)) {
                Some(before) => format!("line {}: {cause}", before.matches('\n').count() + 1),
                None => cause,
            })
        })
    }

    fn numbers(&self) -> impl Iterator<Item = ((&'static str, String), f64)> {
        let Presentation { habit, white_space, cap, .. } = self.presentation;
        let percentages = [("habit", habit), ("white_space", white_space), ("cap", cap)];
        let percentages = percentages
            .into_iter()
            .filter_map(|(key, number)| Some((("presentation", key.into()), number?)));
        let tables = [
            ("points", &self.points),
            ("weights", &self.weights),
            ("faults", &self.faults),
            ("bans", &self.bans),
        ];
        let of = |(table, numbers): (&'static str, &Numbers)| {
            numbers.clone().into_iter().map(move |(key, number)| ((table, key), number))
        };
        tables.into_iter().flat_map(of).chain(percentages)
    }
}

impl Scheme {
    pub const MAX_FILE_SIZE: usize = 1 << 20;

    /// The default scheme as a file to edit.
    pub fn default_file(course: Course) -> &'static str {
        match course {
            Course::Referee => include_str!("referee.toml"),
            Course::Ultimate => include_str!("ultimate.toml"),
        }
    }

    pub fn new(course: Course) -> Scheme {
        let file =
            File::parse(Scheme::default_file(course)).expect("the default schemes are valid");
        let numbers = file.numbers().collect();
        Scheme { course, dropped: Vec::new(), overrides: Vec::new(), accepted: Vec::new(), numbers }
    }

    /// The default scheme, with all that a file says in its place.
    pub fn from_toml(course: Course, bytes: &[u8]) -> Result<Scheme, SchemeError> {
        let refuse = |cause: String| Err(SchemeError(cause));
        if bytes.len() > Scheme::MAX_FILE_SIZE {
            return refuse("a scheme may hold at most 1 MiB".into());
        }
        let (file, mut scheme) = (File::parse(&decode(bytes))?, Scheme::new(course));
        if let Some(other) = file.game.filter(|&game| game != course) {
            return refuse(format!("it is a scheme for {other}, but the cases are of {course}"));
        }
        for (name, number) in file.numbers() {
            let (table, key) = (name.0, excerpt(&name.1));
            let most = if matches!(table, "presentation" | "faults") { 100.0 } else { LARGEST };
            if !scheme.numbers.contains_key(&name) {
                let keys = Vec::from_iter(
                    scheme.numbers.keys().filter(|it| it.0 == table).map(|it| &*it.1),
                );
                return refuse(format!("[{table}] has no `{key}`: it has {}", keys.join(", ")));
            } else if !(0.0..=most).contains(&number) {
                return refuse(format!("`{key}` in [{table}] must be from 0 to {most}"));
            }
            scheme.numbers.insert(name, number);
        }
        if scheme.out_of() == Points::default() {
            return refuse("[points] must give some points".into());
        }
        for (index, it) in file.overrides.iter().enumerate() {
            let (student, most) = (excerpt(&it.student), scheme.out_of());
            if !(0.0..=most.get()).contains(&it.points) {
                return refuse(format!("the points for `{student}` must be from 0 to {most}"));
            } else if it.reason.trim().is_empty() {
                return refuse(format!("the override for `{student}` needs a reason"));
            } else if file.overrides[..index].iter().any(|other| other.student == it.student) {
                return refuse(format!("`{student}` has two overrides"));
            }
        }
        Ok(Scheme {
            dropped: file.drop,
            overrides: file.overrides,
            accepted: file.presentation.accept,
            ..scheme
        })
    }

    fn number(&self, table: &'static str, key: impl ToString) -> f64 {
        self.numbers.get(&(table, key.to_string())).copied().unwrap_or(0.0)
    }

    pub fn out_of(&self) -> Points {
        Points::nearest(self.number("points", "correctness") + self.number("points", "exceptions"))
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
            let key = if is_of_errors { "exceptions" } else { "correctness" };
            if weights[usize::from(is_of_errors)] > 0.0 { self.number("points", key) } else { 0.0 }
        };
        let scale = self.out_of().get() / (part(false) + part(true));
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
        Points::nearest(self.number("bans", ban.name()))
    }
}
