//! Marking any output. Right outputs are too long to find by chance, so the input edits one.

#![no_main]

use std::sync::LazyLock;

use battleship_marking::generate::Recipe;
use battleship_marking::{Case, Course, Strictness};

/// A case of every kind.
static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let recipes = [Course::Referee, Course::Ultimate].map(|course| Recipe::new(course, 1));
    recipes.iter().flat_map(|it| (0..it.kinds()).map(|index| it.case(index))).collect()
});

libfuzzer_sys::fuzz_target!(|input: (u8, bool, Vec<(u16, u16, Vec<u8>)>)| {
    let (case, is_strict, edits) = input;
    let case = &CASES[usize::from(case) % CASES.len()];
    let mut output = case.expected().as_bytes().to_vec();
    for (place, cut, text) in edits.into_iter().take(8) {
        let start = output.len() * usize::from(place) / usize::from(u16::MAX);
        let end = output.len().min(start + usize::from(cut >> (cut % 16)));
        output.splice(start..end, text);
    }
    case.diagnose(&output, if is_strict { Strictness::Strict } else { Strictness::Lenient });
});
