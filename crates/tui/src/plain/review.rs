//! A review, practice and progress, said line by line.

use anyhow::Result;
use battleship_core::{PlayerKind, Side, View};
use battleship_session::practice::Exercise;
use battleship_session::{progress, words};

use super::battle::cell;
use super::console::{Console, TypedLine};
use crate::lobby::Lobby;
use crate::summary::Summary;

pub(super) fn say(console: &mut Console, view: &View, line: &TypedLine) -> Result<()> {
    console.say("Reviewing the game.")?;
    match battleship_ai::review(view, |_, _| {}) {
        Ok(review) => {
            let every_shot = line.rest().to_lowercase().ends_with("shots");
            Summary { view, review: &review, every_shot }
                .to_string()
                .lines()
                .try_for_each(|line| console.say(line))
        }
        Err(error) => console.refuse(error),
    }
}

/// Goes through each person's costliest positions, until a good shot is found in each.
pub(super) fn practise(console: &mut Console, view: &View) -> Result<()> {
    let review = match battleship_ai::review(view, |_, _| {}) {
        Ok(review) => review,
        Err(error) => return console.refuse(error),
    };
    let people =
        Side::BOTH.into_iter().filter(|&side| view.player(side).kind() == PlayerKind::Human);
    let people = Vec::from_iter(people.filter_map(|side| review.players[side].as_ref()));
    let costliest = people.iter().flat_map(|played| &played.costliest);
    let exercises: Vec<_> = costliest
        .filter_map(|&number| Some((Exercise::at(view, number)?, &review.shots[number - 1])))
        .collect();
    for (exercise, shot) in &exercises {
        let so_far = exercise.before.shots().iter().map(|&shot| words::shot(view.rules(), shot));
        let so_far = Some(words::list(so_far)).filter(|list| !list.is_empty());
        console
            .say_all((people.len() > 1).then(|| format!("For {}.", view.player(shot.by).name())))?;
        console.say(format!("The shots so far: {}.", so_far.as_deref().unwrap_or("none")))?;
        console.say_all(
            (!exercise.others.is_empty())
                .then(|| format!("The rest of the volley: {}.", words::list(&exercise.others))),
        )?;
        let prompt = format!(
            "{} lost {:.2} shots. Type a better square, or show.",
            shot.at, shot.shots_lost
        );
        loop {
            let Some(line) = console.ask(&prompt)? else { return Ok(()) };
            if line.command() == "show" {
                console.say(words::judgement(shot))?;
                break;
            }
            match cell(line.command())
                .map_err(|error| error.to_string())
                .and_then(|at| exercise.attempt(at))
            {
                Ok(attempt) if attempt.is_good => break console.say(attempt.text)?,
                Ok(attempt) => console.say(attempt.text)?,
                Err(error) => console.refuse(error)?,
            }
        }
    }
    console.say(if exercises.is_empty() {
        "There is no fault to practise."
    } else {
        "That was the last position."
    })
}

pub(super) fn progress(console: &mut Console, lobby: &Lobby) -> Result<()> {
    let scores = match lobby.store.scores(&lobby.person()) {
        Ok(scores) => scores,
        Err(error) => return console.refuse(error),
    };
    console.say(progress::sentences(&scores).join(" "))?;
    let lost = words::list(scores.iter().map(|score| format!("{:.1}", score.rate())));
    console.say_all(
        (!scores.is_empty())
            .then(|| format!("{}, from the oldest game: {lost}.", progress::MEASURE)),
    )
}
