//! The serve benchmark.

fn main() {}
