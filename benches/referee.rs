//! The referee benchmark.

fn main() {}
