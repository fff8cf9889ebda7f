//! A case of Ultimate Battleships, and the cases that are made from it for experiments.

use battleship_classroom::ultimate::{Prompt, Ultimate, intro};
use battleship_core::text::{decode, excerpt};
use battleship_core::{Rules, Side};

use super::{Case, Expected, Files, Game};
use crate::judge::ultimate::{has_breaks, reform};
use crate::read::Check;
use crate::read::replies::replies;
use crate::read::ultimate::read;
use crate::{Category, Variation};

/// A longer input is no game that people played, and its output would be over any program's limit.
const MOST_LINES: usize = 10_000;
const LOOSE_FORMS: [Variation; 4] =
    [Variation::ExtraWords, Variation::Capitals, Variation::Spaces, Variation::Numerals];

/// One line of input, and what the game makes of it.
#[derive(PartialEq)]
pub(crate) struct TypedLine {
    /// Printable, and cut short if it is long.
    pub(crate) text: String,
    pub(crate) prompt: Prompt,
    pub(crate) by: Side,
    /// The player whose ships are shown afterwards.
    pub(crate) viewer: Side,
    /// Every check that it fails. The assignment does not say which one gives the message.
    pub(crate) fails: Vec<Check>,
    pub(crate) is_refused: bool,
}

impl TypedLine {
    /// The `line` that this is, written without `variation`.
    fn without(&self, line: &str, variation: Variation) -> String {
        let words = Vec::from_iter(line.split_whitespace());
        let needed = if self.prompt == Prompt::Place { 4 } else { 2 };
        match variation {
            _ if self.is_refused => line.into(),
            Variation::ExtraWords if words.len() > needed => words[..needed].join(" "),
            Variation::Capitals => line.to_lowercase(),
            Variation::Spaces => words.join(" "),
            Variation::Numerals => {
                Vec::from_iter(line.split(' ').map(|it| it.trim_start_matches(['+', '0'])))
                    .join(" ")
            }
            _ => line.into(),
        }
    }
}

impl Case {
    /// A case of Ultimate Battleships. Without an expected `output`, the engine supplies it.
    /// The `rules` are those of a [`Version`](crate::Version).
    pub fn ultimate(rules: &Rules, name: String, input: &[u8], output: Option<&[u8]>) -> Case {
        // People type at this program, so how the file was saved is no part of the test.
        let stdin = decode(input).replace("\r\n", "\n").replace('\r', "\n");
        let (mut game, mut screen) = Ultimate::start(rules);
        let (mut printed, mut typed) = (intro(rules) + &screen.printed(), Vec::new());
        for line in stdin.lines().take(MOST_LINES) {
            let (Some(prompt), by) = (screen.prompt, game.side()) else { break };
            let fails = Vec::from_iter(game.mistakes(line).iter().map(Check::from));
            screen = game.answer(line.as_bytes());
            printed += &screen.printed();
            let is_refused = !fails.is_empty() || screen.text.is_empty();
            let text = excerpt(&line.replace('\t', " "));
            typed.push(TypedLine { text, prompt, by, viewer: game.side(), fails, is_refused });
        }
        let is_loose = |(it, line): (&TypedLine, &str)| {
            LOOSE_FORMS.iter().any(|&form| it.without(line, form) != line)
        };
        let category = match typed.iter().find(|it| it.is_refused).map(|it| it.prompt) {
            Some(Prompt::Place) => Category::PlacementErrors,
            Some(Prompt::Strike) => Category::StrikeErrors,
            Some(_) => Category::Prompts,
            None if typed.iter().zip(stdin.lines()).any(is_loose) => Category::LooseInput,
            None => Category::Play,
        };
        let mut case = Case {
            name,
            category,
            warning: None,
            files: Files::new(),
            arguments: Vec::new(),
            stdin,
            rules: rules.clone(),
            game: Game::Ultimate(typed),
            expected: Expected::new(&printed),
            given: None,
        };
        case.expect(output);
        case
    }

    /// Whether its expected output is the file that Ultimate's template writes.
    pub(crate) fn expects_template_file(&self) -> bool {
        has_breaks(&self.rules, self.expected()) == Some(true)
    }

    pub(crate) fn with_lines(&self, lines: impl IntoIterator<Item = impl AsRef<str>>) -> Case {
        let input = String::from_iter(lines.into_iter().map(|line| format!("{}\n", line.as_ref())));
        Case::ultimate(&self.rules, self.name.clone(), input.as_bytes(), None)
    }
}

pub(super) fn is_of_other_rules(rules: &Rules, given: &str) -> bool {
    let lines = read(rules, given);
    let first = replies(&lines)[0];
    first.ships_left().is_some_and(|(list, _)| {
        let fleet = rules.ships().map(|class| rules.class(class).name.as_str());
        let listed = list.text.split_once(':').map_or("", |(_, ships)| ships).split_whitespace();
        !fleet.eq(listed) || first.grids().last().is_none_or(|grid| grid.misshapen_row().is_some())
    })
}

/// The `expected` output, with the line ends after prompts that a `given` one has.
pub(super) fn in_form_of(rules: &Rules, expected: &str, given: &str) -> String {
    reform(rules, expected, has_breaks(rules, given) == Some(true))
}

pub(super) fn without(case: &Case, typed: &[TypedLine], variation: Variation) -> Option<Case> {
    let old = || typed.iter().zip(case.stdin.lines());
    let kept = old().filter(|(it, _)| !(it.is_refused && variation == Variation::BadInput));
    let lines = Vec::from_iter(kept.map(|(it, line)| it.without(line, variation)));
    (!lines.iter().eq(old().map(|it| it.1))).then(|| case.with_lines(lines))
}

/// For each line: whose it is and at which prompt, and how many such good lines come before it.
fn points(typed: &[TypedLine]) -> Vec<((Side, Prompt), usize)> {
    let mut good = Vec::new();
    let points = typed.iter().map(|line| {
        let question = (line.by, line.prompt);
        let before = good.iter().filter(|&&other| other == question).count();
        good.extend((!line.is_refused).then_some(question));
        (question, before)
    });
    points.collect()
}

/// A bad line that depends on the game, such as a second strike at a cell, is made anew.
pub(super) fn with_bad_lines(
    (case, typed): (&Case, &[TypedLine]),
    (other, others): (&Case, &[TypedLine]),
) -> Option<Case> {
    let all = points(others).into_iter().zip(others).zip(other.stdin.lines());
    let mut bad = Vec::from_iter(all.filter(|((_, line), _)| line.is_refused));
    let good = Vec::from_iter(points(typed).into_iter().zip(case.stdin.lines()));
    let (mut game, mut lines) = (Ultimate::start(&case.rules).0, Vec::new());
    for (index, &((question, count), next)) in good.iter().enumerate() {
        let is_alike = |((other, _), _): &&((_, usize), &str)| *other == question;
        let is_last = !good[index + 1..].iter().any(|it| is_alike(&it));
        let earlier = good[..index].iter().rfind(is_alike).map_or("", |(_, line)| line);
        let with_next_ship =
            |line: &str| Some(format!("{} {}", next.split_once(' ')?.0, line.split_once(' ')?.1));
        let due = bad.extract_if(.., |(((at, before), _), _)| {
            *at == question && (*before <= count || is_last)
        });
        for ((_, wanted), line) in due {
            let tries = [
                Some(line.into()),
                with_next_ship(line),
                Some(earlier.into()),
                with_next_ship(earlier),
            ];
            let fails_alike = |it: &String| {
                game.mistakes(it).first().map(Check::from) == wanted.fails.first().copied()
            };
            lines.push(tries.into_iter().flatten().find(fails_alike)?);
        }
        game.answer(next.as_bytes());
        lines.push(next.into());
    }
    Some(case.with_lines(lines))
}
