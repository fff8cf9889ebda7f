//! Test cases, judging and points for the two course games. Internal to `battleship`: not a stable
//! library. Nothing here touches a file or starts a program.
//!
//! - [`generate`] makes cases. A [`Case`] has a program's input, and the right output.
//! - An [`Examination`] asks for runs of a program, and takes a [`RunResult`] for each. Every output is
//!   *read* leniently into what it says, and *judged* into typed faults. Experiments then find what
//!   each fault depends on, a small input for it, and its line in the program. Last, faults are
//!   *priced* and *worded*, which gives a [`CaseMark`] with [`Finding`]s for each case. A finding is
//!   a wrong fact, which costs a share of its case, or a [`Habit`] of presentation.
//! - A [`Scheme`] turns a program's marks into a [`Sheet`] of [`Deduction`]s. That is completed by an
//!   [`Inspection`] of its [`Source`] and its [`hand_in`], and by a teacher's [`Entries`].
//! - An [`Exam`] holds cases and a scheme together, for marking in a browser.
//! - [`class`] sums up many sheets, [`report`] writes the files that a course keeps, and [`book`]
//!   enters marks in those that a teacher edits too.

pub mod book;
pub mod case;
pub mod class;
mod course;
mod exam;
mod examination;
mod fault;
mod finding;
pub mod generate;
mod habit;
pub mod hand_in;
mod judge;
mod layouts;
mod mark;
mod outcome;
mod points;
mod price;
mod read;
pub mod report;
mod scoring;
mod screens;
mod source;
mod variation;
mod words;

pub use case::Case;
pub use course::{Category, Course, Version};
pub use exam::{Allowance, Exam};
pub use examination::{Examination, Job, Progress};
pub use fault::{Excerpt, FaultKind};
pub use finding::{Finding, Smallest};
pub use habit::Habit;
pub use judge::{Leniency, Strictness};
pub use mark::{CaseMark, Counts, Grade, KeptFolder};
pub use outcome::{Mishap, RunResult};
pub use points::Points;
pub use scoring::{
    Deadline, Deduction, Entries, HandedIn, Inspection, Part, PartMark, Ruling, Scheme,
    SchemeError, Sheet, TimeError,
};
pub use screens::{ScreenLine, Screens};
pub use source::{
    Ban, Breach, Construct, FileMetrics, Metrics, Pointer, PythonProgram, Source, Template,
    Unclear, is_python, split_path,
};
use variation::Variation;
