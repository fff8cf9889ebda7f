//! The terminal game and its review screen.
