//! Socket messages, and the body of every request.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| battleship_server::fuzz(bytes));
