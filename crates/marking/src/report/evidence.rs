//! All that is known of a fault, as plain text.

use battleship_core::text::printable;

use crate::{CaseMark, Finding, Smallest};

/// Why a case did not pass.
pub fn evidence(mark: &CaseMark) -> String {
    Vec::from_iter(mark.findings.iter().map(block)).join("Also, ") + &field("stderr", &mark.stderr)
}

/// One `finding` of `mark`.
pub fn evidence_of(mark: &CaseMark, finding: &Finding) -> String {
    block(finding) + &field("stderr", mark.stderr_of(finding))
}

/// The files of the smallest input, for a student who has no other way to get them.
pub fn files_of(smallest: &Smallest) -> String {
    let file = |(name, text): &(String, String)| {
        let lines = text.lines().map(printable);
        field("file", &Vec::from_iter([printable(name) + ":"].into_iter().chain(lines)))
    };
    smallest.files.iter().map(file).collect()
}

fn block(finding: &Finding) -> String {
    let mut text = format!("{finding}\n") + &field("input", &finding.input) + &lines(finding);
    text += &field("hint", finding.hint.as_slice());
    if let Some(smallest) = &finding.smallest {
        text += &field(
            "smallest",
            &[&smallest.input[..], std::slice::from_ref(&smallest.diagnosis)].concat(),
        );
    }
    for other in &finding.elsewhere {
        text +=
            &(field("also", &[other.to_string()]) + &field("input", &other.input) + &lines(other));
    }
    text
}

/// Those of the output, and that of the program.
fn lines(finding: &Finding) -> String {
    let mut text = String::new();
    if let Some(excerpt) = &finding.excerpt {
        text += &field(
            "where",
            &[format!("line {} of {}", excerpt.line, finding.outputs.join(" and "))],
        );
        text += &field("expected", std::slice::from_ref(&excerpt.expected));
        text += &field("actual", &[excerpt.actual.clone(), " ".repeat(excerpt.agreed) + "^"]);
    }
    text + &field("code", &Vec::from_iter(finding.source.iter().map(ToString::to_string)))
}

/// `lines` in a column, with `label` before the first.
fn field(label: &str, lines: &[String]) -> String {
    let labels = [label].into_iter().chain(std::iter::repeat(""));
    labels
        .zip(lines)
        .map(|(label, line)| format!("  {label:8}  {line}").trim_end().to_owned() + "\n")
        .collect()
}
