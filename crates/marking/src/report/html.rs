//! A class at a glance, as one page that needs no other file and runs no script: an [`opening`],
//! each [`student`], and the [`CLOSING`]. A student's part is finished by the class's [`Standings`].

use std::fmt::Display;

use battleship_core::text::counted;
use maud::{Markup, PreEscaped, html};

use super::code;
pub use super::code::Standings;
use crate::book::Download;
use crate::class::{Overview, Row, Spread, still_to_mark};
use crate::{Deduction, Finding, ScreenLine, Sheet};

pub const CLOSING: &str = "</main></body></html>\n";
pub const STYLE: &str = include_str!("report.css");
const BANDS: usize = 10;
const FAULTS_SHOWN: usize = 12;
const CASES_NAMED: usize = 6;
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

/// Whether a file that starts with `text` is such a page.
pub fn is_report(text: &str) -> bool {
    text.starts_with("<!DOCTYPE html>") && text.contains(POLICY) && text.contains(": marks</title>")
}

pub fn opening(course: impl Display, rows: &[Row], overview: &Overview) -> String {
    let title = format!("{course}: marks");
    let head = html! {
        meta charset="utf-8";
        meta name="viewport" content="width=device-width, initial-scale=1";
        meta http-equiv="Content-Security-Policy" content=(POLICY);
        title { (title) }
        style { (PreEscaped(STYLE)) }
    };
    let suspects = overview.failed_by_all();
    let unmarked = rows.iter().filter(|row| row.points.or(row.points_so_far).is_none()).count();
    let class = Spread::of(rows);
    let body = html! {
        h1 { (title) }
        @if let Some(class) = &class {
            p.lead {
                (counted(rows.len(), "student")) ", " (counted(overview.cases.len(), "case")) ". "
                (class)
            }
        }
        @if let Some(waiting) = still_to_mark(rows).filter(|_| rows.len() > 1) { p.warning role="note" { (waiting) } }
        @if unmarked > 0 {
            p.warning role="note" {
                b { "Not marked: " (counted(unmarked, "student")) ". " } "The list of students says why."
            }
        }
        @if !suspects.is_empty() {
            p.warning role="note" {
                b { "Everybody fails " (suspects.join(", ")) ". " }
                "Check that the course taught what is tested there. A marking scheme can drop a case."
            }
        }
        div.panels {
            div { @if let Some(class) = &class { (spread(class)) } (commonest(overview, rows.len())) }
            (pass_rates(overview))
        }
        (class_table(rows))
        (code::class_table(rows))
    };
    format!("<!DOCTYPE html>\n<html lang=\"en\"><head>{}</head><body><main>{}\n", head.0, body.0)
}

/// `Ada King (11)` for Moodle's `Ada King_11_assignsubmission_file`.
pub fn readable(name: &str) -> String {
    match Download::parse(name, false).filter(|_| !name.contains('/')) {
        Some(Download { person, id: Some(id), .. }) => format!("{person} ({id})"),
        _ => name.into(),
    }
}

fn bar(part: usize, whole: usize) -> Markup {
    html! { span.bar aria-hidden="true" { span style={ "width:" (100 * part / whole.max(1)) "%" } {} } }
}

fn spread(Spread { points, out_of, .. }: &Spread) -> Markup {
    let mut bands = [0; BANDS];
    for points in points {
        bands[((points.get() / out_of.get() * BANDS as f64 + 1e-9) as usize).min(BANDS - 1)] += 1;
    }
    let most = bands.into_iter().max().unwrap_or(0).max(1);
    html! {
        section {
            h2 { "The spread of marks" }
            ol.spread {
                @for (band, count) in bands.into_iter().enumerate() {
                    @let (from, to) = (100 * band / BANDS, 100 * (band + 1) / BANDS);
                    li title={ (counted(count, "student")) " from " (from) "% to " (to) "%" } {
                        b { @if count > 0 { (count) } }
                        span style={ "height:" (format!("{:.1}", 7.0 * count as f64 / most as f64)) "rem" } {}
                        small { (from) "%" }
                    }
                }
            }
        }
    }
}

fn commonest(overview: &Overview, students: usize) -> Markup {
    html! {
        section {
            h2 { "The commonest faults" }
            table {
                tr { th { "Fault" } th colspan="2" { "Students" } th.number { "Mean cost" } }
                @for (name, reason) in overview.reasons().into_iter().take(FAULTS_SHOWN) {
                    tr {
                        td { (name) @if let Some(habit) = &reason.habit { " " code { (habit) } } }
                        td.number { (reason.students) }
                        td { (bar(reason.students, students)) }
                        td.number { (format!("{:.1}", reason.points.get() / reason.students as f64)) }
                    }
                }
            }
        }
    }
}

fn pass_rates(overview: &Overview) -> Markup {
    let rate = |count: usize, students: usize| {
        format!("{}%", (100 * count + students / 2) / students.max(1))
    };
    html! {
        section {
            h2 { "Each case" }
            table {
                tr { th { "Case" } th.number { "Passed" } th colspan="2" { "Right but for habits" } }
                @for case in &overview.cases {
                    tr.suspect[case.is_failed_by_all()] {
                        td { (case.name) @if case.is_failed_by_all() { " " b { "(everybody fails)" } } }
                        td.number { (rate(case.passed, case.students)) }
                        td.number { (rate(case.right, case.students)) }
                        td { (bar(case.right, case.students)) }
                    }
                }
            }
            p.aside { "Rates are of the students who are marked. A habit is a slip of presentation, charged once." }
        }
    }
}

fn class_table(rows: &[Row]) -> Markup {
    let has_hand_in = rows.iter().any(|row| !row.hand_in.is_empty());
    html! {
        h2 { "Students" }
        table {
            tr { th { "Student" } th colspan="2" { "Points" } th { "Main fault" } @if has_hand_in { th { "Hand-in" } } }
            @for (index, row) in rows.iter().enumerate() {
                tr {
                    td { a href={ "#student-" (index + 1) } { (readable(&row.name)) } }
                    td.number { (row.shown_points()) }
                    td { (bar((row.points.or(row.points_so_far).unwrap_or_default().get() * 100.0) as usize, (row.out_of.get() * 100.0) as usize)) }
                    td { (row.main_reason()) }
                    @if has_hand_in { td { (row.hand_in_faults()) } }
                }
            }
        }
    }
}

/// The part for the student at `index` of the rows, who has a `sheet` if they are marked.
pub fn student(index: usize, row: &Row, sheet: Option<&Sheet>) -> String {
    let section = html! {
        section.student id={ "student-" (index + 1) } {
            h2 { (readable(&row.name)) @if let Some(points) = row.points { span { (points) " of " (row.out_of) } } }
            @if let Some(reason) = &row.not_marked { p { "Not marked: " (reason) "." } }
            @if let Some(remark) = &row.remark { p { b { "Remark: " } (remark) } }
            @if let Some(sheet) = sheet {
                (rubric(sheet))
                @if sheet.deductions.is_empty() { p { "No faults in the cases." } }
                @for (rank, it) in sheet.deductions.iter().enumerate() { (deduction(it, sheet, rank == 0)) }
                @for fault in sheet.inspection.hand_in.free_faults() { p.aside { "Hand-in: " (fault) "." } }
                (code::student(index, &sheet.inspection.code))
            }
        }
    };
    section.0 + "\n"
}

fn rubric(sheet: &Sheet) -> Markup {
    html! {
        @if let Some(to_come) = sheet.still_to_come() { p { (sheet.score()) ". " (to_come) } }
        @if !sheet.rubric().is_empty() {
            table.parts {
                @for it in sheet.rubric() {
                    tr { td { (it.part.name) } td.number { (it.score()) } td { @if let Some(comment) = &it.comment { (comment) } } }
                }
            }
        }
    }
}

fn deduction(deduction: &Deduction, sheet: &Sheet, is_open: bool) -> Markup {
    html! {
        details open[is_open] {
            summary {
                b.cost { (deduction.points.as_deduction()) } " " (deduction.reason)
                @if let Some(habit) = &deduction.habit { " " code { (habit) } }
                @if let Some(note) = deduction.note { " " small { "(" (note) ")" } }
            }
            @if let Some(diagnosis) = &deduction.diagnosis { p { (diagnosis) } }
            @if let Some((_, finding)) = sheet.example(deduction) {
                (example(finding))
                p.aside { "In " (super::some_of(&deduction.cases, CASES_NAMED)) "." }
            }
        }
    }
}

fn example(finding: &Finding) -> Markup {
    let screen = |title: &str, lines: &[ScreenLine]| {
        html! {
            figure {
                figcaption { (title) }
                pre tabindex="0" {
                    @for line in lines {
                        @for (text, differs) in line { @if *differs { mark { (text) } } @else { (text) } }
                        "\n"
                    }
                }
            }
        }
    };
    html! {
        @if let Some(hint) = &finding.hint { p.aside { "Hint: " (hint) } }
        @if let Some(source) = &finding.source { p.aside { "In the program, " (source) } }
        @for input in &finding.input { p.aside { code { (input) } } }
        div.screens {
            @if let Some(screens) = finding.comparison() {
                (screen("Expected", &screens.expected)) (screen("Actual", &screens.actual))
            }
        }
        @for other in &finding.elsewhere {
            p.aside { "Also, " (other) @if let Some(source) = &other.source { "; " (source) } }
        }
        @if let Some(smallest) = &finding.smallest {
            details {
                summary { "The smallest input found with this fault" }
                p { (smallest.diagnosis) }
                pre tabindex="0" { (super::files_of(smallest)) }
            }
        }
    }
}
