//! Reading an output leniently into what it says. Nothing here knows what it should say.

pub(crate) mod frames;
mod gist;
pub(crate) mod grid;
mod line;
mod reader;
pub(crate) mod referee;
pub(crate) mod replies;
pub(crate) mod row;
mod said;
pub(crate) mod spot;
pub(crate) mod ultimate;
mod wording;

pub(crate) use line::OutputLine;
pub(crate) use said::{Check, Kind, Said, Tally};
pub(crate) use wording::player;
