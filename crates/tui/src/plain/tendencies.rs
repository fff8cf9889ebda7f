//! What Master has noticed, in words.

use anyhow::Result;
use battleship_core::Cell;
use battleship_session::tendencies::{HeatMap, NOTHING_YET, Tendencies};
use battleship_session::words;

use super::console::Console;
use crate::lobby::Lobby;

pub(super) fn say(console: &mut Console, lobby: &Lobby) -> Result<()> {
    let all = match lobby.store.memories(&lobby.person()) {
        Ok(games) => Tendencies::of(&games),
        Err(error) => return console.refuse(error),
    };
    for Tendencies { title, sentences, maps, .. } in &all {
        console.say(format!("Under {title}. {}", sentences.join(" ")))?;
        console.say_all(maps.iter().filter_map(hottest))?;
    }
    console.say(if all.is_empty() { NOTHING_YET } else { "Type forget to make Master forget you." })
}

pub(super) fn forget(console: &mut Console, lobby: &Lobby) -> Result<()> {
    if lobby.store.memories(&lobby.person()).is_ok_and(|games| games.is_empty()) {
        return console.say(NOTHING_YET);
    }
    if !console.confirm("Make Master forget you, under all rules?")? {
        return Ok(());
    }
    match lobby.store.forget(&lobby.person()) {
        Ok(()) => console.say("Master has forgotten you. Your saved games stay."),
        Err(error) => console.refuse(error),
    }
}

fn hottest(map: &HeatMap) -> Option<String> {
    let rows = map.rows.iter().enumerate();
    let mut cells: Vec<(Cell, f64)> = rows
        .flat_map(|(row, odds)| {
            (0..).map_while(move |column| Cell::new(row, column)).zip(odds.iter().copied())
        })
        .collect();
    cells.retain(|&(_, odds)| odds > 0.0);
    cells.sort_by(|a, b| b.1.total_cmp(&a.1));
    let top = cells.iter().take(5).map(|&(cell, odds)| format!("{cell} {}", words::percent(odds)));
    (!cells.is_empty()).then(|| format!("{}, from the likeliest: {}.", map.title, words::list(top)))
}
