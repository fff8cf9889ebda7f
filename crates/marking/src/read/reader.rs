//! Cutting an output into the things that it says, for either game.

use std::ops::Range;

use battleship_classroom::ultimate::Prompt;
use battleship_core::{Rules, Side};
use foldhash::{HashMap, HashSet};

use super::line::OutputLine;
use super::meaning::Meaning;
use super::row::Row;
use super::spot::Spot;
use super::wording::letters;

/// Any more are a flood. The longest game that a case may hold has half as many.
const MOST_LINES: usize = 400_000;
/// Words of a program's own that come more often than this are no answer to a bad move.
const MOST_REMARKS: usize = 16;
/// How many bytes of lines a [`Reader`] keeps for the next output.
const MOST_REMEMBERED: usize = 64 << 10;

/// The things that one line of text says, and where in it each stands.
pub(super) type Parts = Vec<(Range<usize>, Meaning)>;

/// How a game's lines are recognised, under some rules.
pub(super) trait Grammar {
    fn new(rules: &Rules) -> Self;

    fn split(&self, line: &str) -> Parts;

    /// What a line in a program's own words may stand for.
    fn by_keywords(&self, text: &str) -> Option<Meaning>;
}

/// Most lines come again and again, in one output and in the next, so each thread keeps a reader.
pub(super) struct Reader<G> {
    rules: Rules,
    grammar: G,
    known: HashMap<String, Parts>,
}

/// All that `text` says, which ends with [`Meaning::End`].
pub(super) fn lines<'a, G: Grammar>(
    rules: &Rules,
    text: &'a str,
    kept: &mut Option<Reader<G>>,
) -> Vec<OutputLine<'a>> {
    kept.take_if(|reader| reader.rules != *rules);
    let new = || Reader { rules: rules.clone(), grammar: G::new(rules), known: HashMap::default() };
    let Reader { grammar, known, .. } = kept.get_or_insert_with(new);
    let (mut lines, mut start) = (Vec::new(), 0);
    for whole in text.split_inclusive('\n').take(MOST_LINES) {
        let parts = match known.get(whole) {
            Some(parts) => parts,
            None => known.entry(whole.into()).or_insert(grammar.split(whole)),
        };
        for (range, meaning) in parts.iter() {
            let part = &whole[range.clone()];
            let spot = Spot { text, at: start + range.end - part.trim_start().len() };
            lines.push(OutputLine { spot, text: part.trim(), meaning: *meaning });
        }
        start += whole.len();
    }
    if known.keys().map(String::len).sum::<usize>() > MOST_REMEMBERED {
        *known = HashMap::default();
    }
    number_rows(&mut lines);
    find_rewordings(&mut lines, grammar);
    find_remarks(&mut lines);
    lines.push(OutputLine { spot: Spot { text, at: text.len() }, text: "", meaning: Meaning::End });
    lines
}

/// Counts off the rows of boards that have no numbers, or that start from 0.
fn number_rows(lines: &mut [OutputLine]) {
    let is_row = |line: &OutputLine| matches!(line.meaning, Meaning::Row(_));
    for rows in lines.chunk_by_mut(|a, b| is_row(a) && is_row(b)) {
        if let Meaning::Row(Row { number: 0, size: (height, _), .. }) = rows[0].meaning {
            for (line, number) in rows.iter_mut().zip((1..=height).cycle()) {
                if let Meaning::Row(row) = &mut line.meaning {
                    row.number = number;
                }
            }
        }
    }
}

/// Words of a program's own stand for a line of the game, but only for one that it never prints.
fn find_rewordings(lines: &mut [OutputLine], grammar: &impl Grammar) {
    let role = |meaning: Meaning| match meaning {
        Meaning::Mistake(check, _) => Meaning::Mistake(check, None),
        Meaning::Prompt(Prompt::Yield(_)) => Meaning::Prompt(Prompt::Yield(Side::One)),
        Meaning::Echo(_) => Meaning::Echo(None),
        Meaning::Result(_) => Meaning::Result(None),
        _ => meaning,
    };
    let roles =
        lines.iter().filter(|line| !line.meaning.is_drawing()).map(|line| role(line.meaning));
    let (printed, mut known) = (HashSet::<Meaning>::from_iter(roles), HashMap::default());
    for line in lines.iter_mut().filter(|line| line.meaning == Meaning::Other) {
        let meaning = known.entry(line.text).or_insert_with(|| grammar.by_keywords(line.text));
        line.meaning =
            meaning.filter(|&meaning| !printed.contains(&role(meaning))).unwrap_or(Meaning::Other);
    }
}

fn find_remarks(lines: &mut [OutputLine]) {
    let mut alike: HashMap<String, Vec<&mut OutputLine>> = HashMap::default();
    for line in lines.iter_mut().filter(|line| line.meaning == Meaning::Other) {
        alike.entry(letters(line.text)).or_default().push(line);
    }
    alike.retain(|words, lines| words.len() > 3 && lines.len() <= MOST_REMARKS);
    alike.into_values().flatten().for_each(|line| line.meaning = Meaning::Remark);
}

/// `line` cut at `cuts`, without the pieces that are blank.
pub(super) fn pieces(line: &str, mut cuts: Vec<usize>) -> impl Iterator<Item = Range<usize>> {
    cuts.push(line.len());
    cuts.sort_unstable();
    let ranges = cuts.into_iter().scan(0, |from, to| Some(std::mem::replace(from, to)..to));
    ranges.filter(|range| !line[range.clone()].trim().is_empty())
}
