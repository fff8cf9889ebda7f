//! Ships whose length differs from one edition of the game to another.

use std::collections::BTreeMap;

use battleship_core::{ClassId, Rules, Target};

use crate::words::{count, list};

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
