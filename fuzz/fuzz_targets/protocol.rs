//! Both ends of the bot protocol: a bot's replies, and the messages sent to it.

#![no_main]

use battleship_ai::{Computer, Strategy};
use battleship_core::{Rules, Target};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let rules = Rules::classic();
    if let Ok(layout) = battleship_protocol::read_fleet(bytes, &rules, None) {
        assert_eq!(layout.cells().len(), rules.fleet_cells());
    }
    if let Ok(cells) = battleship_protocol::read_shots(bytes, &Target::new(&rules), 1) {
        assert!(cells.len() == 1 && rules.contains(cells[0]));
    }
    let _refused = battleship_protocol::serve(
        &mut Computer::new(Strategy::Hunter),
        "fuzz",
        "1",
        bytes,
        std::io::sink(),
    );
});
