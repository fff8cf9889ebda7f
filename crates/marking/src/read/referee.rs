//! Recognising the lines of Battle of Ships, however they are spelt or spaced.

use std::cell::RefCell;
use std::sync::LazyLock;

use battleship_classroom::moves;
use battleship_core::{BySide, Rules, Side};

use super::line::OutputLine;
use super::meaning::{Meaning, ShipMarks, Status};
use super::reader::{self, Parts, Reader, pieces};
use super::row::{DECORATION, Row};
use super::wording::{self, letters, likeness, nearest, player, winner};
use crate::Category;

const PROMPT: &str = "Enter your move:";
/// These start something new even in the middle of a line.
const OPENINGS: [&str; 14] = [
    PROMPT,
    "IOError",
    "IndexError",
    "ValueError",
    "AssertionError",
    "kaBOOM",
    "Player1's Move",
    "Player2's Move",
    "Player1 Wins",
    "Player2 Wins",
    "It is a Draw",
    "Final Information",
    "Round :",
    "Player1's Hidden",
];

/// The end of a line and the start of the next, which meet where a line end is missing.
const JOINTS: [(&str, &str); 2] = [("Board", "A B C"), ("H I J", "1 ")];

/// The letters of each class's name.
static CLASSES: LazyLock<Vec<String>> = LazyLock::new(|| {
    Rules::battle_of_ships().classes().map(|(_, class)| letters(&class.name)).collect()
});

pub(crate) fn read(text: &str) -> Vec<OutputLine<'_>> {
    thread_local!(static READER: RefCell<Reader> = Reader::new(split, by_keywords).into());
    READER.with_borrow_mut(|reader| reader::lines(text, reader))
}

fn split(line: &str) -> Parts {
    if let Some(row) = Row::read(line.trim(), usual_mark) {
        return vec![(0..line.len(), Meaning::Row(row))];
    }
    let cuts = OPENINGS.iter().flat_map(|opening| line.match_indices(opening)).map(|(at, _)| at);
    let joints = JOINTS.iter().flat_map(|(end, start)| {
        let ends = line.match_indices(end).map(|(at, _)| at + end.len());
        ends.filter(move |&at| line[at..].trim_start().starts_with(start))
    });
    let cuts = cuts.chain(joints);
    // A stray quote or bullet belongs to what follows it.
    let cuts = cuts.filter(|&at| line[..at].contains(char::is_alphanumeric));
    let mut parts = Parts::new();
    for range in pieces(line, cuts.collect()) {
        let text = line[range.clone()].trim();
        match (parts.last_mut(), meaning(text)) {
            // An explanation may speak of anything.
            (Some((error, Meaning::Error(Some(_)))), meaning)
                if !matches!(meaning, Meaning::Echo(_)) && !text.ends_with("'s Move") =>
            {
                error.end = range.end;
            }
            (Some((captions, Meaning::Captions { .. })), Meaning::Captions { .. }) => {
                captions.end = range.end
            }
            (_, meaning) => parts.push((range, meaning)),
        }
    }
    parts
}

fn usual_mark(mark: char) -> char {
    match mark {
        'x' | 'H' | '*' => 'X',
        'o' | '0' | 'M' => 'O',
        '.' | '~' | '_' | '–' => '-',
        'c' | 'b' | 'd' | 's' | 'p' => mark.to_ascii_uppercase(),
        _ => mark,
    }
}

fn meaning(text: &str) -> Meaning {
    let words = letters(text);
    let has = |parts: &[&str]| parts.iter().any(|part| words.contains(part));
    let is_like = |usual: &str| likeness(&words, usual).is_some();
    let (label, _) = label_and_move(text);
    if likeness(&label, "enteryourmove").is_some() || label.ends_with("enteryourmove") {
        return shown_move(text);
    }
    if has(&["error", "kaboom", "invalid", "reachable", "exception"]) {
        return Meaning::Error(class(&words));
    }
    let known = match player(text) {
        _ if words.len() > 60 => None,
        _ if is_like("battleofshipsgame") || is_like("battleofships") => {
            status(text).is_none().then_some(Meaning::Title)
        }
        _ if is_like("finalinformation") || words.starts_with("finalinfo") => {
            Some(Meaning::FinalInformation)
        }
        _ if words.starts_with("abcdef") => Some(Meaning::Columns),
        Some(side) if has(&["win", "won"]) || (is_like("playerwins") && text.ends_with('!')) => {
            Some(Meaning::Result(Some(winner(text).unwrap_or(side))))
        }
        None if is_like("itisadraw") => Some(Meaning::Result(None)),
        None if words.len() < 25 && (has(&["draw"]) || wording::words(text).contains(" tie ")) => {
            Some(Meaning::Result(None))
        }
        Some(_) if has(&["board", "hidden"]) || is_like("playersboardplayersboard") => {
            Some(Meaning::Captions { is_final: false })
        }
        Some(side) if is_like("playersmove") || is_like("playersturn") => {
            Some(Meaning::TurnHeading(side))
        }
        _ => None,
    };
    known
        .or_else(|| round(text).map(Meaning::Round))
        .or_else(|| Row::read(text, usual_mark).map(Meaning::Row))
        .or_else(|| status(text).map(Meaning::Status))
        .unwrap_or(Meaning::Other)
}

/// The move or the result in a program's own words.
fn by_keywords(text: &str) -> Option<Meaning> {
    let (label, _) = label_and_move(text);
    let names_move = ["move", "shot", "shoot", "target"].iter().any(|word| label.contains(word));
    (names_move && text.contains(':') && text.len() < 60)
        .then(|| shown_move(text))
        .or_else(|| Some(Meaning::Result(Some(winner(text)?))))
}

/// The letters before the first colon or digit, and what follows.
fn label_and_move(text: &str) -> (String, &str) {
    let end = text.find(|it: char| it == ':' || it.is_ascii_digit()).unwrap_or(text.len());
    (letters(&text[..end]), text[end..].strip_prefix(':').unwrap_or(&text[end..]).trim())
}

/// What follows the prompt in a line that shows a move.
pub(crate) fn echo(text: &str) -> &str {
    label_and_move(text).1
}

fn shown_move(text: &str) -> Meaning {
    let typed =
        String::from_iter(echo(text).chars().filter(|&it| it == ',' || it.is_alphanumeric()));
    Meaning::Echo(moves::read(typed.as_bytes()).first().and_then(|it| it.cell.ok()))
}

/// The class that an error's `words` name first.
fn class(words: &str) -> Option<Category> {
    let names = [
        ("ioerror", Category::IoError),
        ("oserror", Category::IoError),
        ("filenotfounderror", Category::IoError),
        ("indexerror", Category::IndexError),
        ("valueerror", Category::ValueError),
        ("assertionerror", Category::AssertionError),
        ("kaboom", Category::Kaboom),
    ];
    let named =
        names.into_iter().filter_map(|(name, class)| Some((words.find(name)?, class))).min();
    let misspelt = || nearest(&words[..words.find("error")? + "error".len()], names.into_iter());
    named.map(|(_, class)| class).or_else(|| Some(misspelt()?.1))
}

fn round(text: &str) -> Option<u32> {
    let (name, rest) = text.split_at(text.find(|it: char| it.is_ascii_digit())?);
    let name = letters(name);
    let is_round = likeness(&name, "round").is_some()
        || (name.starts_with("round") && name.len() < 12)
        || (!name.starts_with("grid") && letters(rest).contains("gridsize"));
    rest.split(|it: char| !it.is_ascii_digit()).next().filter(|_| is_round)?.parse().ok()
}

fn status(text: &str) -> Option<Status> {
    let (mut names, mut ship_marks) = (Vec::<String>::new(), Vec::<ShipMarks>::new());
    let is_gap = |it: char| it.is_whitespace() || DECORATION.contains(it);
    for word in text.split(is_gap).take(60) {
        // No class has a mark in its name, so the two can be told apart with no space between.
        for character in word.chars() {
            let mark = usual_mark(character);
            if mark == '-'
                || matches!(character, 'x' | 'X' | '*')
                || (mark == 'O' && word.len() == 1)
            {
                let marks = ship_marks.last_mut()?;
                marks.is_scattered |= mark == 'X' && marks.sunk < marks.marks;
                marks.sunk += usize::from(mark == 'X');
                marks.marks += 1;
            } else {
                if ship_marks.last().is_none_or(|marks| marks.marks > 0) {
                    names.push(String::new());
                    ship_marks.push(ShipMarks::default());
                }
                names.last_mut()?.push(character.to_ascii_lowercase());
            }
        }
    }
    let whole = CLASSES.iter().map(String::as_str).zip(0..);
    let first = names.first().filter(|_| ship_marks[0].marks > 0)?;
    let shortened = || CLASSES.iter().position(|name| first.len() > 3 && name.starts_with(first));
    let class = nearest(first, whole).map(|(_, class)| class).or_else(shortened)?;
    let marks = |side: Side| {
        ship_marks.get(usize::from(side.number()) - 1).copied().filter(|it| it.marks > 0)
    };
    Some(Status { class, ship_marks: BySide::from_fn(marks) })
}
