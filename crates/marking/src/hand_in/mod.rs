//! Whether a student's files are those that the assignment asks for. Only what a [`Listing`] shows
//! for certain is called a fault.

mod listing;
mod requirements;

use battleship_core::text::printable;
use serde::Serialize;

pub use listing::{Extent, Listing};
pub use requirements::Check;
pub(crate) use requirements::{Requirements, Settings};

use crate::report::some_of;
use crate::{Points, PythonProgram, is_python, split_path};

const FILES_NAMED: usize = 5;
/// The larger of the two, so that nobody is faulted for a file that their system shows as allowed.
const MEGABYTE: f64 = (1 << 20) as f64;

/// How a hand-in stands to the requirements.
#[derive(Clone, Debug, Default, Serialize)]
pub struct HandIn {
    pub faults: Vec<HandInFault>,
    /// The requirements that these files can tell nothing of, as sentences.
    pub unchecked: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct HandInFault {
    pub check: Check,
    /// Printable.
    pub message: String,
    pub cost: Points,
}

impl HandIn {
    /// The messages of the faults that are not among a sheet's deductions.
    pub fn free_faults(&self) -> Vec<&str> {
        let free = self.faults.iter().filter(|fault| fault.cost == Points::default());
        free.map(|fault| fault.message.as_str()).collect()
    }
}

enum Verdict {
    Met,
    Failed(String),
    /// It looks wrong, but the files that are not seen may put it right. That is never charged.
    Doubtful(String),
    Unknown,
}

/// Fails if there are any `paths`, which `message` is given as a list.
fn none_of(paths: Vec<&str>, message: impl FnOnce(String) -> String) -> Verdict {
    match paths[..] {
        [] => Verdict::Met,
        _ => Verdict::Failed(message(some_of(&paths, FILES_NAMED))),
    }
}

impl Requirements {
    pub(crate) fn check(&self, listing: &Listing, program: Option<&PythonProgram>) -> HandIn {
        let mut hand_in = HandIn::default();
        for check in self.in_force() {
            let (message, cost) = match self.verdict(check, listing, program) {
                Verdict::Met => continue,
                Verdict::Failed(message) => (message, self.cost(check)),
                Verdict::Doubtful(message) => (message, Points::default()),
                Verdict::Unknown => {
                    hand_in.unchecked.push(self.sentence(check));
                    continue;
                }
            };
            hand_in.faults.push(HandInFault { check, message: printable(&message), cost });
        }
        hand_in
    }

    fn verdict(&self, check: Check, listing: &Listing, program: Option<&PythonProgram>) -> Verdict {
        let (is_whole, name) = (listing.extent == Extent::Whole, listing.program_name());
        match (check, program) {
            (Check::Program | Check::OneFile | Check::Author, None) => Verdict::Met,
            (Check::Program, _) if listing.extent == Extent::Renamed => Verdict::Unknown,
            (Check::Program, _) if name == self.program => Verdict::Met,
            (Check::Program, _) => {
                Verdict::Failed(format!("the program is called {name}, not {}", self.program))
            }
            (Check::OneFile, Some(program)) => one_file(listing, program),
            (Check::Author, Some(it)) if it.source.names_author(self.author_digits) => Verdict::Met,
            (Check::Author, _) => Verdict::Failed(format!(
                "no comment in {name} has a name and a student number of {} digits or more",
                self.author_digits
            )),
            (Check::Report, _) => self.report_in(listing),
            (Check::Megabytes, _) => self.sizes_in(listing),
            (Check::NoFolder | Check::LeaveOut, _) if !is_whole => Verdict::Unknown,
            (Check::NoFolder, _) => {
                let own = program.map(|_| listing.program.as_str());
                let paths = own.into_iter().chain(listing.find(&self.report));
                let inside = paths.filter(|path| path.contains('/')).collect();
                none_of(inside, |paths| format!("{paths} must not be inside a folder"))
            }
            (Check::LeaveOut, _) => {
                let is_unwanted = |path: &&str| {
                    self.leave_out.iter().any(|it| it.eq_ignore_ascii_case(split_path(path).1))
                };
                let unwanted = listing.paths().filter(is_unwanted).collect();
                none_of(unwanted, |paths| format!("{paths} must not be handed in"))
            }
        }
    }

    fn report_in(&self, listing: &Listing) -> Verdict {
        let (report, archives) = (&self.report, some_of(&listing.archives, FILES_NAMED));
        let extension = |path: &str| path.rsplit('.').next().map(str::to_lowercase);
        let alike = Vec::from_iter(listing.paths().filter(|it| extension(it) == extension(report)));
        match listing.extent {
            _ if listing.find(report).is_some() => Verdict::Met,
            Extent::Whole if !archives.is_empty() => {
                Verdict::Doubtful(format!("there is no {report}, unless it is inside {archives}"))
            }
            Extent::Whole if alike.is_empty() => Verdict::Failed(format!("there is no {report}")),
            Extent::Whole => none_of(alike, |paths| format!("there is no {report}, only {paths}")),
            Extent::Beside => {
                Verdict::Doubtful(format!("there is no {report} beside {}", listing.program_name()))
            }
            Extent::Some | Extent::Renamed => Verdict::Unknown,
        }
    }

    fn sizes_in(&self, listing: &Listing) -> Verdict {
        let (is_whole, report) = (listing.extent == Extent::Whole, listing.find(&self.report));
        let is_handed_in = |path: &str| is_whole || path == listing.program || Some(path) == report;
        let is_large = |path: &&str| listing.files[*path] as f64 > self.megabytes * MEGABYTE;
        let large = Vec::from_iter(listing.paths().filter(|it| is_handed_in(it)).filter(is_large));
        if large.is_empty() && !is_whole && report.is_none() {
            return Verdict::Unknown;
        }
        none_of(large, |paths| format!("{paths} must not be over {} MB", self.megabytes))
    }
}

/// Outside a whole hand-in, another Python file is known to be part of the work only if it is imported.
fn one_file(listing: &Listing, program: &PythonProgram) -> Verdict {
    let others = match listing.extent {
        Extent::Whole => {
            listing.paths().filter(|it| is_python(it) && *it != listing.program).collect()
        }
        _ => program.modules().collect(),
    };
    none_of(others, |paths| format!("the program must be one Python file, but comes with {paths}"))
}
