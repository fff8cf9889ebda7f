//! The bot at Player 2's seat. It thinks on its own thread, and is shown only that seat.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread::{self, JoinHandle};

use battleship_core::{
    Bot, BotError, Cell, Ending, Event, Forfeit, ForfeitCause, Game, Layout, MoveError, News,
    PlayerKind, ShotError, Side, View,
};

use crate::task::Patience;

const SIDE: Side = Side::Two;

pub(super) struct Rival {
    thread: Option<JoinHandle<Option<()>>>,
    questions: Sender<Question>,
    answers: Receiver<Result<Answer, BotError>>,
    /// The events at the time of the question that is still open.
    asked: Option<Vec<Event>>,
    started: bool,
    told_of_end: bool,
}

struct Question {
    view: View,
    own: Option<Layout>,
    revealed: Option<Layout>,
}

enum Answer {
    Fleet(Layout),
    Shots(Vec<Cell>),
    Nothing,
}

impl Rival {
    pub(super) fn new(bot: Box<dyn Bot>, seed: u64) -> Rival {
        let (questions, inbox) = mpsc::channel::<Question>();
        let (outbox, answers) = mpsc::channel();
        let mut mind = Mind { bot, seed, told: None, called: None };
        let serve =
            move || inbox.iter().try_for_each(|asked| outbox.send(mind.answer(&asked)).ok());
        let thread = Some(thread::spawn(serve));
        Rival { thread, questions, answers, asked: None, started: false, told_of_end: false }
    }

    /// Whether the bot has answered anything in this run.
    pub(super) fn has_started(&self) -> bool {
        self.started
    }

    /// Asks for whatever is due and plays the answer. Says whether the game changed.
    pub(super) fn play(&mut self, game: &mut Game, patience: Patience) -> Result<bool, BotError> {
        loop {
            if self.asked.is_none() && !self.ask(game) {
                return Ok(false);
            }
            let answer = match patience {
                Patience::Poll => self.answers.try_recv(),
                Patience::Wait => self.answers.recv().map_err(TryRecvError::from),
            };
            let answer = match answer {
                Ok(answer) => answer,
                Err(TryRecvError::Empty) => return Ok(false),
                Err(TryRecvError::Disconnected) => panic!("the bot's thread has panicked"),
            };
            let is_current = self.asked.take().is_some_and(|then| then == game.view().events());
            if game.view().ending().is_some() {
                continue;
            }
            let answer = answer?;
            self.started = true;
            let played = match answer {
                Answer::Fleet(layout) => game.place(SIDE, layout),
                Answer::Shots(cells) if is_current => game.fire(SIDE, &cells).map(drop),
                Answer::Shots(_) | Answer::Nothing => continue,
            };
            return played.map(|()| true).map_err(forfeit);
        }
    }

    /// Sends a question if one is due.
    fn ask(&mut self, game: &Game) -> bool {
        let seat = game.seat(SIDE);
        let is_over = seat.view.ending().is_some();
        let is_due = match seat.view.turn() {
            _ if is_over => !std::mem::replace(&mut self.told_of_end, true),
            Some(turn) if self.started => turn.side == SIDE,
            _ => !self.started,
        };
        if is_due {
            let revealed = game.layout(!SIDE).filter(|_| is_over).cloned();
            let question =
                Question { view: seat.view.clone(), own: seat.layout.cloned(), revealed };
            self.asked = Some(seat.view.events().to_vec());
            // A thread that is gone shows when the answer is read.
            let _ = self.questions.send(question);
        }
        is_due
    }
}

impl Drop for Rival {
    /// Lets a program that is not thinking exit in its own way.
    fn drop(&mut self) {
        self.questions = mpsc::channel().0;
        if let Some(thread) = self.thread.take().filter(|_| self.asked.is_none()) {
            let _ = thread.join();
        }
    }
}

fn forfeit(error: MoveError) -> BotError {
    let cause = match error {
        MoveError::Shot(ShotError::Repeated(_)) => ForfeitCause::RepeatedShot,
        MoveError::Shot(_) => ForfeitCause::OffBoardShot,
        MoveError::ShotCount(..) => ForfeitCause::WrongShotCount,
        _ => ForfeitCause::IllegalFleet,
    };
    BotError::Forfeit(Forfeit::new(cause, error))
}

/// A bot, and how much of the game it has heard.
struct Mind {
    bot: Box<dyn Bot>,
    seed: u64,
    told: Option<Vec<Event>>,
    /// Its last call, until it hears the outcome.
    called: Option<Vec<Cell>>,
}

impl Mind {
    fn answer(&mut self, question: &Question) -> Result<Answer, BotError> {
        let view = &question.view;
        if let Some(ending) = view.ending() {
            if self.told.is_some() && !matches!(ending, Ending::Forfeit { .. }) {
                self.catch_up(question)?;
                let won = ending.winner().map(|winner| winner == SIDE);
                self.bot.notify(News::End { won, revealed: question.revealed.as_ref() })?;
            }
            return Ok(Answer::Nothing);
        }
        if question.own.is_none() {
            return self.start(question).map(Answer::Fleet);
        }
        self.catch_up(question)?;
        let Some(turn) = view.turn().filter(|turn| turn.side == SIDE) else {
            return Ok(Answer::Nothing);
        };
        let cells = match self.called.take() {
            Some(cells) => cells,
            None => self.bot.fire(view.target(SIDE), turn.shots)?,
        };
        Ok(Answer::Shots(self.called.insert(cells).clone()))
    }

    fn start(&mut self, question: &Question) -> Result<Layout, BotError> {
        if self.told.take().is_some() {
            self.bot.notify(News::End { won: None, revealed: None })?;
        }
        let layout = self.bot.start(question.view.rules(), self.seed, question.own.as_ref())?;
        (self.told, self.called) = (Some(Vec::new()), None);
        Ok(layout)
    }

    /// Tells the bot what it has missed. After an undo or a break, that is a new game up to here.
    fn catch_up(&mut self, question: &Question) -> Result<(), BotError> {
        let view = &question.view;
        if !self.told.as_ref().is_some_and(|told| view.events().starts_with(told)) {
            self.start(question)?;
        }
        let told = self.told.get_or_insert_default();
        for event in &view.events()[told.len()..] {
            let is_own = event.by == SIDE;
            // A program may count on having been asked for each shot that it hears the result of.
            if is_own && self.called.take().is_none() && view.player(SIDE).kind() != PlayerKind::Bot
            {
                let fired = told.iter().filter(|old| old.by == SIDE).map(|old| old.shots.len());
                self.bot.fire(&view.target(SIDE).rewound(fired.sum()), event.shots.len())?;
            }
            for &shot in &event.shots {
                self.bot.notify(if is_own { News::Result(shot) } else { News::Incoming(shot) })?;
            }
            told.push(event.clone());
        }
        Ok(())
    }
}
