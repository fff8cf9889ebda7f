//! What a [`Scheme`] makes of a program's marks, and of what a teacher has [entered](Entries).

mod entries;
mod file;
mod late;
mod scheme;
mod sheet;
mod total;

pub use entries::Entries;
pub use file::{Ruling, SchemeError};
pub use late::{Deadline, HandedIn, TimeError};
pub use scheme::{Part, Scheme};
pub use sheet::{Deduction, Sheet};
pub use total::{Inspection, PartMark};
pub(crate) use {
    entries::{ManualMark, one_line},
    scheme::AUTOMATIC_PARTS,
};
