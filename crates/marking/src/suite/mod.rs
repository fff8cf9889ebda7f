//! A folder of cases, whether `battleship cases` or a course made it.

mod case;
mod find;

use std::collections::BTreeSet;
use std::path::Path;

use battleship_core::text::excerpt;
use rayon::prelude::*;

pub use case::Case;
pub(crate) use case::{ARGUMENTS, usual_name};

use crate::{Category, Course, Error};

/// At least one case, all of one course, in the order of their categories.
pub struct Suite {
    pub course: Course,
    pub cases: Vec<Case>,
}

impl Suite {
    /// Reads the cases at `path`, or just those called one of `names` if there are any.
    pub fn read(path: &Path, names: &[String]) -> Result<Suite, Error> {
        let mut found = find::cases(path)?;
        let course = found.first().ok_or_else(|| Error::NoCases(path.into()))?.course();
        if found.iter().any(|case| case.course() != course) {
            return Err(Error::BothCourses(path.into()));
        }
        if let Some(name) = names.iter().find(|name| !found.iter().any(|case| case.is(name))) {
            let known: Vec<&str> = found.iter().map(|case| case.name.as_str()).collect();
            return Err(Error::NoSuchCase(excerpt(name), known.join(", ")));
        }
        found.retain(|case| names.is_empty() || names.iter().any(|name| case.is(name)));
        let mut cases: Vec<Case> =
            found.into_par_iter().map(Case::read).collect::<Result<_, _>>()?;
        cases.sort_by(|a, b| (a.category, &a.name).cmp(&(b.category, &b.name)));
        Ok(Suite { course, cases })
    }

    /// Those that have a case, in order.
    pub fn categories(&self) -> BTreeSet<Category> {
        self.cases.iter().map(|case| case.category).collect()
    }
}
