//! How a program's end bears on what is wrong with its output.

use battleship_core::text::{decode, printable};
use battleship_runner::{Limits, Run, Verdict};

use crate::{Fault, Finding};

const LOG_LINES_SHOWN: usize = 8;
const LOG_WIDTH_SHOWN: usize = 200;

/// All that is wrong with a run, the gravest first. An exit status alone is never a fault.
pub(super) fn combine(run: &Run, limits: &Limits, mut findings: Vec<Finding>) -> Vec<Finding> {
    let is_unfinished = findings.first().is_some_and(Finding::is_unfinished);
    let Some(mut ending) = ending(run, limits, is_unfinished) else { return findings };
    if is_unfinished {
        // The place where the output stops is the place where the program did.
        let Finding { place, input, excerpt, outputs, .. } = findings.remove(0);
        let is_placed = !run.stdout.is_empty();
        let (place, excerpt) = (place.filter(|_| is_placed), excerpt.filter(|_| is_placed));
        ending = Finding { place, input, excerpt, outputs, ..ending };
    }
    // These only follow from the program's being cut short.
    let is_effect = |finding: &Finding| {
        finding.is_unfinished()
            || matches!(finding.fault, Fault::FileNotWritten | Fault::FloodedOutput)
    };
    findings.retain(|finding| !is_effect(finding));
    findings.insert(0, ending);
    findings
}

fn ending(run: &Run, limits: &Limits, is_unfinished: bool) -> Option<Finding> {
    let did = |fault: Fault, detail: String| {
        Finding::new(fault, format!("the program {}{detail}", run.verdict))
    };
    let over = |bytes: u64| format!(" (over {} MiB)", bytes >> 20);
    Some(match &run.verdict {
        Verdict::Exited(1..) if is_unfinished && !run.stderr.trim_ascii().is_empty() => {
            let cause = last_words(run).pop().unwrap_or_default();
            Finding::new(Fault::Crash, format!("the program crashed: {}", cause.trim()))
        }
        Verdict::Exited(_) | Verdict::Interrupted => return None,
        Verdict::Signalled(_) => {
            Finding::new(Fault::Crash, format!("the program crashed: it {}", run.verdict))
        }
        Verdict::FailedToStart(_) => did(Fault::FailedToStart, String::new()).hint(
            "name the interpreter, as in `python3 Assignment4.py`, or a path, as in `./a.out`",
        ),
        Verdict::TimedOut => {
            let unread = if run.ignored_input { ", and never read its input" } else { "" };
            did(Fault::TimedOut, format!(" ({} s){unread}", limits.time.as_secs_f64()))
        }
        Verdict::FloodedOutput => did(Fault::FloodedOutput, over(limits.output as u64)),
        Verdict::FloodedLog => did(Fault::FloodedOutput, over(limits.log as u64)),
        Verdict::FloodedFile => did(Fault::FloodedOutput, over(limits.file)),
        Verdict::OutOfMemory => did(Fault::OutOfMemory, over(limits.memory)),
        Verdict::TooManyProcesses => {
            did(Fault::TooManyProcesses, format!(" (over {})", limits.processes))
        }
        Verdict::IgnoredInput => did(Fault::IgnoredInput, String::new())
            .hint("the players' lines come on standard input"),
        Verdict::LeftChildren => did(Fault::LeftChildren, String::new()),
    })
}

/// The end of standard error.
pub(super) fn last_words(run: &Run) -> Vec<String> {
    let log = decode(&run.stderr);
    let lines: Vec<&str> = log.trim_end().lines().collect();
    let shown = |line: &&str| {
        printable(&String::from_iter(line.chars().take(LOG_WIDTH_SHOWN)).replace('\t', "    "))
    };
    lines[lines.len().saturating_sub(LOG_LINES_SHOWN)..].iter().map(shown).collect()
}
