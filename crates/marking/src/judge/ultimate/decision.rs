//! What a program makes of a line of input: whether it plays it, what it says, and what it asks next.

use battleship_classroom::ultimate::Prompt;

use super::Judge;
use super::align::{Exchange, is_same_question};
use crate::Habit;
use crate::case::TypedLine;
use crate::fault::{Aspect, Fault, Part};
use crate::judge::Leniency;
use crate::read::replies::Reply;
use crate::read::{Check, Meaning};

impl<'a> Judge<'a> {
    /// Gives the fault if it changes the program's game.
    pub(super) fn judge_decision(&mut self, exchange: Exchange<'a>) -> Option<usize> {
        let (line, Exchange { wanted, printed, .. }) = (self.line(exchange)?, exchange);
        if let Some(length) = exchange.unprompted {
            self.judge_message(
                line,
                exchange,
                Reply { lines: &printed.lines[..length], ..printed },
            );
            let evidence = self.evidence(exchange).showing(wanted.last(), &printed.lines[length]);
            self.judgement
                .plain_habit(Habit::Missing("prompt-after-a-bad-line".into()), || evidence);
            return None;
        }
        let is_move = matches!(line.prompt, Prompt::Place | Prompt::Strike);
        let (message, firsts) = (printed.mistakes().next(), (wanted.first(), printed.first()));
        let lists = wanted.ships_left().zip(printed.ships_left());
        let lists =
            lists.map_or((wanted.last(), printed.last()), |(ours, theirs)| (ours.0, theirs.0));
        let is_played = is_move && exchange.is_played(line);
        let (fault, lines) = match (line.fails.first(), message) {
            (Some(&check), None) if is_played => (Fault::NoMessage { check, is_played }, firsts),
            (Some(_), Some(_)) if is_played => (Fault::PlaysRefusedLine, lists),
            (None, Some((shown, check))) if is_move && !is_played => {
                (Fault::RefusesGoodLine(check), (wanted.first(), shown))
            }
            (None, None) if is_move && !is_played => (Fault::IgnoresGoodLine, lists),
            _ => return self.judge_reply(line, exchange),
        };
        // A ship in the wrong place makes later ones clash, or not.
        let checks = || line.fails.iter().copied().chain(message.map(|it| it.1));
        let is_clash = checks().any(|it| matches!(it, Check::Occupied | Check::Touching));
        let behind = self.misdrawn().filter(|_| is_clash);
        Some(behind.unwrap_or_else(|| self.add(fault, 0.0, exchange, lines)))
    }

    fn misdrawn(&self) -> Option<usize> {
        self.judgement.earlier(|fault| matches!(fault, Fault::Boards(_) | Fault::NotCleared))
    }

    /// Judges the reply to a line that is rightly played, or rightly not.
    fn judge_reply(&mut self, line: &TypedLine, exchange: Exchange<'a>) -> Option<usize> {
        let Exchange { wanted, printed, .. } = exchange;
        if let Some((shown, check)) = printed.mistakes().next().filter(|_| !line.is_refused) {
            self.add(Fault::RefusesGoodLine(check), self.each, exchange, (wanted.first(), shown));
        }
        let (miscall, turns) = (self.judge_call(exchange), wanted.turn().zip(printed.turn()));
        let is_in_step = is_same_question(wanted.asks, printed.asks);
        let passes_turn = turns.filter(|(ours, theirs)| {
            // A line that named this player a moment ago is a witness too.
            let was_named =
                exchange.previous.and_then(Reply::turn).is_some_and(|it| it.1 == ours.1);
            ours.1 != theirs.1 && ((line.is_refused && was_named) || self.is_other_player(exchange))
        });
        if is_in_step && passes_turn.is_none() {
            self.judge_message(line, exchange, printed);
            return None;
        }
        let (ours, theirs) = wanted.asks.zip(printed.asks)?;
        let fault = match line.prompt {
            _ if miscall.is_some() => return miscall,
            Prompt::Place | Prompt::Strike if line.is_refused => Fault::MistakeCostsTurn,
            prompt if line.is_refused => Fault::TakesJunk(prompt),
            Prompt::Confirm | Prompt::Yield(_)
                if is_same_question(Some(theirs), Some(line.prompt)) =>
            {
                Fault::RefusesAnswer
            }
            _ if is_in_step => Fault::OutOfTurn(line.viewer),
            _ => Fault::WrongQuestion { wanted: ours, shown: theirs },
        };
        let lines = passes_turn.map_or((wanted.last(), printed.last()), |(a, b)| (a.0, b.0));
        Some(self.add(fault, 0.0, exchange, lines))
    }

    /// Whether the boards bear out a line that names the other player, by showing that player's ships
    /// here or in the next two replies. A fleet that is still to be placed shows only then.
    fn is_other_player(&self, exchange: Exchange) -> bool {
        let fleets = |reply: Reply| Some(reply.marks()?.map(|board| board.contains(&b'#')));
        let replies = self.exchanges[exchange.read..].iter().take(3);
        let mut shown = replies.filter_map(|it| fleets(it.wanted).zip(fleets(it.printed)));
        shown.any(|(wanted, shown)| {
            wanted.one != wanted.two && (shown.two, shown.one) == (wanted.one, wanted.two)
        })
    }

    /// Gives the fault if a hit is called a miss, or a miss a hit.
    pub(super) fn judge_call(&mut self, exchange: Exchange<'a>) -> Option<usize> {
        let (wanted, is_hit) = exchange.wanted.call()?;
        let Some((shown, called)) = exchange.printed.call() else {
            let lines = (wanted, exchange.printed.first());
            self.add(Fault::Missing(Part::Call), self.each, exchange, lines);
            return None;
        };
        (called != is_hit).then(|| match self.misdrawn() {
            Some(cause) => {
                self.judgement.blame(cause, Aspect::Boards, self.each);
                cause
            }
            None => self.add(Fault::WrongCall { is_hit }, self.each, exchange, (wanted, shown)),
        })
    }

    /// Judges the message in the `answer` to a bad line.
    fn judge_message(&mut self, line: &TypedLine, exchange: Exchange<'a>, answer: Reply<'a>) {
        let Some((wanted, check)) = exchange.wanted.mistakes().next() else { return };
        let first = exchange.printed.first();
        let (fault, shown) = match answer.mistakes().next() {
            Some((shown, theirs))
                if theirs == check
                    && matches!(shown.meaning, Meaning::Mistake(_, Some(_)))
                    && shown.meaning != wanted.meaning =>
            {
                (Fault::WrongShipNamed(check), shown)
            }
            _ if answer.mistakes().any(|(_, theirs)| theirs == check) => return,
            Some((_, theirs)) if line.fails.contains(&theirs) => {
                self.judgement.forgives(Leniency::OtherError);
                return;
            }
            Some((shown, theirs)) => (Fault::WrongMessage { wanted: check, shown: theirs }, shown),
            None if first.meaning == Meaning::Remark => (Fault::VagueMessage(check), first),
            None => (Fault::NoMessage { check, is_played: false }, first),
        };
        self.add(fault, self.each_refusal, exchange, (wanted, shown));
    }
}
