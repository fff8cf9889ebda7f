//! How a program's end is put to a student.

use battleship_marking::{Ending, Fault, Finding};
use battleship_runner::{Limits, Run, Verdict};

const ENDLESS: &str = "look for a loop that never ends";

/// `flood` is a file that has passed its limit, with that limit.
pub(crate) fn ending(
    run: &Run,
    limits: &Limits,
    flood: Option<(String, u64)>,
    filled_disk: bool,
) -> Ending {
    let did = |fault: Fault, detail: String| {
        Finding::new(fault, format!("the program {}{detail}", run.verdict))
    };
    let over = |bytes: u64| format!(" (over {} MiB)", bytes >> 20);
    let flooded = |what: String| Finding::new(Fault::FloodedOutput, format!("the program {what}"));
    Ending::Faulty(Box::new(match (&run.verdict, flood) {
        (Verdict::FloodedOutput, _) => {
            did(Fault::FloodedOutput, over(limits.output as u64)).hint(ENDLESS)
        }
        // Python takes a write that is refused for an exception, which would pass for a crash.
        (_, Some((name, limit))) => flooded(format!("flooded {name}{}", over(limit))).hint(ENDLESS),
        _ if filled_disk => flooded("filled the disk".into()),
        (Verdict::Exited(status), _) => return Ending::Exited(*status),
        (Verdict::Interrupted, _) => return Ending::default(),
        (Verdict::Signalled(_), _) => {
            Finding::new(Fault::Crash, format!("the program crashed: it {}", run.verdict))
        }
        (Verdict::FailedToStart(_), _) => did(Fault::FailedToStart, String::new()).hint(
            "name the interpreter, as in `python3 Assignment4.py`, or a path, as in `./program`",
        ),
        (Verdict::TimedOut, _) => {
            let unread = if run.ignored_input { ", and never read its input" } else { "" };
            did(Fault::TimedOut, format!(" ({} s){unread}", limits.time.as_secs_f64()))
                .hint(ENDLESS)
        }
        (Verdict::FloodedLog, _) => did(Fault::FloodedOutput, over(limits.log as u64)),
        (Verdict::FloodedFile, _) => did(Fault::FloodedOutput, over(limits.file)),
        (Verdict::OutOfMemory, _) => did(Fault::OutOfMemory, over(limits.memory)),
        (Verdict::TooManyProcesses, _) => {
            did(Fault::TooManyProcesses, format!(" (over {})", limits.processes))
        }
        (Verdict::IgnoredInput, _) => did(Fault::IgnoredInput, String::new())
            .hint("the players' lines come on standard input"),
        (Verdict::LeftChildren, _) => did(Fault::LeftChildren, String::new()),
    }))
}
