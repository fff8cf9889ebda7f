//! One program's marks as text.

use std::fmt::Display;

use anstyle::Style;
use battleship_core::text::{counted, printable};

use super::{evidence_of, files_of, some_of};
use crate::{CaseMark, Deduction, Finding, Grade, Leniency, Points, Sheet};

/// How the parts of a text stand out. By default none does.
#[derive(Clone, Copy, Default)]
pub struct Styles {
    pub strong: Style,
    pub good: Style,
    pub warning: Style,
    pub bad: Style,
}

impl Styles {
    pub fn of(&self, grade: Grade) -> Style {
        match grade {
            Grade::Passed => self.good,
            Grade::WhiteSpace => self.warning,
            Grade::Failed => self.bad,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// About one screen.
    Brief,
    /// All the evidence for each fault, and a line for each case.
    Full,
    /// The same, for a student who cannot run the cases.
    HandedBack,
}

const WIDTH: usize = 79;
const INDENT: &str = "        ";
/// How many lines the faults of a brief sheet may take, once each has its own.
const BRIEF_LINES: usize = 20;
const CASES_NAMED: usize = 4;

pub fn describe(title: impl Display, sheet: &Sheet, detail: Detail, styles: Styles) -> String {
    let strong = styles.strong;
    let mut text = format!("{strong}{title}: {}{strong:#}\n\n{}", sheet.score(), rubric(sheet));
    let is_aside = |it: &&Deduction| {
        detail == Detail::Brief && it.points == Points::default() && it.note.is_some()
    };
    let (free, listed): (Vec<_>, Vec<_>) = sheet.deductions.iter().partition(is_aside);
    let mut room = BRIEF_LINES.saturating_sub(listed.len());
    for (rank, deduction) in listed.into_iter().enumerate() {
        let example = sheet.example(deduction);
        text += &headline(deduction, detail, styles);
        if detail == Detail::Brief {
            let more = in_brief(deduction, example);
            // A ban has no case to show it by.
            if more.lines().count() <= room || rank == 0 || example.is_none() {
                room = room.saturating_sub(more.lines().count());
                text += &more;
            } else {
                room = 0;
            }
        } else {
            text += &in_full(deduction, example, detail);
        }
    }
    if !free.is_empty() {
        let reasons = Vec::from_iter(free.iter().map(|it| it.reason.as_str())).join("; ");
        text +=
            &format!("{:>6}  {}", 0, wrap(&format!("Also, at no cost: {reasons}")).trim_start());
    }
    if detail != Detail::Brief {
        let width = sheet.marks.iter().map(|mark| mark.name.chars().count()).max().unwrap_or(0);
        text.extend(sheet.marks.iter().map(|mark| line(mark, width, styles.of(mark.grade))));
    }
    text.truncate(text.trim_end().len());
    text += "\n\n";
    text += &hand_in(sheet, detail, styles.warning);
    for mark in &sheet.marks {
        if let Some(kept) = &mark.kept {
            text += &format!("To run {} again:\n  {}\n", mark.name, printable(&kept.command));
        }
    }
    for (_, finding) in sheet.deductions.iter().filter_map(|it| sheet.example(it)) {
        if let Some(kept) = finding.smallest.as_ref().and_then(|it| it.kept.as_ref()) {
            let (title, command) = (&finding.title, printable(&kept.command));
            text += &format!("To run the smallest input for `{title}`:\n  {command}\n");
        }
    }
    if detail != Detail::Brief || sheet.counts.all_passed() {
        text += &notes(sheet.forgiven.iter().copied());
    }
    text += &format!("{strong}{}{strong:#}\n", sheet.counts);
    let has_smallest = |mark: &CaseMark| {
        mark.findings.iter().any(|it| it.smallest.as_ref().is_some_and(|it| it.kept.is_none()))
    };
    if detail == Detail::Full && sheet.marks.iter().any(has_smallest) {
        text += "To get each smallest input in a folder of its own, add --keep.\n";
    }
    if detail == Detail::Brief && !sheet.counts.all_passed() {
        text += "To see more, add --case NAME for one case, or --full for all.\n";
    }
    text
}

/// What a person has marked, or has yet to.
fn rubric(sheet: &Sheet) -> String {
    let width = sheet.rubric().iter().map(|it| it.part.name.chars().count()).max().unwrap_or(0);
    let mut text = String::new();
    for it in sheet.rubric() {
        text += &format!("  {:width$}  {}\n", it.part.name, it.score());
        text.extend(it.comment.as_deref().map(wrap));
    }
    let remark = sheet.remark.as_ref().map(|remark| format!("Remark: {remark}"));
    text.extend(
        sheet.still_to_come().iter().chain(&remark).map(|it| textwrap::fill(it, WIDTH) + "\n"),
    );
    if text.is_empty() { text } else { text + "\n" }
}

/// What is wrong with the files, but costs nothing.
fn hand_in(sheet: &Sheet, detail: Detail, warning: Style) -> String {
    let hand_in = &sheet.inspection.hand_in;
    let faults = hand_in.free_faults().into_iter();
    let mut text =
        String::from_iter(faults.map(|it| format!("{warning}Hand-in:{warning:#} {it}.\n")));
    let has_files = !sheet.inspection.code.is_empty();
    if detail != Detail::HandedBack && has_files && !hand_in.unchecked.is_empty() {
        text += "To check all that you will hand in, name its folder or zip file.\n";
    }
    if text.is_empty() { text } else { text + "\n" }
}

fn headline(
    deduction: &Deduction,
    detail: Detail,
    Styles { strong, warning, bad, .. }: Styles,
) -> String {
    let style = match deduction {
        Deduction { points, .. } if *points <= Points::default() => Style::new(),
        Deduction { habit: Some(_), .. } => warning,
        _ => bad,
    };
    let mut asides = Vec::from_iter(deduction.note.map(String::from));
    match (&deduction.habit, &deduction.cases[..]) {
        (Some(habit), _) if detail == Detail::Full => asides.insert(0, format!("a habit: {habit}")),
        (Some(_), _) => asides.insert(0, "a habit".into()),
        (None, cases @ [_, ..]) if detail == Detail::Brief => asides.insert(0, some_of(cases, 1)),
        _ => {}
    }
    let asides =
        if asides.is_empty() { String::new() } else { format!(" ({})", asides.join("; ")) };
    let mut reason = deduction.reason.clone();
    reason.get_mut(..1).map(str::make_ascii_uppercase);
    format!(
        "{style}{:>6}{style:#}  {strong}{reason}{strong:#}{asides}\n",
        deduction.points.as_deduction()
    )
}

fn in_brief(deduction: &Deduction, example: Option<(&CaseMark, &Finding)>) -> String {
    let mut lines = Vec::from_iter(deduction.diagnosis.clone());
    if let Some((_, finding)) = example {
        let hint = finding.hint.iter().filter(|_| deduction.habit.is_none());
        lines.extend(hint.map(|hint| format!("Hint: {hint}")));
        lines.extend(finding.source.iter().map(|source| format!("Code: {source}")));
        if !finding.elsewhere.is_empty() {
            let more = counted(finding.elsewhere.len(), "more place");
            lines.push(format!("It shows in {more}, which --full lists."));
        }
    }
    lines.iter().map(|line| wrap(line)).collect()
}

fn in_full(
    deduction: &Deduction,
    example: Option<(&CaseMark, &Finding)>,
    detail: Detail,
) -> String {
    let Some((mark, finding)) = example else { return in_brief(deduction, None) + "\n" };
    let smallest = finding.smallest.as_deref().filter(|_| detail == Detail::HandedBack);
    format!(
        "{}{}  cases     {}\n\n",
        evidence_of(mark, finding),
        smallest.map(files_of).unwrap_or_default(),
        some_of(&deduction.cases, CASES_NAMED)
    )
}

fn wrap(text: &str) -> String {
    let options = textwrap::Options::new(WIDTH).initial_indent(INDENT).subsequent_indent(INDENT);
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
}

pub fn notes(forgiven: impl Iterator<Item = Leniency>) -> String {
    forgiven.map(|leniency| format!("Forgiven: {leniency}.\n")).collect()
}

fn line(mark: &CaseMark, width: usize, style: Style) -> String {
    let (name, grade, why) = (&mark.name, mark.grade, mark.why());
    let points = format!("{} of {}", mark.points, mark.out_of);
    format!("{style}{grade:11}{style:#}  {name:width$}  {points:12}  {why}").trim_end().to_owned()
        + "\n"
}
