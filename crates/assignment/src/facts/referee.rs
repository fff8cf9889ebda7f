//! The lines and the worked example of Battle of Ships.

use battleship_classroom::board::letter_of;
use battleship_classroom::moves::{self, BadMove, notation};
use battleship_classroom::referee::{INVALID_OPERATION, KABOOM, SHIPS_TOUCH, found_ships_name};
use battleship_core::text::decode;
use battleship_core::{Cell, Rules, Side};
use battleship_marking::case::usual_arguments;
use battleship_marking::generate::Recipe;
use battleship_marking::{Case, Category};
use serde_json::{Value, json};

/// One of each shape that the cases try.
const BAD_MOVES: [&str; 10] = ["", ",", ",A", "1,", "A", "1", "A,1", "1,1", "A,A", "1,A2,B"];
const PROMPT: &str = "Enter your move:";
/// The example shows at most so many frames from its start.
const MOST_FRAMES: usize = 3;

pub(super) fn of(rules: &Rules, practice: &Recipe) -> Value {
    let bad_move = |typed: &str| {
        let bad = moves::read(rules, format!("{typed};").as_bytes())[0].cell.err();
        json!({ "typed": typed, "class": bad.map(BadMove::class), "cause": bad.map(BadMove::cause) })
    };
    let off_board = [
        Some(format!("{},A", rules.rows() + 1)),
        Some("0,A".into()),
        Cell::new(0, rules.columns()).map(notation),
    ];
    let error = (0..practice.kinds())
        .map(|it| practice.case(it))
        .find(|it| it.category == Category::IndexError);
    json!({
        "letters": Vec::from_iter(rules.classes().map(|(class, _)| letter_of(rules, class))),
        "columns": String::from_iter(rules.row(0).map(Cell::letter)),
        "move": moves::examples(rules)[0],
        "bad_moves": BAD_MOVES.map(bad_move),
        "off_board": Vec::from_iter(off_board.into_iter().flatten()),
        "invalid": INVALID_OPERATION,
        "ships_touch": SHIPS_TOUCH,
        "kaboom": KABOOM,
        "example": example(&practice.case(0)),
        "error": error.as_ref().and_then(first_error),
    })
}

fn example(case: &Case) -> Value {
    let names = usual_arguments().into_iter().chain([found_ships_name(Side::One)]);
    let files = names.filter_map(|name| {
        let (_, bytes) = case.files.iter().find(|file| file.0 == name)?;
        Some(json!({ "name": name, "text": decode(bytes) }))
    });
    let (frames, finale) = frames(case.expected());
    let is_sunk =
        |line: &str| line.contains("\tX") && !line.starts_with(|it: char| it.is_ascii_digit());
    let sinking = frames.iter().skip(MOST_FRAMES).find(|frame| frame.lines().any(is_sunk));
    let first = frames[0].split_once("\n\n").map_or("", |(_title, frame)| frame);
    json!({
        "name": case.name,
        "files": Vec::from_iter(files),
        "frame": first.trim_end(),
        "start": frames[..frames.len().min(MOST_FRAMES)].concat().trim_end(),
        "sinking": sinking.map(|frame| frame.trim_end()),
        "last_frame": frames.last(),
        "finale": finale.trim_end(),
        "final_captions": finale.lines().find(|line| line.contains('\t')),
    })
}

/// Each frame of a game with no bad move, the first with the title, and what follows the last.
fn frames(transcript: &str) -> (Vec<&str>, &str) {
    let (mut frames, mut rest) = (Vec::new(), transcript);
    while let Some(end) = rest.find(PROMPT).and_then(|at| Some(at + rest[at..].find("\n\n")? + 2)) {
        frames.extend(rest.get(..end));
        rest = &rest[end..];
    }
    (frames, rest)
}

/// The prompt with the first bad move, its error, and the prompt after that.
fn first_error(case: &Case) -> Option<String> {
    let parts = Vec::from_iter(case.expected().split("\n\n"));
    let at = parts.iter().position(|part| part.starts_with("IndexError"))?;
    Some(parts.get(at - 1..at + 2)?.join("\n\n"))
}
