//! Both ends of the Battleship bot protocol: one JSON object a line, in each direction.
//!
//! - [`External`] makes a program that speaks it into a [`Bot`](battleship_core::Bot).
//! - [`serve`] makes a [`Bot`](battleship_core::Bot) into such a program.
//!
//! ```
//! use battleship_core::{Bot, BotError, Rules};
//! use battleship_protocol::External;
//!
//! let script = r#"input(); print('{"refuse":"I play only salvo"}')"#;
//! let mut bot = External::new(["python3", "-c", script].map(String::from).into());
//! let fleet = bot.start(&Rules::classic(), 7, None);
//! assert_eq!(fleet, Err(BotError::Refused("I play only salvo".into())));
//! ```

#![warn(missing_docs)]

mod answer;
mod blame;
mod external;
mod message;
mod serve;

#[doc(hidden)]
pub use answer::{read_fleet, read_shots};
pub use external::{External, Line};
pub use serve::{ServeError, serve};

/// The version of the protocol that this crate speaks.
const VERSION: u64 = 1;
