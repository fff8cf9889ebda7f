//! The members of the group that a download is named after.

use std::collections::{BTreeMap, HashMap};

use battleship_core::text::excerpt;

use super::spreadsheet::letters;
use super::{BookError, Identity, usual_spelling};

/// What Moodle leaves out of a group's name when it names a folder after it.
const DROPPED: &str = "&<>\"`|':\\/";

/// The rows of each group by its name, under that name's [`letters`].
#[derive(Default)]
pub(super) struct Groups(HashMap<String, BTreeMap<String, Vec<usize>>>);

impl Groups {
    pub(super) fn add(&mut self, group: &str, row: usize) {
        let name = usual_spelling(group.trim());
        if name.contains(char::is_alphanumeric) {
            self.0.entry(letters(&name)).or_default().entry(name).or_default().push(row);
        }
    }

    /// `None` if `student` is no group. It fails if they could be either of two.
    pub(super) fn members(&self, student: &Identity) -> Result<Option<Vec<usize>>, BookError> {
        let Some(download) = &student.download else { return Ok(None) };
        let Some(alike) = self.0.get(&letters(&download.person)) else { return Ok(None) };
        let is_exact = |name: &str| {
            name.replace('_', " ").replace(|it| DROPPED.contains(it), "") == download.person
        };
        let has_exact = alike.keys().any(|name| is_exact(name));
        match Vec::from_iter(alike.iter().filter(|(name, _)| !has_exact || is_exact(name)))[..] {
            [(one, _), (other, _), ..] => Err(BookError(format!(
                "{} could be the group `{}` or `{}`: give the other group another name here",
                student.name,
                excerpt(one),
                excerpt(other)
            ))),
            ref found => Ok(found.first().map(|(_, rows)| rows.to_vec())),
        }
    }
}
