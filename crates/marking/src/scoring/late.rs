//! Late work: the scheme's rule, and reading the times at which work was handed in.

use std::collections::BTreeSet;

use battleship_core::text::{counted, excerpt};
use jiff::Timestamp;
use jiff::fmt::strtime::{self, BrokenDownTime};
use jiff::tz::{TimeZone, TimeZoneDatabase};
use serde::{Deserialize, Deserializer, Serialize};

use super::file::check_range;
use crate::Points;

const MINUTES_IN_DAY: u64 = 24 * 60;
/// An earlier year is a slip, or has lost its century.
const FIRST_YEAR: i16 = 2000;
/// A time has one form from each of these three, once it is in [`plain_english`].
const DATES: [&str; 9] = [
    "%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d %B %Y", "%B %d %Y", "%d %b %Y",
    "%b %d %Y",
];
const CLOCKS: [&str; 4] = ["%H:%M", "%H:%M:%S%.f", "%I:%M %p", "%I:%M:%S %p"];
const OFFSETS: [&str; 3] = ["", " %:z", " %z"];
/// Moodle's words, in the languages in which its worksheet's titles are known.
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday \
    pazartesi salı çarşamba perşembe cuma cumartesi pazar";
const TURKISH: &str =
    "ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık öö ös";
const ENGLISH: &str = "jan feb mar apr may jun jul aug sep oct nov dec am pm";

/// The `[late]` table of a scheme.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Late {
    #[serde(deserialize_with = "text_or_date")]
    due: String,
    zone: Option<String>,
    percent_per_day: Option<f64>,
    points_per_day: Option<f64>,
    last_day: Option<u32>,
}

fn text_or_date<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    match toml::Value::deserialize(deserializer)? {
        toml::Value::String(text) => Ok(text),
        toml::Value::Datetime(time) => Ok(time.to_string()),
        _ => Err(serde::de::Error::custom("give a time, such as \"2030-01-31 23:00\"")),
    }
}

impl Late {
    pub(super) fn check(&self, out_of: f64) -> Result<(), String> {
        match (self.percent_per_day, self.points_per_day, self.last_day) {
            (Some(percent), None, _) => check_range("late", "percent_per_day", percent, 100.0)?,
            (None, Some(points), _) => check_range("late", "points_per_day", points, out_of)?,
            (None, None, Some(_)) => {}
            _ => return Err("[late] needs either `percent_per_day` or `points_per_day`".into()),
        }
        self.deadline().map(drop)
    }

    pub(super) fn deadline(&self) -> Result<Deadline, String> {
        let in_due = |cause: TimeError| format!("`due` in [late]: {cause}");
        let due = parse(&self.due).map_err(in_due)?;
        let zone = match (&self.zone, due.offset()) {
            (Some(name), _) => TimeZoneDatabase::bundled().get(name.trim()).map_err(|_| {
                let name = excerpt(name);
                format!("`zone` in [late]: `{name}` is no time zone, such as \"Europe/Istanbul\"")
            })?,
            (None, Some(offset)) => TimeZone::fixed(offset),
            (None, None) => {
                return Err(
                    "[late] needs the `zone` of its due time, such as \"Europe/Istanbul\"".into()
                );
            }
        };
        Ok(Deadline { due: instant(&self.due, &zone).map_err(in_due)?, zone })
    }

    /// What work that has `earned` so much loses by being `days` late.
    pub(super) fn cost(&self, days: u32, earned: Points) -> Points {
        let percent = self.percent_per_day.unwrap_or(0.0);
        let per_day = self.points_per_day.unwrap_or(earned.get() * percent / 100.0);
        if self.is_too_late(days) { earned } else { Points::nearest(per_day * f64::from(days)) }
    }

    pub(super) fn is_too_late(&self, days: u32) -> bool {
        self.last_day.is_some_and(|last| days > last)
    }

    /// The rule, for a student.
    pub(super) fn sentences(&self, Deadline { due, zone }: &Deadline) -> Vec<String> {
        let time = zone.to_datetime(*due).strftime("%A %-d %B %Y at %H:%M");
        let offset = format!("UTC{}", zone.to_offset(*due));
        let place = zone.iana_name().map_or(offset, |name| format!("{name} time"));
        let percent = self.percent_per_day.map(|it| format!("{it}% of the points that you earn"));
        let cost = percent.or(self.points_per_day.map(|points| counted(points, "point")));
        let cost =
            cost.map(|it| format!("Each day late costs {it}. A part of a day counts as a day."));
        let last = self.last_day.map(|last| match last {
            0 => "Late work earns no points.".into(),
            _ => format!("Work that is more than {} late earns no points.", counted(last, "day")),
        });
        [format!("The work is due on {time} ({place}).")]
            .into_iter()
            .chain(cost)
            .chain(last)
            .collect()
    }
}

#[derive(Debug, thiserror::Error)]
pub enum TimeError {
    #[error("`{0}` is not a date with a time: write it as in 2030-01-31 23:00")]
    Unreadable(String),
    #[error("`{0}` could have the day or the month first: write it as in 2030-01-31 23:00 +03:00")]
    DayOrMonth(String),
    #[error("the clocks change at `{0}`: add its offset from UTC, as in 2030-01-31 23:00 +03:00")]
    ClocksChange(String),
}

/// When work was handed in.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct HandedIn {
    at: Timestamp,
    /// In the course's zone, with the offset, which also keeps a spreadsheet from rewriting it.
    pub(crate) text: String,
    pub(super) days_late: u32,
}

/// The due time, and the zone of every time that names none.
pub struct Deadline {
    due: Timestamp,
    zone: TimeZone,
}

impl Deadline {
    /// Reads a time as a person, a spreadsheet, Moodle or Gradescope writes it.
    pub fn read(&self, text: &str) -> Result<HandedIn, TimeError> {
        instant(text, &self.zone).map(|at| self.at(at))
    }

    /// For a Unix time, such as a commit has.
    pub fn at_second(&self, second: i64) -> Option<HandedIn> {
        Timestamp::from_second(second).ok().map(|at| self.at(at))
    }

    /// Moodle tells no seconds, so none count anywhere. A day ends when the clock shows the due
    /// time again, even if the clocks have changed.
    fn at(&self, at: Timestamp) -> HandedIn {
        let minute = |time: Timestamp| time.as_second().div_euclid(60);
        let on_clock = |time| minute(time) + i64::from(self.zone.to_offset(time).seconds()) / 60;
        let minutes = (on_clock(at) - on_clock(self.due)).max(1).unsigned_abs();
        let is_late = minute(at) > minute(self.due);
        let days_late = if is_late { minutes.div_ceil(MINUTES_IN_DAY) as u32 } else { 0 };
        let mut shown = BrokenDownTime::from(self.zone.to_datetime(at));
        shown.set_offset(Some(self.zone.to_offset(at)));
        HandedIn { at, text: shown.to_string("%Y-%m-%d %H:%M %:z").unwrap_or_default(), days_late }
    }
}

fn instant(text: &str, zone: &TimeZone) -> Result<Timestamp, TimeError> {
    let time = parse(text)?;
    let local = time.to_datetime().map_err(|_| TimeError::Unreadable(excerpt(text)))?;
    let zone = time.offset().map_or(zone.clone(), TimeZone::fixed);
    let instant = zone.to_ambiguous_timestamp(local).unambiguous();
    instant.map_err(|_| TimeError::ClocksChange(excerpt(text)))
}

/// The one reading that `text` has.
fn parse(text: &str) -> Result<BrokenDownTime, TimeError> {
    let plain = plain_english(text);
    let forms = DATES.iter().flat_map(|date| CLOCKS.map(|clock| format!("{date} {clock}")));
    let forms = forms.flat_map(|form| OFFSETS.map(|offset| form.clone() + offset));
    let readings = forms.filter_map(|form| strtime::parse(form, &plain).ok());
    let mut readings = Vec::from_iter(
        readings.filter(|time| time.to_datetime().is_ok_and(|it| it.year() >= FIRST_YEAR)),
    );
    if BTreeSet::from_iter(readings.iter().flat_map(BrokenDownTime::to_datetime)).len() > 1 {
        return Err(TimeError::DayOrMonth(excerpt(text)));
    }
    readings.pop().ok_or_else(|| TimeError::Unreadable(excerpt(text)))
}

/// `text` with no weekday, no commas, and neither the `T` nor the `Z` of ISO 8601.
fn plain_english(text: &str) -> String {
    let text = text.trim_start_matches('\'').to_lowercase();
    let words = text.split(|it: char| it.is_whitespace() || it == ',');
    let words = words.filter(|word| !word.is_empty() && !WEEKDAYS.split(' ').any(|it| it == *word));
    let plain = words.map(|word| match word {
        "utc" => "+00:00".into(),
        _ if word.starts_with(char::is_numeric) => word.replace('t', " ").replace('z', "+00:00"),
        _ => {
            let mut pairs = TURKISH.split(' ').zip(ENGLISH.split(' '));
            pairs.find(|it| it.0 == word).map_or(word, |it| it.1).into()
        }
    });
    Vec::<String>::from_iter(plain).join(" ")
}
