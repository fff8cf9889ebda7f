//! Whatever is done to a right output, judging sees it and names it for what it is.

mod common;

use std::sync::Arc;

use battleship_marking::{Case, FaultKind, Strictness};
use common::{REFEREE, ULTIMATE, case};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn faults(case: &Case, output: &str) -> Vec<FaultKind> {
    let mut faults = Vec::from_iter(
        case.diagnose(output.as_bytes(), Strictness::Strict).iter().map(|it| it.fault),
    );
    faults.dedup();
    faults
}

/// Calls `check` with a case that has no errors, its output, and places past any opening rules.
fn at_random_places(mut check: impl FnMut(&Arc<Case>, &str, usize)) {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for case in [case(&REFEREE, "player1-wins"), case(&ULTIMATE, "player1-wins")] {
        let output = case.expected();
        let start = output.find("\n1  - -").map_or(0, |at| at + 3);
        for _ in 0..200 {
            // The first screen and the last are special, so they get their share.
            let (from, to) =
                *[(start, start + 900), (start, output.len()), (output.len() - 700, output.len())]
                    .choose(&mut rng)
                    .unwrap();
            check(case, output, rng.random_range(from..to));
        }
    }
}

#[test]
fn added_white_space_is_called_that() {
    at_random_places(|case, output, at| {
        let splits_number = output.as_bytes()[at.max(1) - 1..=at].iter().all(u8::is_ascii_digit);
        let changed = format!("{}\t{}", &output[..at], &output[at..]);
        let found = faults(case, &changed);
        assert!(
            found == [FaultKind::WhiteSpace] || (splits_number && !found.is_empty()),
            "{found:?} at {:?}",
            &changed[at.saturating_sub(30)..]
        );
    });
}

#[test]
fn any_other_added_character_fails_and_costs_little() {
    at_random_places(|case, output, at| {
        let changed = format!("{}é{}", &output[..at], &output[at..]);
        let near = &changed[changed.floor_char_boundary(at.saturating_sub(30))
            ..changed.floor_char_boundary(at + 30)];
        let findings = case.diagnose(changed.as_bytes(), Strictness::Lenient);
        assert!(
            findings.first().is_some_and(|it| it.fault != FaultKind::WhiteSpace),
            "{near:?}: {findings:?}"
        );
        let marks = common::examine(std::slice::from_ref(case), |_| common::printing(&changed));
        let sheet =
            battleship_marking::Sheet::new(marks, &battleship_marking::Scheme::new(case.course()));
        assert!(common::percent(&sheet) > 70.0, "{near:?}: {}", common::reasons(&sheet));
    });
}

#[test]
fn an_output_that_is_cut_short_stops_early() {
    at_random_places(|case, output, at| {
        let end = output[..at].rfind('\n').map_or(0, |end| end + 1);
        if !output[end..].trim().is_empty() && end > 0 && !output[end..].starts_with("Thanks") {
            assert_eq!(
                faults(case, &output[..end]),
                [FaultKind::StopsEarly],
                "after {:?}",
                &output[end.saturating_sub(80)..end]
            );
        }
    });
}

#[test]
fn shuffled_and_garbled_lines_get_a_printable_diagnosis() {
    let junk = [
        "\x1b[2J",
        "IndexError",
        "kaBOOM",
        " : ",
        "Player1 Wins!",
        "\u{2003}é\r",
        "",
        "Enter your move: 1,A",
        "Hit!",
        "Player2's Move",
    ];
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let mut diagnosed = 0;
    for case in REFEREE.iter().chain(&*ULTIMATE) {
        for _ in 0..12 {
            let mut lines: Vec<String> = case.expected().lines().map(String::from).collect();
            for _ in 0..rng.random_range(1..60) {
                let (at, other) =
                    (rng.random_range(0..lines.len()), rng.random_range(0..lines.len()));
                match rng.random_range(0..4) {
                    0 => lines.swap(at, other),
                    1 => lines[at] += junk.choose(&mut rng).unwrap(),
                    2 => drop(lines.drain(at..(at + other % 60).min(lines.len() - 1))),
                    _ => lines[at] = junk.choose(&mut rng).unwrap().to_string(),
                }
            }
            for finding in case.diagnose(lines.join("\n").as_bytes(), Strictness::Lenient) {
                let shown = finding.excerpt.iter().map(|excerpt| excerpt.actual.clone());
                let text: String =
                    shown.chain([finding.to_string(), finding.title.clone()]).collect();
                assert!(!text.contains(char::is_control), "{finding:?}");
                diagnosed += 1;
            }
        }
    }
    assert!(diagnosed > 600);
}
