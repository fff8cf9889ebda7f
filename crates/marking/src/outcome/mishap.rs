//! The bad ends that a run can come to, other than an exception.

use serde::Deserialize;
use ts_rs::TS;

/// Limits of size are in bytes.
#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Mishap {
    TimedOut {
        seconds: f64,
        ignored_input: bool,
    },
    /// It ran out of time on the `clock`, with processor time to spare.
    Waited {
        seconds: f64,
        clock: f64,
        ignored_input: bool,
    },
    Flooded {
        output: String,
        limit: u64,
    },
    FilledDisk,
    OutOfMemory {
        limit: u64,
    },
    TooManyProcesses {
        limit: usize,
    },
    LeftChildren,
    IgnoredInput,
    /// `how` follows "it", as in "was ended by SIGSEGV".
    Died {
        how: String,
    },
}

impl Mishap {
    pub(crate) fn is_of_time(&self) -> bool {
        matches!(self, Mishap::TimedOut { .. } | Mishap::Waited { .. })
    }

    /// Whether a loop that never ends could lead to it. On a busy machine, the clock runs out first.
    pub(crate) fn may_be_loop(&self) -> bool {
        self.is_of_time() || matches!(self, Mishap::Flooded { .. } | Mishap::OutOfMemory { .. })
    }
}
