//! What the static site's two modules read.

#![no_main]

use battleship_coursework::Marker;
use battleship_wasm_games::Engine;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // These are slow, and read nothing that the others do not.
    if !["odds", "review", "hint"].iter().any(|slow| text.contains(slow)) {
        let _refused = Engine::new(|| 0).ask(text, 0);
    }
    let _refused = serde_json::from_str(text).map(|request| Marker::default().answer(request));
});
