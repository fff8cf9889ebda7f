//! Which ship an answer from a real board speaks of.

use std::collections::BTreeMap;

use battleship_ai::{Effort, SolveError, Solver};
use battleship_core::{Cell, ClassId, Reply, Rules, ShotReport, Sinkings, Target};

use crate::words::{count, list};

/// Whether the rules would have `reply` name a ship, and it names none.
pub fn lacks_name(rules: &Rules, reply: Reply) -> bool {
    matches!(
        (reply, rules.spec().sinkings),
        (Reply::Sunk(None), Sinkings::ByClass)
            | (Reply::Hit(None) | Reply::Sunk(None), Sinkings::EveryHit)
    )
}

pub fn with_name(report: ShotReport, class: ClassId) -> ShotReport {
    let reply = match report.reply {
        Reply::Miss => Reply::Miss,
        Reply::Hit(_) => Reply::Hit(Some(class)),
        Reply::Sunk(_) => Reply::Sunk(Some(class)),
    };
    ShotReport::new(report.at, reply)
}

/// The classes that the next `report` could name: those for which some layout fits.
pub fn fitting(target: &Target, report: ShotReport) -> Vec<ClassId> {
    let solver = Solver::new().effort(Effort::Rough).samples(1000);
    let fits = |&class: &ClassId| {
        let mut then = target.clone();
        then.record_report(with_name(report, class)).is_ok()
            && !then.wreck_places().iter().any(Vec::is_empty)
            && !matches!(solver.solve(&then), Err(SolveError::Impossible { .. }))
    };
    target.rules().classes().map(|(id, _)| id).filter(fits).collect()
}

/// Gives the next `report` the name that a sinking must have, if only one fits, or else says why not.
pub fn complete(target: &Target, report: ShotReport) -> Result<ShotReport, String> {
    let (rules, at) = (target.rules(), report.at);
    if report.reply != Reply::Sunk(None) || !lacks_name(rules, report.reply) {
        return Ok(report);
    }
    target.check(at).map_err(|error| error.to_string())?;
    match fitting(target, report)[..] {
        [] => Err(no_sinking(at)),
        [only] => Ok(with_name(report, only)),
        ref several => {
            let names = list(several.iter().map(|&id| &rules.class(id).name));
            Err(format!("say which ship sank at {at}: {names}"))
        }
    }
}

pub fn no_sinking(at: Cell) -> String {
    format!("no ship can have sunk at {at}, given the earlier answers")
}

/// The length taken for each ship that is first named after the `earlier` shots, where named rule sets
/// do not agree on it. Someone at a real board may have chosen the wrong rules.
pub fn lengths_taken(target: &Target, earlier: usize) -> Vec<String> {
    let named: Vec<_> = target.reports().iter().map(|report| report.reply.class()).collect();
    let firsts = (earlier..named.len()).filter(|&index| !named[..index].contains(&named[index]));
    firsts.filter_map(|index| length_taken(target.rules(), named[index]?)).collect()
}

fn length_taken(rules: &Rules, id: ClassId) -> Option<String> {
    let class = rules.class(id);
    let mut others: BTreeMap<usize, Vec<&str>> = BTreeMap::new();
    for (name, set) in Rules::names().filter_map(|name| Some((name, Rules::named(name)?))) {
        let length = set.class_named(&class.name).map(|namesake| set.class(namesake).length);
        if let Some(length) = length.filter(|&length| length != class.length) {
            others.entry(length).or_default().push(name);
        }
    }
    let others = others.iter().map(|(length, sets)| format!("{length} under {}", list(sets)));
    let others = others.collect::<Vec<_>>().join("; ");
    let cells = count(class.length, "cell");
    (!others.is_empty())
        .then(|| format!("The {} was taken to have {cells}. It has {others}.", class.name))
}
