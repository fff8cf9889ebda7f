//! Judging outputs of Ultimate Battleships, from the first boards on.
//!
//! [`align`] pairs each reply with its line of input. The input is fixed, so a program that takes one
//! line wrongly takes many after it for something else. Those replies are lost to the first fault.

mod align;
mod decision;
mod screen;

use battleship_classroom::ultimate::Prompt;
use battleship_core::Rules;

use super::presentation::Style;
use super::{Judgement, Leniency, Strictness, as_plain_text, stop};
use crate::Habit;
use crate::case::{Expected, TypedLine};
use crate::fault::{Aspect, Evidence, Fault, Moment, Part, Place, Slip};
use crate::read::replies::{Reply, replies};
use crate::read::ultimate::{PROMPTS, read};
use crate::read::{Meaning, OutputLine};
use align::{Exchange, align};

/// Aligned replies, and the faults that have been named in them so far.
struct Judge<'a> {
    typed: &'a [TypedLine],
    wanted: &'a [Reply<'a>],
    exchanges: &'a [Exchange<'a>],
    style: Style<'a>,
    judgement: Judgement,
    /// The share of the game that each reply is, of the bad lines that each is, and of the drawings.
    each: f64,
    each_refusal: f64,
    each_drawing: f64,
}

pub(crate) fn judge(
    rules: &Rules,
    typed: &[TypedLine],
    expected: &Expected,
    output: &str,
    mut judgement: Judgement,
) -> Judgement {
    let form = match (has_breaks(rules, &expected.text), has_breaks(rules, output)) {
        // The template prints one form while it writes the other.
        (Some(true), Some(false)) if judgement.strictness == Strictness::Strict => Some(false),
        (Some(ours), Some(theirs)) => {
            (ours != theirs && judgement.forgives(Leniency::OutputForm)).then_some(theirs)
        }
        _ => None,
    };
    let reformed = form.map(|with_breaks| reform(rules, &expected.text, with_breaks));
    let (wanted, printed) =
        (read(rules, reformed.as_ref().unwrap_or(&expected.text)), read(rules, output));
    let (ours, theirs) = (replies(&wanted), replies(&printed));
    if ours.len() < 2 {
        as_plain_text(&wanted, &printed, &mut judgement);
        return judgement;
    }
    if theirs.len() > 1 && ours[0].first().spot.before() != theirs[0].first().spot.before() {
        judgement.forgives(Leniency::OpeningRules);
    }
    judgement.has_result = theirs.iter().any(|reply| reply.winner().is_some());
    let each = |counts: fn(&Reply) -> bool| {
        1.0 / ours.iter().filter(|it| counts(it)).count().max(1) as f64
    };
    let mut judge = Judge {
        typed,
        wanted: &ours,
        exchanges: &align(typed, &ours, &theirs),
        style: Style::new(&wanted),
        judgement,
        each: each(|_| true),
        each_refusal: each(|reply| reply.is_refusal()),
        each_drawing: each(|reply| reply.lines.iter().any(|line| line.meaning.is_drawing())),
    };
    judge.style.skip();
    judge.exchanges.iter().for_each(|&exchange| judge.judge(exchange));
    judge.judgement
}

impl<'a> Judge<'a> {
    fn judge(&mut self, exchange: Exchange<'a>) {
        let Exchange { wanted, printed, .. } = exchange;
        let is_won = wanted.winner().is_some();
        match (wanted.asks, printed.asks, self.judgement.divergence) {
            (Some(_), None, _) if exchange.unprompted.is_none() => self.judge_stop(exchange),
            (None, _, Some(cause)) => {
                let winner = |reply: Reply| reply.winner().map(|it| it.1);
                self.judgement.blame(
                    cause,
                    Aspect::Result,
                    f64::from(winner(wanted) != winner(printed)),
                );
            }
            (.., Some(_)) if exchange.agrees() => {}
            (.., Some(cause)) => self.lose(cause, wanted),
            (None, ..) if is_won => self.judge_end(exchange),
            // The input ends before the game does.
            (None, ..) if printed.first().meaning != Meaning::End => {
                let evidence = self.evidence(exchange).showing(wanted.last(), printed.first());
                self.judgement.habit(Habit::ExtraLine, Slip::Extra, Place::default(), || evidence);
            }
            (None, ..) => {}
            _ => match self.judge_decision(exchange) {
                Some(cause) => {
                    self.judgement.divergence = Some(cause);
                    self.lose(cause, wanted);
                }
                None if exchange.unprompted.is_some() => self.style.skip(),
                None => self.judge_screen(exchange),
            },
        }
    }

    /// Judges the reply to the strike that wins.
    fn judge_end(&mut self, exchange: Exchange<'a>) {
        let Exchange { wanted, printed, .. } = exchange;
        let Some((line, winner)) = wanted.winner() else { return };
        let has_thanks = printed.lines.iter().any(|line| line.meaning == Meaning::Thanks);
        let wrong = match printed.winner() {
            Some((_, shown)) if shown == winner => None,
            Some((line, _)) => Some((Fault::Winner(Some(winner)), line)),
            None if printed.asks.is_some() => {
                Some((Fault::GoesOn { winner: Some(winner) }, printed.last()))
            }
            None if has_thanks => Some((Fault::Missing(Part::Result), printed.last())),
            None => return self.judge_stop(exchange),
        };
        if let Some((fault, shown)) = wrong {
            let cause = self.add(fault, 1.0, exchange, (line, shown));
            if printed.asks.is_some() {
                return self.judgement.divergence = Some(cause);
            }
        }
        self.judge_call(exchange);
        self.judge_screen(exchange);
    }

    /// The output ends here, and all that should follow is lost.
    fn judge_stop(&mut self, exchange: Exchange<'a>) {
        let Exchange { wanted, printed, read, .. } = exchange;
        let is_shown = |line: &&OutputLine| {
            printed.lines.iter().any(|shown| shown.meaning.kind() == line.meaning.kind())
        };
        let next = wanted.lines.iter().find(|line| !is_shown(line)).unwrap_or(wanted.first());
        let cause = match (self.judgement.divergence, printed.winner(), self.line(exchange)) {
            (Some(cause), ..) => cause,
            (_, Some((shown, _)), Some(line)) => {
                let cause =
                    self.add(Fault::EndsEarly(!line.by, None), 1.0, exchange, (next, shown));
                *self.judgement.divergence.insert(cause)
            }
            _ => {
                let cause = self.add(stop(printed.last()), 0.0, exchange, (next, printed.last()));
                *self.judgement.stop.insert(cause)
            }
        };
        self.wanted[read..].iter().for_each(|&wanted| self.lose(cause, wanted));
        self.judgement.blame(cause, Aspect::Result, 1.0);
    }

    fn lose(&mut self, cause: usize, wanted: Reply) {
        self.judgement.spoil(cause, self.each, false);
        self.judgement.blame(
            cause,
            Aspect::Errors,
            self.each_refusal * f64::from(wanted.is_refusal()),
        );
    }

    fn line(&self, exchange: Exchange) -> Option<&'a TypedLine> {
        self.typed.get(exchange.read.checked_sub(1)?)
    }

    fn evidence(&self, exchange: Exchange) -> Evidence {
        evidence(self.typed, exchange)
    }

    fn add(
        &mut self,
        fault: Fault,
        extent: f64,
        exchange: Exchange,
        (wanted, printed): (&OutputLine, &OutputLine),
    ) -> usize {
        self.judgement
            .add(fault, extent, || evidence(self.typed, exchange).showing(wanted, printed))
    }
}

fn evidence(typed: &[TypedLine], Exchange { read, wanted, printed, .. }: Exchange) -> Evidence {
    let read = read.min(typed.len());
    let good = typed[..read].iter().filter(|line| !line.is_refused).count();
    Evidence::at(Moment::Line { read, good }).with_screens(wanted.lines, printed.lines)
}

/// Whether `text` is in the course's form, going by its first prompt.
pub(crate) fn has_breaks(rules: &Rules, text: &str) -> Option<bool> {
    let (_, after) = text.split_once(Prompt::Place.text(rules).trim_end())?;
    let gap = &after[..after.len() - after.trim_start().len()];
    (gap.len() < after.len()).then(|| gap.contains('\n'))
}

pub(crate) fn reform(rules: &Rules, text: &str, with_breaks: bool) -> String {
    PROMPTS.iter().filter(|&&prompt| prompt != Prompt::Strike).fold(text.into(), |text, prompt| {
        let (bare, broken) = (prompt.text(rules), prompt.text(rules) + "\n");
        if with_breaks { text.replace(&bare, &broken) } else { text.replace(&broken, &bare) }
    })
}
