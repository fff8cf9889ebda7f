//! Whatever is done to a right output, the comparison sees it and names it for what it is.

use std::fs;

use battleship_marking::generate::Order;
use battleship_marking::{Case, Category, Course, Fault, Strictness, Suite};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Each of the first `count` kinds of case, with its expected output.
fn cases(course: Course, count: usize) -> Vec<(Case, String)> {
    let folder = tempfile::tempdir().unwrap();
    Order { course, count: Some(count), seed: 5, eleven_cells: false }
        .write(folder.path())
        .unwrap();
    let file = if course == Course::Referee { "Battleship.out" } else { "output.txt" };
    let with_output = |case: Case| {
        let output = fs::read_to_string(folder.path().join(&case.name).join(file)).unwrap();
        (case, output)
    };
    Suite::read(folder.path(), &[]).unwrap().cases.into_iter().map(with_output).collect()
}

fn faults(case: &Case, output: &str) -> Vec<Fault> {
    let findings = case.compare(output.as_bytes(), Strictness::Strict).findings;
    findings.iter().map(|finding| finding.fault).collect()
}

/// Calls `check` with a case that has no errors, its output, and places past any opening rules.
fn at_random_places(mut check: impl FnMut(&Case, &str, usize)) {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for (case, output) in cases(Course::Referee, 1).into_iter().chain(cases(Course::Ultimate, 1)) {
        assert_eq!((case.category, faults(&case, &output)), (Category::Play, vec![]));
        let start = output.find("\n1  - -").map_or(0, |at| at + 3);
        for _ in 0..150 {
            // The first screen and the last are special, so they get their share.
            let (from, to) =
                *[(start, start + 900), (start, output.len()), (output.len() - 700, output.len())]
                    .choose(&mut rng)
                    .unwrap();
            check(&case, &output, rng.random_range(from..to));
        }
    }
}

#[test]
fn added_white_space_is_called_that() {
    at_random_places(|case, output, at| {
        let changed = format!("{}\t{}", &output[..at], &output[at..]);
        assert_eq!(faults(case, &changed), [Fault::WhiteSpace], "at {at} of {}", case.name);
    });
}

#[test]
fn any_other_added_character_fails_on_its_own_line() {
    at_random_places(|case, output, at| {
        let changed = format!("{}é{}", &output[..at], &output[at..]);
        let findings = case.compare(changed.as_bytes(), Strictness::Lenient).findings;
        assert_ne!(findings[0].fault, Fault::WhiteSpace, "at {at}");
        let excerpt = findings[0].excerpt.as_ref().unwrap();
        assert_eq!(excerpt.line, output[..at].matches('\n').count() + 1, "{findings:?}");
        assert!(excerpt.actual.contains('é'), "{findings:?}");
    });
}

#[test]
fn an_output_that_is_cut_short_stops_early() {
    at_random_places(|case, output, at| {
        if !output[at..].trim().is_empty() && at > 0 {
            assert_eq!(faults(case, &output[..at]), [Fault::StopsEarly], "at {at}");
        }
    });
}

#[test]
fn shuffled_and_garbled_lines_get_a_printable_diagnosis() {
    let junk = ["\x1b[2J", "IndexError", "kaBOOM", " : ", "Player1 Wins!", "\u{2003}é\r", ""];
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let mut diagnosed = 0;
    for (case, output) in cases(Course::Referee, 11).into_iter().chain(cases(Course::Ultimate, 8)) {
        for _ in 0..25 {
            let mut lines: Vec<String> = output.lines().map(String::from).collect();
            for _ in 0..rng.random_range(1..30) {
                let (at, other) =
                    (rng.random_range(0..lines.len()), rng.random_range(0..lines.len()));
                match rng.random_range(0..3) {
                    0 => lines.swap(at, other),
                    1 => lines[at] += junk.choose(&mut rng).unwrap(),
                    _ => lines[at] = junk.choose(&mut rng).unwrap().to_string(),
                }
            }
            for finding in case.compare(lines.join("\n").as_bytes(), Strictness::Lenient).findings {
                let shown = finding.excerpt.iter().map(|excerpt| excerpt.actual.clone());
                let text: String = shown.chain([finding.to_string()]).collect();
                assert!(!text.contains(char::is_control), "{finding:?}");
                diagnosed += 1;
            }
        }
    }
    assert!(diagnosed > 300);
}
