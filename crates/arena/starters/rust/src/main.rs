//! A Battleship bot. Make `priority` cleverer, and print only with `eprintln!`.

use serde_json::{Value, json};

/// A row and a column, from 0.
type Cell = (i64, i64);

/// The cell with the highest priority is shot next. Ties fall at random.
/// `sunk` has each hit that sank a ship, with the ship's name, or "" if the rules do not tell it.
fn priority(_cell: Cell, _hits: &[Cell], _misses: &[Cell], _sunk: &[(Cell, String)]) -> i64 {
    0
}

fn name((row, column): Cell) -> String {
    format!("{}{}", char::from(b'A' + column as u8), row + 1)
}

fn number(value: &Value) -> i64 {
    value.as_i64().expect("a whole number")
}

fn knows(rules: &Value) -> bool {
    matches!(rules["touching"].as_str(), Some("allowed" | "corners" | "never"))
        && matches!(
            rules["sinkings"].as_str(),
            Some("by-class" | "every-hit" | "unnamed" | "silent")
        )
        && matches!(rules["turn"].as_str(), Some("one-shot" | "again-on-hit" | "salvo"))
}

/// Drops the ships at random, and gives up if one finds no room.
fn place(rules: &Value, board: &[Cell]) -> Option<Vec<Value>> {
    let is_clear = |rows: i64, columns: i64| match rules["touching"].as_str() {
        Some("never") => rows.max(columns) > 1,
        Some("corners") => rows + columns > 1,
        _ => rows + columns > 0,
    };
    let (mut free, mut ships) = (board.to_vec(), Vec::new());
    for ship in rules["fleet"].as_array().expect("a fleet") {
        for _ in 0..number(&ship["count"]) {
            let (cells, down) = (0..10_000).find_map(|_| {
                let ((row, column), down) = (*fastrand::choice(board)?, fastrand::i64(0..2));
                let step = |i| (row + i * down, column + i * (1 - down));
                let cells: Vec<Cell> = (0..number(&ship["length"])).map(step).collect();
                cells.iter().all(|cell| free.contains(cell)).then_some((cells, down))
            })?;
            free.retain(|a| cells.iter().all(|b| is_clear((a.0 - b.0).abs(), (a.1 - b.1).abs())));
            let direction = if down == 1 { "down" } else { "right" };
            ships.push(json!({"name": ship["name"], "at": name(cells[0]), "direction": direction}));
        }
    }
    Some(ships)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut unshot, mut hits) = (Vec::<Cell>::new(), Vec::<Cell>::new());
    let (mut misses, mut sunk) = (Vec::<Cell>::new(), Vec::<(Cell, String)>::new());
    for line in std::io::stdin().lines() {
        let message: Value = line?.parse()?;
        let rules = &message["rules"];
        match message["type"].as_str() {
            Some("start") if !knows(rules) => {
                println!("{}", json!({"refuse": "these rules are new to me"}));
            }
            Some("start") => {
                fastrand::seed(number(&message["seed"]) as u64); // so that any game can be replayed
                let (rows, columns) = (number(&rules["rows"]), number(&rules["columns"]));
                unshot = (0..rows * columns).map(|i| (i / columns, i % columns)).collect();
                (hits, misses, sunk) = Default::default();
                fastrand::shuffle(&mut unshot);
                let ships = std::iter::repeat_with(|| place(rules, &unshot)).flatten().next();
                println!("{}", json!({"name": "starter", "version": "1", "ships": ships}));
            }
            Some("fire") => {
                let mut best = unshot.clone();
                best.sort_by_cached_key(|&cell| -priority(cell, &hits, &misses, &sunk));
                best.truncate(number(&message["shots"]) as usize);
                unshot.retain(|cell| !best.contains(cell));
                println!("{}", json!({"at": Vec::from_iter(best.into_iter().map(name))}));
            }
            Some("result") => {
                let at = message["at"].as_str().expect("a cell");
                let at = (at[1..].parse::<i64>()? - 1, i64::from(at.as_bytes()[0] - b'A'));
                if message["outcome"] == "miss" { &mut misses } else { &mut hits }.push(at);
                if message["outcome"] == "sunk" {
                    sunk.push((at, message["ship"].as_str().unwrap_or_default().into()));
                }
            }
            _ => {}
        }
    }
    Ok(())
}
