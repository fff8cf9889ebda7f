//! Other people's programs, under limits of time, memory and output. Internal to `battleship`.
//!
//! [`Program::run`] runs one to its end, and [`Program::converse`] talks to one line by line. Either
//! way, the program and all that it started are gone afterwards, even if this process is killed.
//!
//! The limits guard against mistakes. Outside a [`Sandbox`], a program has all the user's rights.
//! Each system has a back end, `unix` or `windows`, with the same items. See [`LIMITS_MEMORY`] for
//! what some lack.
//!
//! ```
//! use battleship_runner::{Limits, Program, Verdict, find_python};
//!
//! let shout = [find_python().unwrap(), "-c".as_ref(), "print(input().upper(), end='')".as_ref()];
//! let run = Program::new(shout).run(b"fire\n", &Limits::default());
//! assert_eq!((run.verdict, run.stdout), (Verdict::Exited(0), b"FIRE".to_vec()));
//! ```

#![warn(missing_docs)]

mod conversation;
mod living;
pub mod log;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod os;
mod process;
mod program;
mod run;
mod runtimes;
mod sandbox;
mod tail;
mod verdict;

pub use conversation::Conversation;
pub use living::{catch_interrupts, kill_all};
pub use program::{Limits, Program};
pub use run::Run;
pub use runtimes::find_python;
pub use sandbox::{FileView, Sandbox, SandboxError};
pub use verdict::Verdict;

/// Whether this system limits memory and processes, and finds children that leave their group.
pub const LIMITS_MEMORY: bool = cfg!(any(target_os = "linux", windows));
