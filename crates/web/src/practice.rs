//! Another try at a shot of a finished game, and a player's progress.

use battleship_core::{Cell, Game};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::refusal::Refusal;
use battleship_session::practice::{Attempt, Exercise};
use battleship_session::progress::{self, Score};

#[derive(Deserialize, TS)]
pub struct Retry {
    /// That of the shot in the review.
    number: usize,
    at: Cell,
}

#[derive(Serialize, TS)]
pub struct Retried {
    good: bool,
    text: String,
}

impl Retry {
    pub fn judge(&self, game: &Game) -> Result<Retried, Refusal> {
        let exercise = Exercise::at(game.view(), self.number)
            .ok_or(Refusal::NotNow("the game has no such shot"))?;
        let Attempt { is_good, text } = exercise.attempt(self.at).map_err(Refusal::malformed)?;
        Ok(Retried { good: is_good, text })
    }
}

/// A player's scores, the oldest first.
#[derive(Deserialize, TS)]
pub struct Scores {
    scores: Vec<Score>,
}

#[derive(Serialize, TS)]
pub struct Progress {
    sentences: Vec<String>,
    /// What the rates are.
    measure: &'static str,
    /// One for each score, or none if its game is too short to tell.
    rates: Vec<Option<f64>>,
}

impl Scores {
    pub fn progress(mut self) -> Progress {
        let rates = self.scores.iter().map(|score| score.counts().then(|| score.rate())).collect();
        self.scores.retain(Score::counts);
        Progress { sentences: progress::sentences(&self.scores), measure: progress::MEASURE, rates }
    }
}
