//! The ranking as CSV.

use std::fs;
use std::path::Path;

use battleship_arena::{Estimate, Standing, decimal};
use battleship_marking::book::as_text;

use crate::{Error, Results};

const TITLES: [&str; 16] = [
    "rank",
    "bot",
    "games",
    "wins",
    "draws",
    "losses",
    "score",
    "score low",
    "score high",
    "rating",
    "rating low",
    "rating high",
    "mean shots",
    "ms a move",
    "forfeits",
    "note",
];

pub(crate) fn write(path: &Path, results: &Results) -> Result<(), Error> {
    let ranked = results.report.ranking().into_iter().map(|(rank, bot)| row(rank, bot));
    let failed = results.failed.iter().map(|failure| {
        let mut row = vec![String::new(); TITLES.len()];
        (row[1], row[TITLES.len() - 1]) = (as_text(&failure.name), failure.summary());
        row
    });
    // Without the mark, Excel misreads a name with an accent.
    let mut sheet = csv::Writer::from_writer(Vec::from("\u{feff}"));
    let mut rows = [TITLES.map(String::from).into()].into_iter().chain(ranked).chain(failed);
    rows.try_for_each(|row: Vec<String>| sheet.write_record(row))
        .expect("the rows are of one length");
    fs::write(path, sheet.into_inner().expect("it is in memory")).map_err(Error::writing(path))
}

fn row(rank: Option<usize>, bot: &Standing) -> Vec<String> {
    let figures = |estimate: Option<Estimate>, places: usize| {
        let ends = estimate.and_then(|it| it.interval);
        [estimate.map(|it| it.value), ends.map(|it| it[0]), ends.map(|it| it[1])]
            .map(|figure| figure.map_or(String::new(), |it| decimal(it, places)))
    };
    let counts = bot.results.map_or([0; 3], |it| [it.wins, it.draws, it.losses]);
    let ([shots, ..], [time, ..]) = (figures(bot.mean_shots, 2), figures(bot.move_ms, 3));
    let note = if bot.games == 0 { "has not played yet" } else { "" };
    let mut row = vec![
        rank.map_or(String::new(), |it| it.to_string()),
        as_text(&bot.name),
        bot.games.to_string(),
    ];
    row.extend(counts.map(|count| count.to_string()));
    row.extend(
        figures(bot.results.map(|it| it.score), 4).into_iter().chain(figures(bot.rating, 0)),
    );
    row.extend([shots, time, bot.forfeits.values().sum::<u64>().to_string(), note.into()]);
    row
}
