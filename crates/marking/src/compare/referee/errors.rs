//! Marking errors: their order, class and words, and never the layout around them.

use std::collections::{HashMap, VecDeque};

use battleship_classroom::moves::BadMove;
use battleship_classroom::referee::Attempt;

use super::Key;
use super::lines::{ErrorLine, Heading, a, heading};
use crate::compare::grid::Grid;
use crate::compare::walk::{Pair, Spot, Walk, quote, squash};
use crate::compare::{Judge, Leniency};
use crate::{Category, Fault, Finding};

/// The errors of one output, as far as they have been marked.
pub(super) struct Errors<'a> {
    key: &'a Key,
    /// A program may print a turn's errors before its boards, which is in the turn before.
    printed: VecDeque<ErrorLine<'a>>,
    /// The first move of a listed situation that got each explanation.
    explained: HashMap<String, &'a Attempt>,
}

impl<'a> Errors<'a> {
    pub(super) fn new(key: &'a Key) -> Errors<'a> {
        Errors { key, printed: VecDeque::new(), explained: HashMap::new() }
    }

    /// Marks a turn that has bad moves, and takes `walk` to the start of the next.
    pub(super) fn check_turn(
        &mut self,
        turn: usize,
        walk: &mut Walk<'a>,
        judge: &mut Judge,
    ) -> Result<(), Box<Finding>> {
        let (key, from) = (self.key, walk.here.actual);
        let own = Some(Heading::Move(key.turns[turn].side));
        let next = from.lines().find(|(_, line)| heading(line).is_some() && heading(line) != own);
        let end = next.map_or(Spot { at: from.text.len(), ..from }, |(spot, _)| spot);
        self.printed.extend(ErrorLine::between(from, end.at));
        walk.here =
            Pair { expected: Spot { at: key.end_of(turn), ..walk.here.expected }, actual: end };

        let region = Spot { text: &from.text[..end.at], ..from };
        let checked = self.check(turn, region, walk, judge);
        checked.map_err(|finding| Box::new(key.in_turn(*finding, turn, turn + 1)))
    }

    fn check(
        &mut self,
        turn: usize,
        region: Spot,
        walk: &mut Walk<'a>,
        judge: &mut Judge,
    ) -> Result<(), Box<Finding>> {
        let (key, next) = (self.key, walk.here);
        let attempts = key.attempts.get(turn).map_or(&[][..], Vec::as_slice);
        let is_echoed = |attempt: &Attempt| {
            let echo = format!(": {}", attempt.echo);
            region.rest().lines().any(|line| line.trim_end().ends_with(echo.trim_end()))
        };
        let is_lost = !attempts.last().is_some_and(is_echoed) && self.no_shot_follows(turn, next);

        for (index, wanted) in key.errors_of(turn).enumerate() {
            let attempt = attempts.get(index);
            let subject = attempt.map_or("a move is bad".into(), describe);
            let Some(printed) = self.printed.pop_front() else {
                if is_lost && index > 0 && !attempt.is_some_and(is_echoed) {
                    return Err(lost_turn(&attempts[index - 1], &attempts[index], next));
                }
                return Err(misspelled(&subject, wanted, region)
                    .unwrap_or_else(|| missing(&subject, wanted, next.actual)));
            };
            check_line(&subject, wanted, printed, &mut walk.spacing, judge)?;
            if let Some(attempt) = attempt {
                self.check_own_explanation(
                    attempt,
                    Pair { expected: wanted.spot, actual: printed.spot },
                )?;
            }
        }
        let may_be_early = key.turns.get(turn + 1).is_some_and(|next| next.has_errors);
        match (self.printed.front(), attempts) {
            (Some(extra), _) if !may_be_early => {
                let message = format!("{} is printed with no bad move left", a(extra.class));
                let excerpt = Pair { actual: extra.spot, ..next }.excerpt();
                Err(Box::new(Finding::new(Fault::NeedlessError, message).showing(excerpt)))
            }
            (_, [.., bad, good]) if is_lost => Err(lost_turn(bad, good, next)),
            _ => Ok(()),
        }
    }

    /// Whether the next boards show no more shots by this turn's player than those before did.
    fn no_shot_follows(&self, turn: usize, next: Pair) -> bool {
        let shots = |spot: Spot| {
            let grid = Grid::after(spot)?;
            let marks = grid.marks(!self.key.turns[turn].side);
            Some(marks.filter(|(_, mark)| matches!(mark, 'X' | 'O')).count())
        };
        self.key.game.is_some()
            && shots(next.expected).zip(shots(next.actual)).is_some_and(|(a, b)| a == b + 1)
    }

    fn check_own_explanation(
        &mut self,
        attempt: &'a Attempt,
        pair: Pair,
    ) -> Result<(), Box<Finding>> {
        use BadMove::{NoComma, OffBoard, Repeated, Unreadable};
        if matches!(attempt.cell, Ok(_) | Err(NoComma | Unreadable | OffBoard | Repeated)) {
            return Ok(());
        }
        let printed = pair.actual.halves().1;
        let first = *self.explained.entry(squash(printed)).or_insert(attempt);
        if first.cell == attempt.cell {
            return Ok(());
        }
        let message = format!(
            "`{};` and `{};` get the same explanation, {}",
            first.echo,
            attempt.echo,
            quote(printed)
        );
        let hint = format!(
            "each needs its own, in any words: {}, but {}",
            describe(first),
            describe(attempt)
        );
        Err(Box::new(Finding::new(Fault::Explanation, message).hint(hint).showing(pair.excerpt())))
    }
}

/// Such as ``in `1,;` the column is missing after the comma``.
fn describe(attempt: &Attempt) -> String {
    let cause = attempt.cell.err().map_or("the move is bad", |bad| bad.explain().0);
    format!("in `{};` {cause}", attempt.echo)
}

pub(super) fn missing(subject: &str, wanted: ErrorLine, actual: Spot) -> Box<Finding> {
    let (fault, outcome) = match actual {
        _ if actual.text.trim().is_empty() => (Fault::NoOutput, "nothing is printed"),
        _ if actual.is_end() => (Fault::StopsEarly, "the output stops without it"),
        _ => (Fault::MissingError, "the game goes on without it"),
    };
    let message = format!("{subject}, which needs {}, but {outcome}", a(wanted.class));
    Box::new(Finding::new(fault, message).showing(Pair { expected: wanted.spot, actual }.excerpt()))
}

/// The finding for a line in `region` that reports an error, but names no class.
fn misspelled(subject: &str, wanted: ErrorLine, region: Spot) -> Option<Box<Finding>> {
    let (actual, line) = region.lines().find(|&(spot, line)| {
        let words = line.to_lowercase();
        (words.contains("error") || words.contains("invalid"))
            && ErrorLine::on(spot, line).is_none()
    })?;
    let message =
        format!("{subject}, so its line must start with `{}:`, not {}", wanted.class, quote(line));
    let excerpt = Pair { expected: wanted.spot, actual }.excerpt();
    Some(Box::new(Finding::new(Fault::Text, message).showing(excerpt)))
}

fn lost_turn(bad: &Attempt, following: &Attempt, next: Pair) -> Box<Finding> {
    let (side, bad, following) = (bad.side, &bad.echo, &following.echo);
    let message = format!("{side} loses the turn after the error for `{bad};`");
    let hint = format!("an error costs no turn: the same player goes on with `{following};`");
    let mut excerpt = next.excerpt();
    excerpt.expected = format!("{} {following}", super::lines::PROMPT);
    Box::new(Finding::new(Fault::LostTurn, message).hint(hint).showing(excerpt))
}

/// Checks the class and the words of one error.
pub(super) fn check_line<'a>(
    subject: &str,
    wanted: ErrorLine<'a>,
    printed: ErrorLine<'a>,
    spacing: &mut Option<Pair<'a>>,
    judge: &mut Judge,
) -> Result<(), Box<Finding>> {
    let pair = Pair { expected: wanted.spot, actual: printed.spot };
    let fail = |fault: Fault, message: String, pair: Pair| {
        Err(Box::new(Finding::new(fault, message).showing(pair.excerpt())))
    };
    if printed.class != wanted.class {
        let (ours, theirs) = (a(wanted.class), a(printed.class));
        return fail(
            Fault::WrongError,
            format!("{subject}, which needs {ours}, not {theirs}"),
            pair,
        );
    }
    if matches!(wanted.class, Category::IndexError | Category::ValueError) {
        if !printed.text().starts_with(&format!("{}:", wanted.class))
            || printed.explanation().is_empty()
        {
            let message = format!("{subject}, which needs `{}: ` and an explanation", wanted.class);
            return fail(Fault::Explanation, message, pair);
        }
        if printed.text() != wanted.text() {
            judge.forgives(Leniency::Wording);
        }
        return Ok(());
    }
    let to_line_end = |line: ErrorLine<'a>| Spot {
        text: &line.spot.text[..line.spot.at + line.text().trim_end().len()],
        ..line.spot
    };
    let mut walk = Walk::new(to_line_end(wanted), to_line_end(printed));
    if let Err(difference) = walk.finish() {
        let message = format!("the line must read `{}`", wanted.text().trim_end());
        return fail(Fault::Text, message, difference);
    }
    *spacing = spacing.or(walk.spacing);
    Ok(())
}
