//! A review, said line by line.

use anyhow::Result;
use battleship_core::View;

use super::console::{Console, TypedLine};
use crate::summary::Summary;

pub(super) fn say(console: &mut Console, view: &View, line: &TypedLine) -> Result<()> {
    console.say("Reviewing the game.")?;
    match battleship_ai::review(view, |_, _| {}) {
        Ok(review) => {
            let every_shot = line.rest().to_lowercase().ends_with("shots");
            Summary { view, review: &review, every_shot }
                .to_string()
                .lines()
                .try_for_each(|line| console.say(line))
        }
        Err(error) => console.refuse(error),
    }
}
