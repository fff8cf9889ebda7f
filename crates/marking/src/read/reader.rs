//! Cutting an output into the things that it says, for either game.

use std::ops::Range;

use battleship_classroom::ultimate::Prompt;
use battleship_core::Side;
use foldhash::{HashMap, HashSet};

use super::line::OutputLine;
use super::row::{Row, SIDE};
use super::said::Said;
use super::spot::Spot;
use super::wording::letters;

/// Any more are a flood. The longest game that a case may hold has half as many.
const MOST_LINES: usize = 400_000;
/// Words of a program's own that come more often than this are no answer to a bad move.
const MOST_REMARKS: usize = 16;
/// How many bytes of lines a [`Reader`] keeps for the next output.
const MOST_REMEMBERED: usize = 64 << 10;

/// The things that one line of text says, and where in it each stands.
pub(super) type Parts = Vec<(Range<usize>, Said)>;

/// How a game's lines are recognised.
pub(super) struct Reader {
    split: fn(&str) -> Parts,
    gist: fn(&str) -> Option<Said>,
    /// Most lines come again and again, in one output and in the next.
    known: HashMap<String, Parts>,
}

impl Reader {
    pub(super) fn new(split: fn(&str) -> Parts, gist: fn(&str) -> Option<Said>) -> Reader {
        Reader { split, gist, known: HashMap::default() }
    }
}

/// All that `text` says, which ends with [`Said::End`].
pub(super) fn lines<'a>(
    text: &'a str,
    Reader { split, gist, known }: &mut Reader,
) -> Vec<OutputLine<'a>> {
    let (mut lines, mut start) = (Vec::new(), 0);
    for whole in text.split_inclusive('\n').take(MOST_LINES) {
        let parts = match known.get(whole) {
            Some(parts) => parts,
            None => known.entry(whole.into()).or_insert(split(whole)),
        };
        for (range, said) in parts.iter() {
            let part = &whole[range.clone()];
            let spot = Spot { text, at: start + range.end - part.trim_start().len() };
            lines.push(OutputLine { spot, text: part.trim(), said: *said });
        }
        start += whole.len();
    }
    if known.keys().map(String::len).sum::<usize>() > MOST_REMEMBERED {
        *known = HashMap::default();
    }
    number_rows(&mut lines);
    find_rewordings(&mut lines, *gist);
    find_remarks(&mut lines);
    lines.push(OutputLine { spot: Spot { text, at: text.len() }, text: "", said: Said::End });
    lines
}

/// Counts off the rows of boards that have no numbers, or that start from 0.
fn number_rows(lines: &mut [OutputLine]) {
    let is_row = |line: &OutputLine| matches!(line.said, Said::Row(_));
    for rows in lines.chunk_by_mut(|a, b| is_row(a) && is_row(b)) {
        if matches!(rows[0].said, Said::Row(Row { number: 0, .. })) {
            for (line, number) in rows.iter_mut().zip((1..=SIDE as u8).cycle()) {
                if let Said::Row(row) = &mut line.said {
                    row.number = number;
                }
            }
        }
    }
}

/// Words of a program's own stand for a line of the game, but only for one that it never prints.
fn find_rewordings(lines: &mut [OutputLine], gist: fn(&str) -> Option<Said>) {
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

fn find_remarks(lines: &mut [OutputLine]) {
    let mut alike: HashMap<String, Vec<&mut OutputLine>> = HashMap::default();
    for line in lines.iter_mut().filter(|line| line.said == Said::Other) {
        alike.entry(letters(line.text)).or_default().push(line);
    }
    alike.retain(|words, lines| words.len() > 3 && lines.len() <= MOST_REMARKS);
    alike.into_values().flatten().for_each(|line| line.said = Said::Remark);
}

/// `line` cut at `cuts`, without the pieces that are blank.
pub(super) fn pieces(line: &str, mut cuts: Vec<usize>) -> impl Iterator<Item = Range<usize>> {
    cuts.push(line.len());
    cuts.sort_unstable();
    let ranges = cuts.into_iter().scan(0, |from, to| Some(std::mem::replace(from, to)..to));
    ranges.filter(|range| !line[range.clone()].trim().is_empty())
}
