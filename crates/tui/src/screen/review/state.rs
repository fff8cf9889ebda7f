//! Which shot of a review is shown, and where keys lead from it.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use battleship_ai::{Review, ShotReview, SolveError};
use battleship_core::{Game, Layout, Side};
use battleship_session::Viewer;
use ratatui::crossterm::event::KeyCode;

use crate::screen::input::{Input, Spot, shifted};
use crate::screen::widgets::board::Scroll;
use crate::summary::{costliest, shots_by};
use crate::task::Task;

pub(crate) struct ReviewScreen {
    pub(super) game: Game,
    pub(super) work: Task<Result<Review, SolveError>>,
    /// The percentage of the work that is done.
    pub(super) progress: Arc<AtomicUsize>,
    pub(super) review: Option<Result<Review, SolveError>>,
    pub(super) side: Side,
    /// Which of that side's shots is shown.
    pub(super) step: usize,
    pub(super) shows_ships: bool,
    pub(super) shows_letters: bool,
    pub(super) scroll: Scroll,
}

impl ReviewScreen {
    pub(crate) fn new(game: Game) -> ReviewScreen {
        let progress = Arc::new(AtomicUsize::new(0));
        let (view, done) = (game.view().clone(), Arc::clone(&progress));
        let note = move |part: usize, whole: usize| {
            done.fetch_max(100 * part / whole.max(1), Ordering::Relaxed);
        };
        let side = if view.target(Side::One).shots().is_empty() { Side::Two } else { Side::One };
        let work = Task::spawn(move || battleship_ai::review(&view, note));
        let scroll = Scroll::default();
        ReviewScreen {
            game,
            work,
            progress,
            review: None,
            side,
            step: 0,
            shows_ships: false,
            shows_letters: false,
            scroll,
        }
    }

    fn review(&self) -> Option<&Review> {
        self.review.as_ref()?.as_ref().ok()
    }

    pub(super) fn shots(&self, side: Side) -> Vec<&ShotReview> {
        self.review().map_or(Vec::new(), |review| shots_by(review, side))
    }

    /// Where among the shown player's shots the costliest are.
    pub(super) fn costliest(&self) -> Vec<usize> {
        let played = self.review().and_then(|review| review.players[self.side].as_ref());
        played.map_or(Vec::new(), |played| costliest(&self.shots(self.side), played))
    }

    /// The fleet that the shown player shot at, unless it is still a secret.
    pub(super) fn fleet(&self) -> Option<&Layout> {
        Viewer::Spectator.fleets(&self.game)[!self.side]
    }

    /// Goes to the other player's shot that is nearest in time.
    pub(super) fn switch_player(&mut self) {
        let Some(now) = self.shots(self.side).get(self.step).map(|shot| shot.number) else {
            return;
        };
        let others = self.shots(!self.side);
        let distance =
            |&step: &usize| (others[step].number.abs_diff(now), step.abs_diff(self.step));
        if let Some(step) = (0..others.len()).min_by_key(distance) {
            (self.side, self.step) = (!self.side, step);
        }
    }

    /// The step that `input` leads to.
    pub(super) fn destination(&self, input: Input) -> Option<usize> {
        let shots = self.shots(self.side);
        let by = |steps: isize| Some(shifted(self.step, steps, shots.len()));
        let mut faults = (0..shots.len()).filter(|&step| shots[step].verdict.is_fault());
        match (input, input.letter()) {
            (Input::Key(KeyCode::Home), _) => Some(0),
            (Input::Key(KeyCode::End), _) => by(isize::MAX),
            (Input::Key(KeyCode::PageUp), _) => by(-10),
            (Input::Key(KeyCode::PageDown), _) => by(10),
            (Input::Click(Spot::Item { row, .. }), _) => Some(row).filter(|&row| row < shots.len()),
            (Input::Click(Spot::Cell(cell)), _) => shots.iter().position(|shot| shot.at == cell),
            (_, Some(' ')) => by(1),
            (_, Some('n')) => faults.find(|&step| step > self.step),
            (_, Some('p')) => faults.rfind(|&step| step < self.step),
            (_, Some(digit @ '1'..='9')) => {
                self.costliest().get(digit as usize - '1' as usize).copied()
            }
            _ => input.step().and_then(|(rows, columns)| by(rows + columns)),
        }
    }
}
