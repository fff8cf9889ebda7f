//! One player's part in the battle: aiming, firing and taking help.

use std::mem;

use anyhow::{Result, bail, ensure};
use battleship_core::{Cell, Side};
use battleship_session::Phase;
use battleship_session::advice::Advice;
use battleship_session::words::{self, count};
use ratatui::crossterm::event::KeyCode;

use super::answer::{Progress, Question};
use super::cursor::Cursor;
use super::overlay::Overlay;
use super::request::Request;
use crate::local::LocalGame;
use crate::screen::input::{Input, Spot, shifted};
use crate::screen::widgets::board::Scroll;
use crate::screen::widgets::chrome::Status;
use crate::task::Waiting;

pub(super) struct Battle {
    side: Side,
    pub(super) cursor: Cursor,
    pub(super) target_scroll: Scroll,
    pub(super) own_scroll: Scroll,
    pub(super) shows_heat: bool,
    pub(super) pending: PendingTurn,
}

/// What lasts only until the next shot or volley is fired.
#[derive(Default)]
pub(super) struct PendingTurn {
    /// The volley being called, or one shot that waits for the bot to finish its turn.
    pub(super) marked: Vec<Cell>,
    pub(super) hinted: Vec<Cell>,
    /// The other squares in the hint's reason.
    pub(super) spoken_of: Vec<Cell>,
    pub(super) wants_hint: bool,
    pub(super) question: Option<Question>,
    /// How many events the log is scrolled back.
    pub(super) log_back: usize,
    /// Whether the cursor is on the player's own board, to scroll it.
    pub(super) inspects: bool,
    /// Until the player aims, assist does it for them.
    has_aimed: bool,
    has_advice: bool,
}

impl Battle {
    pub(super) fn new(session: &LocalGame, side: Side) -> Battle {
        let (rules, mut cursor) = (session.rules(), Cursor::new(session.rules()));
        let last = session.view().target(side).shots().last().map(|shot| shot.at);
        let middle = rules.cell((rules.rows() - 1) / 2, (rules.columns() - 1) / 2);
        cursor.jump(last.or(middle).unwrap_or(cursor.at()));
        let (target_scroll, own_scroll, pending) = Default::default();
        Battle { side, cursor, target_scroll, own_scroll, shows_heat: session.is_assist(), pending }
    }

    /// The shots that the player has now, if it is their turn.
    pub(super) fn shots(&self, session: &LocalGame) -> Option<usize> {
        session.view().turn().filter(|turn| turn.side == self.side).map(|turn| turn.shots)
    }

    pub(super) fn handle(&mut self, session: &mut LocalGame, input: Input) -> Result<Request> {
        if let Some(question) = &mut self.pending.question {
            match question.handle(session.view().target(self.side), input)? {
                Progress::Asking => {}
                Progress::Cancelled => self.pending.question = None,
                Progress::Answered { shots, named } => {
                    self.pending = PendingTurn::default();
                    let notes = session.report(&shots, named)?;
                    if !notes.is_empty() {
                        return Ok(Request::Say(Status::plain(notes.join(" "))));
                    }
                }
            }
            return Ok(Request::Redraw);
        }
        if self.cursor.handle(input) {
            self.pending.has_aimed = true;
            return Ok(Request::Redraw);
        }
        self.pending.has_aimed |= matches!(input, Input::Click(Spot::Cell(_)));
        let (events, pending) = (session.view().events().len(), &mut self.pending);
        let is_enter = input == Input::Key(KeyCode::Enter);
        match (input, self.cursor.command(input)) {
            (Input::Key(KeyCode::PageUp), _) => {
                pending.log_back = shifted(pending.log_back, 2, events)
            }
            (Input::Key(KeyCode::PageDown), _) => {
                pending.log_back = shifted(pending.log_back, -2, events)
            }
            (Input::Key(KeyCode::Tab), _) if !session.is_assist() => {
                pending.inspects = !pending.inspects
            }
            _ if pending.inspects => {}
            (_, Some('u')) => return self.undo(session),
            _ if session.phase() == Phase::Over => {}
            (Input::Key(KeyCode::Backspace), _) => drop(pending.marked.pop()),
            (Input::Key(KeyCode::Esc), _) => pending.marked.clear(),
            (_, Some(' ')) if !session.has_volleys() && self.cursor.is_after_letter() => {
                return Ok(Request::Say(Status::plain(
                    "Type a number, or press Enter to fire here.",
                )));
            }
            (Input::Key(KeyCode::Enter) | Input::Click(Spot::Cell(_)), _) | (_, Some(' ')) => {
                if !session.has_volleys() {
                    self.pending.marked = vec![self.aim(session)?];
                    self.fire(session)?;
                } else if is_enter && self.is_ready(session) {
                    self.fire(session)?;
                } else {
                    self.mark(session, is_enter)?;
                }
            }
            (_, Some('t')) => pending.wants_hint = true,
            (_, Some('o')) => self.shows_heat = !self.shows_heat,
            (_, Some('x')) if !session.is_assist() => return Ok(Request::Show(Overlay::Resign)),
            _ => {}
        }
        Ok(Request::Redraw)
    }

    /// The cell under the cursor, if it may be shot.
    fn aim(&mut self, session: &LocalGame) -> Result<Cell> {
        let cell = self.cursor.cell();
        self.cursor.jump(self.cursor.at());
        if let Some(Advice::Impossible(why)) = session.advice(self.side) {
            bail!("{why} Take it back with undo");
        }
        let (cell, view) = (cell?, session.view());
        // Both cursors start on one cell, so a key that bounced would fire the friend's first shot.
        let is_first = view.target(self.side).shots().is_empty() && !view.events().is_empty();
        ensure!(
            !(session.is_screen_shared() && is_first) || self.pending.has_aimed,
            "{}: aim first, with an arrow or a cell's name",
            view.player(self.side).name()
        );
        session.view().target(self.side).check(cell)?;
        Ok(cell)
    }

    /// While the bot thinks, the size of the next volley is not known.
    fn most_marks(&self, session: &LocalGame) -> usize {
        let most = || session.view().target(self.side).full_volley();
        self.shots(session).unwrap_or_else(most).max(1)
    }

    /// Marks or unmarks a cell of the volley. Enter never unmarks, since it was meant to fire.
    fn mark(&mut self, session: &LocalGame, is_enter: bool) -> Result<()> {
        let cell = self.aim(session)?;
        let missing = self.most_marks(session).saturating_sub(self.pending.marked.len());
        let index = self.pending.marked.iter().position(|&marked| marked == cell);
        self.pending.has_aimed = index.is_some() || !session.is_assist();
        if let Some(index) = index {
            ensure!(!is_enter, "mark {} before firing", count(missing, "more cell"));
            self.pending.marked.remove(index);
        } else {
            ensure!(missing > 0, "the volley is full: unmark a cell first");
            self.pending.marked.push(cell);
        }
        Ok(())
    }

    /// Whether Enter would fire the volley, and not mark another cell.
    pub(super) fn is_ready(&self, session: &LocalGame) -> bool {
        let is_marked = self.pending.marked.contains(&self.cursor.at());
        let is_full = self.pending.marked.len() >= self.most_marks(session);
        let is_enough = is_full || (session.may_call_fewer() && is_marked);
        is_enough && self.cursor.cell().is_ok() && (is_marked || !self.cursor.was_named())
    }

    /// Fires at the marked cells. Out of turn, they wait.
    fn fire(&mut self, session: &mut LocalGame) -> Result<()> {
        if session.is_assist() {
            self.pending.question = Some(Question::new(self.pending.marked.clone()));
            self.pending.marked.retain(|_| session.has_volleys());
        } else if self.shots(session).is_some() {
            session.fire(self.side, &mem::take(&mut self.pending).marked)?;
        }
        Ok(())
    }

    fn undo(&mut self, session: &mut LocalGame) -> Result<Request> {
        let mut marked: Vec<Cell> = session.undo()?.iter().map(|shot| shot.at).collect();
        let said = Status::plain(format!("Took back {}.", words::list(&marked)));
        self.cursor.jump(marked[0]);
        marked.retain(|_| session.has_volleys());
        self.pending = PendingTurn { marked, has_aimed: true, ..PendingTurn::default() };
        Ok(Request::Say(said))
    }

    /// Acts on what has become ready: the turn, or the odds. `None` if nothing has.
    pub(super) fn tick(&mut self, session: &mut LocalGame) -> Result<Option<Request>> {
        let is_over = session.phase() == Phase::Over;
        self.pending.marked.truncate(if is_over { 0 } else { self.most_marks(session) });
        if self.shots(session).is_some()
            && !session.has_volleys()
            && !self.pending.marked.is_empty()
        {
            return self.fire(session).map(|()| Some(Request::Redraw));
        }
        let is_wanted =
            session.is_assist() || (!is_over && (self.shows_heat || self.pending.wants_hint));
        if !is_wanted || session.consult(self.side, Waiting::Poll).is_none() {
            return Ok(None);
        }
        if self.shows_heat && !session.is_assist() {
            session.note_heat_map(self.side);
        }
        if self.shots(session).is_some() && mem::take(&mut self.pending.wants_hint) {
            return self.hint(session).map(Some);
        }
        let leads = session.is_assist() && !mem::replace(&mut self.pending.has_aimed, true);
        if leads && self.pending.question.is_none() {
            self.aim_at_first_free(&self.best(session));
        }
        let is_new = !mem::replace(&mut self.pending.has_advice, true);
        Ok((is_new || leads).then_some(Request::Redraw))
    }

    fn aim_at_first_free(&mut self, cells: &[Cell]) {
        if let Some(&cell) = cells.iter().find(|cell| !self.pending.marked.contains(cell)) {
            self.cursor.jump(cell);
        }
    }

    /// The best shot or volley, if the coach has found it.
    pub(super) fn best(&self, session: &LocalGame) -> Vec<Cell> {
        session
            .hint(self.side)
            .filter(|_| self.shots(session).is_some())
            .map_or(Vec::new(), |hint| hint.cells.clone())
    }

    fn hint(&mut self, session: &mut LocalGame) -> Result<Request> {
        let hint = session.hint(self.side).filter(|_| self.shots(session).is_some()).cloned();
        let (odds, hint) = match (session.advice(self.side), hint) {
            (Some(Advice::Sound(coach)), Some(hint)) => (coach.odds(), hint),
            (Some(Advice::Impossible(why) | Advice::Unknown(why)), _) => bail!("{why}"),
            _ => return Ok(Request::Redraw),
        };
        let said = format!("Best: {}", words::hint(odds, &hint));
        let status = if words::roughness(odds.stderr()).is_some() {
            Status::warning(said)
        } else {
            Status::good(said)
        };
        self.aim_at_first_free(&hint.cells);
        (self.pending.hinted, self.pending.spoken_of) = (hint.cells, hint.reason.squares);
        session.note_hint(self.side);
        Ok(Request::Say(status))
    }
}
