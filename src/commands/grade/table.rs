//! A class's marks as text.

use std::collections::{BTreeSet, HashMap};

use anstyle::Style;
use battleship_marking::book::Identity;
use battleship_marking::class::{Overview, Row, Standing, middle};
use battleship_marking::{Counts, Grade};
use textwrap::core::display_width;

use super::sheet::{notes, style};
use crate::output::{STRONG, WARNING};

const FAULTS_SHOWN: usize = 10;

type Cell = (String, Style);

pub(super) fn describe(students: &[&Identity], rows: &[Row], overview: &Overview) -> String {
    let titles = ["Student", "Points", "Passed", "Space", "Failed", "Main fault"];
    let mut bearers = HashMap::<&str, usize>::new();
    students.iter().for_each(|student| *bearers.entry(student.short_name()).or_default() += 1);
    let name_of = |student: &Identity| match bearers[student.short_name()] {
        1 => student.short_name().to_owned(),
        _ => student.name.clone(),
    };
    let mut text =
        columns(&titles, students.iter().zip(rows).map(|(it, row)| cells(name_of(it), row)));
    text += "Space counts the cases that are wrong only in white space.\n";

    let reasons = overview.reasons();
    if !reasons.is_empty() {
        let tallies = reasons.iter().take(FAULTS_SHOWN).map(|(name, reason)| {
            let cost = format!("{:.1}", reason.points.get() / reason.students as f64);
            let cells = [
                (*name).clone(),
                reason.students.to_string(),
                cost,
                reason.habit.clone().unwrap_or_default(),
            ];
            cells.map(|text| (text, Style::new())).to_vec()
        });
        text += "\n";
        text += &columns(&["Commonest faults", "Students", "Mean cost", "Habit"], tallies);
    }
    text += "\n";
    let suspects = Vec::from_iter(
        overview.cases.iter().filter(|case| case.is_failed_by_all()).map(|case| case.name),
    );
    if !suspects.is_empty() {
        text += &format!(
            "{WARNING}Everybody fails{WARNING:#} {}. A scheme can drop a case.\n",
            suspects.join(", ")
        );
    }
    if let Some([mean, median]) = middle(rows) {
        text +=
            &format!("The mean is {mean} and the median {median}, out of {}.\n", rows[0].out_of);
    }

    let forgiven: BTreeSet<_> = rows.iter().flat_map(|row| &row.forgiven).copied().collect();
    let [passed, white_space, failed, missing] =
        [Standing::Passed, Standing::WhiteSpace, Standing::Failed, Standing::NotMarked]
            .map(|verdict| rows.iter().filter(|row| row.verdict == verdict).count());
    format!(
        "{text}{}{STRONG}{passed} of {} passed every case{STRONG:#}, {white_space} right but for \
         white space, {failed} failed, {missing} not marked.\n",
        notes(forgiven.into_iter()),
        rows.len(),
    )
}

fn cells(name: String, row: &Row) -> Vec<Cell> {
    let Counts { passed, white_space, failed, .. } = row.counts;
    let style = match row.verdict {
        Standing::Passed => style(Grade::Passed),
        Standing::WhiteSpace => style(Grade::WhiteSpace),
        Standing::Failed => style(Grade::Failed),
        Standing::NotMarked => WARNING,
    };
    let count =
        |count: usize| if row.not_marked.is_some() { "-".into() } else { count.to_string() };
    let mut cells = vec![(name, Style::new()), (row.shown_points(), STRONG)];
    cells.extend([passed, white_space, failed].map(|number| (count(number), Style::new())));
    cells.push((row.remark().into(), style));
    cells
}

fn columns(titles: &[&str], rows: impl Iterator<Item = Vec<Cell>> + Clone) -> String {
    let titles: Vec<Cell> = titles.iter().map(|&title| (title.into(), STRONG)).collect();
    let mut widths = vec![0; titles.len()];
    let rows = [titles].into_iter().chain(rows);
    for row in rows.clone() {
        for (width, (text, _)) in widths.iter_mut().zip(row) {
            *width = display_width(&text).max(*width);
        }
    }
    let line = |row: Vec<Cell>| {
        let filled = row.iter().rposition(|(text, _)| !text.is_empty()).map_or(0, |at| at + 1);
        let cells = row[..filled].iter().zip(&widths).map(|((text, style), width)| {
            format!("{style}{text}{style:#}{}", " ".repeat(width + 2 - display_width(text)))
        });
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.map(line).collect()
}
