//! What one reply shows, and how it is put.

use super::{Dialogue, Exchange};
use crate::judge::Leniency;
use crate::judge::grid::{self, WrongBoards};
use crate::judge::presentation::Before;
use crate::judge::scorecard::Aspect;
use crate::judge::ultimate::{boards, explain};
use crate::read::replies::Reply;
use crate::read::{Meaning, OutputLine, player};
use crate::{Fault, Finding, Habit};
use battleship_classroom::ultimate::Prompt;

impl<'a> Dialogue<'a> {
    /// Marks the facts that a reply shows: the boards, the ships left, and whose turn it is.
    pub(super) fn judge_screen(&mut self, exchange: Exchange<'a>) {
        let Exchange { wanted, printed, .. } = exchange;
        let place = |finding: Finding| exchange.locate(finding);
        let (ours, theirs) = (wanted.grids(), printed.grids());
        let is_on_course = self.card.divergence.is_none();
        if is_on_course && theirs.len() > ours.len() {
            let after = exchange
                .step()
                .map_or("at the start".into(), |step| format!("after `{}`", step.typed));
            let finding =
                Finding::new(Fault::ExtraBoards, format!("extra boards are shown {after}"));
            let row = printed
                .lines
                .iter()
                .find(|line| matches!(line.meaning, Meaning::Row(_)))
                .unwrap_or(printed.first());
            self.card.habit(Habit::ExtraBoards, || place(finding.showing(wanted.last(), row)));
        }
        let not_shown = || {
            place(
                Finding::new(Fault::Board, "the boards are not shown")
                    .showing(wanted.first(), printed.first()),
            )
        };
        match (ours.last(), theirs.last()) {
            (Some(_), None) if wanted.is_refusal() && is_on_course => {
                self.card.habit(Habit::Missing("boards-after-a-bad-line".into()), not_shown);
            }
            (Some(_), None) if printed.winner().is_some() => {
                self.card.habit(Habit::Missing("final-boards".into()), not_shown);
            }
            (Some(_), None) => self.card.wrong(Aspect::Boards, self.each, || {
                not_shown().titled("does not show the boards")
            }),
            (Some(ours), Some(theirs)) => {
                if theirs.is_stacked && theirs.misshapen_row().is_none() {
                    self.card.habit(Habit::StackedBoards, || place(grid::stacked()));
                }
                if let Some(wrong) = WrongBoards::find(&ours.marks, theirs) {
                    self.card.wrong(Aspect::Boards, self.each_drawing * wrong.share("#"), || {
                        place(boards::explain(exchange.step(), &wrong, ours))
                    });
                }
            }
            (None, _) => {}
        }
        let theirs = printed.ships_left();
        if let Some((line, _)) = wanted
            .ships_left()
            .filter(|ours| theirs.map_or(!wanted.is_refusal(), |it| it.1 != ours.1))
        {
            let lists =
                self.wanted.iter().filter(|reply| reply.asks == Some(Prompt::Place)).count();
            let finding =
                || place(explain::ships_left(line, theirs.map(|it| it.0), printed.last()));
            self.card.wrong(Aspect::ShipsLeft, 1.0 / lists as f64, finding);
        }
        let named = |reply: Reply<'a>| match reply.asks {
            Some(Prompt::Yield(_)) => Some((reply.last(), player(reply.last().text)?)),
            _ => reply.turn(),
        };
        if let Some(((wanted, ours), (printed, theirs))) =
            named(wanted).zip(named(printed)).filter(|(a, b)| a.1 != b.1)
        {
            let message = match wanted.meaning {
                Meaning::Prompt(_) => {
                    format!("the turn is yielded to {ours}, but the prompt names {theirs}")
                }
                _ => format!("it is {ours}'s turn, not {theirs}'s"),
            };
            let finding = Finding::new(Fault::Turn, message)
                .titled("names the wrong player")
                .showing(wanted, printed);
            self.card.wrong(Aspect::Turns, 4.0 * self.each, || place(finding));
        }
    }

    pub(super) fn present(&mut self, exchange: Exchange<'a>) {
        let Exchange { wanted, printed, .. } = exchange;
        // A vague message has been charged as such.
        if self.card.divergence.is_some()
            || (wanted.mistakes().next().is_some() && printed.first().meaning == Meaning::Remark)
        {
            self.before = Before::Unmarked;
            return;
        }
        // A line with several mistakes may get a message for each.
        let mut checks = Vec::from_iter(exchange.step().iter().flat_map(|step| step.fails.clone()));
        let is_fair = |line: &&OutputLine| matches!(line.meaning, Meaning::Mistake(check, _) if checks.extract_if(.., |it| *it == check).count() > 0);
        let spare = printed.lines.iter().take_while(is_fair).count().saturating_sub(1);
        if spare > 0 && self.card.forgives(Leniency::OtherError) {
            self.before = Before::Unmarked;
        }
        // Where boards are left out after a bad line, so is all that goes with them.
        let is_brief =
            wanted.is_refusal() && !printed.lines.iter().any(|line| line.meaning.is_drawing());
        let brief = Vec::from_iter(
            wanted.lines.iter().copied().filter(|line| !matches!(line.meaning, Meaning::Turn(..))),
        );
        let wanted = if is_brief && printed.turn().is_none() { &brief } else { wanted.lines };
        self.style.check(
            (wanted, &printed.lines[spare..]),
            self.before,
            &mut self.card,
            &|finding| exchange.locate(finding),
        );
        self.before = Before::OutputLine(printed.last().meaning);
    }
}
