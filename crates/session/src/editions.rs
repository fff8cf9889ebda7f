//! Ships whose length differs from one edition of the game to another.

use std::collections::{BTreeMap, HashSet};

use battleship_core::{ClassId, Rules, Target};

use crate::words::{count, list};

/// The length taken for each ship that a player has `named`, unless it was named `before` or all the
/// named rule sets agree on it. Someone at a real board may have chosen the wrong rules.
pub fn lengths_taken(before: &Target, named: impl IntoIterator<Item = ClassId>) -> Vec<String> {
    let mut known: HashSet<_> = before.shots().iter().filter_map(|it| it.outcome.class()).collect();
    let firsts = named.into_iter().filter(|&id| known.insert(id));
    firsts.filter_map(|id| length_taken(before.rules(), id)).collect()
}

pub(crate) fn length_taken(rules: &Rules, id: ClassId) -> Option<String> {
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
