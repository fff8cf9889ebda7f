//! The columns of a grade book that a teacher types in, and that we only read.

use battleship_core::text::excerpt;

use super::spreadsheet::{Spreadsheet, from_text, is_titled, number};
use crate::class::Row;
use crate::scoring::{ManualMark, one_line};
use crate::{Deadline, Entries, Points, Scheme};

// No teacher is likely to have used these titles for private notes.
pub(super) const ADJUSTMENT: &str = "adjustment points";
pub(super) const REASON: &str = "adjustment reason";
/// Few students need these two, so a book has them only if they are added.
pub(super) const OVERRIDE: &str = "override points";
pub(super) const OVERRIDE_REASON: &str = "override reason";
pub(super) const REMARK: &str = "remark to student";
pub(super) const HANDED_IN: &str = "handed in";
/// We fill this one where a time is known from elsewhere, so that it lasts.
pub(super) const TIME_FOUND: &str = "hand-in time found";
pub(super) const EXTENSION: &str = "extension days";
/// What follows a manual part's name in the title of its comments.
pub(super) const COMMENT: &str = " comment";

/// The titles for the manual parts of `scheme`, and the others that it calls for.
pub(super) fn titles(scheme: &Scheme) -> [Vec<String>; 2] {
    let manual = scheme.manual_parts().flat_map(|it| [it.name.clone(), it.name + COMMENT]);
    let late = scheme.deadline().map(|_| [TIME_FOUND, HANDED_IN, EXTENSION]).into_iter().flatten();
    [manual.collect(), late.chain([ADJUSTMENT, REASON, REMARK]).map(String::from).collect()]
}

/// Cells that are typed elsewhere than in the book, each under its title.
pub type Typed = Vec<(String, String)>;

/// A cell that a teacher may type in.
#[derive(Clone, Debug, serde::Serialize, ts_rs::TS)]
#[ts(rename = "BookField")]
pub struct Field {
    pub title: String,
    /// What it is out of, if it has the points of a manual part.
    pub out_of: Option<f64>,
    pub text: String,
    /// Why that text does not count.
    pub mistake: Option<String>,
}

impl Field {
    /// Whether it is of use for the student of `row`. One who is not marked can only be given a whole mark.
    pub fn counts_for(&self, row: &Row) -> bool {
        self.title == REMARK
            || [OVERRIDE, OVERRIDE_REASON].contains(&&*self.title) == row.not_marked.is_some()
    }
}

pub(super) struct Mistake {
    row: usize,
    title: String,
    cause: String,
}

impl Mistake {
    pub(super) fn of(&self, student: &str) -> String {
        format!("row {} ({student}), column `{}`: {}", self.row + 1, self.title, self.cause)
    }
}

/// Reads one student's cells, and notes what is wrong with each.
pub(super) struct Cells<'a> {
    pub(super) sheet: &'a Spreadsheet,
    /// A group has several.
    pub(super) rows: &'a [usize],
    /// These stand in for the sheet's.
    pub(super) typed: &'a [(String, String)],
    pub(super) mistakes: Vec<Mistake>,
}

impl<'a> Cells<'a> {
    pub(super) fn entries(&mut self, scheme: &Scheme, deadline: Option<&Deadline>) -> Entries {
        let mut entries = Entries::default();
        for part in scheme.manual_parts() {
            let points = self.points(&part.name, Points::default(), part.out_of);
            let comment = self.words(&(part.name.clone() + COMMENT));
            if points.is_some() || comment.is_some() {
                entries.manual.insert(part.name, ManualMark { points, comment });
            }
        }
        let (none, most) = (Points::default(), scheme.out_of());
        entries.adjustments.extend(self.ruling(
            "an adjustment",
            [ADJUSTMENT, REASON],
            none - most,
            most,
        ));
        if let Some((points, reason)) =
            self.ruling("an override", [OVERRIDE, OVERRIDE_REASON], none, most)
        {
            entries.set_mark(points, &reason);
        }
        entries.remark = self.read(REMARK, |text| Ok(one_line(text)));
        if let Some(deadline) = deadline {
            let days = |text: &str| {
                let days = number(text).filter(|days| *days >= 0.0 && days.fract() == 0.0);
                days.ok_or(format!("`{}` is not a whole number of days", excerpt(text)))
            };
            entries.extension = self.read(EXTENSION, days).unwrap_or(0.0) as u32;
            let time = |text: &str| deadline.read(text).map_err(|cause| cause.to_string());
            let typed = self.read(HANDED_IN, time);
            entries.is_time_typed = typed.is_some();
            entries.handed_in = typed.or_else(|| self.read(TIME_FOUND, time));
        }
        entries
    }

    pub(super) fn fields(&self, scheme: &Scheme) -> Vec<Field> {
        let field = |title: String| Field {
            out_of: scheme.manual_parts().find(|it| it.name == title).map(|it| it.out_of.get()),
            text: self.filled(&title).first().map_or("", |cell| cell.1).into(),
            mistake: self.mistakes.iter().find(|it| it.title == title).map(|it| it.cause.clone()),
            title,
        };
        let titles = [OVERRIDE, OVERRIDE_REASON]
            .map(String::from)
            .into_iter()
            .chain(titles(scheme).concat());
        titles.filter(|title| title != TIME_FOUND).map(field).collect()
    }

    /// Refuses a total under `title` that `is_typed`, since it would count nowhere else.
    pub(super) fn check_total(&mut self, title: &str, is_typed: impl Fn(usize, &str) -> bool) {
        for (row, text) in self.filled(title).into_iter().filter(|&(row, text)| is_typed(row, text))
        {
            let cause = format!(
                "`{}` is not the sum that was worked out: empty it, and use `{ADJUSTMENT}` to change the mark",
                excerpt(text)
            );
            self.refuse(row, title, &cause);
        }
    }

    /// Some points that are of no use without their reason, such as `an adjustment`.
    fn ruling(
        &mut self,
        what: &str,
        [title, reason]: [&str; 2],
        least: Points,
        most: Points,
    ) -> Option<(Points, String)> {
        match (self.filled(title).first(), self.filled(reason).first()) {
            (Some(&(row, _)), None) => self.refuse(row, reason, &format!("{what} needs a reason")),
            (None, Some(&(row, _))) => self.refuse(row, title, "it is empty, but has a reason"),
            _ => {}
        }
        self.points(title, least, most).zip(self.words(reason))
    }

    fn points(&mut self, title: &str, least: Points, most: Points) -> Option<Points> {
        self.read(title, |text| {
            let points = number(&text.trim_start_matches('\'').replace('−', "-"));
            let points = points.filter(|it| (least.get()..=most.get()).contains(it));
            let cause = || format!("`{}` is not a number from {least} to {most}", excerpt(text));
            points.map(Points::nearest).ok_or_else(cause)
        })
    }

    /// The text that stands after some points. In a text editor, `4,5` puts its 5 there.
    fn words(&mut self, title: &str) -> Option<String> {
        self.read(title, |text| match number(text) {
            Some(_) => Err(format!(
                "`{}` is a number, but this column is for words: points go in the one before it",
                excerpt(text)
            )),
            None => Ok(one_line(text)),
        })
    }

    /// The cells under `title` that are not empty, each with its row.
    fn filled(&self, title: &str) -> Vec<(usize, &'a str)> {
        if let Some((_, text)) = self.typed.iter().find(|(own, _)| own == title) {
            return Vec::from_iter(Some((0, text.trim())).filter(|it| !it.1.is_empty()));
        }
        let sheet = self.sheet;
        let columns = (0..sheet.width()).filter(|&column| is_titled(sheet.title(column), title));
        let cells = columns
            .flat_map(|it| self.rows.iter().map(move |&row| (row, from_text(sheet.get(row, it)))));
        cells.filter(|(_, text)| !text.is_empty()).collect()
    }

    /// What all the cells under `title` say. A group has one mark, which any member's row may give.
    fn read<T: PartialEq>(
        &mut self,
        title: &str,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Option<T> {
        let mut first: Option<(T, usize, String)> = None;
        for (row, text) in self.filled(title) {
            match (parse(text), &first) {
                (Err(cause), _) => self.refuse(row, title, &cause),
                (Ok(value), None) => first = Some((value, row, excerpt(text))),
                (Ok(value), Some((other, ..))) if value == *other => {}
                (Ok(_), Some((_, at, other))) => {
                    let (text, at) = (excerpt(text), at + 1);
                    let cause =
                        format!("`{text}` differs from `{other}` in row {at}, for the same work");
                    self.refuse(row, title, &cause)
                }
            }
        }
        first.map(|(value, ..)| value)
    }

    fn refuse(&mut self, row: usize, title: &str, cause: &str) {
        self.mistakes.push(Mistake { row, title: title.into(), cause: cause.into() });
    }
}
