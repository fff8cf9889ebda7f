//! A tournament's results as text.

use battleship_arena::{
    Decision, Estimate, Format, Incident, Pairing, Report, Results, SequentialTest, Standing, Stop,
    Stopped, Stretch, Tournament, decimal,
};
use battleship_contest::Failure;
use battleship_core::text::printable;
use battleship_runner::log;

use crate::output::{BAD, STRONG, WARNING, counted};
use crate::table::table;

/// How many forfeits of one bot and cause are shown, and how much of the first one's log.
const FORFEITS_SHOWN: usize = 3;
const LOG_WIDTH_SHOWN: usize = 200;

pub(super) fn describe(report: &Report, tournament: &Tournament, rules: &str) -> String {
    let bots =
        Vec::from_iter(report.ranking().into_iter().filter_map(|(rank, bot)| rank.and(Some(bot))));
    let (games, over) = match tournament.format {
        Format::Match { .. } => (counted(report.games, "game"), "pairs of games"),
        Format::Solitaire => (counted(report.games, "game") + " of solitaire", "layouts"),
    };
    let mut heading = format!("{STRONG}{games}, {rules} rules, seed {}{STRONG:#}\n", report.seed);
    if report.stop == Stop::Interrupted {
        heading += &format!("{WARNING}Interrupted:{WARNING:#} these are the results so far.\n");
    }
    if report.games > 0 {
        heading += &format!("Brackets hold 95% intervals, taken over {over}.\n");
    }
    if report.games > 0 && report.series {
        heading += "In a series bots may learn, so the intervals leave out how another series could differ.\n";
    }
    let test = report.test.filter(|_| report.games > 0);
    let mut sections = vec![
        heading,
        table(&["Bot", "Wins", "Draws", "Losses"], bots.iter().filter_map(|bot| outcomes(bot))),
        table(
            &["Bot", "Mean shots", "Time per move", "Forfeits"],
            bots.iter().map(|bot| shooting(bot)),
        ),
        table(
            &["Bot", "Elo rating, from an average of 0"],
            bots.iter().filter_map(|bot| rating(bot)),
        ),
        comparisons(report),
        over_time(&report.pairings),
        test.map(|test| sequential(&test, &report.bots[0].name, report.series)).unwrap_or_default(),
        report.bots.iter().flat_map(notes).collect(),
    ];
    sections.extend(report.bots.iter().flat_map(|bot| forfeits(bot, &report.forfeits)));
    sections.retain(|section| !section.is_empty());
    sections.join("\n")
}

/// The ranking, and what went wrong. The page has the rest.
pub(super) fn describe_contest(results: &battleship_contest::Results, rules: &str) -> String {
    let (report, games) = (&results.report, counted(results.report.games, "game"));
    let mut heading = format!("{STRONG}{games}, {rules} rules{STRONG:#}\n");
    if report.stop == Stop::Interrupted {
        let left = counted(results.games_in_all - report.games, "game");
        heading += &format!(
            "{WARNING}Not finished:{WARNING:#} run the command again to play the other {left}.\n"
        );
    }
    if report.games > 0 {
        heading += "Brackets hold 95% intervals, taken over pairs of games.\n";
    }
    let row = |(rank, bot): (Option<usize>, &Standing)| {
        let figures = [
            rank.map(|rank| rank.to_string()),
            Some(bot.name.clone()),
            Some(bot.games.to_string()),
            bot.results.map(|results| percentage(results.score)),
            bot.rating.map(|rating| figure(rating, 1.0, 0, "")),
            Some(bot.forfeits.values().sum::<u64>().to_string()),
        ];
        figures.map(|figure| figure.unwrap_or("-".into())).into()
    };
    let titles = ["Rank", "Bot", "Games", "Score", "Elo rating", "Forfeits"];
    let mut sections = vec![heading, table(&titles, report.ranking().into_iter().map(row))];
    sections.extend(results.failed.iter().map(failure));
    sections.extend(report.bots.iter().flat_map(|bot| forfeits(bot, &report.forfeits)));
    sections.push(format!("The results are in {}.\n", printable(&results.page.to_string_lossy())));
    sections.retain(|section| !section.is_empty());
    sections.join("\n")
}

fn failure(failure: &Failure) -> String {
    let log = failure.log.iter().map(|line| format!("    log: {line:.LOG_WIDTH_SHOWN$}\n"));
    format!("{BAD}{}{BAD:#} {}\n{}", failure.name, failure.summary(), String::from_iter(log))
}

/// A few words for the progress bar, on the first bot.
pub(super) fn so_far(bots: &[Standing]) -> String {
    let figure = match (bots[0].results, bots[0].mean_shots) {
        (Some(results), _) => format!("scores {:.1}%", results.score.value * 100.0),
        (None, Some(shots)) => format!("needs {:.1} shots", shots.value),
        (None, None) => "has sunk no fleet".to_owned(),
    };
    let forfeits = match bots.iter().flat_map(|bot| bot.forfeits.values()).sum::<u64>() {
        0 => String::new(),
        count => format!(", {}", counted(count, "forfeit")),
    };
    format!("| {:.24} {figure}{forfeits}", bots[0].name)
}

fn figure(estimate: Estimate, scale: f64, decimals: usize, unit: &str) -> String {
    let number = |number: f64| decimal(number * scale, decimals);
    let interval = estimate.interval.map(|ends| format!(" [{}]", ends.map(number).join(", ")));
    format!("{}{unit}{}", number(estimate.value), interval.unwrap_or_default())
}

fn percentage(share: Estimate) -> String {
    figure(share, 100.0, 1, "%")
}

fn outcomes(bot: &Standing) -> Option<Vec<String>> {
    let Results { win_rate, draw_rate, loss_rate, .. } = bot.results?;
    Some(vec![bot.name.clone(), percentage(win_rate), percentage(draw_rate), percentage(loss_rate)])
}

fn rating(bot: &Standing) -> Option<Vec<String>> {
    Some(vec![bot.name.clone(), figure(bot.rating?, 1.0, 0, "")])
}

fn shooting(bot: &Standing) -> Vec<String> {
    let time = |ms: Estimate| match ms.value {
        ..1.0 => figure(ms, 1e3, 1, " µs"),
        _ => figure(ms, 1.0, 2, " ms"),
    };
    vec![
        bot.name.clone(),
        bot.mean_shots.map_or("-".into(), |shots| figure(shots, 1.0, 2, "")),
        bot.move_ms.map_or("-".into(), time),
        bot.forfeits.values().sum::<u64>().to_string(),
    ]
}

fn comparisons(report: &Report) -> String {
    let scores = report.pairings.iter().map(|pairing| {
        let Results { wins, draws, losses, score, .. } = pairing.results;
        let record = format!("{wins}-{draws}-{losses}");
        vec![pairing.bot.clone(), pairing.opponent.clone(), record, percentage(score)]
    });
    let differences = report.differences.iter().map(|difference| {
        let shots = figure(difference.extra_shots, 1.0, 2, "");
        vec![difference.bot.clone(), difference.opponent.clone(), shots]
    });
    table(&["Bot", "Against", "W-D-L", "Score"], scores)
        + &table(&["Bot", "Against", "Extra shots on the same layouts"], differences)
}

/// A row for each stretch of one series, or else a row for each series.
fn over_time(pairings: &[Pairing]) -> String {
    let games = |stretch: &Stretch| format!("{}-{}", stretch.from, stretch.to);
    let stretches = |pairing: &Pairing| pairing.over_time.clone().unwrap_or_default();
    let longest = pairings.iter().map(stretches).max_by_key(Vec::len).unwrap_or_default();
    match pairings {
        _ if longest.len() < 2 => String::new(),
        [only] => {
            let rows =
                longest.iter().map(|stretch| vec![games(stretch), percentage(stretch.score)]);
            table(&["Games", &format!("Score of {}", only.bot)], rows)
        }
        _ => {
            let row = |pairing: &Pairing| {
                let percent = |stretch: Stretch| format!("{:3.0}", stretch.score.value * 100.0);
                let scores: Vec<String> = stretches(pairing).into_iter().map(percent).collect();
                vec![pairing.bot.clone(), pairing.opponent.clone(), scores.join(" ")]
            };
            let title = format!("Score in %, over each {} games in turn", longest[0].to);
            table(&["Bot", "Against", &title], pairings.iter().map(row))
        }
    }
}

fn sequential(test: &SequentialTest, bot: &str, is_series: bool) -> String {
    // Rounded only so that 0.55 is not shown as 55.00000000000001%.
    let percent = |share: f64| format!("{}%", (share * 1e10).round() / 1e8);
    let [h0, h1, alpha, beta] = [test.h0_score, test.h1_score, test.alpha, test.beta].map(percent);
    let verdict = match test.decision {
        Some(Decision::Stronger) => format!("Decided for H1: {bot} is stronger."),
        Some(Decision::NotStronger) => {
            format!("Decided for H0: {bot} is not stronger, or too little to score {h1}.")
        }
        None => "Not decided: more games are needed.".to_owned(),
    };
    let unless = if is_series { ", unless a bot learns" } else { "" };
    let caution = match test.decision {
        Some(_) => "Stopping early exaggerates a gap, and the intervals do not allow for that.\n",
        None => "",
    };
    format!(
        "Sequential test of H0, that {bot} scores at most {h0}, against H1, at least {h1}.\n\
         The chance of a false H1 is at most {alpha}, and of a false H0 at most {beta}{unless}.\n\
         {STRONG}{verdict}{STRONG:#}\n{caution}"
    )
}

fn notes(bot: &Standing) -> impl Iterator<Item = String> {
    let name = &bot.name;
    let version = bot.version.as_ref().map(|version| format!(", version {version}"));
    let notes = [
        (bot.games == 0 && bot.refused.is_none()).then(|| format!("{name} has played no game.\n")),
        bot.own_name.as_ref().map(|own| format!("{name} is {own}{}.\n", version.unwrap_or_default())),
        bot.refused.as_ref().map(|why| format!("{name} {WARNING}refused the rules:{WARNING:#} {why}\n")),
        bot.stopped.as_ref().map(|Stopped { game, reason }| {
            format!("{name} {BAD}forfeits all its games from game {game} on:{BAD:#} {reason}\n")
        }),
        (1..bot.games).contains(&bot.fleets_sunk).then(|| {
            let games = counted(bot.games - bot.fleets_sunk, "game");
            format!("Mean shots for {name} leave out {games} that ended in a forfeit.\n")
        }),
        bot.restart_reason.as_ref().map(|why| {
            let times = counted(bot.restarts, "time");
            format!("{name} {WARNING}failed between games{WARNING:#} {times}, and was restarted: {why}\n")
        }),
    ];
    notes.into_iter().flatten()
}

/// A section for each cause.
fn forfeits(bot: &Standing, incidents: &[Incident]) -> impl Iterator<Item = String> {
    bot.forfeits.iter().map(move |(&cause, &count)| {
        let games = counted(count, "game");
        let mut text = format!("{BAD}{} forfeited {games}: {cause}{BAD:#}\n", bot.name);
        let alike = incidents.iter().filter(|each| each.bot == bot.name && each.cause == cause);
        let shown: Vec<&Incident> = alike.take(FORFEITS_SHOWN).collect();
        for (index, incident) in shown.iter().enumerate() {
            text += &format!("  game {}: {}\n", incident.game, incident.detail);
            for line in log::excerpt(&incident.log).iter().filter(|_| index == 0) {
                text += &format!("    log: {:.LOG_WIDTH_SHOWN$}\n", printable(line));
            }
            text += &format!("    replay: {}\n", printable(&incident.replay));
        }
        if (1..count).contains(&(shown.len() as u64)) {
            text += &format!("  and {} more\n", count - shown.len() as u64);
        }
        text
    })
}
