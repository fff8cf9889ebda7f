//! The menu in words.

use anyhow::{Context, Result};
use battleship_session::own_rules;
use battleship_session::words::{self, count};

use super::console::{Console, TypedLine};
use super::{game, review, rules, tendencies};
use crate::lobby::Lobby;
use crate::store::{Entry, HeadToHead, standings};

const PROMPT: &str = "Menu. Type new, games, resume and a number, review or practice and a number, stats, progress, habits, or quit.";

pub(super) fn run(console: &mut Console, lobby: &mut Lobby) -> Result<()> {
    console.say("Battleship.")?;
    while let Some(line) = console.ask(PROMPT)? {
        let entries = || lobby.store.entries();
        match line.command() {
            "new" => new_game(console, lobby)?,
            "games" => match entries() {
                Ok(entries) if entries.is_empty() => console.say("There is no saved game.")?,
                Ok(entries) => console.say_all((1..).zip(&entries).map(game_line))?,
                Err(error) => console.refuse(error)?,
            },
            "stats" => match entries().map(|entries| standings(&entries)) {
                Ok(rows) if rows.is_empty() => console.say("No game has been finished.")?,
                Ok(rows) => console.say_all(rows.iter().map(standing_line))?,
                Err(error) => console.refuse(error)?,
            },
            "habits" => tendencies::say(console, lobby)?,
            "forget" => tendencies::forget(console, lobby)?,
            "resume" => match pick(lobby, &line, false).and_then(|entry| lobby.resume(&entry.path))
            {
                Ok(session) => game::play(console, lobby, session)?,
                Err(error) => console.refuse(error)?,
            },
            "progress" => review::progress(console, lobby)?,
            "review" | "practice" | "practise" => {
                match pick(lobby, &line, true).map(|entry| entry.game) {
                    Ok(Ok(game)) if line.command() == "review" => {
                        review::say(console, game.view(), &line)?
                    }
                    Ok(Ok(game)) => review::practise(console, game.view())?,
                    Ok(Err(error)) => console.refuse(error)?,
                    Err(error) => console.refuse(error)?,
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// The game whose number `line` gives, or else the latest that is `finished` or not.
fn pick(lobby: &Lobby, line: &TypedLine, finished: bool) -> Result<Entry> {
    let mut entries = lobby.store.entries()?.into_iter();
    let entry = match line.rest().split(' ').next().filter(|word| !matches!(*word, "" | "shots")) {
        Some(number) => {
            number.parse::<usize>().ok().and_then(|number| entries.nth(number.checked_sub(1)?))
        }
        None => entries.find(|entry| entry.is_finished() == finished),
    };
    entry.context("there is no such game: type games for the list")
}

fn game_line((number, entry): (usize, &Entry)) -> String {
    match &entry.game {
        Err(error) => format!("{number}. Cannot be opened: {error}."),
        Ok(game) => {
            let view = game.view();
            let (pairing, rules) = (words::pairing(view), words::rules_name(view.rules()));
            format!(
                "{number}. {pairing}, {rules}, {}. {}.",
                words::ago(entry.age),
                words::result(view)
            )
        }
    }
}

fn standing_line(row: &HeadToHead) -> String {
    let HeadToHead { opponent, rules, won, drawn, helped, .. } = row;
    let mean = row.mean_shots().map(|mean| format!(" Mean shots to sink the fleet: {mean:.1}."));
    let (games, mean) = (count(row.played, "game"), mean.unwrap_or_default());
    format!(
        "Against {opponent}, {rules}: {games}, {won} won, {drawn} drawn, {helped} with help.{mean}"
    )
}

fn new_game(console: &mut Console, lobby: &mut Lobby) -> Result<()> {
    let (mut opponents, mut rule_sets) = (lobby.opponents(), lobby.rule_sets());
    let choices = opponents.iter().map(|opponent| {
        let (word, name, about) = crate::lobby::describe(opponent);
        format!("{word}, {name}: {about}")
    });
    let Some(opponent) = choose(console, "Which opponent?", choices.collect())? else {
        return Ok(());
    };
    let choices = rule_sets
        .iter()
        .map(|rules| format!("{}: {}", words::rules_name(rules), own_rules::summary(rules)));
    let choices = choices.chain(["own: Choose the board, the fleet and each switch".into()]);
    let rules = match choose(console, "Which rules?", choices.collect())? {
        Some(own) if own == rule_sets.len() => rules::ask(console, lobby.rules.spec().clone())?,
        chosen => chosen.map(|chosen| rule_sets.swap_remove(chosen)),
    };
    let Some(rules) = rules else { return Ok(()) };
    if rules.name().is_none() {
        lobby.rules = rules.clone();
    }
    let session = lobby.start(opponents.swap_remove(opponent), rules);
    game::play(console, lobby, session)
}

/// Asks for one of `choices`, by its number or by a name before its colon.
fn choose(console: &mut Console, question: &str, choices: Vec<String>) -> Result<Option<usize>> {
    console.say_all(
        (1..)
            .zip(&choices)
            .map(|(number, choice)| format!("{number}. {}.", choice.trim_end_matches('.'))),
    )?;
    while let Some(line) = console.ask(format!("{question} Type its number or name."))? {
        let is_meant = |(number, choice): (usize, &String)| {
            let mut names = choice.split(':').take(1).flat_map(|names| names.split([',', ' ']));
            let word = line.command();
            word == number.to_string()
                || (!word.is_empty() && names.any(|name| name.eq_ignore_ascii_case(word)))
        };
        if let Some(index) = (1..).zip(&choices).position(is_meant) {
            return Ok(Some(index));
        }
    }
    Ok(None)
}
