//! A record that someone opens from a file, to review it. Nothing is stored.

use battleship_core::{Game, RecordError};
use serde::Deserialize;
use ts_rs::TS;

use crate::limits::UPLOAD_BYTES;
use crate::practice::{Retried, Retry};
use crate::refusal::Refusal;
use crate::review::Review;
use crate::rules;

#[derive(Deserialize, TS)]
pub struct Opened {
    record: String,
}

#[derive(Deserialize, TS)]
pub struct OpenedRetry {
    #[serde(flatten)]
    opened: Opened,
    #[serde(flatten)]
    retry: Retry,
}

impl Opened {
    /// This is slow.
    pub fn review(&self) -> Result<Review, Refusal> {
        Review::of(&self.read()?)
    }

    pub fn read(&self) -> Result<Game, Refusal> {
        if self.record.len() > UPLOAD_BYTES {
            return Err(Refusal::TooLarge("a record", UPLOAD_BYTES));
        }
        let game = Game::from_record_text(&self.record).map_err(|error| match error {
            RecordError::NotARecord(_) => Refusal::malformed("this file is no game record"),
            error => Refusal::malformed(error),
        })?;
        rules::check_limits(game.view().rules().spec())?;
        Ok(game)
    }
}

impl OpenedRetry {
    pub fn judge(&self) -> Result<Retried, Refusal> {
        self.retry.judge(&self.opened.read()?)
    }
}
