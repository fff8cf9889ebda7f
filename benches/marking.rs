//! The marking benchmark.

fn main() {}
