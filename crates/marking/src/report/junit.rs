//! JUnit XML, with a suite for each student: an [`opening`], each [`suite`], and the [`CLOSING`].

use battleship_core::text::printable;

use super::evidence;
use crate::{CaseMark, Counts, Sheet};

pub const CLOSING: &str = "</testsuites>\n";

/// `counts` are those of each suite, and `seconds` their time together.
pub fn opening(counts: impl Iterator<Item = Counts>, seconds: f64) -> String {
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {}>\n",
        totals(counts, seconds)
    )
}

pub fn suite(name: &str, sheet: &Sheet) -> String {
    let totals =
        totals([sheet.counts].into_iter(), sheet.marks.iter().map(|mark| mark.seconds).sum());
    let cases: String = sheet.marks.iter().map(|mark| test_case(name, mark)).collect();
    format!("  <testsuite name=\"{}\" {totals}>\n{cases}  </testsuite>\n", escape(name))
}

fn totals(counts: impl Iterator<Item = Counts>, seconds: f64) -> String {
    let (tests, passed) = counts.fold((0, 0), |sum, it| (sum.0 + it.total, sum.1 + it.passed));
    format!(r#"tests="{tests}" failures="{}" errors="0" time="{seconds:.3}""#, tests - passed)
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
pub(super) fn escape(text: &str) -> String {
    printable(text)
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
