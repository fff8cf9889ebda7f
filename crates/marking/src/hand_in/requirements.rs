//! The `[hand_in]` table of a scheme.

use std::collections::BTreeMap;

use battleship_core::text::printable;
use serde::{Deserialize, Serialize};

use crate::Points;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Check {
    Program,
    OneFile,
    Report,
    Megabytes,
    NoFolder,
    Author,
    LeaveOut,
}

impl Check {
    /// Its key in a scheme.
    pub(crate) fn name(self) -> &'static str {
        self.words().0
    }

    /// A few words for failing it.
    pub(crate) fn failure(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Check::Program => ("program", "wrong name for the program"),
            Check::OneFile => ("one_file", "more than one Python file"),
            Check::Report => ("report", "no report of the right name"),
            Check::Megabytes => ("megabytes", "too large a file"),
            Check::NoFolder => ("no_folder", "handed in inside a folder"),
            Check::Author => ("author", "no name and number in a comment"),
            Check::LeaveOut => ("leave_out", "files that must be left out"),
        }
    }
}

/// What one file says. The rest stays as it is.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    program: Option<String>,
    one_file: Option<bool>,
    report: Option<String>,
    megabytes: Option<f64>,
    no_folder: Option<bool>,
    author: Option<bool>,
    author_digits: Option<usize>,
    leave_out: Option<Vec<String>>,
    costs: BTreeMap<Check, f64>,
}

/// A check is off where its setting is empty, false or 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Requirements {
    pub(crate) program: String,
    one_file: bool,
    pub(super) report: String,
    pub(crate) megabytes: f64,
    no_folder: bool,
    author: bool,
    pub(super) author_digits: usize,
    pub(super) leave_out: Vec<String>,
    pub(crate) costs: BTreeMap<Check, f64>,
}

impl Requirements {
    pub(crate) fn with(self, settings: Settings) -> Requirements {
        Requirements {
            program: settings.program.unwrap_or(self.program),
            one_file: settings.one_file.unwrap_or(self.one_file),
            report: settings.report.unwrap_or(self.report),
            megabytes: settings.megabytes.unwrap_or(self.megabytes),
            no_folder: settings.no_folder.unwrap_or(self.no_folder),
            author: settings.author.unwrap_or(self.author),
            author_digits: settings.author_digits.unwrap_or(self.author_digits),
            leave_out: settings.leave_out.unwrap_or(self.leave_out),
            costs: self.costs.into_iter().chain(settings.costs).collect(),
        }
    }

    pub(crate) fn in_force(&self) -> impl Iterator<Item = Check> {
        let checks = [
            (Check::Program, !self.program.is_empty()),
            (Check::OneFile, self.one_file),
            (Check::Report, !self.report.is_empty()),
            (Check::Megabytes, self.megabytes > 0.0),
            (Check::NoFolder, self.no_folder),
            (Check::Author, self.author),
            (Check::LeaveOut, !self.leave_out.is_empty()),
        ];
        checks.into_iter().filter_map(|(check, is_on)| is_on.then_some(check))
    }

    pub(crate) fn cost(&self, check: Check) -> Points {
        Points::nearest(self.costs.get(&check).copied().unwrap_or(0.0))
    }

    /// What `check` asks of a student. File names stand between backticks.
    pub(crate) fn sentence(&self, check: Check) -> String {
        printable(&match check {
            Check::Program => format!("Call your program `{}`.", self.program),
            Check::OneFile => "Hand in all your code as one Python file.".into(),
            Check::Report => format!("Hand in your report as `{}`.", self.report),
            Check::Megabytes => format!("Keep each file to {} MB or less.", self.megabytes),
            Check::NoFolder => "Do not put your files inside a folder.".into(),
            Check::Author => {
                "Write your name and student number in a comment in your program.".into()
            }
            Check::LeaveOut => format!("Do not hand in `{}`.", self.leave_out.join("`, `")),
        })
    }
}
