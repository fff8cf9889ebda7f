//! `battleship serve`, from outside. The page itself is tested in `tests/browser`.

#![cfg(unix)]

mod client;
#[path = "../common/mod.rs"]
mod common;
mod durability;
mod hosting;
mod playing;
mod trust;
