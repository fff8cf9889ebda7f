//! JUnit XML, with a suite for each student: an [`opening`], each [`suite`], and the [`CLOSING`].

use battleship_core::text::printable;
use maud::html;

use super::evidence;
use crate::class::Row;
use crate::{CaseMark, Sheet};

pub const CLOSING: &str = "</testsuites>\n";

/// Whether a file that starts with `text` is JUnit XML.
pub fn is_report(text: &str) -> bool {
    text.starts_with('<') && text.contains("<testsuite")
}

/// `seconds` is the time of all the `rows` together.
pub fn opening(rows: &[Row], seconds: f64) -> String {
    let [tests, failures, errors] = totals(rows);
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <testsuites tests=\"{tests}\" failures=\"{failures}\" errors=\"{errors}\" time=\"{seconds:.3}\">\n"
    )
}

/// A student who is not marked has no `sheet`, and one test with an error.
pub fn suite(row: &Row, sheet: Option<&Sheet>) -> String {
    let marks = sheet.map_or(&[][..], |sheet| &sheet.marks);
    let [tests, failures, errors] = totals(std::slice::from_ref(row));
    let time =
        |marks: &[CaseMark]| format!("{:.3}", marks.iter().fold(0.0, |sum, it| sum + it.seconds));
    let xml = html! {
        testsuite name=(row.name) tests=(tests) failures=(failures) errors=(errors) time=(time(marks)) {
            @for mark in marks {
                "\n  "
                testcase name=(mark.name) classname={ (row.name) "." (mark.category) } time=(time(std::slice::from_ref(mark))) {
                    @if let Some(finding) = mark.findings.first() {
                        failure type=(finding.fault) message=(printable(&finding.to_string())) { (evidence(mark)) }
                    }
                }
            }
            @if let Some(reason) = &row.not_marked {
                testcase name="submission" classname=(row.name) { error type="not marked" message=(reason) {} }
            }
        }
    };
    // XML has no way at all to write control characters, U+FFFE or U+FFFF.
    let line = |line: &str| printable(line).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}") + "\n";
    xml.into_string().lines().map(line).collect()
}

/// The tests, the failures and the errors.
fn totals(rows: &[Row]) -> [usize; 3] {
    let sum = |count: fn(&Row) -> usize| rows.iter().map(count).sum::<usize>();
    let errors = sum(|row| row.not_marked.iter().count());
    [sum(|it| it.counts.total) + errors, sum(|it| it.counts.total - it.counts.passed), errors]
}
