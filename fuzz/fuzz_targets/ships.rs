//! No ships file changes a board that is clear without it.

#![no_main]

use battleship_classroom::board::Board;
use battleship_classroom::ships::ShipsFile;
use battleship_core::Rules;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let ships = ShipsFile::read(&Rules::battle_of_ships(), "ships", bytes);
    let board = Board::read(
        &Rules::battle_of_ships(),
        "board",
        include_bytes!("../../examples/Player1.txt"),
    )
    .unwrap();
    assert_eq!(board.fleet_with_found(&ships).unwrap().layout, board.fleet(None).unwrap().layout);
});
