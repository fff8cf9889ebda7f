//! Games in play, apart from how anyone reaches them.

mod bots;
mod duties;
mod hosted;
mod lobby;
mod room;
#[cfg(test)]
mod tests;

pub(crate) use lobby::Lobby;
pub(crate) use room::{Attendance, Room, Snapshot};
