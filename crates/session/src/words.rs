//! The figures and sentences that front ends share.

use std::fmt::Display;
use std::time::Duration;

use battleship_ai::{Hint, Mention, Odds, Performance, Review, ShotReview, Strategy, Verdict};
use battleship_core::text::{is_sure, percentage};
use battleship_core::{
    Cell, Ending, Help, Outcome, PlayerKind, Rules, Ship, Shot, Side, TurnRule, View,
};

/// The name of a player who gave none, and is the only person in the game.
pub const YOU: &str = "You";

/// What hints, heat maps and reviews assume.
pub const UNIFORM: &str = "Odds take every legal layout as equally likely.";
pub const UNIFORM_IN_SHORT: &str = "all layouts taken as equal";

pub use battleship_core::text::counted as count;

/// A whole percentage, such as `21%`.
pub fn percent(odds: f64) -> String {
    percentage(odds, 0) + "%"
}

/// A percentage to one place, such as `21.4%`.
pub fn precise_percent(odds: f64) -> String {
    percentage(odds, 1) + "%"
}

/// A whole percentage without its sign, for a square of a board.
pub fn square_label(odds: f64) -> String {
    percentage(odds, 0)
}

fn tenths(number: f64) -> f64 {
    (number * 10.0).round() / 10.0 + 0.0
}

/// Hits or shots better than expected, never as `-0.0`.
pub fn luck(hits: f64) -> String {
    format!("{:+.1}", tenths(hits))
}

/// Makes a sentence of an error's text. A file name at its start keeps its case.
pub fn sentence(text: impl ToString) -> String {
    let mut text = text.to_string();
    if text.split(' ').next().is_some_and(|word| word.bytes().all(|byte| byte.is_ascii_lowercase()))
    {
        text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    }
    if text.ends_with(['.', '?']) { text } else { text + "." }
}

pub fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

pub fn rules_name(rules: &Rules) -> String {
    let custom = || format!("custom {}x{}", rules.rows(), rules.columns());
    rules.name().map_or_else(custom, str::to_owned)
}

/// A player's name, with the difficulty of a built-in bot.
pub fn title(view: &View, side: Side) -> String {
    let player = view.player(side);
    match player.name().parse::<Strategy>() {
        Ok(bot) if player.kind() == PlayerKind::Bot => format!("{bot} ({})", bot.difficulty()),
        _ => player.name().to_owned(),
    }
}

pub fn pairing(view: &View) -> String {
    let (one, two) = (title(view, Side::One), title(view, Side::Two));
    if view.is_solitaire() { format!("{one}, shooting at {two}") } else { format!("{one} v {two}") }
}

/// `Your` or `Ada's`.
pub fn whose(view: &View, side: Side) -> String {
    match view.player(side).name() {
        YOU => "Your".into(),
        name => format!("{name}'s"),
    }
}

pub fn outcome(rules: &Rules, outcome: Outcome) -> String {
    let word = outcome.kind().word();
    outcome.class().map_or(word.into(), |class| format!("{} {word}", rules.class(class).name))
}

pub fn shot(rules: &Rules, shot: Shot) -> String {
    format!("{} {}", shot.at, outcome(rules, shot.outcome))
}

/// A warning, if sampled odds with this standard error are too rough to go by.
pub fn roughness(stderr: f64) -> Option<String> {
    let points = 100.0 * stderr;
    (stderr >= Odds::ROUGH_STDERR)
        .then(|| format!("These odds are rough: their standard error is up to {points:.0} points."))
}

/// The same warning for a review.
pub fn review_roughness(review: &Review) -> Option<String> {
    let errors = review.shots.iter().map(|shot| shot.stderr);
    let rough = Vec::from_iter(errors.filter(|&stderr| stderr >= Odds::ROUGH_STDERR));
    let (worst, shots) =
        (100.0 * rough.iter().copied().reduce(f64::max)?, count(review.shots.len(), "shot"));
    Some(format!(
        "The odds of {} of {shots} are rough, with a standard error of up to {worst:.0} points. \
         Faults within the error are forgiven.",
        rough.len()
    ))
}

pub fn ship(rules: &Rules, ship: Ship) -> String {
    let name = &rules.class(ship.class()).name;
    match ship.cells().skip(1).last() {
        Some(end) => format!("{name} {} to {end}", ship.at()),
        None => format!("{name} {}", ship.at()),
    }
}

pub fn odds(odds: &Odds, cells: impl IntoIterator<Item = Cell>) -> String {
    list(cells.into_iter().map(|cell| format!("{cell} {}", percent(odds.at(cell)))))
}

/// How the game ended, or how far it has come.
pub fn result(view: &View) -> String {
    let name = |side: Side| view.player(side).name();
    let shots = |side: Side| count(view.target(side).shots().len(), "shot");
    let Some(ending) = view.ending() else {
        return match view.turn() {
            Some(_) => format!("Unfinished after {}", shots(Side::One)),
            None => "Placing ships".into(),
        };
    };
    match *ending {
        Ending::Draw => format!("A draw: {}", cause(ending, name)),
        Ending::FleetSunk { winner } => format!("{} won in {}", name(winner), shots(winner)),
        _ => format!("{} won: {}", ending.winner().map_or("", name), cause(ending, name)),
    }
}

/// Why a game ended, as a clause that calls each side by its `name`.
pub fn cause<N: Display>(ending: &Ending, name: impl Fn(Side) -> N) -> String {
    match ending {
        Ending::Draw => "both fleets sank in the same round".into(),
        Ending::FleetSunk { winner } => format!("{} sank the whole fleet", name(*winner)),
        Ending::Resigned { winner } => format!("{} resigned", name(!*winner)),
        Ending::OutOfTime { winner } => format!("{} ran out of time", name(!*winner)),
        Ending::Forfeit { winner, forfeit } => format!("{} forfeited ({forfeit})", name(!*winner)),
        _ => "the game is over".into(),
    }
}

/// What is at stake when one fleet has sunk, and the rules let its owner finish the round.
pub fn last_turn(view: &View) -> Option<String> {
    let turn = view.turn().filter(|turn| view.target(!turn.side).is_fleet_sunk())?;
    let needed = view.rules().fleet_cells() - view.target(turn.side).hits().len();
    let shoots_again = view.rules().spec().turn == TurnRule::AgainOnHit;
    let last = if turn.shots == 1 { "shot" } else { "volley" };
    Some(match needed {
        _ if needed > turn.shots && !shoots_again => {
            format!("One last {last} ends the round, but a draw needs {needed} more hits.")
        }
        1 => format!("One last {last}: a hit draws the game."),
        _ => format!("One last turn: {needed} more hits draw the game."),
    })
}

/// The help taken, if there was any.
pub fn help(help: Help) -> Option<String> {
    let kinds = [
        (help.hints > 0).then(|| count(help.hints as usize, "hint")),
        help.heat_map.then(|| "the heat map".into()),
        (help.undos > 0).then(|| count(help.undos as usize, "undo")),
    ];
    help.was_used().then(|| list(kinds.into_iter().flatten()))
}

/// A hint's cells with their odds, and its reason.
pub fn advice(chances: &Odds, hint: &Hint) -> String {
    let (cells, reason) = (odds(chances, hint.cells.iter().copied()), &hint.reason.text);
    let of_first =
        hint.cells.first().filter(|_| hint.cells.len() > 1).map(|first| format!("{first}: "));
    format!("{cells}. {}{reason}", of_first.unwrap_or_default())
}

/// The same, with a warning if the odds are rough.
pub fn hint(chances: &Odds, hint: &Hint) -> String {
    let warning = roughness(chances.stderr()).map(|warning| format!(" {warning}"));
    advice(chances, hint) + &warning.unwrap_or_default()
}

/// A verdict with the shots lost, such as `mistake, 0.41 shots lost`.
pub fn verdict(verdict: Verdict, shots_lost: f64) -> String {
    if verdict == Verdict::Best {
        verdict.to_string()
    } else {
        format!("{verdict}, {shots_lost:.2} shots lost")
    }
}

/// All that is said of a reviewed shot.
pub fn judgement(shot: &ShotReview) -> String {
    let result = if shot.hit { "hit" } else { "missed" };
    let verdict = verdict(shot.verdict, shot.shots_lost);
    let said =
        format!("{} had {} and {result}: {verdict}. {}", shot.at, percent(shot.odds), why(shot));
    said.trim_end().to_owned()
}

/// The reason for a shot's verdict, if there is one to give.
pub fn why(shot: &ShotReview) -> String {
    let (advised, best, best_odds) = (shot.advised, shot.best, percent(shot.best_odds));
    // In a volley the likeliest square may be the one that is advised for another shot.
    let is_passed_over = !shot.in_volley && best_odds != percent(shot.odds) && best != advised;
    let aside = match &shot.reason {
        _ if !is_passed_over => None,
        None if is_sure(shot.best_odds) => Some(format!("The sure hit at {best} could wait.")),
        Some(_) => None,
        None => Some(format!(
            "{best} was likelier to hit, at {best_odds}, but would not have ended the game any sooner."
        )),
    };
    let advice = shot.reason.as_ref().filter(|_| shot.of_advised == Mention::None);
    let advice = advice.map(|_| format!("The best was {advised}."));
    Vec::from_iter([shot.reason.clone(), advice, aside].into_iter().flatten()).join(" ")
}

/// How a player's shots add up.
pub fn account(played: &Performance) -> String {
    let Performance { par, shots_lost, luck_in_shots: luck, shots_needed, .. } = *played;
    let (taken, kind) = (count(played.shots, "shot"), if luck < 0.0 { "plus" } else { "less" });
    let rest = if shots_needed > 0.0 {
        format!(", and {shots_needed:.1} still needed")
    } else {
        String::new()
    };
    let bad = if luck < 0.0 { "bad" } else { "good" };
    let luck = tenths(luck).abs();
    format!(
        "{taken}{rest}: par {par:.1}, plus {shots_lost:.1} lost, {kind} {luck:.1} of {bad} luck."
    )
}

/// What the figures in shots mean.
pub fn measures(review: &Review) -> String {
    let rough = if review.rough { " Here they are rough, as the odds are." } else { "" };
    format!(
        "Par is what best play takes on average. Shots lost are what your choices added to that, \
         and luck is the rest.{rough}"
    )
}

pub fn ago(age: Duration) -> String {
    match age.as_secs() as usize / 60 {
        0 => "just now".into(),
        minutes @ ..60 => format!("{minutes} min ago"),
        minutes @ ..1440 => format!("{} ago", count(minutes / 60, "hour")),
        minutes => format!("{} ago", count(minutes / 1440, "day")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_claims_no_certainty_and_no_negative_zero() {
        assert_eq!(
            [0.0, 0.001, 0.005, 0.214, 0.997, 1.0].map(percent),
            ["0%", "<1%", "1%", "21%", "99%", "100%"]
        );
        assert_eq!(
            [0.0, 0.0001, 0.214, 0.9999, 1.0].map(precise_percent),
            ["0.0%", "<0.1%", "21.4%", "99.9%", "100.0%"]
        );
        assert_eq!([-0.01, -1.26, 2.0].map(luck), ["+0.0", "-1.3", "+2.0"]);
    }
}
