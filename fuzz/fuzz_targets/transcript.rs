//! Marking any output. Right outputs are too long to find by chance, so the input edits one.

#![no_main]

use std::sync::LazyLock;

use battleship_marking::generate::Order;
use battleship_marking::{Case, Course, Strictness, Suite};

/// A case of every kind, with its right output.
static CASES: LazyLock<Vec<(Case, Vec<u8>)>> = LazyLock::new(|| {
    let cases_of = |course: Course| {
        let folder = tempfile::tempdir().unwrap();
        Order { course, count: None, seed: 1, eleven_cells: false }.write(folder.path()).unwrap();
        let with_output = |case: Case| {
            let files = std::fs::read_dir(folder.path().join(&case.name)).unwrap();
            let contents = files.map(|file| std::fs::read(file.unwrap().path()).unwrap());
            // No input is as long as the transcript of a game.
            let output = contents.max_by_key(Vec::len).unwrap();
            (case, output)
        };
        Suite::read(folder.path(), &[])
            .unwrap()
            .cases
            .into_iter()
            .map(with_output)
            .collect::<Vec<_>>()
    };
    [Course::Referee, Course::Ultimate].into_iter().flat_map(cases_of).collect()
});

libfuzzer_sys::fuzz_target!(|input: (u8, bool, Vec<(u16, u16, Vec<u8>)>)| {
    let (case, is_strict, edits) = input;
    let (case, right) = &CASES[usize::from(case) % CASES.len()];
    let mut output = right.clone();
    for (place, cut, text) in edits.into_iter().take(8) {
        let start = output.len() * usize::from(place) / usize::from(u16::MAX);
        let end = output.len().min(start + usize::from(cut >> (cut % 16)));
        output.splice(start..end, text);
    }
    case.compare(&output, if is_strict { Strictness::Strict } else { Strictness::Lenient });
});
