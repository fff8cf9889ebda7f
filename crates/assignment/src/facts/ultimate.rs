//! The lines and the worked example of Ultimate Battleships.

use battleship_classroom::ultimate::{Frame, Mistake, Prompt, Ultimate, intro};
use battleship_core::{Rules, Side};
use battleship_marking::generate::Recipe;
use serde_json::{Value, json};

/// What stands for a ship's name in a message.
const SHIP: &str = "NAME";

pub(super) fn of(rules: &Rules, practice: &Recipe) -> Value {
    let Frame { padding, between, footer } = Frame::new(rules);
    let named = |mistake: fn(String) -> Mistake| mistake(SHIP.into()).to_string();
    let case = practice.case(0);
    json!({
        "intro": intro(rules),
        "padding": padding,
        "between": between,
        "footer": footer,
        "ship": SHIP,
        "prompts": {
            "place": Prompt::Place.text(rules),
            "confirm": Prompt::Confirm.text(rules),
            "strike": Prompt::Strike.text(rules),
            "yield": Prompt::Yield(Side::Two).text(rules),
        },
        "messages": {
            "format": Mistake::Format.to_string(),
            "coordinates": Mistake::Coordinates.to_string(),
            "ship_name": Mistake::ShipName.to_string(),
            "orientation": Mistake::Orientation.to_string(),
            "placed": named(Mistake::AlreadyPlaced),
            "outside": named(Mistake::Outside),
            "occupied": named(Mistake::Occupied),
            "touching": named(Mistake::Touching),
            "struck": Mistake::AlreadyStruck.to_string(),
        },
        "example": { "name": case.name, "steps": steps(rules, &case.stdin) },
    })
}

/// The first screen, and then the first reply of each sort with the line that it answers.
fn steps(rules: &Rules, input: &str) -> Vec<Value> {
    let (mut game, mut screen) = Ultimate::start(rules);
    let (mut steps, mut seen) =
        (vec![json!({ "number": 0, "reply": screen.printed() })], Vec::new());
    for (number, line) in (1..).zip(input.lines()) {
        let asked = screen.prompt.as_ref().map(std::mem::discriminant);
        screen = game.answer(line.as_bytes());
        let sort = (
            asked,
            screen.prompt.as_ref().map(std::mem::discriminant),
            screen.text.starts_with("Hit"),
        );
        if !seen.contains(&sort) {
            seen.push(sort);
            steps.push(json!({ "number": number, "line": line, "reply": screen.printed().trim_end_matches('\n') }));
        }
    }
    steps
}
