//! Battle of Ships asks for two outputs: what is printed, and `Battleship.out`.

use battleship_classroom::referee::OUTPUT_NAME;

use super::{Ending, RunResult};
use crate::{Case, Category, Course, Fault, Finding, Judgement, Strictness};

const STANDARD_OUTPUT: &str = "standard output";
const OLD_LINE: &str = "This line is from an old Battleship.out, which must be replaced.\n";
/// A case is marked on the better output. The other can take away this share of what that earns.
const SECOND_OUTPUT: f64 = 0.10;
/// And a file that is not emptied first takes this.
const NOT_REPLACED: f64 = 0.03;

impl Case {
    /// What `Battleship.out` holds before the run. It is longer than the new one, so that writing
    /// over it without emptying it shows. Cases with missing files have none, to show how the program
    /// spells its name.
    pub fn old_output(&self) -> Option<String> {
        (self.course() == Course::Referee && self.category != Category::IoError)
            .then(|| OLD_LINE.repeat(self.expected().len() / OLD_LINE.len() + 16))
    }
}

/// Judges each output that the course asks for. What is wrong with both is said once.
pub(super) fn judge(case: &Case, outcome: &RunResult, strictness: Strictness) -> Judgement {
    let judge = |output: &[u8], name: &'static str| {
        // The rest of a flood says nothing new, and would take long to read.
        let is_flood =
            matches!(&outcome.ending, Ending::Faulty(finding) if finding.fault.is_limit());
        let most = if is_flood { 4 * case.expected().len() + (64 << 10) } else { usize::MAX };
        let mut judgement = case.judge(&output[..output.len().min(most)], strictness);
        judgement.findings.iter_mut().for_each(|finding| finding.outputs.push(name));
        judgement
    };
    let file = outcome.file.as_deref().unwrap_or_default();
    if case.course() == Course::Ultimate {
        let is_as_course =
            strictness == Strictness::Strict && case.expects_template_file() && !file.is_empty();
        return if is_as_course {
            judge(file, Course::Ultimate.output_name())
        } else {
            judge(&outcome.stdout, STANDARD_OUTPUT)
        };
    }

    let mut printed = judge(&outcome.stdout, STANDARD_OUTPUT);
    let (new, kept) = without_old(file);
    if new.is_empty() {
        let is_emptied = outcome.file.as_ref().is_some_and(Vec::is_empty);
        let lost = SECOND_OUTPUT * (1.0 - printed.lost());
        printed.findings.push(Finding { lost, ..unwritten(is_emptied, &outcome.other_files) });
        return printed;
    }
    let mut both = if new == outcome.stdout {
        printed.findings.iter_mut().for_each(|finding| finding.outputs.push(OUTPUT_NAME));
        printed
    } else {
        merge(printed, judge(new, OUTPUT_NAME))
    };
    if let Some(how) = kept {
        let finding = Finding::new(
            Fault::FileNotReplaced,
            format!("the old {OUTPUT_NAME} is {how}, not replaced"),
        )
        .hint("open it once for writing (mode \"w\"), which empties it");
        both.findings.push(Finding { lost: NOT_REPLACED * (1.0 - both.lost()), ..finding });
    }
    both
}

/// What the program has written, and what it has done with the old text if some is left.
fn without_old(file: &[u8]) -> (&[u8], Option<&'static str>) {
    let (old, mut new) = (OLD_LINE.as_bytes(), file);
    while let Some(rest) = new.strip_prefix(old) {
        new = rest;
    }
    if new.len() < file.len() {
        return (new, Some("appended to"));
    }
    while let Some(rest) = new.strip_suffix(old) {
        new = rest;
    }
    // The old text lines up with the start of the file, so the new one ends within an old line.
    let part =
        (0..old.len()).find(|&from| new.ends_with(&old[from..])).map_or(0, |from| old.len() - from);
    if new.len() < file.len() {
        (&new[..new.len() - part], Some("written over"))
    } else {
        (file, None)
    }
}

fn unwritten(is_emptied: bool, other_files: &[String]) -> Finding {
    let message = match other_files.first() {
        _ if is_emptied => format!("{OUTPUT_NAME} is empty"),
        Some(other) => format!("{OUTPUT_NAME} is not written, but {other} is"),
        None => format!("{OUTPUT_NAME} is not written"),
    };
    Finding::new(Fault::FileNotWritten, message)
        .hint("write all that is printed to a file of exactly that name in the current folder, and close it")
}

fn merge(printed: Judgement, written: Judgement) -> Judgement {
    let is_file_better = written.lost() + 1e-9 < printed.lost();
    let (mut better, worse) = if is_file_better { (written, printed) } else { (printed, written) };
    let shortfall = SECOND_OUTPUT * (worse.lost() - better.lost());
    let (twins, own): (Vec<Finding>, Vec<Finding>) = worse
        .findings
        .into_iter()
        .partition(|finding| better.findings.iter().any(|it| it.is_like(finding)));
    for twin in twins {
        let is_same = |it: &&mut Finding| (&it.place, &it.message) == (&twin.place, &twin.message);
        better
            .findings
            .iter_mut()
            .filter(is_same)
            .for_each(|it| it.outputs = vec![STANDARD_OUTPUT, OUTPUT_NAME]);
    }
    let whole: f64 = own.iter().map(|finding| finding.lost).sum();
    for mut finding in own {
        if finding.habit.is_none() {
            finding.lost = if whole > 0.0 { shortfall * finding.lost / whole } else { 0.0 };
            finding.title = Some(format!("{}, in {} only", finding.title(), finding.outputs[0]));
        }
        better.findings.push(finding);
    }
    better.forgiven.extend(worse.forgiven);
    better
}
