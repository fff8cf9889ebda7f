//! Going through a program's replies beside the expected ones, a line of input at a time.
//!
//! The input is fixed, so a program that takes one line wrongly may take many after it for
//! something else. Those replies are lost to the first fault, and judging goes on where they agree.

mod screen;

use battleship_classroom::ultimate::Prompt;

use super::explain;
use super::step::{Step, is_same_question};
use crate::judge::Leniency;
use crate::judge::plain_text::{after_the_end, stops_short};
use crate::judge::presentation::{Before, Style};
use crate::judge::scorecard::{Aspect, Blame, Scorecard};
use crate::read::replies::Reply;
use crate::read::spot::quote;
use crate::read::{Check, Meaning, OutputLine};
use crate::{Fault, Finding, Habit, Screens};

/// How many lines are shown as the input that led to a fault.
const LINES_SHOWN: usize = 4;
/// What is lost of a bad line for another message, or for a game that does not stay as it was.
const HALF: f64 = 0.5;
/// How many replies are compared to tell whether a program has read a line without answering it.
const LOOK_AHEAD: usize = 12;

/// Each aspect's share of a game.
pub(super) const GAME: [(Aspect, f64); 4] = [
    (Aspect::Boards, 0.65),
    (Aspect::Result, 0.20),
    (Aspect::Turns, 0.10),
    (Aspect::ShipsLeft, 0.05),
];

pub(super) struct Dialogue<'a> {
    steps: &'a [Step],
    wanted: &'a [Reply<'a>],
    printed: &'a [Reply<'a>],
    style: Style<'a>,
    card: Scorecard,
    /// How many lines of input have been read.
    read: usize,
    before: Before,
    /// The share of an aspect that each reply has in it, and of the errors that each refusal has.
    each: f64,
    each_refusal: f64,
    /// And of the boards, that each drawing of them has.
    each_drawing: f64,
}

/// A line of input, and the reply to it as it should be and as it is.
#[derive(Clone, Copy)]
struct Exchange<'a> {
    steps: &'a [Step],
    read: usize,
    wanted: Reply<'a>,
    printed: Reply<'a>,
}

impl<'a> Dialogue<'a> {
    pub(super) fn new(
        steps: &'a [Step],
        wanted: &'a [Reply<'a>],
        printed: &'a [Reply<'a>],
        style: Style<'a>,
        card: Scorecard,
    ) -> Dialogue<'a> {
        let each = 1.0 / wanted.len() as f64;
        let each_refusal =
            1.0 / wanted.iter().filter(|reply| reply.is_refusal()).count().max(1) as f64;
        let is_drawn = |reply: &&Reply| reply.lines.iter().any(|line| line.meaning.is_drawing());
        let each_drawing = 1.0 / wanted.iter().filter(is_drawn).count().max(1) as f64;
        Dialogue {
            steps,
            wanted,
            printed,
            style,
            card,
            each_drawing,
            read: 0,
            before: Before::Unmarked,
            each,
            each_refusal,
        }
    }

    pub(super) fn follow(mut self) -> Scorecard {
        for (at, &printed) in self.printed.iter().enumerate() {
            let printed = self.skip_unanswered(at, printed);
            let Some(&wanted) = self.wanted.get(self.read) else { break };
            let exchange = Exchange { steps: self.steps, read: self.read, wanted, printed };
            match (wanted.asks, printed.asks) {
                (None, _) => self.judge_end(exchange),
                (_, None) => self.stop(exchange),
                _ => self.judge(exchange),
            }
            self.read += 1;
        }
        self.card
    }

    /// Where the program reads on after bad lines without asking again, marks those lines, and
    /// gives what is left of its reply for the next good one.
    fn skip_unanswered(&mut self, at: usize, mut printed: Reply<'a>) -> Reply<'a> {
        let rest = self.wanted.get(self.read..).unwrap_or_default();
        let refusals =
            rest.iter().take_while(|reply| reply.is_refusal()).take(LOOK_AHEAD * 8).count();
        let state = |reply: &Reply| {
            (reply.asks, reply.call().map(|it| it.1), reply.ships_left().map(|it| it.1))
        };
        let agreement = |wanted: &[Reply]| {
            let pairs = wanted.iter().zip(&self.printed[at..]).take(LOOK_AHEAD);
            let is_alike = |(a, b): &(&Reply, &Reply)| state(a) == state(b);
            pairs.take_while(is_alike).count()
        };
        // A program that takes a bad line for a good one gives the lines after it messages.
        let is_followed_by_messages = || {
            let next = rest.iter().skip(refusals).zip(&self.printed[at..]).skip(1).take(refusals);
            next.into_iter().any(|(ours, theirs)| theirs.is_refusal() && !ours.is_refusal())
        };
        let reads_on_to_good = refusals > 0
            && agreement(rest) == 0
            && agreement(&rest[refusals..]) >= 3
            && !is_followed_by_messages();
        // More messages than one line can get are for as many lines.
        let fails = self
            .read
            .checked_sub(1)
            .and_then(|at| self.steps.get(at))
            .map_or(0, |it| it.fails.len());
        let messages = printed.mistakes().count();
        let unanswered = match () {
            _ if reads_on_to_good => refusals,
            _ if (fails.max(1) + 1..=refusals).contains(&messages) => messages - 1,
            _ => 0,
        };
        for &wanted in &rest[..unanswered] {
            let exchange = Exchange { steps: self.steps, read: self.read, wanted, printed };
            let message = printed.mistakes().next().filter(|_| wanted.mistakes().next().is_some());
            let after = message
                .and_then(|(line, _)| printed.lines.iter().position(|it| std::ptr::eq(it, line)));
            let (answer, left) = printed.lines.split_at(after.map_or(0, |at| at + 1));
            if let (Some(step), true) = (exchange.step(), wanted.mistakes().next().is_some()) {
                self.judge_message(
                    step,
                    Exchange { printed: Reply { lines: answer, ..printed }, ..exchange },
                    printed.first(),
                );
            }
            let finding = Finding::new(
                Fault::Prompt,
                "a bad line must get the prompt again, but the program only reads on",
            );
            self.card.habit(Habit::Missing("prompt-after-a-bad-line".into()), || {
                exchange.locate(finding.showing(wanted.last(), &left[0]))
            });
            (printed.lines, self.read, self.before) = (left, self.read + 1, Before::Unmarked);
        }
        printed
    }

    fn judge(&mut self, exchange: Exchange<'a>) {
        let Exchange { wanted, printed, .. } = exchange;
        let side = |reply: Reply| reply.turn().map(|it| it.1);
        let is_in_step = is_same_question(wanted.asks, printed.asks);
        let is_other_player =
            side(wanted).zip(side(printed)).is_some_and(|(ours, theirs)| ours != theirs);
        if let Some(cause) = self.card.divergence.filter(|_| !is_in_step || is_other_player) {
            return self.lose_reply(cause, wanted);
        }
        if let Some(step) = exchange.step() {
            let turning =
                self.judge_decision(step, exchange).map(|finding| exchange.locate(finding));
            if let Some(finding) = turning {
                let cause = (self.card.divergence.or_else(|| self.board_fault_behind(exchange)))
                    .unwrap_or_else(|| self.card.add(finding));
                if self.card.divergence.replace(cause).is_none() && wanted.is_refusal() {
                    // To play a bad line spoils the game, which is worse than to give it no message.
                    self.card.lose(cause, Aspect::Errors, HALF);
                }
                return self.lose_reply(cause, wanted);
            }
        }
        self.judge_screen(exchange);
        self.present(exchange);
    }

    /// Marks what the program makes of the line, and gives the finding if that changes its game.
    fn judge_decision(&mut self, step: &Step, exchange: Exchange<'a>) -> Option<Finding> {
        let Exchange { wanted, printed, .. } = exchange;
        let is_in_step = is_same_question(wanted.asks, printed.asks);
        let ships = |reply: Reply| reply.ships_left().map(|it| it.1);
        if let Some(ours) = wanted.mistakes().next() {
            let has_fewer_ships =
                ships(wanted).zip(ships(printed)).is_some_and(|(ours, theirs)| ours != theirs);
            let is_list_right = self.card.explanation(Aspect::ShipsLeft).is_none();
            let is_turn_right = self.card.explanation(Aspect::Turns).is_none();
            let is_other_player =
                wanted.turn().zip(printed.turn()).is_some_and(|(ours, theirs)| ours.1 != theirs.1);
            let has_moved_on = !is_in_step
                || printed.call().is_some()
                || (has_fewer_ships && is_list_right)
                || (is_other_player && is_turn_right);
            if !has_moved_on {
                self.judge_message(step, exchange, printed.first());
            }
            return has_moved_on.then(|| match printed.mistakes().next() {
                Some(_) => explain::no_recovery(step, wanted, printed),
                None => explain::missing_error(step, ours, printed.first()),
            });
        }
        if let Some(theirs) = printed.mistakes().next().filter(|_| !wanted.is_refusal()) {
            let is_played = ships(wanted) == ships(printed)
                && wanted.call().is_some() == printed.call().is_some();
            let finding = explain::needless_error(step, wanted.first(), theirs);
            if !(is_in_step && is_played) {
                return Some(finding);
            }
            self.card.wrong(Aspect::Turns, self.each, || exchange.locate(finding));
        }
        let wrong_call = wanted.call().filter(|ours| printed.call().map(|it| it.1) != Some(ours.1));
        let wrong_call = wrong_call.map(|ours| {
            explain::wrong_call(step, ours, printed.call().map(|it| it.0), printed.first())
        });
        match wrong_call {
            Some(finding) if !is_in_step && printed.call().is_some() => return Some(finding),
            Some(finding) if is_in_step => {
                // Without the line, the boards still tell.
                let aspect = if printed.call().is_some() { Aspect::Boards } else { Aspect::Turns };
                self.card.wrong(aspect, self.each, || exchange.locate(finding))
            }
            _ => {}
        }
        (!is_in_step).then(|| explain::wrong_prompt(step, wanted, printed))
    }

    /// A ship in the wrong place makes later strikes and placements go wrong.
    fn board_fault_behind(&self, exchange: Exchange) -> Option<Blame> {
        let Exchange { wanted, printed, .. } = exchange;
        let is_miscalled =
            wanted.call().zip(printed.call()).is_some_and(|(ours, theirs)| ours.1 != theirs.1);
        let clashes = |reply: Reply| reply.mistakes().any(|(_, check)| check == Check::Occupied);
        self.card
            .explanation(Aspect::Boards)
            .filter(|_| is_miscalled || clashes(wanted) != clashes(printed))
    }

    /// Marks the message for a bad line. Where there is none, the program prints `instead`.
    fn judge_message(&mut self, step: &Step, exchange: Exchange<'a>, instead: &OutputLine) {
        let Exchange { wanted, printed, .. } = exchange;
        let Some(ours) = wanted.mistakes().next() else { return };
        let (finding, share) = match printed.mistakes().next() {
            Some((line, check))
                if check == ours.1
                    && matches!(line.meaning, Meaning::Mistake(_, Some(_)))
                    && line.meaning != ours.0.meaning =>
            {
                (explain::wrong_ship(step, ours.0, line), HALF)
            }
            _ if printed.mistakes().any(|(_, check)| check == ours.1) => return,
            Some((_, check)) if step.fails.contains(&check) => {
                self.card.forgives(Leniency::OtherError);
                return;
            }
            Some(theirs) => (explain::wrong_error(step, ours, theirs), HALF),
            None if instead.meaning == Meaning::Remark => {
                (explain::vague_error(step, ours.0, instead), HALF)
            }
            None => (explain::missing_error(step, ours, instead), 1.0),
        };
        let blame = self.card.divergence.unwrap_or_else(|| self.card.add(exchange.locate(finding)));
        self.card.lose(blame, Aspect::Errors, share * self.each_refusal);
    }

    /// Marks the reply to the last line.
    fn judge_end(&mut self, exchange: Exchange<'a>) {
        let Exchange { wanted, printed, .. } = exchange;
        let place = |finding: Finding| exchange.locate(finding);
        let Some((line, ours)) = wanted.winner() else {
            // The input ends before the game does.
            if printed.first().meaning != Meaning::End && self.card.divergence.is_none() {
                self.card.habit(Habit::ExtraLine, || {
                    place(after_the_end(wanted.last(), printed.first()))
                });
            }
            return;
        };
        let has_thanks = printed.lines.iter().any(|line| line.meaning == Meaning::Thanks);
        let finding = match (printed.winner(), exchange.step()) {
            (Some((_, theirs)), _) if theirs == ours => None,
            (Some((printed, theirs)), _) => Some(
                Finding::new(Fault::Winner, format!("{ours} has won, not {theirs}"))
                    .showing(line, printed),
            ),
            (None, Some(step)) if printed.asks.is_some() => {
                Some(explain::wrong_prompt(step, wanted, printed))
            }
            (None, _) if has_thanks => {
                let finding = Finding::new(
                    Fault::Winner,
                    format!("the line {} is missing", quote(line.text)),
                );
                Some(finding.titled("does not say who wins").showing(line, printed.last()))
            }
            (None, _) => return self.stop(exchange),
        };
        let is_told = printed.winner().is_some();
        if let Some(finding) = finding {
            self.card.wrong(Aspect::Result, 1.0, || place(finding));
        }
        if printed.asks.is_none() || is_told {
            if let (Some(step), None) = (exchange.step(), printed.asks) {
                self.judge_decision(step, exchange);
            }
            self.judge_screen(exchange);
            self.present(exchange);
        }
    }

    /// The output ends here, and all that should follow is lost.
    fn stop(&mut self, exchange: Exchange<'a>) {
        let Exchange { wanted, printed, .. } = exchange;
        let finding = match exchange.step().filter(|_| printed.winner().is_some()) {
            Some(step) => explain::wrong_prompt(step, wanted, printed),
            None if self.read == 0
                && printed.first().meaning == Meaning::End
                && !printed.first().spot.text.trim().is_empty() =>
            {
                Finding::new(Fault::StopsEarly, "no boards are shown after the opening rules")
                    .showing(wanted.first(), printed.last())
            }
            None => {
                let is_shown = |line: &&OutputLine| {
                    printed.lines.iter().any(|shown| shown.meaning.kind() == line.meaning.kind())
                };
                stops_short(
                    wanted.lines.iter().find(|line| !is_shown(line)).unwrap_or(wanted.first()),
                    printed.last(),
                )
            }
        };
        let blame = self.card.divergence.unwrap_or_else(|| self.card.add(exchange.locate(finding)));
        self.wanted[self.read..].iter().for_each(|&wanted| self.lose_reply(blame, wanted));
        self.card.lose(blame, Aspect::Result, 1.0);
    }

    fn lose_reply(&mut self, blame: Blame, wanted: Reply) {
        for (aspect, _) in GAME.into_iter().filter(|it| it.0 != Aspect::Result) {
            self.card.lose(blame, aspect, self.each);
        }
        self.card.lose(
            blame,
            Aspect::Errors,
            if wanted.is_refusal() { self.each_refusal } else { 0.0 },
        );
        self.before = Before::Unmarked;
    }
}

impl<'a> Exchange<'a> {
    fn step(self) -> Option<&'a Step> {
        self.steps.get(self.read.checked_sub(1)?)
    }

    fn locate(self, finding: Finding) -> Finding {
        let read = self.read.min(self.steps.len());
        let place = self.step().map_or("the first screen".into(), |step| {
            let doing = match step.prompt {
                Prompt::Place => "placing",
                Prompt::Confirm => "confirming",
                Prompt::Strike => "striking",
                Prompt::Yield(_) => "yielding",
            };
            format!("input line {read}, {} {doing}", step.by)
        });
        let latest = (1..).zip(&self.steps[..read]).skip(read.saturating_sub(LINES_SHOWN));
        Finding {
            place: Some(place).filter(|_| finding.fault != Fault::NoOutput),
            input: latest.map(|(number, step)| format!("line {number}: {}", step.typed)).collect(),
            screens: Some(Box::new(Screens::new(self.wanted.lines, self.printed.lines))),
            ..finding
        }
    }
}
