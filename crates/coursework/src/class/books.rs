//! The grade book and Moodle's worksheet, while the page holds them.

use std::fmt::Display;

use battleship_core::text::printable;
use battleship_marking::book::{Basis, Book, BookError, GradeBook, Identity, Notice, Written};
use battleship_marking::class::Row;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Error, NamedFile};

/// The page stores it, so later releases must go on reading it.
#[derive(Clone, Serialize, Deserialize, TS)]
pub(super) struct BookFile {
    file: NamedFile,
    /// Which cells are ours, as `grade` keeps it beside the book.
    record: Option<NamedFile>,
}

/// Something to tell the teacher.
#[derive(Clone, Serialize, TS)]
#[ts(rename = "ClassRemark")]
pub(super) struct Remark {
    text: String,
    is_warning: bool,
    /// Whether it says only that a mark is not what it was.
    #[serde(skip)]
    pub(super) is_change: bool,
}

impl Remark {
    pub(super) fn note(text: impl Display) -> Remark {
        Remark { text: printable(&text.to_string()), is_warning: false, is_change: false }
    }

    pub(super) fn warning(text: impl Display) -> Remark {
        Remark { is_warning: true, ..Remark::note(text) }
    }
}

impl Default for BookFile {
    fn default() -> BookFile {
        // Excel needs the mark to show accents.
        let mut book = GradeBook::default();
        book.add_byte_order_mark();
        BookFile {
            file: NamedFile { name: "marks.csv".into(), contents: book.to_csv().into() },
            record: None,
        }
    }
}

impl BookFile {
    pub(super) fn name(&self) -> &str {
        &self.file.name
    }

    /// Does `work` on the book, as `read` takes it, and on its record. Any error names the file.
    pub(super) fn with<B, T>(
        &self,
        read: fn(&[u8]) -> Result<B, BookError>,
        work: impl FnOnce(B, Written) -> Result<T, BookError>,
    ) -> Result<T, Error> {
        let written = self.record.as_ref().map(|it| Written::read(&it.contents)).transpose();
        (written.and_then(|written| work(read(&self.file.contents)?, written.unwrap_or_default())))
            .map_err(Error::in_file(&self.file))
    }

    pub(super) fn holding(&self, book: &impl Book, mut written: Written) -> BookFile {
        written.settle();
        let name = self.file.name.clone();
        let record =
            NamedFile { name: name.clone() + Written::SUFFIX, contents: written.to_json().into() };
        BookFile { file: NamedFile { name, contents: book.to_csv().into() }, record: Some(record) }
    }

    /// The same file with `marks` in it, and what to say of that.
    pub(super) fn entered(
        &self,
        mut book: impl Book,
        mut written: Written,
        marks: &[(&Identity, &Row)],
        basis: &Basis,
    ) -> Result<(BookFile, Vec<Remark>), BookError> {
        let remark = |notice: Notice| Remark {
            is_warning: notice.is_warning(),
            is_change: matches!(notice, Notice::Changed { .. } | Notice::Withdrawn { .. }),
            ..Remark::note(format!("{}: {notice}", self.name()))
        };
        let remarks = book.enter(marks, basis, &mut written)?.into_iter().map(remark).collect();
        Ok((self.holding(&book, written), remarks))
    }
}
