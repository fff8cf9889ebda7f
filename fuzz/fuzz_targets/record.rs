//! Records and saves. A record that loads is written and loaded again as the same game.

#![no_main]

use battleship_core::Game;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _refused = battleship_session::Save::from_bytes(bytes).map(|save| save.resume(|| 0));
    match Game::from_record(bytes) {
        Ok(game) => {
            assert_eq!(Game::from_record(game.to_record().as_bytes()).as_ref(), Ok(&game));
            let events = game.view().events();
            assert_eq!(game.rewound(events.len()).view().events(), events);
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
