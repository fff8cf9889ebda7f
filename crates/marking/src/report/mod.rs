//! The files that a course keeps. A class's are made a student at a time, so that none need be held whole.

mod code;
mod evidence;
pub mod gradescope;
pub mod hand_back;
pub mod html;
pub mod junit;
pub mod text;

pub use evidence::{evidence, evidence_of, files_of};

/// The first `count` of `names`, and how many more there are.
pub fn some_of(names: &[impl AsRef<str>], count: usize) -> String {
    let named = Vec::from_iter(names.iter().take(count).map(AsRef::as_ref)).join(", ");
    match names.len().saturating_sub(count) {
        0 => named,
        more => format!("{named} and {more} more"),
    }
}
