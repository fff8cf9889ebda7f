//! The bad ends that a program can come to wherever it runs, and how each is put to a student.

use serde::Deserialize;
use ts_rs::TS;

use super::Ending;
use crate::{Fault, Finding};

const ENDLESS: &str = "look for a loop that never ends";

/// Limits are in bytes.
#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Mishap {
    TimedOut {
        seconds: f64,
        ignored_input: bool,
    },
    Flooded {
        output: String,
        limit: u64,
    },
    OutOfMemory {
        limit: u64,
    },
    IgnoredInput,
    /// `how` follows "it", as in "was ended by SIGSEGV".
    Died {
        how: String,
    },
}

impl From<Mishap> for Ending {
    fn from(mishap: Mishap) -> Ending {
        let did = |fault: Fault, what: String| Finding::new(fault, format!("the program {what}"));
        Ending::Faulty(Box::new(match mishap {
            Mishap::TimedOut { seconds, ignored_input } => {
                let unread = if ignored_input { ", and never read its input" } else { "" };
                did(Fault::TimedOut, format!("ran out of time ({seconds} s){unread}")).hint(ENDLESS)
            }
            Mishap::Flooded { output, limit } => {
                did(Fault::FloodedOutput, format!("flooded {output} (over {} MiB)", limit >> 20))
                    .hint(ENDLESS)
            }
            Mishap::OutOfMemory { limit } => {
                did(Fault::OutOfMemory, format!("used too much memory (over {} MiB)", limit >> 20))
            }
            Mishap::IgnoredInput => did(Fault::IgnoredInput, "never read its input".into())
                .hint("the players' lines come on standard input"),
            Mishap::Died { how } => did(Fault::Crash, format!("crashed: it {how}")),
        }))
    }
}
