//! What a [`Scheme`] makes of a program's marks.

mod scheme;
mod sheet;

pub use scheme::{Override, Scheme, SchemeError};
pub use sheet::{Deduction, Sheet};
