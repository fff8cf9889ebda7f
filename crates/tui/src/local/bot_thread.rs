//! The bot's thread, so that the screen keeps answering while it thinks.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread::{self, JoinHandle};

use battleship_core::{Bot, Event, Game};
use battleship_session::{Answer, Driver, Session};

use crate::task::Waiting;

pub(super) struct BotThread {
    thread: Option<JoinHandle<Option<()>>>,
    questions: Sender<Game>,
    answers: Receiver<Answer>,
    /// The events at the time of the question that is still open.
    asked: Option<Vec<Event>>,
    started: bool,
    told_of_end: bool,
}

impl BotThread {
    pub(super) fn new(mut driver: Driver<Box<dyn Bot>>) -> BotThread {
        let (questions, inbox) = mpsc::channel::<Game>();
        let (outbox, answers) = mpsc::channel();
        let serve =
            move || inbox.iter().try_for_each(|game| outbox.send(driver.answer(&game)).ok());
        let thread = Some(thread::spawn(serve));
        BotThread { thread, questions, answers, asked: None, started: false, told_of_end: false }
    }

    /// Whether the bot has given a good answer in this run.
    pub(super) fn has_started(&self) -> bool {
        self.started
    }

    /// Asks for whatever is due, and returns the answer once there is one for the game as it stands.
    pub(super) fn answer(&mut self, session: &Session, waiting: Waiting) -> Answer {
        while self.asked.is_some() || self.ask(session) {
            let answer = match waiting {
                Waiting::Poll => self.answers.try_recv(),
                Waiting::Block => self.answers.recv().map_err(TryRecvError::from),
            };
            let answer = match answer {
                Ok(answer) => answer,
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => panic!("the bot's thread has panicked"),
            };
            let is_current = self.asked.take().is_some_and(|then| then == session.view().events());
            self.started |= !matches!(answer, Answer::Forfeit(_) | Answer::Refusal(_));
            match answer {
                _ if session.view().ending().is_some() => {}
                Answer::Shots(_) if !is_current => {}
                Answer::Nothing => {}
                answer => return answer,
            }
        }
        Answer::Nothing
    }

    /// Sends a question if one is due. The first is sent at once, to show a bot that cannot play.
    fn ask(&mut self, session: &Session) -> bool {
        let is_due = match session.view().ending() {
            Some(_) => !std::mem::replace(&mut self.told_of_end, true),
            None => !self.started || session.is_bot_due(),
        };
        if is_due {
            self.asked = Some(session.view().events().to_vec());
            // A thread that is gone shows when the answer is read.
            let _ = self.questions.send(session.whole_game().clone());
        }
        is_due
    }
}

impl Drop for BotThread {
    /// Lets a program that is not thinking exit in its own way.
    fn drop(&mut self) {
        self.questions = mpsc::channel().0;
        if let Some(thread) = self.thread.take().filter(|_| self.asked.is_none()) {
            let _ = thread.join();
        }
    }
}
