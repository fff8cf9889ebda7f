//! Trying the costliest positions again, with the odds hidden until a good shot is found.

use battleship_ai::ShotReview;
use battleship_core::Cell;
use battleship_session::practice::Exercise;
use battleship_session::words;
use ratatui::crossterm::event::KeyCode;

use super::ReviewScreen;
use crate::screen::canvas::{Canvas, centred};
use crate::screen::input::{Input, Spot, stepped};
use crate::screen::navigation::{Next, Screen};
use crate::screen::widgets::board::{Board, Scale, Scroll};
use crate::screen::widgets::chrome::{self, Foot, Key, Status};

pub(super) struct PracticeScreen {
    exercises: Vec<(Exercise, ShotReview)>,
    current: usize,
    cursor: Cell,
    is_solved: bool,
    status: Option<Status>,
    scroll: Scroll,
}

impl PracticeScreen {
    /// The shot on show if it is a fault, and then the costliest. `None` if there is no fault.
    pub(super) fn new(review: &ReviewScreen) -> Option<PracticeScreen> {
        let (shots, mut steps) = (review.shots(review.side), review.costliest());
        if shots.get(review.step)?.verdict.is_fault() {
            steps.retain(|&step| step != review.step);
            steps.insert(0, review.step);
        }
        let exercise = |step: usize| {
            Some((Exercise::at(review.game.view(), shots[step].number)?, shots[step].clone()))
        };
        let exercises: Vec<_> = steps.into_iter().filter_map(exercise).collect();
        let (cursor, scroll) = (exercises.first()?.0.played, Scroll::default());
        Some(PracticeScreen {
            exercises,
            current: 0,
            cursor,
            is_solved: false,
            status: None,
            scroll,
        })
    }

    fn attempt(&mut self) {
        let attempt = self.exercises[self.current].0.attempt(self.cursor);
        self.is_solved = attempt.as_ref().is_ok_and(|attempt| attempt.is_good);
        self.status = Some(match attempt {
            Ok(attempt) if attempt.is_good => Status::good(attempt.text),
            Ok(attempt) => Status::warning(attempt.text),
            Err(error) => Status::bad(error),
        });
    }

    fn go_on(&mut self) -> Next {
        let Some((exercise, _)) = self.exercises.get(self.current + 1) else { return Next::Back };
        (self.cursor, self.is_solved, self.status) = (exercise.played, false, None);
        self.current += 1;
        Next::Stay
    }
}

impl Screen for PracticeScreen {
    fn handle(&mut self, input: Input) -> Next {
        let (exercise, shot) = &self.exercises[self.current];
        match input {
            _ if input.is_back() => return Next::Back,
            Input::Key(KeyCode::Enter) if self.is_solved => return self.go_on(),
            _ if self.is_solved => {}
            Input::Key(KeyCode::Enter) => self.attempt(),
            Input::Click(Spot::Cell(cell)) => {
                self.cursor = cell;
                self.attempt();
            }
            _ if input.letter() == Some('s') => {
                (self.is_solved, self.status) = (true, Some(Status::plain(words::judgement(shot))));
                self.cursor = exercise.played;
            }
            _ => {
                let step = input.step().unwrap_or_default();
                self.cursor = stepped(exercise.before.rules(), self.cursor, step);
            }
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        let ((exercise, shot), count) = (&self.exercises[self.current], self.exercises.len());
        let room = chrome::title_bar(
            canvas,
            &format!("Practice · position {} of {count}", self.current + 1),
            "",
        );
        let (rules, advised) = (exercise.before.rules(), [shot.advised]);
        let scale = Scale::fitting(rules, room.width, room.height);
        let (width, height) = scale.size(rules);
        let board = Board {
            caption: format!("you shot {}", exercise.played),
            heat: self.is_solved.then(|| shot.heat.rows()),
            best: if self.is_solved { &advised } else { &[] },
            cursor: Some(self.cursor),
            marked: &exercise.others,
            is_active: true,
            ..Board::new(
                format!("After {}", words::count(exercise.before.shots().len(), "shot")),
                &exercise.before,
            )
        };
        let under = centred(room, width, height);
        board.draw(canvas, under, scale, &self.scroll);
        let mut keys = match (self.is_solved, self.current + 1 < count) {
            (false, _) => vec![
                Key::group("←↓↑→", "aim"),
                Key::new(KeyCode::Enter, "try it"),
                Key::letter('s', "show me"),
            ],
            (true, true) => vec![Key::new(KeyCode::Enter, "next position")],
            (true, false) => vec![Key::new(KeyCode::Enter, "finish")],
        };
        keys.push(Key::letter('q', "back to the review"));
        let task = || {
            Status::plain(format!(
                "{} lost {:.2} shots here. Find a better square.",
                exercise.played, shot.shots_lost
            ))
        };
        Foot { under, status: self.status.clone().unwrap_or_else(task), keys }.draw(canvas);
    }
}
