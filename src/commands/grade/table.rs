//! A class's marks as text.

use std::collections::BTreeSet;

use anstyle::Style;
use battleship_marking::class::{Row, Standing, Table};
use battleship_marking::{Counts, Grade};

use super::sheet::{notes, style};
use crate::output::STRONG;

const FAULTS_SHOWN: usize = 10;

type Cell = (String, Style);

pub(super) fn describe(table: &Table) -> String {
    let rows = &table.students;
    let mut titles = ["Student", "Passed", "Space", "Failed"].map(String::from).to_vec();
    titles
        .extend(rows.iter().take(1).flat_map(|row| row.categories.keys()).map(ToString::to_string));
    titles.push("Main fault".into());
    let mut text = columns(titles, rows.iter().map(cells));
    text += "Space is right but for white space. A category shows passed+space/cases.\n";

    if !table.faults.is_empty() {
        let tallies = table.faults.iter().take(FAULTS_SHOWN).map(|tally| {
            let cells =
                [tally.fault.to_string(), tally.students.to_string(), tally.cases.to_string()];
            cells.map(|text| (text, Style::new())).to_vec()
        });
        text += "\n";
        text +=
            &columns(["Commonest faults", "Students", "Cases"].map(String::from).to_vec(), tallies);
    }

    let forgiven: BTreeSet<_> = rows.iter().flat_map(|row| &row.forgiven).copied().collect();
    let [passed, white_space, failed, missing] =
        [Standing::Passed, Standing::WhiteSpace, Standing::Failed, Standing::NoProgram]
            .map(|verdict| rows.iter().filter(|row| row.verdict == verdict).count());
    format!(
        "{text}\n{}{STRONG}{passed} of {} passed every case{STRONG:#}, {white_space} right but for \
         white space, {failed} failed, {missing} with no program.\n",
        notes(forgiven.into_iter()),
        rows.len(),
    )
}

fn cells(row: &Row) -> Vec<Cell> {
    let Counts { passed, white_space, failed, .. } = row.counts;
    let numbers = [passed, white_space, failed].map(|number| number.to_string());
    let mut cells = Vec::from_iter(
        [row.name.into()].into_iter().chain(numbers).map(|text| (text, Style::new())),
    );
    cells.extend(row.categories.values().map(
        |&Counts { passed, white_space, failed, total }| match (white_space, failed) {
            _ if row.verdict == Standing::NoProgram => ("-".into(), Style::new()),
            (0, 0) => (format!("{passed}/{total}"), style(Grade::Passed)),
            (0, _) => (format!("{passed}/{total}"), style(Grade::Failed)),
            (_, 0) => (format!("{passed}+{white_space}/{total}"), style(Grade::WhiteSpace)),
            _ => (format!("{passed}+{white_space}/{total}"), style(Grade::Failed)),
        },
    ));
    cells.push((row.main_fault().map(|fault| fault.to_string()).unwrap_or_default(), Style::new()));
    cells
}

fn columns(titles: Vec<String>, rows: impl Iterator<Item = Vec<Cell>> + Clone) -> String {
    let titles: Vec<Cell> = titles.into_iter().map(|title| (title, STRONG)).collect();
    let mut widths = vec![0; titles.len()];
    let rows = [titles].into_iter().chain(rows);
    for row in rows.clone() {
        for (width, (text, _)) in widths.iter_mut().zip(row) {
            *width = text.chars().count().max(*width);
        }
    }
    let line = |row: Vec<Cell>| {
        let cells = row.iter().zip(&widths).map(|((text, style), width)| {
            format!("{style}{text}{style:#}{}", " ".repeat(width + 2 - text.chars().count()))
        });
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.map(line).collect()
}
