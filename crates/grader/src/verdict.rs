//! How a program's end is put to a student.

use battleship_marking::{Ending, Fault, Finding, Mishap};
use battleship_runner::{Limits, Run, Verdict};

/// `flood` is a file that has passed its limit, with that limit.
pub(crate) fn ending(
    run: &Run,
    limits: &Limits,
    flood: Option<(String, u64)>,
    filled_disk: bool,
) -> Ending {
    let flooded =
        |output: &str, limit: u64| Mishap::Flooded { output: output.into(), limit }.into();
    let faulty = |finding: Finding| Ending::Faulty(Box::new(finding));
    let did = |fault: Fault, detail: &str| {
        Finding::new(fault, format!("the program {}{detail}", run.verdict))
    };
    let timed_out =
        Mishap::TimedOut { seconds: limits.time.as_secs_f64(), ignored_input: run.ignored_input };
    match (&run.verdict, flood) {
        (Verdict::FloodedOutput, _) => flooded("standard output", limits.output as u64),
        // Python takes a write that is refused for an exception, which would pass for a crash.
        (_, Some((name, limit))) => flooded(&name, limit),
        _ if filled_disk => {
            faulty(Finding::new(Fault::FloodedOutput, "the program filled the disk"))
        }
        (Verdict::Exited(status), _) => Ending::Exited(*status),
        // Neither says anything of the program, so no case is marked after them.
        (Verdict::Interrupted | Verdict::FailedToStart(_), _) => Ending::default(),
        (Verdict::Signalled(_), _) => Mishap::Died { how: run.verdict.to_string() }.into(),
        (Verdict::OutOfProcessorTime, _) => timed_out.into(),
        (Verdict::TimedOut, _) => Ending::from(timed_out).hint(format!(
            "it was stopped after {} s on the clock, with processor time to spare: look for sleep(), or for something else that it waits on",
            limits.clock().as_secs_f64()
        )),
        (Verdict::FloodedLog, _) => flooded("standard error", limits.log as u64),
        (Verdict::FloodedFile, _) => flooded("a file", limits.file),
        (Verdict::OutOfMemory, _) => Mishap::OutOfMemory { limit: limits.memory }.into(),
        (Verdict::TooManyProcesses, _) => {
            faulty(did(Fault::TooManyProcesses, &format!(" (over {})", limits.processes)))
        }
        (Verdict::IgnoredInput, _) => Mishap::IgnoredInput.into(),
        (Verdict::LeftChildren, _) => faulty(did(Fault::LeftChildren, "")),
    }
}
