//! Which row of a grade book is whose.

use std::collections::HashMap;

use battleship_core::text::{excerpt, printable};

use super::groups::Groups;
use super::spreadsheet::{Spreadsheet, letters, trailing_number};
use super::written::{Entry, Written};
use super::{BookError, Download, Identity};

/// The words in the title of a column that may tell namesakes apart.
const ID_WORDS: [&str; 3] = ["id", "identifier", "participant"];
/// The titles under which a number is taken to be the platform's own.
const PLATFORM_IDS: [&str; 5] = ["id", "identifier", "moodleid", "participant", "userid"];
const GROUPS: [&str; 2] = ["group", "team"];

/// What is left of a name after a person has changed its capitals, or a spreadsheet has taken it
/// for a number.
pub(super) fn key(name: &str) -> String {
    let name = name.trim();
    match trailing_number(name) == Some(name) {
        true => format!("{:0>1}", name.trim_start_matches('0')),
        false => name.to_lowercase(),
    }
}

/// Whether an `entry` under a row's key is of somebody other than `student`.
pub(super) fn is_of_another(entry: &Entry, student: &Identity) -> bool {
    let theirs = entry.student.split('/').find_map(|part| Download::parse(part, false));
    let ids =
        theirs.and_then(|it| it.id).zip(student.download.as_ref().and_then(|it| it.id.as_ref()));
    !student.names().any(|name| name == entry.student)
        && (ids.is_some_and(|(theirs, own)| theirs != *own)
            || key(&entry.student) == key(&student.name))
}

/// Fails if two `students` have one of their `rows` in common.
pub(super) fn check_one_each(students: &[&Identity], rows: &[Vec<usize>]) -> Result<(), BookError> {
    let mut owners = HashMap::new();
    for (student, rows) in students.iter().zip(rows) {
        for row in rows {
            if let Some(other) = owners.insert(row, &student.name).filter(|it| **it != student.name)
            {
                return Err(BookError(format!(
                    "row {} could be that of {other} or of {}: give each a row with that whole name, or mark only one",
                    row + 1,
                    student.name
                )));
            }
        }
    }
    Ok(())
}

/// Whose numbers a book's column of ids holds.
#[derive(Clone, Copy, PartialEq)]
enum Ids {
    /// Some student's row has the number in their download.
    Platforms,
    /// No student's row has it, so they may be the university's.
    Others,
    /// The one student who could tell has another number, and so may be a namesake.
    Unknown,
}

/// The names in a grade book, indexed in each way that they are looked up.
pub(super) struct Roster<'a> {
    sheet: &'a Spreadsheet,
    names: HashMap<usize, String>,
    by_key: HashMap<String, Vec<usize>>,
    by_letters: HashMap<String, Vec<usize>>,
    groups: Groups,
    /// Long numbers that a spreadsheet has rounded, such as `2.2E+11`.
    rounded: Vec<usize>,
    id_columns: Vec<usize>,
}

impl<'a> Roster<'a> {
    pub(super) fn new(
        sheet: &'a Spreadsheet,
        students: impl Iterator<Item = (String, usize)>,
    ) -> Roster<'a> {
        let columns = 0..sheet.width();
        let is_id = |column: &usize| {
            let title = sheet.title(*column).to_lowercase();
            title.split(|it: char| !it.is_alphanumeric()).any(|word| ID_WORDS.contains(&word))
        };
        let group_column = columns.clone().find(|&it| GROUPS.contains(&&*letters(sheet.title(it))));
        let (names, by_key, by_letters, groups, rounded) = Default::default();
        let id_columns = columns.filter(is_id).collect();
        let mut roster = Roster { sheet, names, by_key, by_letters, groups, rounded, id_columns };
        for (name, row) in students {
            roster.by_key.entry(key(&name)).or_default().push(row);
            roster.by_letters.entry(letters(&name)).or_default().push(row);
            if let Some(column) = group_column {
                roster.groups.add(sheet.get(row, column), row);
            }
            roster.rounded.extend(name.contains("E+").then_some(row));
            roster.names.insert(row, name);
        }
        roster.by_letters.remove("");
        roster
    }

    /// The rows of each student: none if they are new, and several for a group.
    pub(super) fn rows_of(
        &self,
        students: &[&Identity],
        written: &Written,
    ) -> Result<Vec<Vec<usize>>, BookError> {
        let named = Vec::from_iter(students.iter().map(|student| self.named(student)));
        let mut exact = HashMap::new();
        for (student, rows) in students.iter().zip(&named) {
            exact.extend(
                rows.iter()
                    .filter(|row| self.names[row] == student.name)
                    .map(|&row| (row, &student.name)),
            );
        }
        let agreements =
            Vec::from_iter(students.iter().zip(&named).filter_map(|(student, rows)| {
                let has_id = rows.iter().any(|&row| self.platform_id(row).is_some());
                Some(rows.iter().any(|&row| self.has_id(row, student)))
                    .filter(|_| has_id && id_of(student).is_some())
            }));
        let ids = match agreements[..] {
            _ if agreements.contains(&true) => Ids::Platforms,
            [_] => Ids::Unknown,
            _ => Ids::Others,
        };

        let rows_of = |(&student, mut rows): (&&Identity, Vec<usize>)| {
            rows.retain(|row| exact.get(row).is_none_or(|name| **name == student.name));
            if rows.is_empty()
                && let Some(members) = self.groups.members(student)?
            {
                return Ok(members);
            }
            self.choose(student, rows, ids, written).map(Vec::from_iter)
        };
        let all: Vec<Vec<usize>> =
            students.iter().zip(named).map(rows_of).collect::<Result<_, BookError>>()?;
        check_one_each(students, &all).map(|()| all)
    }

    /// The rows with the most exact of the student's names that any has.
    fn named(&self, student: &Identity) -> Vec<usize> {
        let alike = |name: &str| self.by_key.get(&key(name)).cloned().unwrap_or_default();
        let same = |name: &str| {
            Vec::from_iter(alike(name).into_iter().filter(|row| self.names[row] == name))
        };
        // Canvas writes `King, Ada` as `kingada`.
        let spelt = student
            .download
            .iter()
            .filter_map(|it| self.by_letters.get(&letters(&it.person)).cloned());
        let mut tries = student.names().map(same).chain(student.names().map(alike)).chain(spelt);
        tries.find(|rows| !rows.is_empty()).unwrap_or_default()
    }

    /// The student's own among `rows` with their name: the one with their id, or else the only one,
    /// unless its id or the record shows it to be a namesake's. `None` calls for a new row.
    fn choose(
        &self,
        student: &Identity,
        mut rows: Vec<usize>,
        ids: Ids,
        written: &Written,
    ) -> Result<Option<usize>, BookError> {
        let doubt = |why: String| {
            Err(BookError(format!("the row of {} is in doubt, as {why}", student.name)))
        };
        let remedy = format!("write `{}` as the student in the right row", student.name);
        let has_other_id = |row: &usize| {
            self.names[row] != student.name
                && id_of(student).is_some()
                && self.platform_id(*row).is_some()
        };
        if let [row] = Vec::from_iter(rows.iter().filter(|&&row| self.has_id(row, student)))[..] {
            return Ok(Some(*row));
        } else if ids == Ids::Platforms {
            rows.retain(|row| self.has_id(*row, student) || !has_other_id(row));
        }
        let row = match rows[..] {
            [] => match self
                .rounded
                .iter()
                .find(|row| is_rounding_of(&self.names[row], &student.name))
            {
                Some(row) => {
                    return doubt(format!(
                        "a spreadsheet has rounded a number to {}: {remedy}",
                        self.names[row]
                    ));
                }
                None => return Ok(None),
            },
            [row] => row,
            [one, other, ..] => {
                let name = excerpt(&self.names[&one]);
                return doubt(format!(
                    "rows {} and {} both have `{name}`: {remedy}",
                    one + 1,
                    other + 1
                ));
            }
        };
        let key = key(&self.names[&row]);
        let entries = written.entries(&key);
        if entries.iter().any(|entry| !is_of_another(entry, student)) {
            Ok(Some(row))
        } else if entries.len() >= self.by_key[&key].len() {
            Ok(None)
        } else if ids == Ids::Unknown && has_other_id(&row) {
            let id = printable(self.platform_id(row).unwrap_or_default());
            doubt(format!(
                "row {} has that name but the id {id}: {remedy}, or in a new one",
                row + 1
            ))
        } else {
            Ok(Some(row))
        }
    }

    fn has_id(&self, row: usize, student: &Identity) -> bool {
        let mut ids =
            self.id_columns.iter().filter_map(|&it| trailing_number(self.sheet.get(row, it)));
        id_of(student).is_some_and(|own| ids.any(|id| key(id) == key(own)))
    }

    fn platform_id(&self, row: usize) -> Option<&str> {
        let mut columns = self.id_columns.iter();
        let column =
            columns.find(|&&it| PLATFORM_IDS.contains(&&*letters(self.sheet.title(it))))?;
        trailing_number(self.sheet.get(row, *column))
    }
}

fn id_of(student: &Identity) -> Option<&str> {
    student.download.as_ref()?.id.as_deref()
}

/// Whether `cell`, such as `2.2E+11`, could be the number `name`.
fn is_rounding_of(cell: &str, name: &str) -> bool {
    let cell = cell.replace(',', ".");
    let places = cell.find('E').unwrap_or(0).saturating_sub("2.".len());
    let rounded = |text: &str| text.parse::<f64>().ok().map(|number| format!("{number:.places$e}"));
    rounded(name).is_some_and(|name| rounded(&cell) == Some(name))
}
