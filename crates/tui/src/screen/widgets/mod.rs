//! The parts that screens are made of.

pub(crate) mod banner;
pub(crate) mod board;
pub(crate) mod chrome;
pub(crate) mod fleet;
pub(crate) mod letters;
pub(crate) mod list;
pub(crate) mod log;
