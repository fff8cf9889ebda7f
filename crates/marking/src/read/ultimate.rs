//! Recognising the lines of Ultimate Battleships, where a prompt shares its line with what follows.

use std::cell::RefCell;
use std::sync::LazyLock;

use battleship_classroom::ultimate::{Mistake, Prompt};
use battleship_core::{Rules, Side};

use super::keywords::{by_keywords, prompt_length};
use super::line::OutputLine;
use super::meaning::Meaning;
use super::reader::{self, Parts, Reader, pieces};
use super::row::Row;
use super::spot::squashed;
use super::wording::{letters, likeness, nearest, player};

pub(crate) const PROMPTS: [Prompt; 5] = [
    Prompt::Place,
    Prompt::Confirm,
    Prompt::Strike,
    Prompt::Yield(Side::One),
    Prompt::Yield(Side::Two),
];
const SHIPS_LEFT: &str = "shipstobeplaced";
/// No line of the game is longer.
const LONGEST: usize = 200;
/// Only a loop that never ends puts more on one line.
const MOST_PARTS: usize = 256;

pub(crate) static SHIPS: LazyLock<Vec<String>> =
    LazyLock::new(|| Rules::ultimate().classes().map(|(_, class)| class.name.clone()).collect());

static PROMPT_TEXTS: LazyLock<[String; 5]> =
    LazyLock::new(|| PROMPTS.map(|prompt| prompt.to_string().trim_end().into()));

/// The letters of each sentence of the game, without any ship's name. Its player is Player 1.
static SENTENCES: LazyLock<Vec<(String, Meaning)>> = LazyLock::new(|| {
    use Mistake::{
        AlreadyPlaced, AlreadyStruck, Coordinates, Format, Occupied, Orientation, Outside, ShipName,
    };
    let named = [AlreadyPlaced, Outside, Occupied].map(|mistake| mistake(String::new()));
    let mistakes =
        [Format, Coordinates, ShipName, Orientation, AlreadyStruck].into_iter().chain(named);
    let others = [
        ("Hit", Meaning::Call { is_hit: true }),
        ("Miss", Meaning::Call { is_hit: false }),
        ("Missed", Meaning::Call { is_hit: false }),
        ("It is Player's turn to place their ships", Meaning::Turn(Side::One, Prompt::Place)),
        ("It is Player's turn to strike", Meaning::Turn(Side::One, Prompt::Strike)),
        ("Player has won", Meaning::Result(Some(Side::One))),
        ("Player wins", Meaning::Result(Some(Side::One))),
        ("Thanks for playing", Meaning::Thanks),
        ("Player Player", Meaning::Captions { is_final: false }),
    ];
    (mistakes.map(|it| (it.to_string(), Meaning::Mistake((&it).into(), None))))
        .chain(PROMPTS.into_iter().take(4).map(|it| (it.to_string(), Meaning::Prompt(it))))
        .chain(others.map(|(text, meaning)| (text.into(), meaning)))
        .map(|(text, meaning)| (letters(&text), meaning))
        .collect()
});

pub(crate) fn read(text: &str) -> Vec<OutputLine<'_>> {
    thread_local!(static READER: RefCell<Reader> = Reader::new(split, by_keywords).into());
    READER.with_borrow_mut(|reader| reader::lines(text, reader))
}

fn split(line: &str) -> Parts {
    let mut cuts = Vec::new();
    for prompt in &*PROMPT_TEXTS {
        cuts.extend(line.match_indices(prompt).flat_map(|(at, _)| [at, at + prompt.len()]));
    }
    cuts.extend(line.match_indices("It is Player").map(|(at, _)| at));
    let mut parts = Parts::new();
    for mut range in pieces(line, cuts) {
        while !line[range.clone()].trim().is_empty() {
            let text = &line[range.clone()];
            if parts.len() == MOST_PARTS {
                parts.push((range.start..line.len(), Meaning::Other));
                return parts;
            }
            let (length, meaning) = match first_part(text) {
                (length, Meaning::Other) => {
                    (prompt_length(&text[..length]).unwrap_or(length), Meaning::Other)
                }
                part => part,
            };
            parts.push((range.start..range.start + length, meaning));
            range.start += length;
        }
    }
    parts
}

/// The first thing that `text` says, and how much of it that takes.
fn first_part(text: &str) -> (usize, Meaning) {
    let whole = meaning(text.trim());
    // A row has no letters, so a prompt with one after it would pass for the prompt alone.
    let is_alone =
        |meaning: Meaning| !matches!(meaning, Meaning::Prompt(_)) || text.trim_end().ends_with(':');
    if let Some((1.0, meaning)) = whole.filter(|&(_, meaning)| is_alone(meaning)) {
        return (text.len(), meaning);
    }
    let near = text.char_indices().take(LONGEST);
    let colons = near.clone().filter(|&(_, it)| it == ':').map(|(at, _)| at + 1);
    let prompts = colons.filter_map(|end| Some((end, meaning(&text[..end])?)));
    let prompts = prompts.filter(|(_, (_, meaning))| matches!(meaning, Meaning::Prompt(_)));
    if let Some((end, (_, prompt))) = prompts.max_by(|a, b| a.1.0.total_cmp(&b.1.0)) {
        return (end, prompt);
    }
    // A prompt given to `input()` has no line end, so the game's next line runs on from it.
    let mut starts = near.filter(|&(at, it)| {
        (it == '1' || it.is_uppercase())
            && text.len() < 2 * LONGEST
            && !text[..at].trim().is_empty()
    });
    match starts
        .find(|&(at, _)| matches!(exactly(text[at..].trim()), Some(meaning) if meaning != Meaning::Columns))
    {
        Some((at, _)) => (at, meaning(text[..at].trim()).map_or(Meaning::Other, |(_, meaning)| meaning)),
        None => (text.len(), whole.map_or(Meaning::Other, |(_, meaning)| meaning)),
    }
}

fn usual_mark(mark: char) -> char {
    match mark {
        'X' | 'x' | '*' | 'H' => '!',
        'o' | '0' | 'M' => 'O',
        '.' | '~' | '_' | '–' => '-',
        'S' => '#',
        _ => mark,
    }
}

fn exactly(text: &str) -> Option<Meaning> {
    recognise(text, |words| SENTENCES.iter().find(|it| it.0 == words).map(|it| (1.0, it.1)))
        .map(|it| it.1)
}

/// What `text` says, and how well it says it, from 0 to 1.
fn meaning(text: &str) -> Option<(f64, Meaning)> {
    recognise(text, |words| {
        nearest(words, SENTENCES.iter().map(|(words, meaning)| (&**words, *meaning)))
    })
}

fn recognise(
    text: &str,
    sentence: impl Fn(&str) -> Option<(f64, Meaning)>,
) -> Option<(f64, Meaning)> {
    if text.len() > LONGEST {
        return None;
    }
    if let Some(row) = Row::read(text, usual_mark) {
        return Some((1.0, Meaning::Row(row)));
    }
    let words = letters(text);
    let digits = String::from_iter(squashed(text).filter(char::is_ascii_digit));
    if words.len() < 3 && digits.contains("3456789") {
        return Some((1.0, Meaning::Columns));
    }
    let names = SHIPS.iter().map(|name| name.to_lowercase()).enumerate();
    let label = text.split_once(':').map(|(start, _)| letters(start));
    if words.starts_with(SHIPS_LEFT) || label.is_some_and(|it| likeness(&it, SHIPS_LEFT).is_some())
    {
        let left = names.filter(|(_, name)| words.contains(name)).map(|(ship, _)| 1 << ship);
        return Some((1.0, Meaning::ShipsLeft(left.sum())));
    }
    let named = names.into_iter().find_map(|(ship, name)| Some((ship, words.strip_prefix(&name)?)));
    let (likeness, meaning) = sentence(named.map_or(&words, |(_, rest)| rest))?;
    let meaning = match meaning {
        Meaning::Mistake(check, _) => Meaning::Mistake(check, named.map(|(ship, _)| ship)),
        Meaning::Turn(_, prompt) => Meaning::Turn(player(text)?, prompt),
        Meaning::Result(_) => Meaning::Result(Some(player(text)?)),
        // Any other number is as wrong as the other player's, and shows as a slip of wording.
        Meaning::Prompt(Prompt::Yield(_)) => {
            Meaning::Prompt(Prompt::Yield(player(text).unwrap_or(Side::Two)))
        }
        meaning => meaning,
    };
    Some((likeness, meaning))
}
