//! The runner's verdict on a program, in the marker's terms.

use battleship_marking::Mishap;
use battleship_runner::{Limits, Run, Verdict};

/// `flood` is a file that has passed its limit, with that limit.
pub(crate) fn mishap(
    run: &Run,
    limits: &Limits,
    flood: Option<(String, u64)>,
    filled_disk: bool,
) -> Option<Mishap> {
    let flooded = |output: &str, limit: u64| Mishap::Flooded { output: output.into(), limit };
    let (seconds, ignored_input) = (limits.time.as_secs_f64(), run.ignored_input);
    Some(match (&run.verdict, flood) {
        (Verdict::FloodedOutput, _) => flooded("standard output", limits.output as u64),
        // Python takes a write that is refused for an exception, which would pass for a crash.
        (_, Some((name, limit))) => flooded(&name, limit),
        _ if filled_disk => Mishap::FilledDisk,
        (Verdict::Exited(_), _) => return None,
        // Neither says anything of the program, so no case is marked after them.
        (Verdict::Interrupted | Verdict::FailedToStart(_), _) => return None,
        (Verdict::Signalled(_), _) => Mishap::Died { how: run.verdict.to_string() },
        (Verdict::OutOfProcessorTime, _) => Mishap::TimedOut { seconds, ignored_input },
        (Verdict::TimedOut, _) => {
            Mishap::Waited { seconds, clock: limits.clock().as_secs_f64(), ignored_input }
        }
        (Verdict::FloodedLog, _) => flooded("standard error", limits.log as u64),
        (Verdict::FloodedFile, _) => flooded("a file", limits.file),
        (Verdict::OutOfMemory, _) => Mishap::OutOfMemory { limit: limits.memory },
        (Verdict::TooManyProcesses, _) => Mishap::TooManyProcesses { limit: limits.processes },
        (Verdict::IgnoredInput, _) => Mishap::IgnoredInput,
        (Verdict::LeftChildren, _) => Mishap::LeftChildren,
    })
}
