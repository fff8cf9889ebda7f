//! `battleship serve`, from outside. The page itself is tested in `tests/browser`.

#![cfg(unix)]

mod client;
#[path = "../common/mod.rs"]
mod common;
mod durability;
mod hosting;
mod limits;
mod playing;
mod trust;
