//! Any text is refused as a grid, or gives a position whose odds cover its hits and none of its misses.

#![no_main]

use battleship_ai::{Effort, Solver};
use battleship_core::{Rules, text};
use battleship_session::advice::History;
use battleship_session::grid::read_marks;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = text::decode(bytes);
    let rules =
        Rules::named(Rules::names().nth(bytes.len() % Rules::names().count()).unwrap()).unwrap();
    // The sunk ships come after a slash.
    let (grid, sunk) = text.split_once('/').unwrap_or((&text, ""));
    let Ok(marks) = read_marks(&rules, grid) else { return };
    let Ok(history) = History::of_grid(&rules, marks.clone(), sunk.split_whitespace()) else {
        return;
    };
    if let Ok(odds) = Solver::new().effort(Effort::Rough).samples(200).solve(&history.target) {
        assert!(marks.iter().all(|mark| odds.at(mark.at) == f64::from(mark.outcome.is_hit())));
    }
});
