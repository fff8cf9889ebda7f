//! One program's marks as text.

use anstyle::Style;
use battleship_core::text::printable;
use battleship_marking::{Counts, Fault, Finding, Grade, Leniency, Mark, Sheet};

use crate::output::{BAD, GOOD, STRONG, WARNING};

/// How much evidence is shown. The same evidence is never shown twice.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    /// For only the first few cases with each fault, since the rest can be run again.
    Brief,
    Full,
}

const CASES_OF_A_FAULT: usize = 2;

pub(super) fn describe(sheet: &Sheet, detail: Detail) -> String {
    let first = sheet.marks.first().and_then(|mark| mark.findings.first());
    if let Some(finding) = first.filter(|finding| finding.fault == Fault::NoProgram) {
        return format!("{}\n{}\n", self::finding(finding), summary(sheet.counts));
    }
    let width = sheet.marks.iter().map(|mark| mark.name.chars().count()).max().unwrap_or(0);
    let mut text: String = sheet.marks.iter().map(|mark| line(mark, width)).collect();

    let mut shown: Vec<&Finding> = Vec::new();
    let mut is_cut = false;
    for mark in &sheet.marks {
        let is_new = |new: &&Finding| !shown.iter().any(|old| old.message == new.message);
        let Some(first) = mark.findings.first().filter(is_new) else { continue };
        let alike = shown.iter().filter(|old| old.fault == first.fault).count();
        if detail == Detail::Brief && alike >= CASES_OF_A_FAULT {
            is_cut = true;
            continue;
        }
        let new: Vec<&Finding> = mark.findings.iter().filter(is_new).collect();
        text += &format!("\n{STRONG}── {}{STRONG:#}\n{}", mark.name, block(&new, &mark.stderr));
        shown.extend(new);
    }

    text += "\n";
    for mark in &sheet.marks {
        if let Some(kept) = &mark.kept {
            text += &format!("To run {} again:\n  {}\n", mark.name, printable(&kept.command));
        }
    }
    text += &notes(sheet.forgiven.iter().copied());
    if is_cut {
        text += "To see another case in full, add --case NAME.\n";
    }
    text + &summary(sheet.counts) + "\n"
}

pub(super) fn notes(forgiven: impl Iterator<Item = Leniency>) -> String {
    forgiven.map(|leniency| format!("Forgiven: {leniency}.\n")).collect()
}

pub(super) fn style(grade: Grade) -> Style {
    match grade {
        Grade::Passed => GOOD,
        Grade::WhiteSpace => WARNING,
        Grade::Failed => BAD,
    }
}

fn line(mark: &Mark, width: usize) -> String {
    let (name, style) = (mark.name, style(mark.grade));
    let grade = match mark.grade {
        Grade::Passed => "passed",
        Grade::WhiteSpace => "white space",
        Grade::Failed => "FAILED",
    };
    let why = mark.findings.first().map(Finding::to_string).unwrap_or_default();
    format!("{style}{grade:11}{style:#}  {name:width$}  {why}").trim_end().to_owned() + "\n"
}

fn summary(Counts { passed, white_space, failed, total }: Counts) -> String {
    let cases = crate::output::counted(total, "case");
    format!(
        "{STRONG}{passed} of {cases} passed{STRONG:#}, {white_space} right but for white space, {failed} failed."
    )
}

/// All that is known of why a case did not pass.
pub(super) fn evidence(mark: &Mark) -> String {
    block(&Vec::from_iter(&mark.findings), &mark.stderr)
}

fn block(findings: &[&Finding], stderr: &[String]) -> String {
    Vec::from_iter(findings.iter().copied().map(finding)).join("Also, ") + &field("stderr", stderr)
}

fn finding(finding: &Finding) -> String {
    let mut text = format!("{finding}\n") + &field("input", &finding.input);
    if let Some(excerpt) = &finding.excerpt {
        let caret = format!("{}{BAD}^{BAD:#}", " ".repeat(excerpt.agreed));
        text += &field(
            "where",
            &[format!("line {} of {}", excerpt.line, finding.outputs.join(" and "))],
        );
        text += &field("expected", &[&excerpt.expected]);
        text += &field("actual", &[&excerpt.actual, &caret]);
    }
    text + &field("hint", finding.hint.as_slice())
}

/// `lines` in a column, with `label` before the first.
fn field(label: &str, lines: &[impl AsRef<str>]) -> String {
    let labels = [label].into_iter().chain(std::iter::repeat(""));
    let line =
        |(label, line): (&str, &str)| format!("  {label:8}  {line}").trim_end().to_owned() + "\n";
    labels.zip(lines.iter().map(AsRef::as_ref)).map(line).collect()
}
