//! The faults of a turn: who moves, which move, and what the frame says of them.

use battleship_core::Side;

use super::Judge;
use super::align::{Act, Step};
use super::script::Position;
use crate::Habit;
use crate::fault::{Evidence, Fault, Moment, Part, Slip};
use crate::judge::presentation::Screen;
use crate::read::{Meaning, OutputLine};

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
                self.judgement
                    .habit(missing, Slip::Missing, (0, 0), || evidence().showing(title, first));
                self.style.skip();
            }
            _ => {
                self.style.check(Screen { wanted, printed, sort: 0, evidence }, &mut self.judgement)
            }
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
        self.judge_course(&step);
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
    fn judge_course(&mut self, step: &Step<'a>) {
        let (script, &Step { at, lines, .. }) = (self.script, step);
        let Some(mover) = step.mover() else { return };
        let lost_turn = (mover != at.due).then(|| self.lose_turn(at, lines)).flatten();
        if self.judgement.divergence.is_some() || lost_turn.is_some() {
            self.judgement.divergence = self.judgement.divergence.or(lost_turn);
            return;
        }
        let Some(&(cell, wanted)) = script.shots[at.due].get(at.shots[at.due]) else { return };
        let is_played = step.act == Act::Shot(at.due, at.shots[at.due]);
        let is_marked = || {
            let later = self.steps.iter().filter(|it| it.at.turn() > at.turn());
            let grid = later.filter_map(|it| it.frame.grid.as_ref()).next();
            grid.is_none_or(|grid| b"XO".contains(&grid.at(!at.due, cell)))
        };
        let refusal = self.pairing.spare.iter().find(|report| {
            report.echo.is_some_and(|echo| echo.meaning == wanted.meaning)
                && report.at.turn().abs_diff(at.turn()) <= 1
                && report.line.error_class() != Some(crate::Category::Kaboom)
        });
        let heading = step.frame.heading().map_or(&lines[0], |it| it.0);
        let (fault, wanted, printed) = match (refusal, step.act) {
            (Some(report), _) if !is_played || !is_marked() => {
                (Fault::NeedlessError(report.line.error_class(), Some(cell)), wanted, report.line)
            }
            _ if mover != at.due => {
                (Fault::OutOfTurn(at.due), &script.frame(at.turn()).lines[0], heading)
            }
            (_, Act::Shot(..)) if !is_played => {
                (Fault::SkipsMove(at.due, cell), wanted, step.echo.unwrap_or(heading))
            }
            _ => return,
        };
        let evidence = || script.evidence(at, lines).showing(wanted, printed);
        let left = script.turns_left(at) as f64 / script.turns() as f64;
        self.judgement.divergence = Some(self.judgement.add(fault, left, evidence));
    }

    /// Holds each witness to the move that is played. A frame that is drawn again after a bad move
    /// need not be whole.
    fn judge_frame(&mut self, step: &Step<'a>, may_be_partial: bool) {
        let (script, &Step { at, frame, lines, .. }) = (self.script, step);
        let (wanted, each) = (script.frame(at.turn()), 1.0 / script.turns() as f64);
        let (cell, echo) = script.shots[at.due][at.shots[at.due]];
        let is_first = lines[0].spot.at == frame.lines[0].spot.at;
        let heading = frame
            .heading()
            .filter(|_| is_first)
            .map(|(line, side)| (line, (side != at.due).then_some(Fault::NamesOther(at.due))));
        let round = frame.round().zip(wanted.round()).map(|((line, shown), (_, wanted))| {
            (line, (shown != wanted).then_some(Fault::Round { wanted, shown }))
        });
        let shown = step.echo.map(|line| {
            let is_right = line.meaning == Meaning::Echo(Some(cell)) || self.spells(line, echo);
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

    /// Whether `printed` has the row and the column of the echo `wanted`, in a form that is no move.
    fn spells(&self, printed: &OutputLine, wanted: &OutputLine) -> bool {
        let bare = |line: &OutputLine| {
            crate::read::referee::echo(line.text)
                .to_uppercase()
                .replace(|it: char| !it.is_alphanumeric(), "")
        };
        bare(printed) == bare(wanted)
    }

    /// Finds the habits of a turn's lines.
    fn present(&mut self, step: &Step<'a>, printed: &'a [OutputLine<'a>]) {
        let (script, at) = (self.script, step.at);
        let Some(wanted) = self.styled_turns.get(at.turn()).filter(|it| !it.is_final) else {
            return self.style.skip();
        };
        let evidence = &|| script.evidence(at, printed);
        let sort = 1 + u8::from(at.due == Side::Two);
        let screen = Screen { wanted: wanted.lines, printed, sort, evidence };
        let echo = script.shots[at.due][at.shots[at.due]].1;
        if let Some(line) =
            step.echo.filter(|it| it.meaning == Meaning::Echo(None) && self.spells(it, echo))
        {
            self.style.compare(echo, line, screen, &mut self.judgement);
        }
        self.style.check(screen, &mut self.judgement);
    }

    /// How far the program has come in the end.
    pub(super) fn end(&self) -> Position {
        self.steps.last().map_or(Position::START, Step::after)
    }
}
