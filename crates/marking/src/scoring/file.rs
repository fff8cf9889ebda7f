//! The TOML file that changes the default scheme.

use std::collections::BTreeMap;

use battleship_core::text::{decode, excerpt, printable};
use serde::Deserialize;
use toml::Spanned;

use super::late::Late;
use super::scheme::Scheme;
use crate::book::is_own_title;
use crate::hand_in::{Requirements, Settings};
use crate::{Construct, Course, Habit, Points};

/// No number in a scheme may be larger.
const LARGEST: f64 = 1_000_000.0;

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct SchemeError(pub(super) String);

/// Points that a teacher has decided on for one student: their whole mark, or a change to it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ruling {
    pub student: String,
    pub(super) points: f64,
    pub(super) reason: String,
}

type Numbers = BTreeMap<String, f64>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    game: Option<Course>,
    drop: Vec<String>,
    points: Numbers,
    /// The spans give the parts their order.
    manual: BTreeMap<String, Spanned<f64>>,
    weights: Numbers,
    faults: Numbers,
    presentation: Presentation,
    bans: Numbers,
    hand_in: Settings,
    late: Option<Late>,
    #[serde(rename = "adjustment")]
    adjustments: Vec<Ruling>,
    #[serde(rename = "override")]
    overrides: Vec<Ruling>,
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
    fn parse(text: &str) -> Result<File, String> {
        toml::from_str(text).map_err(|error| {
            let cause = printable(error.message());
            match error.span().and_then(|span| text.get(..span.start)) {
                Some(before) => format!("line {}: {cause}", before.matches('\n').count() + 1),
                None => cause,
            }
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

/// Fails unless the `number` under `key` in `table` is from 0 to `most`.
pub(super) fn check_range(table: &str, key: &str, number: f64, most: f64) -> Result<(), String> {
    match (0.0..=most).contains(&number) {
        true => Ok(()),
        false => Err(format!("`{}` in [{table}] must be from 0 to {most}", excerpt(key))),
    }
}

impl Scheme {
    pub const MAX_FILE_SIZE: usize = 1 << 20;

    /// The default scheme as a file to edit. It has only the parts that are marked automatically.
    pub fn default_file(course: Course) -> String {
        Scheme::file_with(course, "")
    }

    /// The same with the rest of the assignment's points, which a person gives.
    pub fn whole_file(course: Course) -> String {
        match course {
            Course::Referee => Scheme::file_with(course, include_str!("referee-manual.toml")),
            Course::Ultimate => Scheme::default_file(course),
        }
    }

    fn file_with(course: Course, manual: &str) -> String {
        let automatic = match course {
            Course::Referee => include_str!("referee.toml"),
            Course::Ultimate => include_str!("ultimate.toml"),
        };
        [automatic, manual, include_str!("examples.toml")].concat()
    }

    pub fn new(course: Course) -> Scheme {
        let file =
            File::parse(&Scheme::default_file(course)).expect("the default schemes are valid");
        Scheme {
            course,
            dropped: Vec::new(),
            overrides: Vec::new(),
            adjustments: Vec::new(),
            accepted: Vec::new(),
            numbers: file.numbers().collect(),
            manual: Vec::new(),
            constructs: BTreeMap::new(),
            hand_in: Requirements::default().with(file.hand_in),
            late: None,
        }
    }

    /// The default scheme, with all that a file says in its place.
    pub fn from_toml(course: Course, bytes: &[u8]) -> Result<Scheme, SchemeError> {
        if bytes.len() > Scheme::MAX_FILE_SIZE {
            return Err(SchemeError("a scheme may hold at most 1 MiB".into()));
        }
        let file = File::parse(&decode(bytes));
        file.and_then(|file| Scheme::new(course).changed_by(file)).map_err(SchemeError)
    }

    fn changed_by(mut self, file: File) -> Result<Scheme, String> {
        let course = self.course;
        if let Some(other) = file.game.filter(|&game| game != course) {
            return Err(format!("it is a scheme for {other}, but the cases are of {course}"));
        }
        file.numbers().try_for_each(|(name, number)| self.set_number(name, number))?;
        if self.automatic_out_of() == Points::default() {
            return Err("[points] must give some points".into());
        }
        let mut manual = Vec::from_iter(file.manual);
        manual.sort_by_key(|(_, points)| points.span().start);
        manual.iter().try_for_each(|(name, it)| self.add_manual_part(name.trim(), *it.as_ref()))?;

        self.hand_in = self.hand_in.with(file.hand_in);
        check_range("hand_in", "megabytes", self.hand_in.megabytes, LARGEST)?;
        for (check, &cost) in &self.hand_in.costs {
            check_range("hand_in.costs", check.name(), cost, LARGEST)?;
        }
        let most = self.out_of().get();
        file.late.iter().try_for_each(|late| late.check(most))?;
        file.adjustments.iter().try_for_each(|it| it.check("adjustment", -most, most))?;
        for (index, it) in file.overrides.iter().enumerate() {
            it.check("override", 0.0, most)?;
            if file.overrides[..index].iter().any(|other| other.student == it.student) {
                return Err(format!("`{}` has two overrides", excerpt(&it.student)));
            }
        }
        Ok(Scheme {
            dropped: file.drop,
            overrides: file.overrides,
            adjustments: file.adjustments,
            accepted: file.presentation.accept,
            late: file.late,
            ..self
        })
    }

    fn set_number(&mut self, name: (&'static str, String), number: f64) -> Result<(), String> {
        let (table, key) = (name.0, excerpt(&name.1));
        let constructs = if table == "bans" { &Construct::ALL[..] } else { &[] };
        let most = if matches!(table, "presentation" | "faults") { 100.0 } else { LARGEST };
        if let Some(&construct) = constructs.iter().find(|it| it.name() == key) {
            self.constructs.insert(construct, number);
        } else if let Some(old) = self.numbers.get_mut(&name) {
            *old = number;
        } else {
            let keys = self.numbers.keys().filter(|it| it.0 == table).map(|it| &*it.1);
            let keys = Vec::from_iter(keys.chain(constructs.iter().map(|it| it.name()))).join(", ");
            let advice = match table {
                "points" => ". Put a part that a person marks under [manual]",
                _ => "",
            };
            return Err(format!("[{table}] has no `{key}`: it has {keys}{advice}"));
        }
        check_range(table, &key, number, most)
    }

    /// Its `name` becomes the title of a column.
    fn add_manual_part(&mut self, name: &str, points: f64) -> Result<(), String> {
        check_range("manual", name, points, LARGEST)?;
        let is_taken = self.parts().iter().any(|it| it.name.to_lowercase() == name.to_lowercase());
        let cause = if !name.starts_with(char::is_alphabetic) || printable(name) != name {
            "must start with a letter, and be plain text"
        } else if is_taken || is_own_title(name) {
            "is the name of another part, or of a column of the grade book: call it something else"
        } else if Points::nearest(points) == Points::default() {
            "has no points: give it some, or delete it"
        } else {
            self.manual.push((name.into(), points));
            return Ok(());
        };
        Err(format!("`{}` in [manual] {cause}", excerpt(name)))
    }
}

impl Ruling {
    fn check(&self, kind: &str, least: f64, most: f64) -> Result<(), String> {
        let student = excerpt(&self.student);
        if !(least..=most).contains(&self.points) {
            Err(format!("the points of the {kind} for `{student}` must be from {least} to {most}"))
        } else if self.reason.trim().is_empty() {
            Err(format!("the {kind} for `{student}` needs a reason"))
        } else {
            Ok(())
        }
    }
}
