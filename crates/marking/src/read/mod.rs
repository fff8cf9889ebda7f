//! Reading an output leniently into what it says. Nothing here knows what it should say.

pub(crate) mod frames;
pub(crate) mod grid;
mod keywords;
mod line;
mod meaning;
mod reader;
pub(crate) mod referee;
pub(crate) mod replies;
pub(crate) mod row;
pub(crate) mod spot;
mod status;
pub(crate) mod ultimate;
mod wording;

pub(crate) use line::OutputLine;
pub(crate) use meaning::{Check, Kind, Meaning, ShipMarks};
pub(crate) use wording::player;
