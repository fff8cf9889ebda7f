//! Any input to Ultimate Battleships leaves a game that its record restores.

#![no_main]

use battleship_classroom::ultimate::Ultimate;
use battleship_core::Game;
use battleship_core::Rules;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut ultimate = Ultimate::start(&Rules::ultimate()).0;
    for line in bytes.split(|&byte| byte == b'\n') {
        ultimate.answer(line);
    }
    assert_eq!(
        &Game::from_record(ultimate.game().to_record().as_bytes()).unwrap(),
        ultimate.game()
    );
});
