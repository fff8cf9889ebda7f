//! How a program's game ends: when, with what result, and with what on the final boards.

use battleship_classroom::moves::notation;
use battleship_core::Side;

use super::{GAME, Play};
use crate::judge::plain_text::{after_the_end, stops_short};
use crate::judge::referee::errors::{self, Pairing};
use crate::judge::referee::script::Position;
use crate::judge::scorecard::{Aspect, Blame, Scorecard};
use crate::read::frames::Frame;
use crate::read::spot::quote;
use crate::read::{Meaning, OutputLine};
use crate::{Fault, Finding};

/// A game that has diverged from the expected game may run out of moves with this share of it left.
const LEFT_ASTRAY: f64 = 0.2;
/// What is lost of the result where it is right, but comes a move early or some moves late.
const MISTIMED: f64 = 0.4;

impl<'a> Play<'a> {
    /// Judges the end of the game, and then its errors.
    pub(super) fn conclude(mut self) -> Scorecard {
        let pairing = self.errors.pair(self.script);
        let stop = self.judge_end(&pairing).map(|blame| (blame, self.at));
        self.errors.judge(self.script, &pairing, stop, &mut self.card);
        if let Some(spare) = pairing.spare.first().filter(|_| self.card.divergence.is_none()) {
            let blame = self.card.add(self.needless(spare.line, spare.at));
            self.card.lose(blame, Aspect::Moves, 1.0);
        }
        self.card
    }

    /// What is to blame if the game is not played out.
    fn judge_end(&mut self, pairing: &Pairing) -> Option<Blame> {
        let (script, left) = (self.script, self.script.shots_left(self.at));
        let results = Vec::from_iter(
            self.finales.iter().filter_map(|&(frame, at)| Some((frame, at, frame.result()?))),
        );
        let boards = self
            .finales
            .iter()
            .rev()
            .find(|(frame, _)| frame.grid.is_some() && !self.is_cut(frame))
            .copied();
        let unplayed = left as f64 / script.turns() as f64;
        let is_short = left > 1 || (results.is_empty() && (left > 0 || boards.is_none()));
        if is_short {
            let finding = match results.first() {
                Some(&(frame, at, (line, winner))) => self.ended_early(frame, at, line, winner),
                None => Finding { ends_output: true, ..self.stopped(pairing) },
            };
            let blame = match self.card.divergence {
                Some(cause) if unplayed <= LEFT_ASTRAY => cause,
                _ => self.card.add(finding),
            };
            for (aspect, _) in GAME {
                self.card.lose(
                    blame,
                    aspect,
                    if matches!(aspect, Aspect::Result | Aspect::Reveal) { 1.0 } else { unplayed },
                );
            }
            return Some(blame);
        }

        let (at, finale) = (self.at, script.finale());
        let (wanted, ours) = finale.result().expect("a script has a result");
        let wrong = results.iter().find(|(_, _, (_, theirs))| *theirs != ours);
        let share = if wrong.is_some() || results.is_empty() { 1.0 } else { MISTIMED };
        let early = results.first().filter(|(_, at, _)| script.shots_left(*at) > 0);
        let finding = match (early, self.overtime, wrong) {
            (Some(&(frame, at, (line, winner))), ..) => {
                Some((self.ended_early(frame, at, line, winner), share))
            }
            (_, Some(frame), _) => Some((self.goes_on(frame), share)),
            (.., Some(&(frame, _, (line, theirs)))) => {
                let message =
                    format!("{}, so it is {}, not {}", reason(ours), result(ours), result(theirs));
                Some((
                    script.locate(
                        Finding::new(Fault::Winner, message).showing(wanted, line),
                        at,
                        frame.lines,
                    ),
                    1.0,
                ))
            }
            _ => boards.filter(|_| results.is_empty()).map(|(frame, _)| {
                let finding = Finding::new(
                    Fault::Winner,
                    format!("the line {} is missing", quote(wanted.text)),
                );
                (
                    script.locate(
                        finding.titled("does not say who wins").showing(wanted, &frame.lines[0]),
                        at,
                        frame.lines,
                    ),
                    1.0,
                )
            }),
        };
        if let Some((finding, share)) = finding {
            self.card.wrong(Aspect::Result, share, || finding);
        }
        match boards {
            Some((frame, _)) => self.judge_finale(frame),
            None => {
                let finding = self.stopped(pairing);
                self.card.wrong(Aspect::Reveal, 1.0, || finding);
            }
        }
        None
    }

    fn judge_finale(&mut self, frame: &'a Frame<'a>) {
        // Shots past the end are on these boards too, and are charged already.
        if self.overtime.is_none() && self.script.shots_left(self.at) == 0 {
            self.judge_boards(frame);
        }
        if self.overtime.is_some() || frame.has_errors() {
            return;
        }
        let last_status =
            frame.lines.iter().rposition(|line| matches!(line.meaning, Meaning::Status(_)));
        let (shown, after) =
            frame.lines.split_at(last_status.map_or(frame.lines.len(), |at| at + 1));
        let is_last = after.last().is_some_and(|line| line.meaning == Meaning::End);
        match after.first().filter(|line| line.meaning.is_own() && is_last) {
            Some(extra) => {
                let finding = || {
                    self.script.locate(
                        after_the_end(self.script.styled.end(), extra),
                        self.at,
                        frame.lines,
                    )
                };
                self.card.habit(crate::Habit::ExtraLine, finding);
                self.present(self.styled_finale().lines, shown, self.at);
            }
            None => self.present(self.styled_finale().lines, frame.lines, self.at),
        }
    }

    /// Whether the output ends within `frame`, before lines that other frames have.
    fn is_cut(&self, frame: &Frame) -> bool {
        let drawn = |frame: &Frame| {
            frame
                .lines
                .iter()
                .filter(|line| matches!(line.meaning, Meaning::Row(_) | Meaning::Status(_)))
                .count()
        };
        frame.lines.last().is_some_and(|line| line.meaning == Meaning::End)
            && drawn(frame) < drawn(&self.printed.frames[0])
    }

    /// The finding for an output that ends before the game does.
    fn stopped(&self, pairing: &Pairing) -> Finding {
        let (script, at, end) = (self.script, self.at, self.printed.end());
        if let Some(frame) = self.overtime {
            return self.goes_on(frame);
        }
        if let Some(spare) = pairing.spare.last().filter(|spare| spare.at.turn == at.turn) {
            return self.needless(spare.line, at);
        }
        let screen = self.printed.frames.last().map_or(self.printed.opening, |frame| frame.lines);
        let next = script.unread(at, at.due).first();
        let finding = match (self.errors.answered(script, at.turn), next) {
            (Some(bad), Some(next)) => Finding::new(
                Fault::StopsEarly,
                format!("the game stops after the error for `{};`", bad.typed),
            )
            .hint(format!("after an error, the same player goes on with `{};`", next.typed))
            .titled("stops after an error")
            .showing(next.line, end),
            _ if self.printed.frames.last().is_some_and(|frame| frame.is_final)
                && script.shots_left(at) > 0 =>
            {
                Finding::new(
                    Fault::StopsEarly,
                    "the game is ended with no result, though there are moves still to play",
                )
                .showing(&script.frame(at.turn).lines[0], &screen[0])
            }
            (_, Some(bad)) if bad.cell.is_err() && !self.printed.frames.is_empty() => Finding {
                fault: Fault::StopsEarly,
                ..errors::missing(bad, end, "the output stops")
            }
            .titled("stops at a bad move"),
            _ => {
                let wanted = if self.printed.frames.is_empty() {
                    script.styled.lines
                } else {
                    script.frame(at.turn).lines
                };
                let is_begun = self.printed.frames.last().is_none_or(|frame| {
                    frame.first_echo().is_none() && frame.is_final == script.frame(at.turn).is_final
                });
                let is_shown = |line: &&OutputLine| {
                    is_begun
                        && screen.iter().any(|shown| shown.meaning.kind() == line.meaning.kind())
                };
                let next = wanted.iter().find(|line| !is_shown(line)).unwrap_or(&wanted[0]);
                let last_words = self.printed.last_line().filter(|line| line.meaning.is_own());
                stops_short(next, last_words.unwrap_or(end))
            }
        };
        if self.printed.frames.is_empty() { finding } else { script.locate(finding, at, screen) }
    }

    fn needless(&self, error: &OutputLine, at: Position) -> Finding {
        let script = self.script;
        let wanted = &script.frame(at.turn).lines[0];
        let is_in = |frame: &&Frame| frame.lines.iter().any(|line| std::ptr::eq(line, error));
        let Some(frame) = self.printed.frames.iter().find(is_in) else {
            return errors::needless(error, None, &script.styled.lines[0]);
        };
        // It is about the move that its frame shows, or would have shown.
        let has_moved = frame.first_echo().is_some_and(|echo| echo.spot.at < error.spot.at)
            && at.read[!at.due] > 0;
        let good = if has_moved {
            script.moves[!at.due].get(at.read[!at.due] - 1)
        } else {
            script.unread(at, at.due).first()
        };
        let at = if has_moved {
            Position { turn: at.turn.saturating_sub(1), due: !at.due, ..at }
        } else {
            at
        };
        script.locate(
            errors::needless(error, good.filter(|it| it.cell.is_ok() && !frame.is_final), wanted),
            at,
            frame.lines,
        )
    }

    fn ended_early(
        &self,
        frame: &Frame,
        at: Position,
        line: &OutputLine,
        winner: Option<Side>,
    ) -> Finding {
        let script = self.script;
        // A cell of `owner`'s fleet that a move still to come hits.
        let afloat = |owner: Side| {
            let hit = script.key.fleets.as_ref()?[owner].cells();
            let shot = script.moves[!owner][..at.read[!owner]].iter().filter_map(|it| it.cell.ok());
            let shot = Vec::from_iter(shot);
            Some((owner, hit.iter().find(|cell| !shot.contains(cell))?))
        };
        let loser = winner.map_or(at.due, |winner| !winner);
        let finding = match afloat(loser).or_else(|| afloat(!loser)).filter(|_| script.shots_left(at) > 1 || afloat(at.due).is_some()) {
            Some((owner, cell)) => Finding::new(
                Fault::GameEnd,
                format!("the game is ended as {}, but {owner}'s ship at {} has not been hit", result(winner), notation(cell)),
            ),
            None => Finding::new(Fault::GameEnd, format!("the game is ended before {} has finished the round", at.due))
                .hint("Player 2 always has a last shot, and it is a draw if that sinks the other fleet too"),
        };
        script.locate(finding.showing(&script.frame(at.turn).lines[0], line), at, frame.lines)
    }

    fn goes_on(&self, frame: &Frame) -> Finding {
        let (wanted, winner) = self.script.finale().result().expect("a script has a result");
        let finding = Finding::new(
            Fault::GameEnd,
            format!("{}, so the game is over, but it goes on", reason(winner)),
        );
        self.script.locate(finding.showing(wanted, &frame.lines[0]), self.at, frame.lines)
    }
}

fn result(winner: Option<Side>) -> String {
    winner.map_or("a draw".into(), |side| format!("a win for {side}"))
}

fn reason(winner: Option<Side>) -> String {
    match winner {
        Some(side) => format!("only {}'s fleet is sunk", !side),
        None => "both fleets are sunk in the same round".into(),
    }
}
