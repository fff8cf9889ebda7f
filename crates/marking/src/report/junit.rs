//! JUnit XML, with a suite for each student: an [`opening`], each [`suite`], and the [`CLOSING`].

use battleship_core::text::printable;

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
    let totals = totals(rows, seconds);
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {totals}>\n")
}

/// A student who is not marked has no `sheet`, and one test with an error.
pub fn suite(row: &Row, sheet: Option<&Sheet>) -> String {
    let (name, marks) = (escape(row.name), sheet.map_or(&[][..], |sheet| &sheet.marks));
    let totals =
        totals(std::slice::from_ref(row), marks.iter().fold(0.0, |sum, it| sum + it.seconds));
    let error = row.not_marked.iter().map(|reason| {
        let error = format!(r#"<error type="not marked" message="{}"/>"#, escape(reason));
        format!("    <testcase name=\"submission\" classname=\"{name}\">{error}</testcase>\n")
    });
    let cases = String::from_iter(marks.iter().map(|mark| test_case(row.name, mark)).chain(error));
    format!("  <testsuite name=\"{name}\" {totals}>\n{cases}  </testsuite>\n")
}

fn totals(rows: &[Row], seconds: f64) -> String {
    let sum = |count: fn(&Row) -> usize| rows.iter().map(count).sum::<usize>();
    let errors = sum(|row| row.not_marked.iter().count());
    let (tests, failures) =
        (sum(|it| it.counts.total) + errors, sum(|it| it.counts.total - it.counts.passed));
    format!(r#"tests="{tests}" failures="{failures}" errors="{errors}" time="{seconds:.3}""#)
}

fn test_case(suite: &str, mark: &CaseMark) -> String {
    let (name, class) = (escape(mark.name), escape(&format!("{suite}.{}", mark.category)));
    let start =
        format!(r#"    <testcase name="{name}" classname="{class}" time="{:.3}""#, mark.seconds);
    let Some(finding) = mark.findings.first() else { return start + "/>\n" };
    let (kind, message) = (escape(&finding.fault.to_string()), escape(&finding.to_string()));
    let body: String = evidence(mark).lines().map(|line| escape(line) + "\n").collect();
    format!(
        "{start}>\n      <failure type=\"{kind}\" message=\"{message}\">{body}</failure>\n    </testcase>\n"
    )
}

/// XML has no way at all to write control characters, U+FFFE or U+FFFF.
pub(crate) fn escape(text: &str) -> String {
    printable(text)
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
