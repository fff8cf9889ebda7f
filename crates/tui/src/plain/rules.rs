//! Choosing rules of one's own, in words.

use anyhow::{Context, Result, bail, ensure};
use battleship_core::text::excerpt;
use battleship_core::{Class, Rules, RulesSpec, TurnRule};
use battleship_session::own_rules::{self, FINISH_ROUND, SINKINGS, Switch, TOUCHING, TURN};
use battleship_session::words;

use super::console::{Console, TypedLine};

const PROMPT: &str = "Type a change such as board 8 8, or help, or ready.";

/// Lets the player change `spec` until it can be played. `None` if they leave.
pub(super) fn ask(console: &mut Console, mut spec: RulesSpec) -> Result<Option<Rules>> {
    console.say(own_rules::describe(&spec))?;
    while let Some(line) = console.ask(PROMPT)? {
        let said = match line.command() {
            "help" | "?" => Ok(help()),
            "ready" | "done" => match Rules::new(spec.clone()) {
                Ok(rules) => return Ok(Some(rules)),
                Err(error) => Err(error.into()),
            },
            _ => change(&mut spec, &line).map(|()| vec![own_rules::describe(&spec)]),
        };
        match said {
            Ok(lines) => console.say_all(lines)?,
            Err(error) => console.refuse(error)?,
        }
    }
    Ok(None)
}

fn help() -> Vec<String> {
    fn values<T>(name: &str, switch: &Switch<T>) -> Vec<String> {
        switch.iter().map(|(_, word, meaning)| format!("{name} {word}: {meaning}.")).collect()
    }
    let edits = [
        "like russian: start again from a named rule set.",
        "board 8 12: 8 rows and 12 columns.",
        "ship Patrol Boat 2 4: four ships of that name, each of 2 cells. A count of 0 removes them.",
        "volley 3: every turn is a volley of 3 shots.",
    ];
    let switches = [
        values("touching", TOUCHING),
        values("sinkings", SINKINGS),
        values("turn", TURN),
        values("finish", FINISH_ROUND),
    ];
    edits.map(String::from).into_iter().chain(switches.concat()).collect()
}

fn change(spec: &mut RulesSpec, line: &TypedLine) -> Result<()> {
    let (name, numbers) = name_and_numbers(line.rest());
    match (line.command(), &numbers[..]) {
        ("", _) => {}
        ("like", _) => {
            let unknown = || format!("name a rule set: {}", words::list(Rules::names()));
            *spec = Rules::named(line.rest()).with_context(unknown)?.spec().clone();
        }
        ("board", &[rows, columns]) => (spec.rows, spec.columns) = (rows, columns),
        ("board", _) => bail!("give the rows and the columns, as in: board 8 12"),
        ("ship", &[length, count]) if !name.is_empty() => {
            set_class(spec, Class::new(name, length, count))?;
        }
        ("ship", _) => bail!("give a name, a length and a count, as in: ship Cruiser 3 2"),
        ("volley", &[shots]) => {
            own_rules::set_turn(spec, TurnRule::Salvo);
            spec.volley = Some(shots);
        }
        ("volley", _) => bail!("give the number of shots, as in: volley 3"),
        ("touching", _) => spec.touching = value(TOUCHING, &name)?,
        ("sinkings", _) => spec.sinkings = value(SINKINGS, &name)?,
        ("turn", _) => {
            own_rules::set_turn(spec, value(TURN, &name)?);
            spec.volley = None;
        }
        ("finish", _) => spec.finish_round = value(FINISH_ROUND, &name)?,
        (other, _) => bail!("`{}` is no change: type help", excerpt(other)),
    }
    Ok(())
}

/// The words of `text`, and the last two numbers at its end.
fn name_and_numbers(text: &str) -> (String, Vec<usize>) {
    let mut said: Vec<&str> = text.split_whitespace().collect();
    let mut numbers: Vec<usize> =
        said.iter().rev().take(2).map_while(|word| word.parse().ok()).collect();
    numbers.reverse();
    said.truncate(said.len() - numbers.len());
    (said.join(" "), numbers)
}

fn set_class(spec: &mut RulesSpec, class: Class) -> Result<()> {
    match spec.fleet.iter().position(|old| old.slug() == class.slug()) {
        Some(index) if class.count == 0 => drop(spec.fleet.remove(index)),
        Some(index) => {
            (spec.fleet[index].length, spec.fleet[index].count) = (class.length, class.count)
        }
        None => {
            ensure!(class.count > 0, "the fleet has no `{}`", excerpt(&class.name));
            spec.fleet.push(class);
        }
    }
    Ok(())
}

fn value<T: Copy>(switch: &Switch<T>, word: &str) -> Result<T> {
    let found = switch.iter().find(|(_, known, _)| known.eq_ignore_ascii_case(word));
    let known = || format!("choose from: {}", words::list(switch.iter().map(|(_, word, _)| word)));
    found.map(|&(value, ..)| value).with_context(known)
}
