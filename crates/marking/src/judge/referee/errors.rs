//! The faults of error lines: their class, words and timing, and never the layout around them.

use std::collections::HashMap;

use battleship_classroom::moves::BadMove;

use super::Judge;
use super::pairing::{Answer, Report, Timing};
use super::script::{BadTurn, Position};
use crate::fault::{Aspect, Bad, Evidence, Fault, Lines, Place, ScreenSort, Slip, Subject};
use crate::judge::presentation::{Screen, Style};
use crate::judge::{Judgement, Leniency};
use crate::read::OutputLine;
use crate::read::referee::echo;
use crate::read::spot::squashed;
use crate::{Category, Habit};

/// How many bad moves in a row one fault may speak of.
const MOST_LISTED: usize = 16;

impl<'a> Judge<'a> {
    fn each_bad_move(&self) -> f64 {
        1.0 / self.script.bad.len() as f64
    }

    /// The fault by which the program has left the expected game, if it has by `at`.
    fn departure(&self, at: Position) -> Option<&Fault> {
        let found = &self.judgement.found[self.judgement.divergence?];
        (found.evidence.moment.progress() <= at.turn()).then_some(&found.fault)
    }

    /// Whether it has refused a good move by `at`, and so reads ahead of the game.
    fn reads_ahead(&self, at: Position) -> bool {
        matches!(self.departure(at), Some(Fault::NeedlessError(_, Some(_))))
    }

    /// The turn passes at `at`, with no shot from the player whose bad move is next.
    pub(super) fn lose_turn(&mut self, at: Position, next: &'a [OutputLine<'a>]) -> Option<usize> {
        let script = self.script;
        let open = Vec::from_iter(
            script
                .pending(at.due, at)
                .filter(|it| !self.has_lost_turn[it.0] && !self.reads_ahead(at)),
        );
        // It is the last that the program has come to.
        let met_at = |index: usize| {
            let Answer { echo, report, .. } = self.pairing.answers[index];
            echo.or(report.map(|report| report.line)).map(|line| line.spot.at)
        };
        let met = open.iter().rfind(|it| met_at(it.0).is_some_and(|at| at < next[0].spot.at));
        // Or it never shows the move. But after a hit, it may have passed the turn before reading any.
        let follows_hit = at.shots[at.due]
            .checked_sub(1)
            .is_some_and(|last| script.due_after(at.due, last) == at.due);
        let &(index, bad) =
            met.or(open.first().filter(|it| met_at(it.0).is_none() && !follows_hit))?;
        self.has_lost_turn[index] = true;
        Some(match self.pairing.answers[index].report {
            Some(_) => {
                let evidence = || {
                    let evidence = script.evidence_of(bad, next);
                    let good = script.shots[at.due].get(at.shots[at.due]);
                    good.into_iter().fold(evidence, |it, (_, line)| it.showing(line, &next[0]))
                };
                let fault = Fault::LostTurn(at.due, bad.bad.clone());
                self.judgement.add(fault, self.each_bad_move(), evidence)
            }
            None => self.missing(index, 0.0),
        })
    }

    /// Judges each bad move that the program came to, by the time that it got to `end`.
    pub(super) fn judge_errors(&mut self, end: Position) {
        let (script, each, mut explained) = (self.script, self.each_bad_move(), HashMap::new());
        let (divergence, stop) = (self.judgement.divergence, self.judgement.stop);
        for (index, bad) in script.bad.iter().enumerate() {
            let is_passed = end.shots[bad.side] > bad.shots || self.has_lost_turn[index];
            let report = self.pairing.answers[index].report;
            // A program that gives up with kaBOOM has not taken the move for another error.
            // Nor does an early error show anything, if the program never comes to its move.
            let gives_up = |it: &Report| {
                !is_passed
                    && (it.line.error_class() == Some(Category::Kaboom)
                        || it.timing(bad) == Timing::Early)
            };
            let cut_short = stop.or(divergence).filter(|_| !is_passed);
            // Once the game has diverged, only its very text shows which move an error is for.
            let has_diverged = |&cause: &usize| {
                let found = &self.judgement.found[cause];
                let turn = found.evidence.moment.progress();
                turn < bad.turn() || (turn == bad.turn() && script.is_in_row(index))
            };
            let is_shown = self.pairing.answers[index]
                .echo
                .is_some_and(|line| echo(line.text) == bad.bad.typed);
            let doubt = divergence.filter(|_| !is_shown).filter(has_diverged);
            let is_right = report.is_some_and(|it| it.line.error_class() == Some(bad.bad.class));
            match (report.filter(|it| !gives_up(it)), cut_short) {
                _ if let Some(cause) = doubt.filter(|_| !is_right) => {
                    self.judgement.blame(cause, Aspect::Errors, each)
                }
                (Some(report), _) => {
                    self.judge_report(index, report, doubt.is_none(), &mut explained)
                }
                (None, Some(cause)) => self.judgement.blame(cause, Aspect::Errors, each),
                (None, None) if is_passed => _ = self.missing(index, each),
                (None, None) => {}
            }
        }
    }

    /// The bad moves in a row with the one at `index`, if nothing shows which of them lack an error.
    fn doubtful(&self, index: usize) -> Option<Vec<usize>> {
        let (bad, answers) = (&self.script.bad, &self.pairing.answers);
        let is_in_row = |&other: &usize| bad[other].turn() == bad[index].turn();
        let first =
            (0..index).rev().take(MOST_LISTED / 2).take_while(is_in_row).last().unwrap_or(index);
        let row = (first..bad.len()).take(MOST_LISTED).take_while(is_in_row);
        let row = Vec::from_iter(row.filter(|&it| answers[it].echo.is_none()));
        let reported = row.iter().filter(|&&it| answers[it].report.is_some()).count();
        (row.contains(&index) && (1..row.len()).contains(&reported)).then_some(row)
    }

    fn missing(&mut self, index: usize, extent: f64) -> usize {
        let (script, row) = (self.script, self.doubtful(index).unwrap_or(vec![index]));
        let reported = row.iter().filter(|&&it| self.pairing.answers[it].report.is_some()).count();
        let moves = row.iter().map(|&it| script.bad[it].bad.clone()).collect();
        let bad = &script.bad[index];
        let step = self
            .steps
            .iter()
            .find(|it| it.mover() == Some(bad.side) && it.at.shots[bad.side] >= bad.shots);
        let screen = step.map_or(&[][..], |step| step.lines);
        let evidence = || {
            let evidence = script.evidence_of(bad, screen);
            screen.last().into_iter().fold(evidence, |it, line| it.showing(bad.error, line))
        };
        self.judgement.add(Fault::MissingError { moves, reported }, extent, evidence)
    }

    /// Judges a report, which surely `is_its_own` or may be another move's. `explained` has the first move that got each explanation.
    fn judge_report(
        &mut self,
        index: usize,
        report: Report<'a>,
        is_its_own: bool,
        explained: &mut HashMap<String, &'a Bad>,
    ) {
        let (script, each, is_sure) =
            (self.script, self.each_bad_move(), is_its_own && self.doubtful(index).is_none());
        let turn @ BadTurn { bad, error, .. } = &script.bad[index];
        let (subject, line) = (Subject::Move(bad.clone()), report.line);
        let evidence = || script.evidence_of(turn, report.screen).showing(error, line);
        // In a game of its own, an error may come in another turn than ours and still be in time.
        let timing = if self.departure(report.at).is_some() {
            Timing::InItsTurn
        } else {
            report.timing(turn)
        };
        let judgement = &mut self.judgement;
        // Once turns have been lost, nobody can say whose move comes first.
        let is_early = timing == Timing::Early
            || (timing == Timing::JustBefore && judgement.divergence.is_none());
        if timing == Timing::Late {
            judgement.add(Fault::LateError(bad.clone()), each, evidence);
        } else if is_early && line.error_class() == Some(bad.class) {
            let habit = Fault::Habit(Habit::EarlyErrors, Slip::Error(subject.clone()));
            judgement.add(habit, 0.0, evidence);
        }
        // The assignment gives no class to these.
        let is_unlisted =
            matches!(bad.why, BadMove::NoComma | BadMove::Unreadable) || bad.typed.starts_with('-');
        let is_other = |class: Category| class != bad.class && class != Category::Kaboom;
        if let Some(rival) = self.pairing.answers[index].rival {
            judgement
                .add(Fault::SeveralClasses(bad.clone()), each, || evidence().showing(error, rival));
        } else if is_unlisted && line.error_class().is_some_and(is_other) {
            judgement.forgives(Leniency::OtherError);
        } else if let Some(fault) = check_class(&subject, error, line, judgement, &evidence) {
            judgement.add(fault, each, evidence);
        } else if bad.class == Category::AssertionError {
            check_fixed_line(error, line, &mut self.style, judgement, &evidence);
        } else if is_sure && !is_early && !is_unlisted {
            let first = *explained.entry(squashed(line.text).collect()).or_insert(bad);
            if first.why != bad.why {
                let slip = Slip::SameExplanation(first.clone(), bad.clone());
                judgement.add(Fault::Habit(Habit::SameExplanation, slip), 0.0, evidence);
            }
        }
    }
}

/// What is wrong with the class of an error about `subject`.
pub(super) fn check_class(
    subject: &Subject,
    wanted: &OutputLine,
    printed: &OutputLine,
    judgement: &mut Judgement,
    evidence: &dyn Fn() -> Evidence,
) -> Option<Fault> {
    let (class, subject) = (wanted.error_class()?, subject.clone());
    match printed.error_class() {
        None => return Some(Fault::NoClass(subject)),
        Some(shown) if shown != class => return Some(Fault::WrongClass { subject, shown }),
        Some(_) if !printed.text.starts_with(&format!("{class}:")) => {
            let place = Place::of(ScreenSort::Any, class);
            judgement.habit(Habit::ErrorNames, Slip::Error(subject.clone()), place, || Evidence {
                lines: Some(Lines::from_start(wanted, printed)),
                ..evidence()
            });
        }
        Some(_) => {}
    }
    let is_own_words = matches!(class, Category::IndexError | Category::ValueError);
    if is_own_words && explanation(printed).is_empty() {
        return Some(Fault::NoExplanation(subject));
    } else if is_own_words && printed.text != wanted.text {
        judgement.forgives(Leniency::Wording);
    }
    None
}

/// What follows the name of an error's class.
fn explanation<'a>(line: &OutputLine<'a>) -> &'a str {
    let is_end = |it: &[u8]| it.eq_ignore_ascii_case(b"rror") || it.eq_ignore_ascii_case(b"boom");
    let name = line.text.as_bytes().windows(4).position(is_end);
    line.text[name.map_or(0, |at| at + 4)..]
        .trim_start_matches(|it: char| it.is_whitespace() || ":!.-".contains(it))
}

pub(super) fn fixed_line_habit(class: Category) -> Habit {
    Habit::Wording(class.to_string().to_lowercase())
}

/// Holds what follows the class to the assignment's words.
pub(super) fn check_fixed_line<'a>(
    wanted: &OutputLine<'a>,
    printed: &OutputLine<'a>,
    style: &mut Style<'a>,
    judgement: &mut Judgement,
    evidence: &dyn Fn() -> Evidence,
) {
    let Some(class) = wanted.error_class() else { return };
    if !squashed(explanation(wanted)).eq(squashed(explanation(printed))) {
        judgement.habit(
            fixed_line_habit(class),
            Slip::Plain,
            Place::of(ScreenSort::Any, printed.text),
            evidence,
        );
    } else if printed.text.starts_with(&format!("{class}:")) {
        style.compare(
            wanted,
            printed,
            Screen { wanted: &[], printed: &[], sort: ScreenSort::Any, evidence },
            judgement,
        );
    }
}

/// Whether `habit` is one of reporting errors, and not of the game around them.
pub(super) fn concerns(habit: &Habit) -> bool {
    matches!(habit, Habit::ErrorNames | Habit::EarlyErrors | Habit::SameExplanation)
        || *habit == fixed_line_habit(Category::AssertionError)
}
