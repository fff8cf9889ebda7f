//! Rules that are accepted have layouts.

#![no_main]

use battleship_core::{Layout, Rules};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match Rules::from_toml(bytes) {
        Ok(rules) => {
            assert_eq!(Layout::random(&rules, 1).unwrap().cells().len(), rules.fleet_cells())
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
