//! The record of which cells of a book we wrote, and what we wrote there.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use battleship_core::text::{decode, printable};
use serde::{Deserialize, Serialize};

use super::spreadsheet::{Spreadsheet, number};
use super::{BookError, Identity, Notice, some_students};
use crate::{Case, Scheme, Strictness};

const FORMAT: &str = "battleship-written-cells";
const VERSION: u32 = 1;
/// How many of a cell's former texts are remembered.
const MOST_FORMER: usize = 8;

/// What marks were given on, as checksums.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Basis {
    cases: BTreeSet<u32>,
    scheme: u32,
}

impl Basis {
    /// `cases` are all that were asked for, with any that the scheme drops.
    pub fn of(cases: &[Arc<Case>]) -> Basis {
        let checksum = |case: &Arc<Case>| {
            let mut sum = crc32fast::Hasher::new();
            case.files.iter().for_each(|(_, bytes)| sum.update(bytes));
            sum.update(case.stdin.as_bytes());
            // The same moves are another case under other rules.
            if !case.version().is_usual() {
                sum.update(case.rules.to_toml().as_bytes());
            }
            sum.finalize()
        };
        Basis { cases: cases.iter().map(checksum).collect(), scheme: 0 }
    }

    pub fn under(self, scheme: &Scheme, strictness: Strictness) -> Basis {
        // A scheme is written without its overrides and adjustments, which bear on nobody else's mark.
        let terms = serde_json::to_vec(&(scheme, &scheme.dropped, strictness)).unwrap_or_default();
        Basis { scheme: crc32fast::hash(&terms), ..self }
    }
}

/// What we wrote in one row.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Entry {
    /// Whose marks they are.
    pub(super) student: String,
    /// The whole path of what was marked, if there are points.
    submission: Option<String>,
    /// A place in [`Written::bases`], if there are points.
    basis: Option<usize>,
    /// By their columns' titles. While a book is being replaced, a cell has its old text here and
    /// then its new one, so that either is known to be ours after a crash.
    cells: BTreeMap<String, Vec<String>>,
    /// What we wrote in those cells before that, the latest last.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    former: BTreeMap<String, Vec<String>>,
}

fn is_among(cells: &BTreeMap<String, Vec<String>>, title: &str, text: &str) -> bool {
    !text.is_empty() && cells.get(title).into_iter().flatten().any(|written| is_same(written, text))
}

impl Entry {
    /// A spreadsheet that was left open saves a row as an earlier run wrote it. A teacher may type one
    /// former text again, but nobody types several, so those are ours.
    fn reclaim_former(&mut self, sheet: &Spreadsheet, row: usize) {
        let cells = (0..sheet.width()).map(|column| (sheet.title(column), sheet.get(row, column)));
        let former = Vec::from_iter(cells.filter(|(title, text)| {
            is_among(&self.former, title, text) && !is_among(&self.cells, title, text)
        }));
        if former.len() > 1 {
            self.cells
                .extend(former.into_iter().map(|(title, text)| (title.into(), vec![text.into()])));
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Written {
    format: String,
    version: u32,
    bases: Vec<Basis>,
    /// By what identifies a row. Namesakes share that.
    rows: BTreeMap<String, Vec<Entry>>,
    /// Each row and entry that has been written to since this was read.
    #[serde(skip)]
    touched: BTreeSet<(String, usize)>,
}

impl Default for Written {
    fn default() -> Written {
        let (bases, rows, touched) = Default::default();
        Written { format: FORMAT.into(), version: VERSION, bases, rows, touched }
    }
}

impl Written {
    /// What follows a book's name in that of its record.
    pub const SUFFIX: &str = ".battleship";

    pub fn read(bytes: &[u8]) -> Result<Written, BookError> {
        match serde_json::from_str::<Written>(&decode(bytes)) {
            Ok(written) if (&*written.format, written.version) == (FORMAT, VERSION) => Ok(written),
            Ok(_) => Err("it has another format, perhaps of a newer battleship".into()),
            Err(cause) => Err(printable(&cause.to_string())),
        }
        .map_err(|cause: String| {
            BookError(format!("this record of what was written cannot be read ({cause}): move it away to go on without it"))
        })
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("it has only string keys") + "\n"
    }

    /// Sets aside the old text of the cells that have changed. Call it once the book is replaced.
    pub fn settle(&mut self) {
        for (key, index) in std::mem::take(&mut self.touched) {
            let Some(entry) = self.rows.get_mut(&key).map(|it| &mut it[index]) else { continue };
            for (title, texts) in &mut entry.cells {
                let old = Vec::from_iter(texts.drain(..texts.len().saturating_sub(1)));
                for text in old
                    .into_iter()
                    .filter(|text| !text.is_empty() && !texts.iter().any(|it| is_same(it, text)))
                {
                    let former = entry.former.entry(title.clone()).or_default();
                    former.drain(..(former.len() + 1).saturating_sub(MOST_FORMER));
                    former.push(text);
                }
            }
            entry.cells.retain(|_, texts| texts.iter().any(|text| !text.is_empty()));
        }
    }

    /// The basis of each mark that is recorded.
    fn bases_in_use(&self) -> impl Iterator<Item = &Basis> {
        let used =
            BTreeSet::from_iter(self.rows.values().flatten().filter_map(|entry| entry.basis));
        used.into_iter().filter_map(|at| self.bases.get(at))
    }

    /// Whether there are marks in it, and all were given on the cases of `basis`.
    pub fn is_all_on(&self, basis: &Basis) -> bool {
        let mut used = self.bases_in_use().peekable();
        used.peek().is_some() && used.all(|other| other.cases == basis.cases)
    }

    /// Fails if `basis` has only a few of the cases that its marks were given on.
    pub fn check_is_whole(&self, basis: &Basis) -> Result<(), BookError> {
        let (count, cases) = (basis.cases.len(), &basis.cases);
        match self
            .bases_in_use()
            .find(|it| 2 * count <= it.cases.len() && cases.is_subset(&it.cases))
        {
            Some(whole) => Err(BookError(format!(
                "its marks were given on {} cases, and these are only {count} of them: name another file",
                whole.cases.len()
            ))),
            None => Ok(()),
        }
    }

    pub(super) fn entries(&self, key: &str) -> &[Entry] {
        self.rows.get(key).map_or(&[], Vec::as_slice)
    }

    /// Whether the record knows the row that `key` identifies, and we never wrote `text` under `title` there.
    pub(super) fn is_typed(&self, key: &str, title: &str, text: &str) -> bool {
        let is_ours =
            |it: &Entry| is_among(&it.cells, title, text) || is_among(&it.former, title, text);
        !self.entries(key).is_empty() && !self.entries(key).iter().any(is_ours)
    }

    /// Moves each entry whose row has been renamed. `keys` has that of every row, and `rows` each
    /// student with the key of theirs.
    pub(super) fn follow_renamed<'a>(
        &mut self,
        keys: impl Iterator<Item = String>,
        rows: impl Iterator<Item = (&'a Identity, String)>,
    ) {
        let mut counts = HashMap::<String, usize>::new();
        keys.for_each(|key| *counts.entry(key).or_default() += 1);
        let has_lost_row = |(key, entries): &(&String, &Vec<Entry>)| {
            entries.len() > counts.get(*key).copied().unwrap_or(0)
        };
        let old_keys = self.rows.iter().filter(has_lost_row).flat_map(|(key, entries)| {
            entries.iter().map(move |entry| (entry.student.clone(), key.clone()))
        });
        let old_keys = HashMap::<String, String>::from_iter(old_keys);
        for (student, key) in rows {
            let old = student.names().find_map(|name| old_keys.get_key_value(name));
            let Some((name, old_key)) = old.filter(|_| self.entries(&key).is_empty()) else {
                continue;
            };
            let entries = self.rows.entry(old_key.clone()).or_default();
            let moved = Vec::from_iter(entries.extract_if(.., |entry| entry.student == *name));
            self.rows.insert(key, moved);
        }
    }

    /// Starts on the `row` of `sheet`, which `key` identifies. Its entry is the first that `is_theirs`.
    pub(super) fn edit<'a>(
        &'a mut self,
        (sheet, row): (&'a mut Spreadsheet, usize),
        key: &str,
        student: &'a Identity,
        is_theirs: impl Fn(&Entry) -> bool,
    ) -> RowEdit<'a> {
        let entries = self.rows.entry(key.into()).or_default();
        let index = entries.iter().position(is_theirs).unwrap_or_else(|| {
            entries.push(Entry::default());
            entries.len() - 1
        });
        self.touched.insert((key.into(), index));
        let entry = &mut entries[index];
        entry.student.clone_from(&student.name);
        entry.reclaim_former(sheet, row);
        let is_recorded = !entry.cells.is_empty();
        let (paths, bases) = (&student.paths, &mut self.bases);
        RowEdit { sheet, row, entry, paths, bases, is_recorded, has_changed: false }
    }

    /// Names those of the rows with these `keys` whose marks were given on another basis.
    pub(super) fn mixed(
        &self,
        keys: impl Iterator<Item = String>,
        basis: &Basis,
    ) -> Option<Notice> {
        let is_other = Vec::from_iter(self.bases.iter().map(|other| other != basis));
        let entries = BTreeSet::from_iter(keys).into_iter().flat_map(|key| self.entries(&key));
        let others = entries.filter(|it| it.basis.and_then(|at| is_other.get(at)) == Some(&true));
        let others = Vec::from_iter(BTreeSet::from_iter(others.map(|entry| &entry.student)));
        (!others.is_empty()).then(|| Notice::Mixed(some_students(&others)))
    }
}

/// The one way to change a student's row.
pub(super) struct RowEdit<'a> {
    sheet: &'a mut Spreadsheet,
    row: usize,
    entry: &'a mut Entry,
    /// The forms of the submission's path.
    paths: &'a [String],
    bases: &'a mut Vec<Basis>,
    /// Whether the record knew the row.
    pub(super) is_recorded: bool,
    /// Whether a cell that was not empty has been changed.
    pub(super) has_changed: bool,
}

/// Whether two cells say the same, as they do after a spreadsheet has saved `48.50` as `48,5`.
fn is_same(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|text| text.trim().trim_start_matches('\''));
    a == b || number(a).is_some_and(|a| number(b) == Some(a))
}

impl RowEdit<'_> {
    pub(super) fn get(&self, column: usize) -> &str {
        self.sheet.get(self.row, column)
    }

    /// Whether the cell holds what we wrote.
    pub(super) fn is_ours(&self, column: usize) -> bool {
        is_among(&self.entry.cells, self.sheet.title(column), self.get(column))
    }

    /// Takes what the cell holds for ours, in a row from before there was a record.
    pub(super) fn claim(&mut self, column: usize) {
        self.entry.cells.insert(self.sheet.title(column).into(), vec![self.get(column).into()]);
    }

    /// Writes `text`, unless somebody else has written something else there. Says whether the cell
    /// now has it.
    pub(super) fn set(&mut self, column: usize, text: &str) -> bool {
        let old = self.get(column).to_owned();
        let is_new = !is_same(&old, text);
        if !old.is_empty() && !self.is_ours(column) {
            return !is_new;
        }
        self.has_changed |= is_new && !old.is_empty();
        self.sheet.set(self.row, column, text.into());
        self.entry.cells.insert(self.sheet.title(column).into(), vec![old, text.into()]);
        true
    }

    /// Takes out any mark of ours, for a student whose new one is not yet whole.
    pub(super) fn withdraw_mark(&mut self, column: usize) -> Option<Notice> {
        let (student, old) = (self.entry.student.clone(), printable(self.get(column)));
        (self.set(column, "") && !old.is_empty()).then_some(Notice::Withdrawn { student, old })
    }

    /// Notes what the row's marks are given on.
    pub(super) fn set_basis(&mut self, basis: &Basis) {
        self.entry.basis =
            Some(self.bases.iter().position(|it| it == basis).unwrap_or_else(|| {
                self.bases.push(basis.clone());
                self.bases.len() - 1
            }));
    }

    /// Writes a `mark` that was given on `basis`, and says what the teacher should know of that.
    pub(super) fn set_mark(&mut self, column: usize, mark: &str, basis: &Basis) -> Vec<Notice> {
        let (student, old) = (self.entry.student.clone(), printable(self.get(column)));
        let earlier =
            self.entry.basis.and_then(|at| self.bases.get(at)).filter(|_| self.is_ours(column));
        let is_other = earlier.is_some_and(|earlier| earlier.cases != basis.cases);
        self.set_basis(basis);
        let submission = std::mem::replace(&mut self.entry.submission, self.paths.first().cloned());
        if !self.set(column, mark) {
            return vec![Notice::Kept { student, entry: old, mark: mark.into() }];
        }
        let mut notices = Vec::from_iter(is_other.then(|| Notice::OtherCases(student.clone())));
        if !old.is_empty() && !is_same(&old, mark) {
            // Two sections of a class may each have an `ada`.
            let moved = submission.filter(|it| !self.paths.contains(it)).zip(self.paths.first());
            notices.extend(moved.map(|(old, new)| Notice::OtherSubmission {
                student: student.clone(),
                old: printable(&old),
                new: new.clone(),
            }));
            notices.push(Notice::Changed { student, old, new: mark.into() });
        }
        notices
    }
}
