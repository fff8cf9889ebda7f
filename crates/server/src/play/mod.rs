//! Games in play, apart from how anyone reaches them.

mod attendant;
mod lobby;
mod moves;
mod room;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use lobby::Lobby;
pub(crate) use room::{Presence, Room, Scene};
pub(crate) use table::{Table, Terms};
