//! A record that someone opens from a file, to review it. Nothing is stored.

use battleship_core::{Game, RecordError};
use serde::Deserialize;
use serde_with::As;
use serde_with::base64::Base64;
use ts_rs::TS;

use crate::practice::{Retried, Retry};
use crate::refusal::Refusal;
use crate::review::Review;
use crate::rules;

#[derive(Deserialize, TS)]
pub struct Opened {
    /// In Base64, since the page must not guess at a file's encoding.
    #[serde(deserialize_with = "As::<Base64>::deserialize")]
    #[ts(type = "string")]
    record: Vec<u8>,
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
        let game = Game::from_record(&self.record).map_err(|error| match error {
            RecordError::TooLarge => Refusal::TooLarge("a record", Game::MAX_RECORD_SIZE),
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
