//! Which moves of its file a program makes in a turn.

use super::Play;
use crate::judge::presentation::check_wording;
use crate::judge::referee::errors;
use crate::judge::referee::script::Position;
use crate::judge::scorecard::Aspect;
use crate::read::frames::Frame;
use crate::read::referee::echo;
use crate::read::spot::quote;
use crate::read::{Meaning, OutputLine};
use crate::{Fault, Finding};

/// How many moves a program may pass over, and still be followed.
const MOST_SKIPPED: usize = 12;

impl<'a> Play<'a> {
    /// Reads the moves that `frame` shows, and notes its errors.
    pub(super) fn moves(&mut self, frame: &'a Frame<'a>, following: Option<&'a Frame<'a>>) {
        let start = self.at.turn;
        for (index, line) in frame.lines.iter().enumerate() {
            if !matches!(line.meaning, Meaning::Echo(_)) {
                self.errors.note(line, self.at, frame.lines);
                continue;
            }
            let (script, at) = (self.script, self.at);
            if at.turn > start && self.find_next(at.due, line).is_some() {
                // It shows no boards before this move.
                let bare =
                    Frame { lines: &frame.lines[index..=index], grid: None, is_final: false };
                self.judge_boards(&bare);
            } else if at.turn > start {
                continue;
            }
            let rest = &frame.lines[index + 1..];
            let error = rest
                .iter()
                .find(|it| !it.meaning.is_own())
                .filter(|it| matches!(it.meaning, Meaning::Error(_)));
            let tries_again = rest.iter().any(|it| matches!(it.meaning, Meaning::Echo(_)))
                || following.is_none_or(|next| {
                    !next.is_final && next.heading().is_some_and(|(_, side)| side == at.due)
                });
            self.make_move(
                line,
                error.filter(|_| tries_again),
                &|finding| script.locate(finding, at, frame.lines),
                frame,
            );
        }
    }

    /// Takes the move that `line` shows. If the program turns it down, it does so with `refusal`.
    fn make_move(
        &mut self,
        line: &'a OutputLine<'a>,
        refusal: Option<&'a OutputLine<'a>>,
        place: &dyn Fn(Finding) -> Finding,
        frame: &'a Frame<'a>,
    ) {
        let (side, each) = (self.at.due, 1.0 / self.script.turns() as f64);
        let unread = self.script.unread(self.at, side);
        let Some(good) = unread.iter().position(|it| it.cell.is_ok()) else { return };
        let further = || {
            unread.iter().take(MOST_SKIPPED).position(|it| it.cell.is_ok() && it.is_echoed_by(line))
        };
        let wrong_move = || {
            let shown = Some(echo(line.text))
                .filter(|shown| !shown.is_empty())
                .map_or("none".into(), quote);
            let message = format!("the move is `{}`, but {shown} is shown", unread[good].typed);
            place(Finding::new(Fault::Move, message).showing(unread[good].line, line))
        };
        let found = self.find_next(side, line);
        let last = self.at.read[side].checked_sub(1).map(|last| &self.script.moves[side][last]);
        if found.is_none() && last.is_some_and(|last| last.cell.is_err() && last.is_echoed_by(line))
        {
            // It is stuck on a bad move, or shows it twice.
            return;
        }
        let skipped =
            further().filter(|_| found.is_none() && self.card.explanation(Aspect::Moves).is_none());
        let index = match (found, skipped) {
            (Some(index), _) => index,
            (None, Some(index)) => {
                let blame = self.card.go_astray(wrong_move);
                self.card.lose(blame, Aspect::Moves, 1.0);
                index
            }
            // A bad move may be shown in any way.
            (None, None) if good > 0 => 0,
            (None, None) if refusal.is_some() => 0,
            (None, None) => {
                self.card.wrong(Aspect::Moves, each, wrong_move);
                0
            }
        };
        self.pass_over(index, frame);
        let made = &unread[index];
        self.at.read[side] += 1;
        match refusal {
            _ if made.cell.is_err() => self.errors.visit(side, self.at, frame.lines, true),
            Some(error) => {
                let blame =
                    self.card.go_astray(|| place(errors::needless(error, Some(made), made.line)));
                self.card.lose(blame, Aspect::Moves, 1.0);
            }
            None => {
                // Only a move that reads as a cell is checked with the rest of its frame.
                if found.is_some() && line.meaning == Meaning::Echo(None) {
                    check_wording(made.line, line, &mut self.card, place);
                }
                self.next_turn();
            }
        }
    }

    /// Reads so many moves that the program does not show.
    pub(super) fn pass_over(&mut self, count: usize, frame: &'a Frame<'a>) {
        for _ in 0..count {
            let (side, is_bad) = (self.at.due, self.is_bad_move_next(self.at.due));
            self.at.read[side] += 1;
            if is_bad {
                self.errors.visit(side, self.at, frame.lines, false);
            }
        }
    }

    fn next_turn(&mut self) {
        self.errors.forget_echo();
        self.at = Position { turn: self.at.turn + 1, due: !self.at.due, ..self.at };
    }

    /// The turn passes with no good move shown. The `following` boards tell whether one was made.
    pub(super) fn end_unshown_turn(
        &mut self,
        frame: &'a Frame<'a>,
        following: Option<&'a Frame<'a>>,
    ) {
        let (script, at, side) = (self.script, self.at, self.at.due);
        let unread = script.unread(at, side);
        let Some((good, cell)) =
            unread.iter().enumerate().find_map(|(index, it)| Some((index, it.cell.ok()?)))
        else {
            return self.next_turn();
        };
        let has_bad_move = good > 0 || self.errors.has_visit_in(at.turn);
        let is_shown = following
            .and_then(|next| next.grid.as_ref())
            .is_some_and(|grid| b"XO".contains(&grid.at(!side, cell)));
        if has_bad_move && !is_shown {
            return self.lose_turn(frame);
        }
        if !has_bad_move {
            let finding = Finding::new(
                Fault::Move,
                format!("the line {} is missing", quote(unread[good].line.text)),
            );
            let finding =
                || script.locate(finding.titled("does not show the move"), at, frame.lines);
            self.card.wrong(Aspect::Moves, 1.0 / script.turns() as f64, finding);
        }
        self.pass_over(good + 1, frame);
        self.next_turn();
    }

    /// A bad move ends the turn, with an error or as if it were a shot.
    pub(super) fn lose_turn(&mut self, frame: &'a Frame<'a>) {
        if !self.errors.has_visit_in(self.at.turn) {
            self.pass_over(1, frame);
        }
        let blame = self.errors.lose_turn(self.script, self.at, frame.lines, &mut self.card);
        self.card.divergence.get_or_insert(blame);
        self.next_turn();
    }
}
