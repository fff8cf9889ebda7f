//! A class's marks as text.

use std::collections::{BTreeSet, HashMap};

use anstyle::Style;
use battleship_marking::book::Identity;
use battleship_marking::class::{
    OverallResult, Overview, Row, Spread, hand_in_faults, still_to_mark,
};
use battleship_marking::report::some_of;
use battleship_marking::report::text::notes;
use battleship_marking::{Counts, Grade};

use super::STYLES;
use crate::output::{STRONG, WARNING};
use crate::table::table;

const FAULTS_SHOWN: usize = 10;
const STUDENTS_NAMED: usize = 8;

pub(super) fn describe(students: &[&Identity], rows: &[Row], overview: &Overview) -> String {
    let titles = ["Student", "Points", "Passed", "Space", "Failed", "Main fault"];
    let mut bearers = HashMap::<&str, usize>::new();
    students.iter().for_each(|student| *bearers.entry(student.short_name()).or_default() += 1);
    let name_of = |student: &Identity| match bearers[student.short_name()] {
        1 => student.short_name().to_owned(),
        _ => student.name.clone(),
    };
    let mut text =
        table(&titles, students.iter().zip(rows).map(|(it, row)| cells(name_of(it), row)));
    text += "Space counts the cases that are wrong only in white space.\n";

    let reasons = overview.reasons();
    if !reasons.is_empty() {
        let tallies = reasons.iter().take(FAULTS_SHOWN).map(|(name, reason)| {
            let cost = format!("{:.1}", reason.points.get() / reason.students as f64);
            vec![
                (*name).clone(),
                reason.students.to_string(),
                cost,
                reason.habit.clone().unwrap_or_default(),
            ]
        });
        text += "\n";
        text += &table(&["Commonest faults", "Students", "Mean cost", "Habit"], tallies);
    }
    let late = students.iter().zip(rows).filter_map(|(student, row)| {
        let days = row.days_late.filter(|&days| days > 0)?;
        Some(vec![name_of(student), days.to_string(), row.handed_in.clone()?])
    });
    let hand_ins = hand_in_faults(rows).into_iter().map(|(fault, culprits)| {
        let names = Vec::from_iter(culprits.iter().map(|&index| name_of(students[index])));
        vec![fault.into(), names.len().to_string(), some_of(&names, STUDENTS_NAMED)]
    });
    for table in [
        table(&["Hand-in faults", "Students", "Who"], hand_ins),
        table(&["Late", "Days", "Handed in"], late),
    ] {
        text.extend((!table.is_empty()).then(|| format!("\n{table}")));
    }
    text += "\n";
    let suspects = overview.failed_by_all();
    if !suspects.is_empty() {
        text += &format!(
            "{WARNING}Everybody fails{WARNING:#} {}. A scheme can drop a case.\n",
            suspects.join(", ")
        );
    }
    text.extend(Spread::of(rows).map(|spread| format!("{spread}\n")));
    text.extend(still_to_mark(rows).map(|waiting| format!("{WARNING}{waiting}{WARNING:#}\n")));

    let forgiven: BTreeSet<_> = rows.iter().flat_map(|row| &row.forgiven).copied().collect();
    let [passed, white_space, failed, missing] = [
        OverallResult::Passed,
        OverallResult::WhiteSpace,
        OverallResult::Failed,
        OverallResult::NotMarked,
    ]
    .map(|verdict| rows.iter().filter(|row| row.verdict == verdict).count());
    format!(
        "{text}{}{STRONG}{passed} of {} passed every case{STRONG:#}, {white_space} right but for \
         white space, {failed} failed, {missing} not marked.\n",
        notes(forgiven.into_iter()),
        rows.len(),
    )
}

fn cells(name: String, row: &Row) -> Vec<String> {
    let Counts { passed, white_space, failed, .. } = row.counts;
    let style = match row.verdict {
        OverallResult::Passed => STYLES.of(Grade::Passed),
        OverallResult::WhiteSpace => STYLES.of(Grade::WhiteSpace),
        OverallResult::Failed => STYLES.of(Grade::Failed),
        OverallResult::NotMarked => WARNING,
    };
    let count =
        |count: usize| if row.not_marked.is_some() { "-".into() } else { count.to_string() };
    let styled = |text: &str, style: Style| {
        if text.is_empty() { String::new() } else { format!("{style}{text}{style:#}") }
    };
    let points = styled(&row.shown_points(), STRONG);
    vec![
        name,
        points,
        count(passed),
        count(white_space),
        count(failed),
        styled(row.main_reason(), style),
    ]
}
