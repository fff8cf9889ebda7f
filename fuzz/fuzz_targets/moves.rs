//! Any move file gives a transcript that ends properly and is safe to print.

#![no_main]

use battleship_classroom::referee::{Form, Inputs, Role};
use battleship_core::Rules;
use battleship_core::Side;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut inputs = Inputs::new(&Rules::battle_of_ships());
    for side in Side::BOTH {
        inputs.add(Role::Board(side), "board", Ok(include_bytes!("../../examples/Player1.txt")));
        inputs.add(Role::Moves(side), "moves", Ok(bytes));
    }
    let report = inputs.play(Form::Graders);
    assert_ne!(report.is_finished(), report.transcript.ends_with("\nkaBOOM: run for your life!\n"));
    assert!(!report.transcript.contains(|c: char| c.is_control() && c != '\n' && c != '\t'));
    assert!(!report.transcript.contains(" \n"));
});
