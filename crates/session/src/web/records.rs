//! A record that someone opens from a file, to review it. Nothing is stored.

use battleship_core::{Game, RecordError};
use serde::Deserialize;
use ts_rs::TS;

use super::practice::{Retried, Retry};
use super::refusal::Refusal;
use super::review::Review;
use super::{limits, rules, shapes};

pub const TOO_LARGE: Refusal = Refusal::TooLarge("a record", limits::UPLOAD_BYTES);

#[derive(Deserialize, TS)]
pub struct Opened {
    #[serde(deserialize_with = "shapes::base64")]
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
