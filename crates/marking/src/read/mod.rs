//! Reading an output leniently into what it says. Nothing here knows what it should say.

pub(crate) mod frames;
mod gist;
pub(crate) mod grid;
pub(crate) mod referee;
pub(crate) mod replies;
mod said;
pub(crate) mod spot;
pub(crate) mod ultimate;

use std::ops::Range;

use battleship_classroom::ultimate::Prompt;
use battleship_core::Side;
use foldhash::{HashMap, HashSet};
pub(crate) use said::{Check, Kind, Said};
use spot::Spot;

/// Any more are a flood. The longest game that a case may hold has half as many.
const MOST_LINES: usize = 400_000;
/// Words of a program's own that come more often than this are no answer to a bad move.
const MOST_REMARKS: usize = 16;
/// How many bytes of lines a [`Reader`] keeps for the next output.
const MOST_REMEMBERED: usize = 64 << 10;
/// How alike two texts must be, from 0 to 1, for one to be the other misspelt.
const LIKENESS: f64 = 0.72;

/// One thing that an output says: a line, or part of one where a line end is missing.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub(crate) spot: Spot<'a>,
    /// Without the white space around it.
    pub(crate) text: &'a str,
    pub(crate) said: Said,
}

impl<'a> Line<'a> {
    /// Where the white space before it starts.
    pub(crate) fn gap_before(&self) -> Spot<'a> {
        Spot { at: self.spot.before().trim_end().len(), ..self.spot }
    }
}

/// The things that one line of text says, and where in it each stands.
type Parts = Vec<(Range<usize>, Said)>;

/// How a game's lines are recognised.
struct Reader {
    split: fn(&str) -> Parts,
    gist: fn(&str) -> Option<Said>,
    /// Most lines come again and again, in one output and in the next.
    known: HashMap<String, Parts>,
}

impl Reader {
    fn new(split: fn(&str) -> Parts, gist: fn(&str) -> Option<Said>) -> Reader {
        Reader { split, gist, known: HashMap::default() }
    }
}

/// All that `text` says, which ends with [`Said::End`].
fn lines<'a>(text: &'a str, Reader { split, gist, known }: &mut Reader) -> Vec<Line<'a>> {
    let (mut lines, mut start) = (Vec::new(), 0);
    for whole in text.split_inclusive('\n').take(MOST_LINES) {
        let parts = match known.get(whole) {
            Some(parts) => parts,
            None => known.entry(whole.into()).or_insert(split(whole)),
        };
        for (range, said) in parts.iter() {
            let part = &whole[range.clone()];
            let spot = Spot { text, at: start + range.end - part.trim_start().len() };
            lines.push(Line { spot, text: part.trim(), said: *said });
        }
        start += whole.len();
    }
    if known.keys().map(String::len).sum::<usize>() > MOST_REMEMBERED {
        *known = HashMap::default();
    }
    grid::number_rows(&mut lines);
    find_rewordings(&mut lines, *gist);
    find_remarks(&mut lines);
    lines.push(Line { spot: Spot { text, at: text.len() }, text: "", said: Said::End });
    lines
}

/// Words of a program's own stand for a line of the game, but only for one that it never prints.
fn find_rewordings(lines: &mut [Line], gist: fn(&str) -> Option<Said>) {
    let role = |said: Said| match said {
        Said::Mistake(check, _) => Said::Mistake(check, None),
        Said::Prompt(Prompt::Yield(_)) => Said::Prompt(Prompt::Yield(Side::One)),
        Said::Echo(_) => Said::Echo(None),
        Said::Result(_) => Said::Result(None),
        _ => said,
    };
    let roles = lines.iter().filter(|line| !line.said.is_drawing()).map(|line| role(line.said));
    let (printed, mut known) = (HashSet::<Said>::from_iter(roles), HashMap::default());
    for line in lines.iter_mut().filter(|line| line.said == Said::Other) {
        let said = known.entry(line.text).or_insert_with(|| gist(line.text));
        line.said = said.filter(|&said| !printed.contains(&role(said))).unwrap_or(Said::Other);
    }
}

fn find_remarks(lines: &mut [Line]) {
    let mut alike: HashMap<String, Vec<&mut Line>> = HashMap::default();
    for line in lines.iter_mut().filter(|line| line.said == Said::Other) {
        alike.entry(letters(line.text)).or_default().push(line);
    }
    alike.retain(|words, lines| words.len() > 3 && lines.len() <= MOST_REMARKS);
    alike.into_values().flatten().for_each(|line| line.said = Said::Remark);
}

/// `line` cut at `cuts`, without the pieces that are blank.
fn pieces(line: &str, mut cuts: Vec<usize>) -> impl Iterator<Item = Range<usize>> {
    cuts.push(line.len());
    cuts.sort_unstable();
    let ranges = cuts.into_iter().scan(0, |from, to| Some(std::mem::replace(from, to)..to));
    ranges.filter(|range| !line[range.clone()].trim().is_empty())
}

/// The letters of `text`, in lower case.
fn letters(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphabetic).map(|it| it.to_ascii_lowercase()).collect()
}

/// The words of `text` in lower case, each between spaces.
fn words(text: &str) -> String {
    let words = text.split(|it: char| !it.is_ascii_alphabetic()).filter(|word| !word.is_empty());
    format!(" {} ", Vec::from_iter(words).join(" ").to_lowercase())
}

/// Who has won, if `text` says that its first player has won or lost.
fn winner(text: &str) -> Option<Side> {
    let side = player(text)?;
    words(text).split(' ').find_map(|word| match word {
        "win" | "wins" | "won" | "winner" => Some(side),
        "lose" | "loses" | "lost" => Some(!side),
        _ => None,
    })
}

/// How well `words` would do for `usual`, from 0 to 1, if they would do at all.
fn likeness(words: &str, usual: &str) -> Option<f64> {
    let longer = words.len().max(usual.len()) as f64;
    if words.len().abs_diff(usual.len()) as f64 > longer * (1.0 - LIKENESS) {
        return None;
    }
    let slips = if words == usual { 0 } else { strsim::osa_distance(words, usual) };
    Some(1.0 - slips as f64 / longer).filter(|&likeness| likeness >= LIKENESS)
}

/// The value whose words are most like `words`, if any are like them.
fn nearest<'a, T>(
    words: &str,
    known: impl Iterator<Item = (&'a str, T)> + Clone,
) -> Option<(f64, T)> {
    if let Some((_, value)) = known.clone().find(|(usual, _)| *usual == words) {
        return Some((1.0, value));
    }
    let alike = known.filter_map(|(usual, value)| Some((likeness(words, usual)?, value)));
    alike.max_by(|a, b| a.0.total_cmp(&b.0))
}

/// The player whose number is the first digit of `text`.
pub(crate) fn player(text: &str) -> Option<Side> {
    let digit = text.bytes().find(u8::is_ascii_digit)?;
    Side::BOTH.into_iter().find(|side| side.number() == digit - b'0')
}
