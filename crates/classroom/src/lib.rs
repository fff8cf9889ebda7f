//! The two course games and their file formats.
