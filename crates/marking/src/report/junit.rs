//! JUnit XML, with a test suite for each student.

use battleship_core::text::printable;

use crate::class::{Entry, Row};

/// `evidence` gives the body of a failure, from the indexes of its row and case.
pub fn junit(rows: &[Row], evidence: impl Fn(usize, usize) -> String) -> String {
    let totals = |rows: &[Row]| {
        let cases = || rows.iter().flat_map(|row| &row.cases);
        let (tests, failures) =
            (cases().count(), cases().filter(|case| case.fault.is_some()).count());
        let seconds: f64 = cases().map(|case| case.seconds).sum();
        format!(r#"tests="{tests}" failures="{failures}" errors="0" time="{seconds:.3}""#)
    };
    let mut xml =
        format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {}>\n", totals(rows));
    for (at, row) in rows.iter().enumerate() {
        xml += &format!("  <testsuite name=\"{}\" {}>\n", escape(row.name), totals(&rows[at..=at]));
        for (index, case) in row.cases.iter().enumerate() {
            xml += &test_case(row.name, case, || evidence(at, index));
        }
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}

fn test_case(suite: &str, case: &Entry, evidence: impl Fn() -> String) -> String {
    let (name, class) = (escape(case.name), escape(&format!("{suite}.{}", case.category)));
    let start =
        format!(r#"    <testcase name="{name}" classname="{class}" time="{:.3}""#, case.seconds);
    let Some((fault, diagnosis)) = case.fault.zip(case.diagnosis.as_ref()) else {
        return start + "/>\n";
    };
    let (kind, message) = (escape(&fault.to_string()), escape(diagnosis));
    let body: String = evidence().lines().map(|line| escape(line) + "\n").collect();
    format!(
        "{start}>\n      <failure type=\"{kind}\" message=\"{message}\">{body}</failure>\n    </testcase>\n"
    )
}

/// XML has no way at all to write control characters, U+FFFE or U+FFFF.
fn escape(text: &str) -> String {
    printable(text)
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
