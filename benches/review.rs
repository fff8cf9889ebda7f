//! The review benchmark.

fn main() {}
