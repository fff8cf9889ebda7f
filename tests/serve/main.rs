//! `battleship serve`, from outside. The page itself is tested in `tests/browser`.

mod client;
#[path = "../common/mod.rs"]
mod common;
mod durability;
mod hosting;
mod limits;
mod playing;
mod same_shots;
mod tendencies;
mod trust;
