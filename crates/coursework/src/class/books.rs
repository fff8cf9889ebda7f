//! The grade book and Moodle's worksheet. The page holds each as it was last given or downloaded, and
//! apart from it what has been typed since. So a book that comes back from a spreadsheet loses nothing.

use battleship_core::text::printable;
use battleship_marking::book::{
    Book, BookError, GradeBook, Notice, Worksheet, Written, some_students,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Class;
use crate::{Error, NamedFile};

/// The page stores it, so later releases must go on reading it.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct BookFile {
    file: NamedFile,
    /// Which cells are ours, as `grade` keeps it beside the book.
    record: Option<NamedFile>,
}

/// The books with every mark and all that is typed.
pub(super) struct Books {
    book: BookFile,
    worksheet: Option<BookFile>,
    pub(super) warnings: Vec<String>,
    /// How they differ from those that were last given or downloaded.
    pub(super) notes: Vec<String>,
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

    fn holding(&self, book: &impl Book, mut written: Written) -> BookFile {
        written.settle();
        let name = self.file.name.clone();
        let record =
            NamedFile { name: name.clone() + Written::SUFFIX, contents: written.to_json().into() };
        BookFile { file: NamedFile { name, contents: book.to_csv().into() }, record: Some(record) }
    }

    fn says(&self, text: impl std::fmt::Display) -> String {
        printable(&format!("{}: {text}", self.file.name))
    }
}

impl Class {
    /// Fails if a book could not take the marks, and gives what to warn of.
    pub(super) fn check_books(&self) -> Result<Vec<String>, Error> {
        let students = self.identities();
        let others = self.book.with(GradeBook::read, |book, written| {
            written.check_is_whole(&self.basis)?;
            book.entries(&students, &written, &self.exam.scheme)?;
            book.others(&students, &written)
        })?;
        let stay = || {
            self.book.says(format!(
                "It also has rows for {}, which stay as they are.",
                some_students(&others)
            ))
        };
        let mut warnings = Vec::from_iter((!others.is_empty()).then(stay));
        if let Some(file) = &self.worksheet {
            let strangers = file.with(Worksheet::read, |sheet, written| {
                written
                    .check_is_whole(&self.basis)
                    .and_then(|()| sheet.strangers(&students, &written))
            })?;
            warnings.extend(
                (!strangers.is_empty()).then(|| {
                    file.says(format!("It has no row for {}.", some_students(&strangers)))
                }),
            );
        }
        Ok(warnings)
    }

    /// Gives the grade book to be downloaded, which from now on holds what was typed.
    pub(super) fn take_book(&mut self) -> Result<BookFile, Error> {
        self.book = self.books()?.book;
        self.typed.iter_mut().for_each(Vec::clear);
        self.read_entries().map(|_| self.book.clone())
    }

    pub(super) fn take_worksheet(&mut self) -> Result<BookFile, Error> {
        self.worksheet = self.books()?.worksheet;
        self.worksheet.clone().ok_or(Error::NoClass)
    }

    pub(super) fn books(&self) -> Result<Books, Error> {
        let (students, rows) = (self.identities(), self.every_row()?);
        let marks = Vec::from_iter(students.iter().copied().zip(&rows));
        let (mut warnings, mut notes) = (Vec::new(), Vec::new());
        let mut tell = |file: &BookFile, notices: Vec<Notice>| {
            for notice in notices {
                let is_urgent = notice.is_warning() || matches!(notice, Notice::Absent(_));
                if is_urgent { &mut warnings } else { &mut notes }.push(file.says(notice));
            }
        };
        let book = self.book.with(GradeBook::read, |mut book, mut written| {
            book.provide_for(&self.exam.scheme);
            tell(&self.book, book.enter(&marks, &self.basis, &mut written)?);
            book.type_in(&students, &written, &self.typed)?;
            Ok(self.book.holding(&book, written))
        })?;
        let worksheet = self.worksheet.as_ref().map(|file| {
            file.with(Worksheet::read, |mut sheet, mut written| {
                tell(file, sheet.enter(&marks, &self.basis, &mut written)?);
                Ok(file.holding(&sheet, written))
            })
        });
        Ok(Books { book, worksheet: worksheet.transpose()?, warnings, notes })
    }
}
