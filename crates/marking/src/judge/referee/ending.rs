//! How a program's game ends: when, with what result, and with what on the final boards.

use battleship_core::Side;

use super::Judge;
use super::align::{Act, Step};
use super::script::Position;
use crate::fault::{Aspect, Evidence, Fault, Part, Place, ScreenSort, Slip};
use crate::judge::presentation::Screen;
use crate::judge::stop;
use crate::read::frames::Frame;
use crate::read::{Meaning, OutputLine};
use crate::{Category, Habit};

/// A game that has diverged runs out of moves, or is won, with up to this share of it left. To stop
/// there is a consequence. Each of a built-in case's twelve bad moves may cost one of its 70 turns.
const LEFT_AFTER_DIVERGENCE: f64 = 0.2;
/// Where the moves are cut off, a program that reads a round ahead stops with so many turns left.
const LEFT_IN_FRAGMENT: usize = 2;

/// The steps with which a program ends its game.
struct Ending<'a> {
    /// Each that has a result, with its line and the winner.
    results: Vec<(Step<'a>, (&'a OutputLine<'a>, Option<Side>))>,
    /// The last that has whole boards.
    boards: Option<Step<'a>>,
    /// The first turn after the last.
    overtime: Option<Step<'a>>,
}

impl<'a> Judge<'a> {
    pub(super) fn judge_ending(&mut self) {
        let (script, end, ending) = (self.script, self.end(), self.ending());
        let left = script.turns_left(end);
        let unplayed = left as f64 / script.turns() as f64;
        let Some((result, winner)) = script.finale().result() else {
            if left > LEFT_IN_FRAGMENT {
                self.judge_stop(unplayed);
            }
            return;
        };
        if let Some(cause) = self.judgement.divergence {
            // A program that refuses good moves, or favours one player, runs out of them at any point.
            let runs_out = matches!(self.judgement.found[cause].fault, Fault::NeedlessError(..))
                || Side::BOTH.iter().any(|&side| end.shots[side] == script.shots[side].len());
            if runs_out || unplayed <= LEFT_AFTER_DIVERGENCE {
                return self.judgement.spoil(cause, unplayed, ending.results.is_empty());
            }
        }
        let wrong = ending.results.iter().find(|(_, (_, shown))| *shown != winner);
        let (fault, step, (wanted, printed)) = match (ending.results.first(), ending.overtime) {
            (Some(&(step, (line, shown))), _) if script.turns_left(step.at) > 0 => (
                self.ends_early(step.at, shown),
                step,
                (&script.frame(step.at.turn()).lines[0], line),
            ),
            (_, Some(step)) => (Fault::GoesOn { winner }, step, (result, &step.lines[0])),
            _ if let Some(&(step, (line, _))) = wrong => {
                let is_right_too = ending.results.iter().any(|(_, (_, shown))| *shown == winner);
                let fault = if is_right_too { Fault::SeveralResults } else { Fault::Winner };
                (fault(winner), step, (result, line))
            }
            (Some(&(step, _)), _) if ending.boards.is_none() => {
                let unshown = self.first_unshown(script.finale(), &step);
                (Fault::Missing(Part::FinalBoards), step, (unshown, self.printed.end()))
            }
            (Some(_), _) => return self.judge_finale(ending.boards, true),
            (None, _) => match ending.boards.filter(|_| left == 0) {
                Some(step) => (Fault::Missing(Part::Result), step, (result, &step.lines[0])),
                None => return self.judge_stop(unplayed),
            },
        };

        let (is_short, is_cut) =
            (matches!(fault, Fault::EndsEarly(..)), fault == Fault::Missing(Part::FinalBoards));
        let earlier = self.judgement.divergence.or(self.misled_by(&fault, &ending));
        let evidence = || script.evidence(step.at, step.lines).showing(wanted, printed);
        let cause = earlier.unwrap_or_else(|| self.judgement.add(fault, 1.0, evidence));
        self.judgement.stop = (is_cut && earlier.is_none()).then_some(cause);
        if is_short {
            self.judgement.spoil(cause, unplayed, true);
        } else if earlier.is_some() || (wrong.is_some() && left > 0) {
            self.judgement.blame(cause, Aspect::Result, 1.0);
        }
        if left > 0 || ending.overtime.is_some() {
            // Its last boards are those of another game.
            self.judgement.divergence.get_or_insert(cause);
        } else {
            self.judge_finale(ending.boards, false);
        }
    }

    fn ending(&self) -> Ending<'a> {
        let ends = || self.steps.iter().copied().filter(|step| step.act == Act::End);
        Ending {
            results: ends().filter_map(|step| Some((step, step.frame.result()?))).collect(),
            boards: ends().rfind(|step| step.frame.grid.is_some() && !self.is_cut(step.frame)),
            overtime: self.steps.iter().copied().find(|step| step.act == Act::Overtime),
        }
    }

    /// A program that counts sunk ships wrongly goes by its count. This gives the fault behind that
    /// count, if it can explain a `fault` of the `ending`.
    fn misled_by(&self, fault: &Fault, ending: &Ending) -> Option<usize> {
        let status = |frame: &Frame| {
            let meanings = frame.lines.iter().map(|line| line.meaning);
            Vec::from_iter(meanings.filter(|it| matches!(it, Meaning::Status(_))))
        };
        let can_explain = match fault {
            Fault::Winner(_) | Fault::SeveralResults(_) => {
                ending.boards.is_none_or(|it| status(it.frame) != status(self.script.finale()))
            }
            _ => matches!(fault, Fault::EndsEarly(..) | Fault::GoesOn { .. }),
        };
        let cause =
            self.judgement.earlier(|it| matches!(it, Fault::Sinking { .. } | Fault::Boards(_)));
        cause.filter(|_| can_explain && !self.miscounted.is_empty())
    }

    fn ends_early(&self, at: Position, winner: Option<Side>) -> Fault {
        let afloat = |owner: Side| {
            let fired = self.script.fired_at(owner, at);
            self.fleets?[owner].cells().iter().find(|cell| !fired.contains(cell))
        };
        let loser = winner.map_or(Side::One, |winner| !winner);
        match (afloat(loser), afloat(!loser)) {
            _ if self.script.rules.spec().finish_round
                && self.fleets.is_some()
                && afloat(Side::Two).is_none() =>
            {
                Fault::NoLastShot
            }
            (None, Some(cell)) => Fault::EndsEarly(!loser, Some(cell)),
            (cell, _) => Fault::EndsEarly(loser, cell),
        }
    }

    /// Judges the final boards. A wrong result is not also a slip of presentation.
    fn judge_finale(&mut self, boards: Option<Step<'a>>, is_result_right: bool) {
        let Some(Step { frame, at, lines, .. }) = boards else { return };
        let script = self.script;
        self.judge_boards(Some(frame), at, false);
        let Some(wanted) = self.styled_turns.last().filter(|_| !self.has_report(lines)) else {
            return;
        };
        let evidence = &|| script.evidence(at, lines);
        let drawn = lines.iter().rposition(|line| matches!(line.meaning, Meaning::Status(_)));
        let (shown, after) = lines.split_at(drawn.map_or(lines.len(), |at| at + 1));
        let is_last = after.last().is_some_and(|line| line.meaning == Meaning::End);
        let extra = after.first().filter(|line| line.meaning.is_own() && is_last);
        if let Some(line) = extra {
            let end = self.styled.end();
            self.judgement.habit(Habit::ExtraLine, Slip::Extra, Place::default(), || {
                evidence().showing(end, line)
            });
        }
        let is_kept =
            |line: &OutputLine| is_result_right || !matches!(line.meaning, Meaning::Result(_));
        let kept = |lines: &[OutputLine<'a>]| Vec::from_iter(lines.iter().copied().filter(is_kept));
        let (wanted, printed) =
            (&kept(wanted.lines), &kept(if extra.is_some() { shown } else { lines }));
        if !is_result_right {
            self.style.skip();
        }
        self.style.check(
            Screen { wanted, printed, sort: ScreenSort::Finale, evidence },
            &mut self.judgement,
        );
    }

    /// Whether the output ends within `frame`, before lines that other frames have.
    fn is_cut(&self, frame: &Frame) -> bool {
        let is_drawn =
            |line: &&OutputLine| matches!(line.meaning, Meaning::Row(_) | Meaning::Status(_));
        let drawn = |frame: &Frame| frame.lines.iter().filter(is_drawn).count();
        matches!(frame.lines, [.., last, end] if last.meaning.is_drawing() && end.meaning == Meaning::End)
            && drawn(frame) < drawn(&self.printed.frames[0])
    }

    /// The first line of `wanted` of a kind that `step` lacks.
    fn first_unshown(&self, wanted: &'a Frame<'a>, step: &Step) -> &'a OutputLine<'a> {
        let is_shown = |line: &&OutputLine| {
            step.lines.iter().any(|shown| shown.meaning.kind() == line.meaning.kind())
        };
        wanted.lines.iter().find(|line| !is_shown(line)).unwrap_or(&wanted.lines[0])
    }

    /// The output ends with no result, and with this share of the game `unplayed`.
    fn judge_stop(&mut self, unplayed: f64) {
        let (script, at, end) = (self.script, self.end(), self.printed.end());
        let last = self.steps.last().copied();
        let screen = last.map_or(self.printed.opening, |step| step.lines);
        let here = || last.map_or(Evidence::default(), |_| script.evidence(at, screen));
        let next = match last {
            None => self
                .styled
                .lines
                .get(usize::from(!screen[0].meaning.is_own() && screen.len() > 1))
                .unwrap_or(end),
            Some(step)
                if step.at == at && (step.act == Act::End) == (script.turns_left(at) == 0) =>
            {
                self.first_unshown(script.frame(at.turn()), &step)
            }
            Some(_) => &script.frame(at.turn()).lines[0],
        };
        let is_reported = |&(index, _): &(usize, _)| self.pairing.answers[index].report.is_some();
        let pending = || script.pending(at.due, at).filter(|_| last.is_some());
        let bad = pending().filter(is_reported).last().or_else(|| pending().next());
        let spare = self.pairing.spare.last().filter(|report| report.at.turn() == at.turn());
        let (fault, evidence) = match (bad, spare) {
            (Some((index, bad)), _) => {
                let report = self.pairing.answers[index].report.map(|it| it.line);
                let is_reported =
                    report.is_some_and(|it| it.error_class() != Some(Category::Kaboom));
                let good = script.shots[at.due].get(at.shots[at.due]).filter(|_| is_reported);
                let printed = report.filter(|_| !is_reported).unwrap_or(end);
                let evidence = script.evidence_of(bad, screen);
                let evidence = evidence.showing(good.map_or(bad.error, |it| it.1), printed);
                (Fault::StopsAtBadMove { bad: bad.bad.clone(), is_reported }, evidence)
            }
            (_, Some(report)) => (
                Fault::NeedlessError(report.line.error_class(), None),
                here().showing(next, report.line),
            ),
            _ => {
                let last_words = self.printed.last_line().filter(|line| line.meaning.is_own());
                (stop(end), here().showing(next, last_words.unwrap_or(end)))
            }
        };
        let is_at_bad_move = matches!(fault, Fault::StopsAtBadMove { .. });
        let extent = if is_at_bad_move { 1.0 / script.bad.len() as f64 } else { 0.0 };
        let cause = self.judgement.add(fault, extent, || evidence);
        self.judgement.spoil(cause, unplayed, true);
        self.judgement.stop = Some(cause);
    }

    /// An error that nothing calls for, after which the game goes on.
    pub(super) fn judge_spare_error(&mut self) {
        let is_explained = self.judgement.divergence.or(self.judgement.stop).is_some();
        if let Some(report) = self.pairing.spare.first().filter(|_| !is_explained) {
            let script = self.script;
            let wanted = &script.frame(report.at.turn()).lines[0];
            // A fragment of a game may be ended in any way.
            if script.finale().is_final || script.turns_left(report.at) > LEFT_IN_FRAGMENT {
                let evidence =
                    || script.evidence(report.at, report.screen).showing(wanted, report.line);
                self.judgement.add(
                    Fault::NeedlessError(report.line.error_class(), None),
                    0.0,
                    evidence,
                );
            }
        }
    }
}
