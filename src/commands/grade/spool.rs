//! A part of a report for each student, kept on disk so that memory does not grow with the class.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, anyhow};
use serde::ser::{Error, Serialize, SerializeSeq, Serializer};
use serde_json::value::RawValue;

use crate::files;

const NO_ROOM: &str = "cannot write a temporary file";

pub(super) struct Spool(Mutex<(File, Vec<Range<u64>>)>);

impl Spool {
    pub(super) fn new(students: usize) -> Result<Spool> {
        Ok(Spool(Mutex::new((tempfile::tempfile().context(NO_ROOM)?, vec![0..0; students]))))
    }

    /// Parts may come in any order.
    pub(super) fn put(&self, student: usize, part: &str) -> Result<()> {
        let (file, places) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let start = file.seek(SeekFrom::End(0))?;
        places[student] = start..start + part.len() as u64;
        file.write_all(part.as_bytes()).context(NO_ROOM)
    }

    /// Hands over the parts in the students' order.
    pub(super) fn drain(&self, mut take: impl FnMut(usize, &str) -> Result<()>) -> Result<()> {
        let (file, places) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        places.iter().enumerate().try_for_each(|(student, place)| {
            let mut part = String::new();
            file.seek(SeekFrom::Start(place.start))?;
            (&*file).take(place.end - place.start).read_to_string(&mut part)?;
            take(student, &part)
        })
    }

    /// Writes the whole report, with what `finish` makes of each student's number and part.
    pub(super) fn write(
        self,
        path: &Path,
        opening: &str,
        finish: impl Fn(usize, &str) -> String,
        closing: &str,
    ) -> Result<()> {
        let mut whole = tempfile::tempfile().context(NO_ROOM)?;
        let mut add = |part: &str| whole.write_all(part.as_bytes()).context(NO_ROOM);
        add(opening)?;
        self.drain(|student, part| add(&finish(student, part)))?;
        add(closing)?;
        files::write_from(path, whole)
    }
}

/// As a list, where each part is JSON.
impl Serialize for Spool {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        let add = |_, part: &str| {
            let part: &RawValue = serde_json::from_str(part)?;
            list.serialize_element(part).map_err(|cause| anyhow!("{cause}"))
        };
        self.drain(add).map_err(S::Error::custom)?;
        list.end()
    }
}
