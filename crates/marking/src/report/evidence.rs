//! All that is known of a fault, as plain text.

use crate::{CaseMark, Finding};

/// Why a case did not pass.
pub fn evidence(mark: &CaseMark) -> String {
    Vec::from_iter(mark.findings.iter().map(block)).join("Also, ") + &field("stderr", &mark.stderr)
}

/// One `finding` of `mark`.
pub fn evidence_of(mark: &CaseMark, finding: &Finding) -> String {
    block(finding) + &field("stderr", mark.stderr_of(finding))
}

fn block(finding: &Finding) -> String {
    let mut text = format!("{finding}\n") + &field("input", &finding.input);
    if let Some(excerpt) = &finding.excerpt {
        text += &field(
            "where",
            &[format!("line {} of {}", excerpt.line, finding.outputs.join(" and "))],
        );
        text += &field("expected", std::slice::from_ref(&excerpt.expected));
        text += &field("actual", &[excerpt.actual.clone(), " ".repeat(excerpt.agreed) + "^"]);
    }
    text + &field("hint", finding.hint.as_slice())
}

/// `lines` in a column, with `label` before the first.
fn field(label: &str, lines: &[String]) -> String {
    let labels = [label].into_iter().chain(std::iter::repeat(""));
    labels
        .zip(lines)
        .map(|(label, line)| format!("  {label:8}  {line}").trim_end().to_owned() + "\n")
        .collect()
}
