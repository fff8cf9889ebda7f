//! Which error line answers which bad move. A program may report a move long before or after it
//! comes to it, and need not show it.

use super::align::Step;
use super::script::{BadTurn, Position, Script};
use crate::Category;
use crate::read::{Meaning, OutputLine};

/// How many bad moves without an error are tried for each line, so that pairing takes linear time.
const MOST_TRIED: usize = 64;

/// A line that may be an error.
#[derive(Clone, Copy)]
pub(super) struct Report<'a> {
    pub(super) line: &'a OutputLine<'a>,
    pub(super) screen: &'a [OutputLine<'a>],
    pub(super) at: Position,
    /// The last echo of its frame before it.
    pub(super) echo: Option<&'a OutputLine<'a>>,
}

/// What one bad move gets.
#[derive(Clone, Copy, Default)]
pub(super) struct Answer<'a> {
    pub(super) report: Option<Report<'a>>,
    /// The line that shows the move, and so leaves no doubt whether an error is its own.
    pub(super) echo: Option<&'a OutputLine<'a>>,
    /// A second error for it, of another class.
    pub(super) rival: Option<&'a OutputLine<'a>>,
}

pub(super) struct Pairing<'a> {
    /// For each of the script's bad moves.
    pub(super) answers: Vec<Answer<'a>>,
    /// Errors that no bad move calls for.
    pub(super) spare: Vec<Report<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Timing {
    InItsTurn,
    /// Before the other player's move that comes first.
    JustBefore,
    /// After its player's good move, and before the next.
    JustAfter,
    Early,
    Late,
}

impl Report<'_> {
    pub(super) fn timing(&self, bad: &BadTurn) -> Timing {
        let is_due = self.at.due == bad.side;
        match self.at.shots[bad.side] as isize - bad.shots as isize {
            0 if is_due => Timing::InItsTurn,
            0 => Timing::JustBefore,
            1 if !is_due || self.at.turn() == bad.turn() + 1 => Timing::JustAfter,
            ..0 => Timing::Early,
            _ => Timing::Late,
        }
    }
}

impl<'a> Pairing<'a> {
    pub(super) fn new(script: &Script, opening: &'a [OutputLine<'a>], steps: &[Step<'a>]) -> Self {
        let answers = vec![Answer::default(); script.bad.len()];
        let mut pairing = Pairing { answers, spare: Vec::new() };
        let mut reports = pairing.read(script, opening, Position::START, None);
        for step in steps {
            let at = Position { due: step.mover().unwrap_or(step.at.due), ..step.at };
            reports.extend(pairing.read(script, step.lines, at, Some(step)));
        }
        // A line that names a class has the first claim, and of those one that follows an echo.
        let (classed, vague): (Vec<_>, Vec<_>) =
            reports.into_iter().partition(|(report, _)| report.line.error_class().is_some());
        for reports in [classed, vague] {
            let mut loose = Vec::new();
            for (report, shown) in reports {
                match shown.map(|index| &mut pairing.answers[index].report) {
                    Some(free @ None) => *free = Some(report),
                    _ => loose.push((report, shown)),
                }
            }
            loose.into_iter().for_each(|(report, shown)| pairing.place(script, report, shown));
        }
        pairing
    }

    /// The reports in `screen`, each with the bad move whose echo it follows.
    fn read(
        &mut self,
        script: &Script,
        screen: &'a [OutputLine<'a>],
        mut at: Position,
        step: Option<&Step>,
    ) -> Vec<(Report<'a>, Option<usize>)> {
        let (mut reports, mut echo, mut shown) = (Vec::new(), None, None);
        // Whether the line before is the echo of a good move, which the program has not played.
        let mut shows_good_move = false;
        for line in screen {
            match (line.meaning, step) {
                (Meaning::Error(Some(Category::AssertionError)), _) if shows_good_move => {
                    self.add_spare(Report { line, screen, at, echo })
                }
                (Meaning::Error(_) | Meaning::Remark, _) => {
                    reports.push((Report { line, screen, at, echo }, shown));
                }
                (Meaning::Echo(_), Some(step))
                    if step.echo.is_some_and(|it| it.spot.at == line.spot.at) =>
                {
                    (at, echo, shown) = (step.after(script), Some(line), None);
                }
                (Meaning::Echo(_), _) => {
                    let alike = script.pending(at.due, at).filter(|(_, it)| it.is_echoed_by(line));
                    shown = alike.map(|it| it.0).min_by_key(|&it| self.answers[it].echo.is_some());
                    shown.into_iter().for_each(|index| self.answers[index].echo = Some(line));
                    echo = Some(line);
                }
                _ => {}
            }
            let is_good =
                |cell| script.shots[at.due][at.shots[at.due]..].iter().any(|it| it.0 == cell);
            let is_played =
                step.and_then(|it| it.echo).is_some_and(|it| it.spot.at == line.spot.at);
            shows_good_move = !is_played
                && shown.is_none()
                && matches!(line.meaning, Meaning::Echo(Some(cell)) if is_good(cell));
        }
        reports
    }

    /// Gives `report` to the likeliest bad move that has none.
    fn place(&mut self, script: &Script, report: Report<'a>, shown: Option<usize>) {
        let class = report.line.error_class();
        let fit = |index: usize| {
            let bad = &script.bad[index];
            let (timing, is_alike) = (report.timing(bad), class == Some(bad.bad.class));
            let is_possible = match timing {
                Timing::InItsTurn => true,
                Timing::JustBefore | Timing::JustAfter => class != Some(Category::Kaboom),
                Timing::Early | Timing::Late if shown.is_some() => false,
                Timing::Early => is_alike || (class.is_some() && report.at == Position::START),
                Timing::Late => is_alike,
            };
            is_possible.then_some((timing >= Timing::Early, !is_alike, timing, index))
        };
        let open = (0..self.answers.len()).filter(|&it| self.answers[it].report.is_none());
        let pending = script.pending(report.at.due, report.at).map(|it| it.0);
        let pending = pending.filter(|&it| self.answers[it].report.is_none()).take(MOST_TRIED);
        let best = open.take(MOST_TRIED).chain(pending).filter_map(fit).min();
        // A bad move may get several lines, but not several classes.
        let answered =
            shown.or_else(|| script.pending(report.at.due, report.at).map(|it| it.0).last());
        let first = answered.and_then(|index| self.answers[index].report);
        let is_repeat = first.is_some_and(|first| first.line.text == report.line.text);
        match (best, answered, first) {
            (Some((is_far, .., index)), ..) if !(is_far && is_repeat) => {
                self.answers[index].report = Some(report);
            }
            _ if class.is_none() => {}
            (_, Some(index), Some(first)) if class != Some(Category::Kaboom) => {
                let rival = Some(report.line).filter(|_| first.line.error_class() != class);
                self.answers[index].rival = self.answers[index].rival.or(rival);
            }
            _ => self.add_spare(report),
        }
    }

    /// The first few and the last are all that is looked at.
    fn add_spare(&mut self, report: Report<'a>) {
        self.spare.truncate(MOST_TRIED);
        self.spare.push(report);
    }
}
