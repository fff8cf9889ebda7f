//! The text file that is handed back to a student. It ends in a checksum, by which a later run can
//! tell whether the teacher has written in it.

use anstream::adapter::strip_str;

use super::text::{self, Detail, Styles};
use crate::class::Row;
use crate::{Course, Sheet};

const CHECKSUM: &str = "Checksum ";
/// How a report ends that has no checksum, as those of version 0.2 do.
const COUNTS: [&str; 2] = [" right but for white space, ", " failed."];

fn last_line(body: &str) -> String {
    format!("{CHECKSUM}{:08x}", crc32fast::hash(body.trim_end().as_bytes()))
}

/// The report for the student of `row`, who has a `sheet` if they are marked.
pub fn report(course: Course, row: &Row, sheet: Option<&Sheet>) -> String {
    let mut text = match (sheet, row.points) {
        (Some(sheet), _) => text::describe(course, sheet, Detail::HandedBack, Styles::default()),
        (None, Some(points)) => {
            format!("{course}: {points} of {} points, {}.", row.out_of, row.reasons)
        }
        (None, None) => format!("{course}: {}.", row.reasons),
    };
    if sheet.is_none() {
        text.extend(row.remark.iter().map(|remark| format!("\n\nRemark: {remark}")));
    }
    let body = format!("{}\n\n{}", row.name, strip_str(&text).to_string().trim_end());
    format!("{body}\n\n{}\n", last_line(&body))
}

/// Whether `text` is a report with nothing added.
pub fn is_unchanged(text: &str) -> bool {
    let Some((body, last)) = text.trim_end().rsplit_once('\n') else { return false };
    let has_heading = body.lines().nth(2).is_some_and(|line| line.ends_with(" points"));
    last == last_line(body)
        || (has_heading && last.contains(COUNTS[0]) && last.ends_with(COUNTS[1]))
}
