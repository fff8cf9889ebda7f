//! Battle of Ships asks for two outputs: what is printed, and `Battleship.out`.

use battleship_classroom::referee::OUTPUT_NAME;
use battleship_core::text::decode;

use super::RunResult;
use crate::fault::{Evidence, Fault, Found, Moment};
use crate::judge::Judgement;
use crate::{Case, Category, Course, Mishap, Strictness, price};

pub(crate) const STANDARD_OUTPUT: &str = "standard output";
const OLD_LINE: &str = "This line is from an old Battleship.out, which must be replaced.\n";
/// The most lines that a loop is taken to print in one pass: a few screens.
const LONGEST_PASS: usize = 200;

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
pub(super) fn judge(case: &Case, run: &RunResult, strictness: Strictness) -> Judgement {
    let judge = |output: &[u8], name: &'static str| {
        // The rest of a flood says nothing new, and would take long to read.
        let is_loop = run.mishap.as_ref().is_some_and(Mishap::may_be_loop);
        let most = if is_loop { 4 * case.expected().len() + (64 << 10) } else { usize::MAX };
        let text = decode(&output[..output.len().min(most)]);
        let mut judgement = case.judge(if is_loop { first_pass(&text) } else { &text }, strictness);
        name_outputs(&mut judgement.found, &[name]);
        judgement
    };
    let file = run.file.as_deref().unwrap_or_default();
    if case.course() == Course::Ultimate {
        let is_as_course =
            strictness == Strictness::Strict && case.expects_template_file() && !file.is_empty();
        return if is_as_course {
            judge(file, Course::Ultimate.output_name())
        } else {
            judge(&run.stdout, STANDARD_OUTPUT)
        };
    }

    let mut judgement = judge(&run.stdout, STANDARD_OUTPUT);
    let (new, kept) = without_old(file);
    let of_file = if new.is_empty() && run.stdout.is_empty() {
        None
    } else if new.is_empty() {
        let is_empty = run.file.as_ref().is_some_and(Vec::is_empty);
        Some(Fault::FileNotWritten { is_empty, other: run.other_files.first().cloned() })
    } else {
        if new == run.stdout {
            name_outputs(&mut judgement.found, &[STANDARD_OUTPUT, OUTPUT_NAME]);
        } else {
            judgement = merge(case, judgement, judge(new, OUTPUT_NAME));
        }
        kept
    };
    judgement.found.extend(of_file.map(|fault| Found::new(fault, Evidence::at(Moment::Whole))));
    judgement
}

fn name_outputs(found: &mut [Found], names: &[&'static str]) {
    for found in found {
        found.outputs = names.into();
        name_outputs(&mut found.places, names);
    }
}

/// `output` up to the end of the first pass of a loop that fills the rest of it. Passes may differ
/// in their numbers.
fn first_pass(output: &str) -> &str {
    let lines = Vec::from_iter(output.split_inclusive('\n').filter(|line| line.ends_with('\n')));
    let words = |at: usize| lines[at].bytes().filter(|byte| !byte.is_ascii_digit());
    let start = |period: usize| {
        let repeats =
            (period..lines.len()).rev().take_while(|&at| words(at).eq(words(at - period)));
        // Ten blank rows repeat too, but not for as long as this.
        repeats.last().filter(|&start| lines.len() - start > LONGEST_PASS)
    };
    let length = |end: usize| lines[..end].iter().map(|line| line.len()).sum();
    &output[..(1..=LONGEST_PASS).find_map(start).map_or(output.len(), length)]
}

/// What the program has written, and what it has done with the old text if some is left.
fn without_old(file: &[u8]) -> (&[u8], Option<Fault>) {
    let (old, mut new) = (OLD_LINE.as_bytes(), file);
    while let Some(rest) = new.strip_prefix(old) {
        new = rest;
    }
    if new.len() < file.len() {
        return (new, Some(Fault::FileNotReplaced { is_appended: true }));
    }
    while let Some(rest) = new.strip_suffix(old) {
        new = rest;
    }
    // The old text lines up with the start of the file, so the new one ends within an old line.
    let part =
        (0..old.len()).find(|&from| new.ends_with(&old[from..])).map_or(0, |from| old.len() - from);
    if new.len() < file.len() {
        (&new[..new.len() - part], Some(Fault::FileNotReplaced { is_appended: false }))
    } else {
        (file, None)
    }
}

/// A case is marked on the better output. The wrong facts that only the other has become one fault.
fn merge(case: &Case, printed: Judgement, written: Judgement) -> Judgement {
    let [of_printed, of_written] =
        [&printed, &written].map(|it| price::losses(case, &it.found).iter().sum::<f64>());
    let is_file_better = of_written + 1e-9 < of_printed;
    let (mut better, worse) = if is_file_better { (written, printed) } else { (printed, written) };
    let mut own = Vec::new();
    for found in worse.found {
        let line = |it: &Found| it.evidence.lines.as_ref().map(|lines| lines.excerpt.line);
        match better.found.iter_mut().find(|it| it.fault.identity() == found.fault.identity()) {
            Some(twin) if twin.fault == found.fault && line(twin) == line(&found) => {
                twin.outputs.extend(found.outputs);
                // The outputs may be written by different code.
                let is_new = |it: &Found| twin.places.iter().all(|known| known.place != it.place);
                let places = Vec::from_iter(found.places.into_iter().filter(is_new));
                twin.places.extend(places);
            }
            Some(twin) => twin.places.extend((!found.is_fact()).then_some(found)),
            None if found.is_fact() => own.push(found),
            None => better.found.push(found),
        }
    }
    let (mut own, shortfall) = (own.into_iter(), Some((of_written - of_printed).abs()));
    better.found.extend(own.next().map(|first| Found {
        shortfall,
        places: own.collect(),
        ..first
    }));
    better.forgiven.extend(worse.forgiven);
    better
}
