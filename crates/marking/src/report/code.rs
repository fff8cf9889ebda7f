//! A student's source in the class report, with the evidence for its manual parts beside it.

use battleship_core::text::{counted, printable};
use maud::{Markup, PreEscaped, html};

use super::html::readable;
use crate::class::{Row, median};
use crate::{FileMetrics, Metrics};

/// Where a student's place in the class goes, once the whole class is known. Their own text is
/// escaped, so it cannot look like this.
const STANDING: &str = "<!--standing-->";
const LINES_SHOWN: usize = 5000;
const ITEMS_SHOWN: usize = 60;

struct Measure {
    title: &'static str,
    unit: &'static str,
    of: fn(&Metrics) -> usize,
}

const MEASURES: [Measure; 7] = [
    Measure { title: "Lines of code", unit: "", of: |it| it.code_lines },
    Measure { title: "Functions", unit: "", of: |it| it.functions },
    Measure { title: "Longest function", unit: "", of: |it| it.longest_function },
    Measure { title: "Outside functions", unit: "%", of: |it| it.outside_percent },
    Measure { title: "Repeated", unit: "%", of: |it| it.repeated_percent },
    Measure { title: "One-letter names", unit: "", of: |it| it.one_letter_names },
    Measure { title: "Comments", unit: "%", of: |it| it.comment_percent },
];

/// Each measure's values in a class, in order.
pub struct Standings([Vec<usize>; MEASURES.len()]);

impl Standings {
    pub fn of(rows: &[Row]) -> Standings {
        Standings(MEASURES.map(|measure| {
            let mut values =
                Vec::from_iter(rows.iter().flat_map(|row| &row.metrics).map(measure.of));
            values.sort();
            values
        }))
    }

    /// Puts the student of `row` in their place, in their `part` of the page.
    pub fn fill_in(&self, part: &str, row: &Row) -> String {
        let Some(metrics) = &row.metrics else { return part.into() };
        let is_class = self.0[0].len() > 1;
        let table = html! {
            table {
                @if is_class { tr { td colspan="2" {} th.number { "Median" } th { "Place" } } }
                @for (Measure { title, unit, of }, class) in MEASURES.iter().zip(&self.0) {
                    tr {
                        td { (title) }
                        td.number { b { (of(metrics)) (unit) } }
                        @if is_class {
                            td.number { (median(class, |&it| it as f64).unwrap_or(0.0)) (unit) }
                            td { (place(of(metrics), class)) }
                        }
                    }
                }
            }
        };
        part.replacen(STANDING, &table.0, 1)
    }
}

/// Such as `3rd highest of 16`, counted from the nearer end of the sorted `class`.
fn place(value: usize, class: &[usize]) -> String {
    let below = class.partition_point(|&other| other < value);
    let above = class.len() - class.partition_point(|&other| other <= value);
    let (rank, end) = if above <= below { (above + 1, "highest") } else { (below + 1, "lowest") };
    let joint = if class.len() - below - above > 1 { "joint " } else { "" };
    let suffix = match (rank % 10, rank % 100) {
        _ if below + above == 0 => return "the same for all".into(),
        _ if rank == 1 => return format!("{joint}{end} of {}", class.len()),
        (_, 11..=13) | (0 | 4.., _) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
    };
    format!("{joint}{rank}{suffix} {end} of {}", class.len())
}

/// Every student's figures in one table.
pub(super) fn class_table(rows: &[Row]) -> Markup {
    let measured =
        rows.iter().enumerate().filter_map(|(at, row)| Some((at, &row.name, row.metrics?)));
    let measured = Vec::from_iter(measured);
    html! {
        @if measured.len() > 1 {
            h2 { "The code" }
            table {
                tr { th { "Student" } @for measure in &MEASURES { th.number { (measure.title) } } }
                @for (index, name, metrics) in &measured {
                    tr {
                        td { a href={ "#" (anchor(*index, 0, 1)) } { (readable(name)) } }
                        @for Measure { unit, of, .. } in &MEASURES { td.number { (of(metrics)) (unit) } }
                    }
                }
            }
            p.aside { "These figures are for the person who marks. They award no points, and leave out a template's lines." }
        }
    }
}

fn anchor(student: usize, file: usize, line: usize) -> String {
    format!("s{}-{file}-{line}", student + 1)
}

/// The `files` of the student at `index` of the rows.
pub(super) fn student(index: usize, files: &[FileMetrics]) -> Markup {
    html! {
        @for (at, file) in files.iter().enumerate() {
            @let id = |line: usize| anchor(index, at, line);
            details.code {
                summary { "The code of " (file.path) }
                div.beside {
                    div.evidence {
                        @if at == 0 { (PreEscaped(STANDING)) }
                        (evidence(file, &id))
                    }
                    (source(file, &id))
                }
            }
        }
    }
}

fn evidence(file: &FileMetrics, id: &dyn Fn(usize) -> String) -> Markup {
    let link = |line: usize, text: &str| html! { a href={ "#" (id(line)) } { (text) } };
    let lines = |it: &std::ops::RangeInclusive<usize>| {
        link(*it.start(), &format!("{}–{}", it.start(), it.end()))
    };
    let list = |title: &str, items: Vec<Markup>| {
        html! {
            h3 { (title) }
            p {
                @if items.is_empty() { "None" }
                @for (at, item) in items.iter().take(ITEMS_SHOWN).enumerate() { @if at > 0 { ", " } (item) }
                @if items.len() > ITEMS_SHOWN { " and " (items.len() - ITEMS_SHOWN) " more" }
            }
        }
    };
    let functions = file
        .functions
        .iter()
        .map(|it| html! { (link(it.line, &it.name)) "\u{a0}(" (it.length) ")" });
    let repeats = file
        .repeats
        .iter()
        .map(|it| html! { (lines(&it.lines)) "\u{a0}like\u{a0}" (lines(&it.original)) });
    let names = file.one_letter_names.iter().map(|(name, &line)| link(line, name));
    html! {
        (list("Functions, with their lines of code", functions.collect()))
        (list("Blocks that repeat, but for names and values", repeats.collect()))
        (list("One-letter names", names.collect()))
        p.aside { "In the source: " span.outside { "outside any function" } " " span.repeated { "repeated" } }
    }
}

fn source(file: &FileMetrics, id: &dyn Fn(usize) -> String) -> Markup {
    let left_off = file.text.lines().skip(LINES_SHOWN).count();
    html! {
        pre.source tabindex="0" {
            @for (line, text) in (1..=LINES_SHOWN).zip(file.text.lines()) {
                @let is_repeated = file.repeats.iter().any(|it| it.lines.contains(&line));
                @let is_code = file.code.contains(&line);
                span.outside[file.outside.contains(&line)].repeated[is_repeated].quiet[!is_code] id=(id(line)) data-line=(line) {
                    (printable(&text.replace('\t', "    ")))
                }
            }
            @if left_off > 0 { span.quiet { "and " (counted(left_off, "more line")) } }
        }
    }
}
