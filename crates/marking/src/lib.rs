//! Test cases, judging and points for the two course games. Internal to `battleship`: not a stable
//! library. Nothing here touches a file or starts a program.
//!
//! - [`generate`] makes cases. A [`Case`] has a program's input, and the right output.
//! - What a program did with one is a [`RunResult`]. The case *reads* it leniently into what it says,
//!   and *judges* that, which gives a [`CaseMark`] with [`Finding`]s. A finding is a wrong fact,
//!   which costs a share of its case, or a [`Habit`] of presentation, which is charged once.
//! - A [`Scheme`] turns a program's marks, and the [`Breach`]es in its [`Source`], into a [`Sheet`]
//!   of [`Deduction`]s.
//! - An [`Exam`] holds cases and a scheme together, for marking in a browser.
//! - [`class`] sums up many sheets, [`report`] writes the files that a course keeps, and [`book`]
//!   enters marks in those that a teacher edits too.

pub mod book;
pub mod case;
pub mod class;
mod course;
mod exam;
mod finding;
pub mod generate;
mod habit;
mod judge;
mod mark;
mod outcome;
mod points;
mod read;
pub mod report;
mod scoring;
mod screens;
mod source;
mod touching;

pub use case::Case;
use course::Variation;
pub use course::{Category, Course};
pub use exam::{Allowance, Exam};
pub use finding::{Excerpt, Fault, Finding};
pub use habit::Habit;
pub use judge::{Judgement, Leniency, Strictness};
pub use mark::{CaseMark, Counts, Grade, KeptFolder};
pub use outcome::{Ending, Mishap, RunResult};
pub use points::Points;
pub use scoring::{Deduction, Override, Scheme, SchemeError, Sheet};
pub use screens::{ScreenLine, Screens};
pub use source::{Ban, Breach, PythonProgram, Source, Template, Unclear, is_python, split_path};
