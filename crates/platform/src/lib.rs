//! What differs between operating systems, behind one interface. Internal to `battleship`: not a
//! stable library. Running other programs is the job of `battleship-runner`.

#![warn(missing_docs)]

pub mod command_line;
pub mod console;
pub mod files;
mod interrupt;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod os;

pub use interrupt::{interrupted, on_interrupt};

/// Lowers this thread's priority, where the system keeps one for each thread.
pub fn lower_thread_priority() {
    os::lower_thread_priority();
}
