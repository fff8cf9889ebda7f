//! What the site with no server reads: a route on the first line, and then its question.

#![no_main]

use battleship_site::Engine;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (route, question) = text.split_once('\n').unwrap_or_default();
    // These are slow, and read nothing that the others do not.
    if !["odds", "games/review", "games/hint", "records/review"].contains(&route) {
        let _refused = Engine::new(|| 0).ask(route, question, 0);
    }
});
