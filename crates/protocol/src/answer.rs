//! Reading a bot's answers, and naming what is wrong with them.

use std::fmt::Display;

use battleship_core::text::{decode, excerpt, printable};
use battleship_core::{
    BotError, Cell, Forfeit, ForfeitCause, Layout, MoveError, NamedShip, ParseCellError, Rules,
    Target,
};
use serde::Deserialize;
use serde_json::{Map, Value};

/// The most characters of a bot's own words that a message repeats.
const LONGEST_QUOTE: usize = 300;

pub(crate) fn forfeit(cause: ForfeitCause, detail: impl Display) -> BotError {
    BotError::Forfeit(Forfeit::new(cause, detail))
}

pub(crate) fn shortened(text: impl Display) -> String {
    printable(&text.to_string().chars().take(LONGEST_QUOTE).collect::<String>())
}

fn read_object(line: &[u8]) -> Result<Map<String, Value>, BotError> {
    let text = decode(line);
    let detail = match serde_json::from_str(&text) {
        Ok(Value::Object(fields)) => return Ok(fields),
        Ok(_) => format!("`{}` is no JSON object", excerpt(&text)),
        Err(_) if text.trim().is_empty() => "the line is empty".to_owned(),
        Err(error) if error.is_eof() => {
            format!("`{}` stops short: an answer must be whole on one line", excerpt(&text))
        }
        Err(error) => {
            format!("`{}` is not JSON, from column {}", excerpt(&text), error.column())
        }
    };
    Err(forfeit(ForfeitCause::BrokenJson, detail))
}

fn list<'a>(
    fields: &'a Map<String, Value>,
    key: &str,
    line: &[u8],
) -> Result<&'a [Value], BotError> {
    fields.get(key).and_then(Value::as_array).map(Vec::as_slice).ok_or_else(|| {
        let detail = format!("`{}` has no list called `{key}`", excerpt(&decode(line)));
        forfeit(ForfeitCause::BrokenJson, detail)
    })
}

/// The `name` or `version` in an answer to `start`.
pub(crate) fn read_label(line: &[u8], key: &str) -> Option<String> {
    match read_object(line).ok()?.get(key)? {
        Value::String(text) if !text.trim().is_empty() => Some(excerpt(text.trim())),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

/// Reads an answer to `start`.
pub fn read_fleet(
    line: &[u8],
    rules: &Rules,
    assigned: Option<&Layout>,
) -> Result<Layout, BotError> {
    let fields = read_object(line)?;
    match fields.get("refuse") {
        None | Some(Value::Null | Value::Bool(false)) => {}
        Some(Value::String(reason)) => return Err(BotError::Refused(shortened(reason))),
        Some(other) => return Err(BotError::Refused(shortened(other))),
    }
    if let Some(layout) = assigned {
        return Ok(layout.clone());
    }
    let read_ship = |(number, ship): (usize, &Value)| {
        NamedShip::deserialize(ship).map_err(|error| {
            forfeit(ForfeitCause::IllegalFleet, format!("ship {number}: {}", shortened(error)))
        })
    };
    let ships: Vec<NamedShip> =
        (1..).zip(list(&fields, "ships", line)?).map(read_ship).collect::<Result<_, _>>()?;
    Layout::from_named(rules, &ships).map_err(|error| forfeit(ForfeitCause::IllegalFleet, error))
}

/// Reads an answer to `fire`, which must be `shots` different cells that `target` allows.
pub fn read_shots(line: &[u8], target: &Target, shots: usize) -> Result<Vec<Cell>, BotError> {
    let fields = read_object(line)?;
    let called = list(&fields, "at", line)?;
    if called.len() != shots {
        let detail = format!("`at` has {} cell(s), but `shots` was {shots}", called.len());
        return Err(forfeit(ForfeitCause::WrongShotCount, detail));
    }
    let mut cells = Vec::with_capacity(shots);
    for value in called {
        let cell = read_cell(value)?;
        target.check(cell).map_err(|error| BotError::Forfeit(MoveError::from(error).into()))?;
        if cells.contains(&cell) {
            return Err(forfeit(ForfeitCause::RepeatedShot, format!("{cell} is called twice")));
        }
        cells.push(cell);
    }
    Ok(cells)
}

fn read_cell(value: &Value) -> Result<Cell, BotError> {
    let parsed = match value {
        Value::String(text) => text.parse(),
        other => Err(ParseCellError::Malformed(excerpt(&other.to_string()))),
    };
    parsed.map_err(|error| match error {
        ParseCellError::OffBoard(_) => forfeit(ForfeitCause::OffBoardShot, error),
        _ => forfeit(ForfeitCause::BrokenJson, error),
    })
}
