//! Following a program's game from frame to frame: whose turn it is, and in which round.

mod boards;
mod ending;
mod moves;

use battleship_core::{BySide, Side};

use super::errors::Errors;
use super::script::{self, Position, Script};
use crate::judge::presentation::{Before, Style};
use crate::judge::scorecard::{Aspect, Scorecard};
use crate::read::frames::{Frame, Transcript};
use crate::read::spot::quote;
use crate::read::{Meaning, OutputLine};
use crate::{Fault, Finding, Habit};

/// What is lost of a case's errors where they put the rounds out.
const ROUNDS_AFTER_ERRORS: f64 = 0.25;

/// Each aspect's share of a game.
const GAME: [(Aspect, f64); 7] = [
    (Aspect::Boards, 0.45),
    (Aspect::Sunk, 0.20),
    (Aspect::Result, 0.15),
    (Aspect::Turns, 0.05),
    (Aspect::Rounds, 0.05),
    (Aspect::Moves, 0.05),
    (Aspect::Reveal, 0.05),
];

/// A draw is rare, and is there to try the result.
pub(super) fn shares(is_draw: bool) -> [(Aspect, f64); 7] {
    GAME.map(|(aspect, share)| match aspect {
        Aspect::Boards if is_draw => (Aspect::Result, share),
        Aspect::Result if is_draw => (Aspect::Boards, share),
        _ => (aspect, share),
    })
}

pub(super) struct Play<'a> {
    script: &'a Script<'a>,
    printed: &'a Transcript<'a>,
    card: Scorecard,
    at: Position,
    errors: Errors<'a>,
    /// Each frame that ends the game, and when it came.
    finales: Vec<(&'a Frame<'a>, Position)>,
    /// The first turn that was begun after the last.
    overtime: Option<&'a Frame<'a>>,
    /// The classes of each fleet whose sunk ships have been miscounted.
    miscounted: Vec<(Side, usize)>,
    style: Style<'a>,
    styled_turns: Vec<&'a Frame<'a>>,
    before: Before,
    are_rounds_judged: bool,
}

impl<'a> Play<'a> {
    pub(super) fn new(
        script: &'a Script<'a>,
        printed: &'a Transcript<'a>,
        style: Style<'a>,
        card: Scorecard,
    ) -> Play<'a> {
        Play {
            script,
            printed,
            card,
            at: Position { read: BySide::default(), turn: 0, due: Side::One },
            errors: Errors::default(),
            finales: Vec::new(),
            overtime: None,
            miscounted: Vec::new(),
            style,
            styled_turns: script::turns(script.styled).unwrap_or_default(),
            before: Before::Start,
            are_rounds_judged: true,
        }
    }

    pub(super) fn judge(mut self) -> Scorecard {
        self.follow();
        self.conclude()
    }

    fn follow(&mut self) {
        let frames = &self.printed.frames;
        if frames.is_empty() {
            return self.errors.note_all(self.printed.opening, self.at);
        }
        self.opening();
        let is_bare = |frame: &Frame| frame.heading().is_none() && frame.first_echo().is_none();
        let are_bare_extra =
            frames.iter().filter(|frame| !is_bare(frame)).count() * 3 > frames.len();
        let is_turn = |frame: &&Frame| frame.is_final || !(are_bare_extra && is_bare(frame));
        let mut has_final_boards = false;
        for (index, frame) in frames.iter().enumerate() {
            let is_over = self.script.shots_left(self.at) == 0;

            if frame.is_final || (is_over && is_bare(frame) && !has_final_boards) {
                self.finales.push((frame, self.at));
                has_final_boards |= frame.grid.is_some();
                self.errors.note_all(frame.lines, self.at);
            } else if !is_turn(&frame) {
                self.extra(frame);
            } else if is_over {
                self.overtime.get_or_insert(frame);
            } else {
                self.turn(frame, frames[index + 1..].iter().find(is_turn));
            }
        }
    }

    fn opening(&mut self) {
        let (wanted, printed) = (self.script.styled.opening, self.printed.opening);
        self.errors.note_all(printed, self.at);
        let place = |finding: Finding| Finding { place: Some("the title".into()), ..finding };
        if let Some(row) = printed.iter().find(|line| matches!(line.meaning, Meaning::Row(_))) {
            let finding = || {
                Finding::new(Fault::ExtraBoards, "boards are shown before the game")
                    .showing(&self.script.styled.lines[0], row)
            };
            self.card.habit(Habit::ExtraBoards, || place(finding()));
        }
        let drawn = printed.iter().rposition(|line| line.meaning.is_drawing());
        let printed = &printed[drawn.map_or(0, |last| last + 1)..];
        let has_errors = printed.iter().any(|line| matches!(line.meaning, Meaning::Error(_)));
        if has_errors || drawn.is_some() {
            self.before = Before::Unmarked;
        }
        if !has_errors {
            self.style.check((wanted, printed), self.before, &mut self.card, &place);
            self.before = printed
                .last()
                .filter(|_| !wanted.is_empty())
                .map_or(Before::Unmarked, |line| Before::OutputLine(line.meaning));
        }
    }

    /// A frame in which no turn is taken.
    fn extra(&mut self, frame: &'a Frame<'a>) {
        let (script, at) = (self.script, self.at);
        if frame.grid.is_some() && !frame.has_errors() && !self.errors.are_in(at.turn) {
            let finding = Finding::new(
                Fault::ExtraBoards,
                "the boards are shown once more than they should be",
            );
            let finding = finding.hint("they are shown once before each move, and once at the end");
            self.card.habit(Habit::ExtraBoards, || {
                script.locate(
                    finding.showing(&script.frame(at.turn).lines[0], &frame.lines[0]),
                    at,
                    frame.lines,
                )
            });
        }
        self.errors.note_all(frame.lines, at);
        self.before = Before::Unmarked;
    }

    fn turn(&mut self, frame: &'a Frame<'a>, following: Option<&'a Frame<'a>>) {
        let (side, has_echo) = (self.mover(frame, self.at.due), frame.first_echo().is_some());
        if !has_echo {
            // The output ends here, perhaps in the middle of the boards.
            let Some(following) = following else {
                self.errors.note_all(frame.lines, self.at);
                let is_answered = frame.has_errors() && self.is_bad_move_next(self.at.due);
                return self.pass_over(usize::from(is_answered), frame);
            };
            let is_afterthought = side != self.at.due && following.first_echo().is_some();
            let is_repeated = !self.passes_turn(following, side) && !self.is_bad_move_next(side);
            if is_afterthought || (is_repeated && !frame.has_errors()) {
                return self.extra(frame);
            }
        }
        self.take_over(side, frame);
        let start = self.at;
        self.judge_heading(frame);
        self.judge_boards(frame);
        self.moves(frame, following);
        if self.at.turn == start.turn && following.is_some_and(|next| self.passes_turn(next, side))
        {
            self.end_unshown_turn(frame, following);
        }

        // The layout around an error is the program's own.
        let has_bad_move =
            self.script.unread(start, side).first().is_some_and(|it| it.cell.is_err());
        if frame.has_errors()
            || has_bad_move
            || self.errors.are_in(start.turn)
            || self.card.divergence.is_some()
        {
            self.before = Before::Unmarked;
        } else {
            // A turn that is lost elsewhere must not bring a bad move's lines into this one.
            let clean = self
                .styled_turns
                .iter()
                .skip(start.turn)
                .chain(&self.styled_turns)
                .find(|it| !it.has_errors() && !it.is_final);
            // What a program says as it gives up is no habit.
            let goes_on = following
                .is_some_and(|next| !next.is_final || self.script.shots_left(self.at) <= 1);
            let lines = if goes_on {
                frame.lines
            } else {
                &frame.lines[..=frame
                    .lines
                    .iter()
                    .rposition(|it| matches!(it.meaning, Meaning::Echo(_)))
                    .unwrap_or(0)]
            };
            if let Some(wanted) = clean {
                self.present(wanted.lines, lines, start);
            }
        }
    }

    fn present(&mut self, wanted: &[OutputLine], printed: &'a [OutputLine<'a>], at: Position) {
        let script = self.script;
        self.style.check((wanted, printed), self.before, &mut self.card, &|finding| {
            script.locate(finding, at, printed)
        });
        self.before =
            printed.last().map_or(Before::Unmarked, |line| Before::OutputLine(line.meaning));
    }

    fn styled_finale(&self) -> &'a Frame<'a> {
        self.styled_turns.last().copied().unwrap_or(self.script.finale())
    }

    /// Whose frame it is: by the move that it shows if that tells, and else by its heading.
    fn mover(&self, frame: &Frame, due: Side) -> Side {
        let by_move = frame.first_echo().and_then(|line| {
            [due, !due].into_iter().find(|&side| self.find_next(side, line).is_some())
        });
        let named = frame.heading().map(|(_, side)| side);
        // Both players may have the same move next.
        let is_named_too = |&side: &Side| {
            frame.first_echo().is_some_and(|line| self.find_next(side, line).is_some())
        };
        let are_headings_right = self.card.explanation(Aspect::Turns).is_none();
        named
            .filter(is_named_too)
            .filter(|_| are_headings_right)
            .or(by_move)
            .or(named)
            .unwrap_or(due)
    }

    /// Where `line` is among the next bad moves of `side`, or the good one after them.
    fn find_next(&self, side: Side, line: &OutputLine) -> Option<usize> {
        let turn =
            self.script.unread(self.at, side).split_inclusive(|it| it.cell.is_ok()).next()?;
        turn.iter().position(|it| it.is_echoed_by(line))
    }

    fn is_bad_move_next(&self, side: Side) -> bool {
        self.script.unread(self.at, side).first().is_some_and(|it| it.cell.is_err())
    }

    fn passes_turn(&self, following: &Frame, side: Side) -> bool {
        following.is_final
            || (following.heading().is_none() && following.first_echo().is_none())
            || self.mover(following, side) != side
    }

    /// Gives the turn to `side`, whether or not it is theirs.
    fn take_over(&mut self, side: Side, frame: &'a Frame<'a>) {
        let (script, at) = (self.script, self.at);
        if side != at.due && self.is_bad_move_next(at.due) {
            self.lose_turn(frame);
        } else if side != at.due {
            let finding = || {
                script.locate(
                    wrong_turn(at.due, side, script.frame(at.turn), frame),
                    at,
                    frame.lines,
                )
            };
            let blame = self.card.go_astray(finding);
            self.card.lose(blame, Aspect::Turns, 1.0);
            (self.at.due, self.are_rounds_judged) = (side, false);
        }
    }

    fn judge_heading(&mut self, frame: &'a Frame<'a>) {
        let (script, at) = (self.script, self.at);
        let (wanted, each) = (script.frame(at.turn), 1.0 / script.turns() as f64);
        let place = |finding: Finding| script.locate(finding, at, frame.lines);
        let lacks = |what: &str, line: Option<&OutputLine>| {
            let message =
                format!("the line {} is missing", quote(line.map_or(what, |line| line.text)));
            place(Finding::new(Fault::Turn, message).titled(format!("does not show {what}")))
        };
        // A frame that is drawn again after an error need not be whole.
        let is_again = self.errors.has_visit_in(at.turn);
        match frame.heading() {
            Some((_, side)) if side != at.due => self.card.wrong(Aspect::Turns, 2.0 * each, || {
                place(wrong_turn(at.due, side, wanted, frame))
            }),
            None if !is_again => self.card.wrong(Aspect::Turns, each, || {
                lacks("whose move it is", wanted.heading().map(|it| it.0))
            }),
            _ => {}
        }
        let Some((line, ours)) = wanted.round().filter(|_| self.are_rounds_judged && !is_again)
        else {
            return;
        };
        let Some((printed, theirs)) = frame.round() else {
            return self.card.wrong(Aspect::Rounds, each, || lacks("the round", Some(line)));
        };
        let finding = || {
            let finding =
                Finding::new(Fault::Turn, format!("round {ours} is shown as round {theirs}"));
            place(
                finding
                    .hint("rounds count from 1, and each has one good move by each player")
                    .showing(line, printed),
            )
        };
        let is_new =
            self.card.explanation(Aspect::Rounds).is_none() && self.card.divergence.is_none();
        if ours != theirs && is_new && self.errors.has_visits() {
            let blame = self.card.add(finding().titled("counts a bad move as a round"));
            self.card.lose(blame, Aspect::Errors, ROUNDS_AFTER_ERRORS);
            self.are_rounds_judged = false;
        } else if ours != theirs {
            self.card.wrong(Aspect::Rounds, each, || finding().titled("counts rounds wrongly"));
        }
    }
}

fn wrong_turn(ours: Side, theirs: Side, wanted: &Frame, printed: &Frame) -> Finding {
    Finding::new(Fault::Turn, format!("it is {ours}'s turn, but {theirs} moves"))
        .hint("the players take turns, whether they hit or miss")
        .showing(&wanted.lines[0], printed.heading().map_or(&printed.lines[0], |it| it.0))
}
