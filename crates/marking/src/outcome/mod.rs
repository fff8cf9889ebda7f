//! All that a program did with a case, and the mark that it gets for that.

mod crash;
mod mishap;
mod outputs;
mod to_mark;

pub use mishap::Mishap;

use crate::Finding;

/// What a program did with a case.
#[derive(Default)]
pub struct RunResult {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// The file of [`Course::output_name`](crate::Course::output_name), if there is one.
    pub file: Option<Vec<u8>>,
    /// The names of any other files that it made.
    pub other_files: Vec<String>,
    /// The standard error of its [revealing](crate::Source::revealing) copy, if that was run.
    pub revealed: Option<Vec<u8>>,
    pub seconds: f64,
}

pub enum Ending {
    /// By itself, with this status.
    Exited(i32),
    /// In a way that is a fault, such as by running out of time.
    Faulty(Box<Finding>),
}

impl Ending {
    /// With another hint, if it is a fault.
    pub fn hint(self, hint: impl AsRef<str>) -> Ending {
        match self {
            Ending::Faulty(finding) => Ending::Faulty(Box::new(finding.hint(hint))),
            ending => ending,
        }
    }
}

impl Default for Ending {
    fn default() -> Ending {
        Ending::Exited(0)
    }
}
