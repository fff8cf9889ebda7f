//! From judged runs to marks. One showing of each cause is its example, and that one
//! gets the smallest input and the line of the program.

use std::cmp::Reverse;
use std::sync::Arc;

use futures_util::future::{join, join_all};

use super::lab::{Lab, Run};
use super::shrink::smallest;
use crate::fault::{Fault, Found, Moment};
use crate::source::{Role, Trace};
use crate::{
    Case, CaseMark, FaultKind, Finding, Grade, Pointer, Points, PythonProgram, Smallest, outcome,
    price, words,
};

/// How many faults are shrunk, the costliest first, and how many cases are traced. A student mends
/// a few at a time, and this keeps the experiments to about as many runs as there are cases.
const MOST_SHRUNK: usize = 4;
const MOST_TRACED: usize = 8;
const MOST_PLACES: usize = 12;

/// A finding, with what it was made from.
struct Entry {
    /// The index of its mark.
    mark: usize,
    case: Arc<Case>,
    found: Found,
    finding: Finding,
    /// The entry of which it is one more place.
    place_of: Option<usize>,
}

pub(super) async fn marks(lab: &Lab, runs: Vec<Run>, retries: Vec<Option<Run>>) -> Vec<CaseMark> {
    let mut entries = Vec::new();
    for (mark, (run, retry)) in runs.iter().zip(&retries).enumerate() {
        entries.extend(entries_of(mark, run, false));
        entries.extend(retry.iter().flat_map(|retry| entries_of(mark, retry, true)));
    }
    choose_examples(&mut entries);
    let (shrunk, traced) = join(shrink(lab, &entries), trace(lab, &entries)).await;
    shrunk.into_iter().for_each(|(index, it)| entries[index].finding.smallest = it);
    traced.into_iter().for_each(|(index, it)| entries[index].finding.source = it);
    share_sources(&mut entries);

    let mut findings = vec![Vec::new(); runs.len()];
    for (index, entry) in entries.iter().enumerate().filter(|it| it.1.place_of.is_none()) {
        findings[entry.mark]
            .push(Finding { elsewhere: elsewhere(&entries, index), ..entry.finding.clone() });
    }
    runs.into_iter()
        .zip(retries)
        .zip(findings)
        .map(|((run, retry), it)| mark(run, retry, it))
        .collect()
}

fn entries_of(mark: usize, run: &Run, is_retry: bool) -> impl Iterator<Item = Entry> {
    let (case, all) = (&run.case, &run.judgement.found);
    all.iter().zip(price::losses(case, all)).map(move |(found, lost)| {
        let mut finding = Finding::new(case, found, lost);
        if is_retry {
            let note = format!(
                "this case's bad input in the game of {}, which the program can play",
                case.name
            );
            finding.input.insert(0, note);
            finding.step = None;
        }
        Entry { mark, case: Arc::clone(case), found: found.clone(), finding, place_of: None }
    })
}

/// The example of a cause is its first showing among the gravest. Each other fault with that cause,
/// and each other place of a habit, is added once as a place of the example.
fn choose_examples(entries: &mut Vec<Entry>) {
    let (mut causes, count) = (Vec::new(), entries.len());
    for first in 0..count {
        let cause = entries[first].finding.cause.clone();
        if causes.contains(&cause) {
            continue;
        }
        let showings =
            Vec::from_iter((first..count).filter(|&it| entries[it].finding.cause == cause));
        let rank =
            |&it: &usize| (Reverse(entries[it].finding.gravity), entries[it].found.is_incidental);
        let example = showings.iter().copied().min_by_key(rank).unwrap_or(first);
        let key = |found: &Found| (found.place, found.fault.identity());
        let mut known = vec![key(&entries[example].found)];
        for index in showings {
            let Entry { case, found, .. } = &entries[index];
            // The layout of a case with errors is not marked, so it adds no place to mend.
            let places = [found]
                .into_iter()
                .chain(&found.places)
                .filter(|_| found.is_fact() || !found.is_incidental);
            let new = places.filter(|place| {
                !known.contains(&key(place)) && {
                    known.push(key(place));
                    true
                }
            });
            let places = Vec::from_iter(new.map(|place| Entry {
                mark: entries[example].mark,
                case: Arc::clone(case),
                found: place.clone(),
                finding: as_place(case, place),
                place_of: Some(example),
            }));
            entries.extend(places);
        }
        let Entry { case, found, finding, .. } = &mut entries[example];
        finding.is_example = true;
        if found.is_fact() && known.len() > 1 {
            finding.title = words::title_of_several(case, found);
        }
        causes.push(cause);
    }
}

/// A wrong fact may be from another case than its example, so it names its own.
fn as_place(case: &Case, found: &Found) -> Finding {
    let mut finding = Finding { is_example: true, ..Finding::new(case, found, 0.0) };
    match found.is_fact() {
        true => finding.input.insert(0, format!("the case {}", case.name)),
        false => finding.input.clear(),
    }
    finding
}

async fn shrink(lab: &Lab, entries: &[Entry]) -> Vec<(usize, Option<Box<Smallest>>)> {
    let is_wanted = |it: &Entry| {
        it.finding.is_example
            && it.place_of.is_none()
            && it.found.is_fact()
            && it.found.evidence.moment != Moment::Whole
    };
    let lost = |example: &Entry| {
        entries
            .iter()
            .filter(|it| it.finding.cause == example.finding.cause)
            .map(|it| it.finding.lost)
            .sum::<f64>()
    };
    let mut examples = Vec::from_iter(entries.iter().enumerate().filter(|it| is_wanted(it.1)));
    examples.sort_by(|a, b| lost(b.1).total_cmp(&lost(a.1)));
    let shrunk = examples.into_iter().take(MOST_SHRUNK);
    join_all(shrunk.map(async |(index, it)| (index, smallest(lab, &it.case, &it.found).await)))
        .await
}

async fn trace(lab: &Lab, entries: &[Entry]) -> Vec<(usize, Option<Pointer>)> {
    let Some(program) = lab.program.as_deref() else { return Vec::new() };
    let mut cases: Vec<Vec<usize>> = Vec::new();
    for (index, entry) in entries
        .iter()
        .enumerate()
        .filter(|it| it.1.finding.is_example && Trace::tells_of(&it.1.found))
    {
        match cases.iter_mut().find(|it| Arc::ptr_eq(&entries[it[0]].case, &entry.case)) {
            Some(indices) => indices.push(index),
            None => cases.push(vec![index]),
        }
    }
    let traced = cases.iter().take(MOST_TRACED).map(async |indices| {
        let (case, found) = (
            &entries[indices[0]].case,
            Vec::from_iter(indices.iter().map(|&it| &entries[it].found)),
        );
        let log = lab.trace(case, Trace::program(program, case, &found)).await.unwrap_or_default();
        Vec::from_iter(indices.iter().copied().zip(Trace::pointers(program, &found, &log)))
    });
    let crashes = entries
        .iter()
        .enumerate()
        .filter_map(|(index, it)| Some((index, Some(crash(program, &it.found)?))));
    join_all(traced).await.into_iter().flatten().chain(crashes).collect()
}

fn crash(program: &PythonProgram, found: &Found) -> Option<Pointer> {
    let Fault::Crash(exception) = &found.fault else { return None };
    let (file, line) = exception.place.as_ref()?;
    program.pointer(file, *line, Role::Crash)
}

/// A slip that another case has in the same place comes from the same line.
fn share_sources(entries: &mut [Entry]) {
    for index in 0..entries.len() {
        let Entry { found, finding, .. } = &entries[index];
        let printed = |it: &Found| it.evidence.lines.as_ref().map(|lines| lines.probe.text.clone());
        let is_same = |it: &&Entry| {
            it.finding.is_example
                && it.found.fault.identity() == found.fault.identity()
                && (it.found.place, printed(&it.found)) == (found.place, printed(found))
                && (!found.is_fact() || it.found.fault == found.fault)
                && Trace::is_about_text(found)
        };
        let shared = entries.iter().find(is_same).and_then(|it| it.finding.source.clone());
        entries[index].finding.source = finding.source.clone().or(shared);
    }
}

/// The other places of the entry at `first`, but for those that mending an earlier one would mend.
fn elsewhere(entries: &[Entry], first: usize) -> Vec<Finding> {
    let mut shown = vec![&entries[first]];
    for entry in entries.iter().filter(|it| it.place_of == Some(first)) {
        let is_same = |it: &&Entry| {
            let is_same_slip = match (&it.found.fault, &entry.found.fault) {
                (Fault::Habit(_, a), Fault::Habit(_, b)) if entry.finding.source.is_some() => {
                    a.is_like(b)
                }
                (a, b) => {
                    it.found.place.line == entry.found.place.line && a.identity() == b.identity()
                }
            };
            is_same_slip && it.finding.source == entry.finding.source
        };
        shown.extend((!shown.iter().any(is_same)).then_some(entry));
    }
    shown[1..].iter().take(MOST_PLACES).map(|entry| entry.finding.clone()).collect()
}

fn mark(run: Run, retry: Option<Run>, mut findings: Vec<Finding>) -> CaseMark {
    findings.sort_by(Finding::by_rank);
    let (grade, is_crash) =
        (Grade::of(&findings), findings.iter().any(|it| it.fault == FaultKind::Crash));
    let has_crash =
        |run: &&Run| run.judgement.facts().any(|it| matches!(it.fault, Fault::Crash(_)));
    let mut stderr = outcome::last_words(&retry.as_ref().filter(has_crash).unwrap_or(&run).stderr);
    // A crash that only follows from another fault is not named, so it is not shown either.
    if grade != Grade::Failed || (!is_crash && run.judgement.divergence.is_some()) {
        stderr.clear();
    }
    CaseMark {
        name: run.case.name.clone(),
        category: run.case.category,
        grade,
        findings,
        stderr,
        seconds: run.seconds,
        kept: run.kept,
        points: Points::default(),
        out_of: Points::default(),
        forgiven: run.judgement.forgiven,
    }
}
