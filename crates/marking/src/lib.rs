//! Test cases and marking for the two course games.
