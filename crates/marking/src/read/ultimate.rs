//! Recognising the lines of Ultimate Battleships, where a prompt shares its line with what follows.

use std::cell::RefCell;
use std::cmp::Reverse;

use battleship_classroom::ultimate::{Mistake, Prompt};
use battleship_core::{Rules, Side, Touching};

use super::keywords::{by_keywords, prompt_length};
use super::line::OutputLine;
use super::meaning::Meaning;
use super::reader::{self, Grammar, Parts, Reader, pieces};
use super::row::Row;
use super::spot::squashed;
use super::wording::{folded, letters, likeness, nearest, player};

pub(crate) const PROMPTS: [Prompt; 5] = [
    Prompt::Place,
    Prompt::Confirm,
    Prompt::Strike,
    Prompt::Yield(Side::One),
    Prompt::Yield(Side::Two),
];
const SHIPS_LEFT: &str = "shipstobeplaced";
/// No sentence of the game is longer, though a list of ships may be.
const LONGEST: usize = 200;
/// Only a loop that never ends puts more on one line.
const MOST_PARTS: usize = 256;

pub(crate) fn read<'a>(rules: &Rules, text: &'a str) -> Vec<OutputLine<'a>> {
    thread_local!(static READER: RefCell<Option<Reader<Lines>>> = const { RefCell::new(None) });
    READER.with_borrow_mut(|kept| reader::lines(rules, text, kept))
}

struct Lines {
    rules: Rules,
    prompts: [String; 5],
    /// The letters of each sentence of the game, without any ship's name. Its player is Player 1.
    sentences: Vec<(String, Meaning)>,
    /// Each class's [`folded`] name and place in the fleet. One may be part of another, so the longest comes first.
    names: Vec<(String, usize)>,
    /// Digits that only the columns' numbers have in a row.
    labels: String,
}

impl Grammar for Lines {
    fn new(rules: &Rules) -> Lines {
        let mut names =
            Vec::from_iter(rules.spec().fleet.iter().map(|class| folded(&class.name)).zip(0..));
        names.sort_by_key(|(name, _)| Reverse(name.len()));
        let last = rules.columns().min(9);
        Lines {
            rules: rules.clone(),
            prompts: PROMPTS.map(|prompt| prompt.text(rules).trim_end().into()),
            sentences: sentences(rules),
            names,
            labels: (last.saturating_sub(6).max(1)..=last).map(|x| x.to_string()).collect(),
        }
    }

    fn split(&self, line: &str) -> Parts {
        let mut cuts = Vec::new();
        for prompt in &self.prompts {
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
                let (length, meaning) = match self.first_part(text) {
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

    fn by_keywords(&self, text: &str) -> Option<Meaning> {
        by_keywords(text, self.rules.spec().touching == Touching::Allowed)
    }
}

fn sentences(rules: &Rules) -> Vec<(String, Meaning)> {
    use Mistake::{
        AlreadyPlaced, AlreadyStruck, Coordinates, Format, Occupied, Orientation, Outside, ShipName,
    };
    let named = [AlreadyPlaced, Outside, Occupied].map(|mistake| mistake(String::new()));
    let touching =
        (rules.spec().touching != Touching::Allowed).then(|| Mistake::Touching(String::new()));
    let mistakes = [Format, Coordinates, ShipName, Orientation, AlreadyStruck]
        .into_iter()
        .chain(named)
        .chain(touching);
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
        .chain(PROMPTS.into_iter().take(4).map(|it| (it.text(rules), Meaning::Prompt(it))))
        .chain(others.map(|(text, meaning)| (text.into(), meaning)))
        .map(|(text, meaning)| (letters(&text), meaning))
        .collect()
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

impl Lines {
    /// The first thing that `text` says, and how much of it that takes.
    fn first_part(&self, text: &str) -> (usize, Meaning) {
        let whole = self.meaning(text.trim());
        // A row has no letters, so a prompt with one after it would pass for the prompt alone.
        let is_alone = |meaning: Meaning| {
            !matches!(meaning, Meaning::Prompt(_)) || text.trim_end().ends_with(':')
        };
        if let Some((1.0, meaning)) = whole.filter(|&(_, meaning)| is_alone(meaning)) {
            return (text.len(), meaning);
        }
        let near = text.char_indices().take(LONGEST);
        let colons = near.clone().filter(|&(_, it)| it == ':').map(|(at, _)| at + 1);
        let prompts = colons.filter_map(|end| Some((end, self.meaning(&text[..end])?)));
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
        let is_line =
            |at: usize| self.exactly(text[at..].trim()).is_some_and(|it| it != Meaning::Columns);
        let (length, part) = match starts.find(|&(at, _)| is_line(at)) {
            Some((at, _)) => (at, self.meaning(text[..at].trim())),
            None => (text.len(), whole),
        };
        (length, part.map_or(Meaning::Other, |(_, meaning)| meaning))
    }

    fn sentence(&self, words: &str) -> Option<(f64, Meaning)> {
        self.sentences.iter().find(|it| it.0 == words).map(|it| (1.0, it.1))
    }

    fn exactly(&self, text: &str) -> Option<Meaning> {
        self.recognise(text, |words| self.sentence(words)).map(|it| it.1)
    }

    /// What `text` says, and how well it says it, from 0 to 1.
    fn meaning(&self, text: &str) -> Option<(f64, Meaning)> {
        self.recognise(text, |words| {
            nearest(words, self.sentences.iter().map(|(words, meaning)| (&**words, *meaning)))
        })
    }

    /// A bit for each ship of the fleet that `text` lists, if it is the list of those to be placed.
    fn ships_left(&self, text: &str) -> Option<u64> {
        let start = &text[..text.floor_char_boundary(LONGEST)];
        let label = start.split_once(':').map(|(label, _)| letters(label));
        if !letters(start).starts_with(SHIPS_LEFT)
            && label.is_none_or(|it| likeness(&it, SHIPS_LEFT).is_none())
        {
            return None;
        }
        let list = text.split_once(':').map_or(text, |(_, list)| list);
        let (mut list, fleet, mut bits) = (folded(list), &self.rules.spec().fleet, 0);
        for (name, class) in &self.names {
            let before: usize = fleet[..*class].iter().map(|it| it.count).sum();
            bits |= ((1 << list.matches(name).count().min(fleet[*class].count)) - 1) << before;
            list = list.replace(name, " ");
        }
        Some(bits)
    }

    fn recognise(
        &self,
        text: &str,
        sentence: impl Fn(&str) -> Option<(f64, Meaning)>,
    ) -> Option<(f64, Meaning)> {
        if let Some(row) = Row::read(text, &self.rules, "", usual_mark) {
            return Some((1.0, Meaning::Row(row)));
        } else if let Some(ships) = self.ships_left(text) {
            return Some((1.0, Meaning::ShipsLeft(ships)));
        } else if text.len() > LONGEST {
            return None;
        }
        let words = letters(text);
        let digits = String::from_iter(squashed(text).filter(char::is_ascii_digit));
        if words.len() < 3 && digits.contains(&self.labels) {
            return Some((1.0, Meaning::Columns));
        }
        // A ship may be called by the first word of a sentence that names none.
        let (whole, is_nameless) = (folded(text), self.sentence(&words).is_some());
        let mut names = self.names.iter().filter(|_| !is_nameless);
        let named =
            names.find_map(|(name, class)| Some((*class, letters(whole.strip_prefix(name)?))));
        let (likeness, meaning) = sentence(named.as_ref().map_or(&words, |(_, rest)| rest))?;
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
}
