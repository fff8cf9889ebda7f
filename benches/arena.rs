//! The arena benchmark.

fn main() {}
