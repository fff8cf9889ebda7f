//! What the end of a process means for a bot.

use std::time::Duration;

use battleship_core::text::{decode, excerpt};
use battleship_core::{BotError, ForfeitCause};
use battleship_runner::{Conversation, Limits, Verdict};

use crate::answer::forfeit;

/// The forfeit of a bot that had `time` to answer and met `verdict` instead.
pub(crate) fn blame(
    verdict: &Verdict,
    process: Option<&Conversation>,
    limits: &Limits,
    time: Duration,
    is_between_games: bool,
) -> BotError {
    let begun = excerpt(&decode(process.map_or(&[], Conversation::unfinished_line)));
    match verdict {
        Verdict::FailedToStart(reason) => forfeit(ForfeitCause::Crash, reason),
        Verdict::TimedOut => {
            let hint = if !begun.is_empty() {
                format!("`{begun}` had no line feed after it")
            } else if is_between_games {
                "it hung after `end`, or was slow to answer the next `start`".to_owned()
            } else if process.is_some_and(Conversation::has_unread_input) {
                "it had not read the question".to_owned()
            } else {
                "it is too slow, or did not flush its output".to_owned()
            };
            forfeit(ForfeitCause::Timeout, format!("no answer in {} ms: {hint}", time.as_millis()))
        }
        Verdict::FloodedOutput => forfeit(
            ForfeitCause::EndlessLine,
            format!("the line that begins `{begun}` passed {} KiB", limits.output >> 10),
        ),
        Verdict::FloodedLog => forfeit(
            ForfeitCause::LogFlood,
            format!("it wrote over {} MiB to standard error in one game", limits.log >> 20),
        ),
        Verdict::OutOfMemory => forfeit(
            ForfeitCause::OutOfMemory,
            format!("it used over {} MiB of memory", limits.memory >> 20),
        ),
        Verdict::TooManyProcesses => forfeit(ForfeitCause::OutOfMemory, format!("it {verdict}")),
        _ => forfeit(ForfeitCause::Crash, format!("it {verdict}")),
    }
}
