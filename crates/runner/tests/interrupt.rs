//! An interrupt is for good, so this test has a process to itself.

#![cfg(unix)]

use std::time::Duration;

use battleship_platform::interrupted;
use battleship_runner::{Limits, Program, Verdict, catch_interrupts};

#[test]
fn a_signal_ends_running_programs_and_refuses_new_ones() {
    catch_interrupts().unwrap();
    assert!(!interrupted());
    let limits = Limits { time: Duration::from_secs(60), ..Limits::default() };
    let signaller = format!("kill -TERM {}; sleep 60", std::process::id());
    assert_eq!(
        Program::new(["sh", "-c", &signaller]).run(b"", &limits).verdict,
        Verdict::Interrupted
    );
    assert!(interrupted());
    assert_eq!(Program::new(["true"]).run(b"", &limits).verdict, Verdict::Interrupted);
}
