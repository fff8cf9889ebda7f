//! Evidence for the person who marks a program's naming, comments and use of functions. It awards
//! no points. Lines count from 1, and a template's are left out.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::RangeInclusive;

use battleship_core::text::printable;
use ruff_python_ast::token::TokenKind;
use ruff_text_size::Ranged;
use serde::Serialize;

use super::Source;

/// A repeated block has at least so many lines of code.
const SHORTEST_REPEAT: usize = 6;
/// So many of those must differ, or else a table or a run of `print`s would repeat itself.
const LEAST_VARIETY: usize = 4;

type Lines = RangeInclusive<usize>;
/// A line's tokens, without what its names and literals are.
type Shape = Vec<TokenKind>;

#[derive(Clone, Debug)]
pub struct FileMetrics {
    /// Printable.
    pub(crate) path: String,
    pub(crate) text: String,
    pub(crate) functions: Vec<Function>,
    pub(crate) repeats: Vec<Repeat>,
    /// The line that first binds each.
    pub(crate) one_letter_names: BTreeMap<String, usize>,
    pub(crate) code: BTreeSet<usize>,
    /// The lines of code that are in no function.
    pub(crate) outside: BTreeSet<usize>,
    /// The lines with a comment or a docstring.
    pub(crate) comments: BTreeSet<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Function {
    pub(crate) name: String,
    pub(crate) line: usize,
    /// In lines of code.
    pub(crate) length: usize,
}

/// A type-2 clone: lines that are the same as earlier ones, but for their names and literals.
#[derive(Clone, Debug)]
pub(crate) struct Repeat {
    pub(crate) lines: Lines,
    pub(crate) original: Lines,
}

/// The figures for a whole program, by which a class is compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Metrics {
    pub code_lines: usize,
    pub functions: usize,
    /// In lines of code.
    pub longest_function: usize,
    /// The percentage of the lines of code that are in no function.
    pub outside_percent: usize,
    /// The percentage of them that repeat earlier ones.
    pub repeated_percent: usize,
    pub one_letter_names: usize,
    /// The percentage of the lines, blank ones apart, that have a comment.
    pub comment_percent: usize,
}

impl Metrics {
    /// `None` if there is no Python.
    pub(crate) fn of(files: &[FileMetrics]) -> Option<Metrics> {
        let sum = |count: fn(&FileMetrics) -> usize| files.iter().map(count).sum::<usize>();
        let percent = |part: usize, whole: usize| (100 * part + whole / 2) / whole.max(1);
        let repeated = |file: &FileMetrics| {
            file.repeats.iter().map(|it| file.code.range(it.lines.clone()).count()).sum()
        };
        let (code_lines, written) =
            (sum(|it| it.code.len()), sum(|it| it.code.union(&it.comments).count()));
        let lengths = files.iter().flat_map(|file| &file.functions).map(|it| it.length);
        let names = BTreeSet::from_iter(files.iter().flat_map(|it| it.one_letter_names.keys()));
        (!files.is_empty()).then(|| Metrics {
            code_lines,
            functions: sum(|it| it.functions.len()),
            longest_function: lengths.max().unwrap_or(0),
            outside_percent: percent(sum(|it| it.outside.len()), code_lines),
            repeated_percent: percent(sum(repeated), code_lines),
            one_letter_names: names.len(),
            comment_percent: percent(sum(|it| it.comments.len()), written),
        })
    }
}

impl Source {
    /// Of the part that `is_students`, which takes a place in the text.
    pub(super) fn metrics(&self, path: &str, is_students: impl Fn(usize) -> bool) -> FileMetrics {
        let outline = &self.outline;
        let own_comments = outline.comments.iter().filter(|it| is_students(it.start));
        let shapes = self.shapes(&is_students);
        let code = BTreeSet::from_iter(shapes.keys().copied());
        let (mut functions, mut outside) = (Vec::new(), code.clone());
        for (name, range) in &outline.functions {
            let lines = self.lines_of(range.clone());
            let (line, length) = (*lines.start(), code.range(lines.clone()).count());
            // A student may have written the body under a template's `def`.
            functions.extend((length > 0).then(|| Function {
                name: printable(name),
                line,
                length,
            }));
            lines.for_each(|line| _ = outside.remove(&line));
        }
        let names = outline.one_letter_names.iter().rev().filter(|it| is_students(it.1));
        FileMetrics {
            path: printable(path),
            text: self.text.clone(),
            functions,
            repeats: repeats(&shapes),
            one_letter_names: names.map(|(name, at)| (name.clone(), self.line_at(*at))).collect(),
            comments: own_comments.flat_map(|it| self.lines_of(it.clone())).collect(),
            code,
            outside,
        }
    }

    /// Those of the lines of code, by their numbers.
    fn shapes(&self, is_students: impl Fn(usize) -> bool) -> BTreeMap<usize, Shape> {
        let (comments, mut shapes) = (&self.outline.comments, BTreeMap::<usize, Shape>::new());
        for token in &self.outline.tokens {
            let at = usize::from(token.start());
            let next_comment = comments.get(comments.partition_point(|it| it.end <= at));
            let is_comment = next_comment.is_some_and(|it| it.contains(&at));
            if !is_comment && !self.text[token.range()].trim().is_empty() && is_students(at) {
                shapes.entry(self.line_at(at)).or_default().push(token.kind());
            }
        }
        shapes
    }

    /// Whether a comment has a number of so many `digits`, with two words of a name in it or on a
    /// line next to it. Nothing here can tell whose they are.
    pub(crate) fn names_author(&self, digits: usize) -> bool {
        let lines =
            self.outline.comments.iter().flat_map(|range| {
                (self.line_at(range.start)..).zip(self.text[range.clone()].lines())
            });
        let lines = BTreeMap::from_iter(lines);
        let is_number = |word: &str| word.matches(char::is_numeric).count() >= digits;
        // A comma parts the numbers of a list, which is no student's number.
        let has_number = |text: &str| text.split([' ', '\t', ',', ';']).any(is_number);
        let words = |text: &str| {
            text.split(|it: char| !it.is_alphabetic()).filter(|word| word.len() > 1).count()
        };
        let words_near =
            |line: usize| lines.range(line - 1..=line + 1).map(|it| words(it.1)).sum::<usize>();
        lines.iter().any(|(&line, text)| has_number(text) && words_near(line) >= 2)
    }
}

/// Slides a window over the lines. One that was seen before is grown for as long as both agree.
fn repeats(shapes: &BTreeMap<usize, Shape>) -> Vec<Repeat> {
    let (lines, shapes): (Vec<usize>, Vec<&Shape>) = shapes.iter().unzip();
    let (mut seen, mut repeats, mut at) = (HashMap::new(), Vec::new(), 0);
    while let Some(window) = shapes.get(at..at + SHORTEST_REPEAT) {
        let first = *seen.entry(window).or_insert(at);
        if at - first < SHORTEST_REPEAT || BTreeSet::from_iter(window).len() < LEAST_VARIETY {
            at += 1;
            continue;
        }
        let length =
            shapes[first..at].iter().zip(&shapes[at..]).take_while(|(a, b)| a == b).count();
        let from = |start: usize| lines[start]..=lines[start + length - 1];
        repeats.push(Repeat { lines: from(at), original: from(first) });
        at += length;
    }
    repeats
}
