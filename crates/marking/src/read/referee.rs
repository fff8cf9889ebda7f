//! Recognising the lines of Battle of Ships, however they are spelt or spaced.

use std::cell::RefCell;

use battleship_classroom::board::letter_of;
use battleship_classroom::moves;
use battleship_core::Rules;

use super::line::OutputLine;
use super::meaning::Meaning;
use super::reader::{self, Grammar, Parts, Reader, pieces};
use super::row::Row;
use super::status;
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

pub(crate) fn read<'a>(rules: &Rules, text: &'a str) -> Vec<OutputLine<'a>> {
    thread_local!(static READER: RefCell<Option<Reader<Lines>>> = const { RefCell::new(None) });
    READER.with_borrow_mut(|kept| reader::lines(rules, text, kept))
}

/// The letter of each class of ship.
pub(crate) fn ship_letters(rules: &Rules) -> String {
    rules.classes().map(|(class, _)| letter_of(rules, class)).collect()
}

struct Lines {
    rules: Rules,
    ships: String,
    /// The letters that the header of a board starts with.
    header: String,
    /// The end of a line and the start of the next, which meet where a line end is missing.
    joints: [(String, String); 2],
}

impl Grammar for Lines {
    fn new(rules: &Rules) -> Lines {
        let columns = Vec::from_iter(rules.row(0).map(|cell| cell.letter().to_string()));
        let (first, last) =
            (&columns[..columns.len().min(3)], &columns[columns.len().saturating_sub(3)..]);
        Lines {
            rules: rules.clone(),
            ships: ship_letters(rules),
            header: letters(&columns[..columns.len().min(6)].concat()),
            joints: [("Board".into(), first.join(" ")), (last.join(" "), "1 ".into())],
        }
    }

    fn split(&self, line: &str) -> Parts {
        let text = line.trim();
        let status = || status::exactly(&self.rules.spec().fleet, text).map(Meaning::Status);
        if let Some(meaning) = status().or_else(|| self.row(text)) {
            return vec![(0..line.len(), meaning)];
        }
        let cuts =
            OPENINGS.iter().flat_map(|opening| line.match_indices(opening)).map(|(at, _)| at);
        let joints = self.joints.iter().flat_map(|(end, start)| {
            let ends = line.match_indices(end.as_str()).map(|(at, _)| at + end.len());
            ends.filter(move |&at| line[at..].trim_start().starts_with(start.as_str()))
        });
        let cuts = cuts.chain(joints);
        // A stray quote or bullet belongs to what follows it.
        let cuts = cuts.filter(|&at| line[..at].contains(char::is_alphanumeric));
        let mut parts = Parts::new();
        for range in pieces(line, cuts.collect()) {
            let text = line[range.clone()].trim();
            match (parts.last_mut(), self.meaning(text)) {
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

    fn by_keywords(&self, text: &str) -> Option<Meaning> {
        let (label, _) = label_and_move(text);
        let names_move =
            ["move", "shot", "shoot", "target"].iter().any(|word| label.contains(word));
        (names_move && text.contains(':') && text.len() < 60)
            .then(|| self.shown_move(text))
            .or_else(|| Some(Meaning::Result(Some(winner(text)?))))
    }
}

impl Lines {
    fn usual_mark(&self, mark: char) -> char {
        match mark {
            _ if self.ships.contains(mark.to_ascii_uppercase()) => mark.to_ascii_uppercase(),
            'x' | 'H' | '*' => 'X',
            'o' | '0' | 'M' => 'O',
            '.' | '~' | '_' | '–' => '-',
            _ => mark,
        }
    }

    fn is_header(&self, text: &str) -> bool {
        letters(text).starts_with(&self.header)
    }

    /// Columns and ships may have the same letters, but a row has its number before them.
    fn row(&self, text: &str) -> Option<Meaning> {
        let could_be = text.starts_with(|it: char| it.is_ascii_digit()) || !self.is_header(text);
        could_be
            .then(|| Row::read(text, &self.rules, &self.ships, |it| self.usual_mark(it)))?
            .map(Meaning::Row)
    }

    fn meaning(&self, text: &str) -> Meaning {
        let words = letters(text);
        let has = |parts: &[&str]| parts.iter().any(|part| words.contains(part));
        let is_like = |usual: &str| likeness(&words, usual).is_some();
        let (label, _) = label_and_move(text);
        if likeness(&label, "enteryourmove").is_some() || label.ends_with("enteryourmove") {
            return self.shown_move(text);
        }
        if has(&["error", "kaboom", "invalid", "reachable", "exception"]) {
            return Meaning::Error(class(&words));
        }
        let status = || status::loosely(&self.rules.spec().fleet, text, |it| self.usual_mark(it));
        let known = match player(text) {
            _ if words.len() > 60 => None,
            _ if is_like("battleofshipsgame") || is_like("battleofships") => {
                status().is_none().then_some(Meaning::Title)
            }
            _ if is_like("finalinformation") || words.starts_with("finalinfo") => {
                Some(Meaning::FinalInformation)
            }
            _ if self.is_header(text) => Some(Meaning::Columns),
            Some(side)
                if has(&["win", "won"]) || (is_like("playerwins") && text.ends_with('!')) =>
            {
                Some(Meaning::Result(Some(winner(text).unwrap_or(side))))
            }
            None if is_like("itisadraw") => Some(Meaning::Result(None)),
            None if words.len() < 25
                && (has(&["draw"]) || wording::words(text).contains(" tie ")) =>
            {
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
        let is_other_size = |&(rows, columns): &(u8, u8)| {
            (rows.into(), columns.into()) != (self.rules.rows(), self.rules.columns())
        };
        known
            .or_else(|| {
                round(text)
                    .map(|number| Meaning::Round(number, grid_size(text).filter(is_other_size)))
            })
            .or_else(|| self.row(text))
            .or_else(|| status().map(Meaning::Status))
            .unwrap_or(Meaning::Other)
    }

    fn shown_move(&self, text: &str) -> Meaning {
        let typed =
            String::from_iter(echo(text).chars().filter(|&it| it == ',' || it.is_alphanumeric()));
        Meaning::Echo(
            moves::read(&self.rules, typed.as_bytes()).first().and_then(|it| it.cell.ok()),
        )
    }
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

/// The rows and the columns that the line of a round gives.
fn grid_size(text: &str) -> Option<(u8, u8)> {
    let (before, after) = text.rsplit_once(['x', 'X', '×'])?;
    let is_other = |it: char| !it.is_ascii_digit();
    let (rows, columns) =
        (before.trim_end().rsplit(is_other).next()?, after.trim_start().split(is_other).next()?);
    Some((rows.parse().ok()?, columns.parse().ok()?))
}

fn round(text: &str) -> Option<u32> {
    let (name, rest) = text.split_at(text.find(|it: char| it.is_ascii_digit())?);
    let name = letters(name);
    let is_round = likeness(&name, "round").is_some()
        || (name.starts_with("round") && name.len() < 12)
        || (!name.starts_with("grid") && letters(rest).contains("gridsize"));
    rest.split(|it: char| !it.is_ascii_digit()).next().filter(|_| is_round)?.parse().ok()
}
