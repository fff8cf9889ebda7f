//! A board that is accepted reads the same once it is written cleanly, and any fault is printable.

#![no_main]

use battleship_classroom::board;
use battleship_classroom::check::{self, Companion, Kind};
use battleship_core::Rules;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    Kind::guess(&Rules::battle_of_ships(), "file", bytes);
    let findings = check::board(&Rules::battle_of_ships(), "board", bytes, Companion::None);
    assert_eq!(findings.is_good(), findings.layout.is_some());
    assert!(findings.faults.iter().all(|fault| !fault.to_string().contains(char::is_control)));
    if let Some(layout) = findings.layout {
        assert_eq!(
            board::read_layout(
                &Rules::battle_of_ships(),
                "board",
                board::write(&layout).as_bytes()
            ),
            Ok(layout)
        );
    }
});
