//! Other people's programs, under limits of time, memory and output. Internal to `battleship`.
//!
//! [`Program::run`] runs one to its end, and [`Program::converse`] talks to one line by line. Either
//! way, the program and all that it started are gone afterwards. For that to hold after Ctrl-C too,
//! call [`catch_interrupts`] once, or call [`kill_all`] from your own handling of signals.
//!
//! The limits guard against mistakes. Outside a [`Sandbox`], a program has all the user's rights.
//! It needs Unix. Limits on memory and processes, and finding children that have left the program's
//! process group, need Linux. What other crates need of one operating system is in [`system`].
//!
//! ```
//! use battleship_runner::{Limits, Program, Verdict};
//!
//! let run = Program::new(["tr", "a-z", "A-Z"]).run(b"fire\n", &Limits::default());
//! assert_eq!((run.verdict, run.stdout), (Verdict::Exited(0), b"FIRE\n".to_vec()));
//! ```

#![warn(missing_docs)]

mod conversation;
mod family;
mod interrupt;
mod pipes;
mod process;
mod program;
mod run;
mod sandbox;
pub mod system;
mod verdict;

pub use conversation::Conversation;
pub use family::kill_all;
pub use interrupt::{catch_interrupts, interrupted, on_interrupt};
pub use program::{Limits, Program};
pub use run::Run;
pub use sandbox::{Sandbox, SandboxError};
pub use verdict::Verdict;
