//! The faults of a turn: who moves, which move, and what the frame says of them.

use battleship_core::{Cell, TurnRule};

use super::Judge;
use super::align::{Act, Step};
use super::script::{Position, shows};
use crate::fault::{BoardFault, Evidence, Fault, Moment, Part, Place, ScreenSort, Slip};
use crate::judge::presentation::Screen;
use crate::read::referee::echo as echo_text;
use crate::read::{Meaning, OutputLine};
use crate::{Category, Habit};

impl<'a> Judge<'a> {
    pub(super) fn judge_opening(&mut self) {
        let (wanted, printed) = (self.styled.opening, self.printed.opening);
        let evidence = &|| Evidence::at(Moment::Title);
        if let Some(row) = printed.iter().find(|line| matches!(line.meaning, Meaning::Row(_))) {
            let first = &self.styled.lines[0];
            self.judgement.plain_habit(Habit::ExtraBoards, || evidence().showing(first, row));
        }
        let drawn = printed.iter().rposition(|line| line.meaning.is_drawing());
        let printed = &printed[drawn.map_or(0, |last| last + 1)..];
        if self.has_report(printed) {
            return self.style.skip();
        } else if drawn.is_some() {
            self.style.skip();
        }
        match (wanted.first(), printed) {
            (Some(title), []) => {
                let first = &self.printed.frames[0].lines[0];
                let missing = Habit::Missing("title".into());
                self.judgement.habit(missing, Slip::Missing, Place::default(), || {
                    evidence().showing(title, first)
                });
                self.style.skip();
            }
            _ => self.style.check(
                Screen { wanted, printed, sort: ScreenSort::Any, evidence },
                &mut self.judgement,
            ),
        }
    }

    /// Whether one of `lines` is an error, in the assignment's words or the program's own.
    pub(super) fn has_report(&self, lines: &[OutputLine]) -> bool {
        let is_paired = |line: &OutputLine| {
            let mut reports = self.pairing.answers.iter().filter_map(|answer| answer.report);
            reports.any(|report| report.line.spot.at == line.spot.at)
        };
        lines.iter().any(|line| match line.meaning {
            Meaning::Error(class) => class.is_some() || is_paired(line),
            meaning => meaning == Meaning::Remark && is_paired(line),
        })
    }

    pub(super) fn judge_step(&mut self, index: usize) {
        let (script, step) = (self.script, self.steps[index]);
        let Step { at, lines, .. } = step;
        self.judge_course(index);
        // The layout around an error is the program's own.
        let has_bad_move = script.has_pending(at.due, at);
        let is_plain = !has_bad_move && !self.has_report(lines);
        let next = self.steps[index + 1..].iter().find(|it| it.act != Act::Nothing);
        // What a program prints as it gives up is no habit.
        let goes_on = next.is_some_and(|it| it.act != Act::End || script.turns_left(it.at) <= 1);
        match step.act {
            _ if self.judgement.divergence.is_some() => {}
            Act::Shot(..) => {
                self.judge_frame(&step, has_bad_move);
                let end = lines.iter().rposition(|it| matches!(it.meaning, Meaning::Echo(_)));
                let shown = if goes_on { lines } else { &lines[..end.map_or(0, |at| at + 1)] };
                if is_plain && !shown.is_empty() && lines.len() == step.frame.lines.len() {
                    return self.present(&step, shown);
                }
            }
            Act::Nothing if is_plain && goes_on && step.frame.grid.is_some() => {
                let wanted = &script.frame(at.turn()).lines[0];
                let evidence = || script.evidence(at, lines).showing(wanted, &lines[0]);
                self.judgement.plain_habit(Habit::ExtraBoards, evidence);
            }
            _ => {}
        }
        self.style.skip();
    }

    /// Finds where the program leaves the expected game.
    fn judge_course(&mut self, index: usize) {
        let (script, step @ Step { at, lines, .. }) = (self.script, self.steps[index]);
        let is_out_of_turn = step.mover().is_some_and(|mover| mover != at.due);
        let named = |step: &Step| step.frame.heading().map(|(_, side)| side);
        // The other player may lose their turn too, so that neither shoots.
        let is_others_error = step.act == Act::Attempt(at.due)
            && named(&step) == Some(!at.due)
            && script.has_pending(!at.due, at);
        let lost_turn =
            (is_out_of_turn || is_others_error).then(|| self.lose_turn(at, lines)).flatten();
        self.judgement.divergence = self.judgement.divergence.or(lost_turn);
        let next = script.shots[at.due].get(at.shots[at.due]);
        let Some(&(cell, wanted)) = next.filter(|_| self.judgement.divergence.is_none()) else {
            return;
        };

        let later = self.steps[index + 1..].iter().filter(|it| it.at.turn() > at.turn());
        let next_boards = later.filter_map(|it| it.frame.grid.as_ref()).next();
        let is_marked = |cell: Cell| next_boards.map(|grid| grid.is_shot(!at.due, cell));
        let is_played = step.act == Act::Shot(at.due, at.shots[at.due]);
        let refusal = self.pairing.spare.iter().copied().find(|report| {
            report.echo.is_some_and(|echo| echo.meaning == wanted.meaning)
                && report.at.turn().abs_diff(at.turn()) <= 1
                && report.line.error_class() != Some(Category::Kaboom)
        });
        let is_passed_over = match (step.act, step.echo.map(|line| line.meaning)) {
            // The echo and the boards agree on a cell that is no move at all.
            (Act::Shot(..), Some(Meaning::Echo(Some(other)))) if is_played && other != cell => {
                (is_marked(other), is_marked(cell)) == (Some(true), Some(false))
            }
            (Act::Shot(..), _) => !is_played,
            (Act::Nothing, _) => {
                let next = self.steps.get(index + 1).filter(|it| it.act == Act::Nothing);
                named(&step) == Some(at.due)
                    && next.and_then(named) == Some(!at.due)
                    && !script.has_pending(at.due, at)
            }
            _ => false,
        };
        let heading = step.frame.heading().map_or(&lines[0], |it| it.0);
        let (fault, wanted, printed) = match refusal.filter(|_| step.mover().is_some()) {
            Some(report) if !is_played || is_marked(cell) != Some(true) => {
                (Fault::NeedlessError(report.line.error_class(), Some(cell)), wanted, report.line)
            }
            _ if is_out_of_turn && self.follows_wrong_mark(&step) => return,
            _ if is_out_of_turn => {
                (Fault::OutOfTurn(at.due), &script.frame(at.turn()).lines[0], heading)
            }
            _ if is_passed_over => (
                Fault::SkipsMove(at.due, cell),
                wanted,
                step.echo.unwrap_or(&lines[lines.len() - 1]),
            ),
            _ => return,
        };
        let evidence = || script.evidence(at, lines).showing(wanted, printed);
        let left = script.turns_left(at) as f64 / script.turns() as f64;
        self.judgement.divergence = Some(self.judgement.add(fault, left, evidence));
    }

    /// Where a hit shoots again, a program that takes a hit for a miss, or a miss for a hit, passes the
    /// turn wrongly too. If its boards show that before `step`, they are why it leaves the game.
    fn follows_wrong_mark(&mut self, step: &Step<'a>) -> bool {
        if self.script.rules.spec().turn != TurnRule::AgainOnHit {
            return false;
        }
        self.judge_boards(Some(step.frame), step.at, true);
        let is_wrong_mark = |it: &Fault| {
            matches!(it, Fault::Boards(BoardFault::Mark(..) | BoardFault::Moved { .. }))
        };
        let Some(cause) = self.judgement.earlier(is_wrong_mark) else { return false };
        self.judgement.found[cause].extent +=
            self.script.turns_left(step.at) as f64 / self.script.turns() as f64;
        self.judgement.divergence = Some(cause);
        true
    }

    /// Holds each witness to the move that is played. A frame that is drawn again after a bad move
    /// need not be whole.
    fn judge_frame(&mut self, step: &Step<'a>, may_be_partial: bool) {
        let (script, &Step { at, frame, lines, .. }) = (self.script, step);
        let (wanted, each) = (script.frame(at.turn()), 1.0 / script.turns() as f64);
        let Some(&(cell, echo)) = script.shots[at.due].get(at.shots[at.due]) else { return };
        let is_first = lines[0].spot.at == frame.lines[0].spot.at;
        let heading = frame
            .heading()
            .filter(|_| is_first)
            .map(|(line, side)| (line, (side != at.due).then_some(Fault::NamesOther(at.due))));
        let round =
            frame.round().zip(wanted.round()).map(|((line, shown), (_, wanted))| {
                match line.meaning {
                    Meaning::Round(_, Some(size)) => (line, Some(Fault::GridSize(size))),
                    _ => (line, (shown != wanted).then_some(Fault::Round { wanted, shown })),
                }
            });
        let shown = step.echo.map(|line| {
            let is_right =
                line.meaning == Meaning::Echo(Some(cell)) || shows(line, echo_text(echo.text));
            (line, (!is_right && !may_be_partial).then_some(Fault::Echo))
        });
        for (part, wanted, shown) in [
            (Part::Heading, wanted.heading().map(|it| it.0), heading),
            (Part::Round, wanted.round().map(|it| it.0), round),
            (Part::Echo, Some(echo), shown),
        ] {
            let (fault, printed) = match shown {
                Some((line, fault)) => (fault, line),
                None => ((!may_be_partial).then_some(Fault::Missing(part)), &lines[0]),
            };
            if let Some((fault, wanted)) = fault.zip(wanted) {
                self.judgement
                    .add(fault, each, || script.evidence(at, lines).showing(wanted, printed));
            }
        }
        self.judge_boards(Some(frame).filter(|_| is_first), at, may_be_partial);
    }

    /// Finds the habits of a turn's lines.
    fn present(&mut self, step: &Step<'a>, printed: &'a [OutputLine<'a>]) {
        let (script, at) = (self.script, step.at);
        let Some(wanted) = self.styled_turns.get(at.turn()).filter(|it| !it.is_final) else {
            return self.style.skip();
        };
        let evidence = &|| script.evidence(at, printed);
        let sort = ScreenSort::Turn(at.due);
        let screen = Screen { wanted: wanted.lines, printed, sort, evidence };
        let Some(&(_, echo)) = script.shots[at.due].get(at.shots[at.due]) else { return };
        if let Some(line) = step
            .echo
            .filter(|it| it.meaning == Meaning::Echo(None) && shows(it, echo_text(echo.text)))
        {
            self.style.compare(echo, line, screen, &mut self.judgement);
        }
        self.style.check(screen, &mut self.judgement);
    }

    /// How far the program has come in the end.
    pub(super) fn end(&self) -> Position {
        self.steps.last().map_or(Position::START, |step| step.after(self.script))
    }
}
