//! Ruff's parser looks up each `\N{NAME}` in a string. Marking reads only a program's structure, and
//! the table of names would be a quarter of all that a browser fetches.

/// Any name will do, since Python itself reports a wrong one when the program is run.
pub fn character(_name: &str) -> Option<char> {
    Some(char::REPLACEMENT_CHARACTER)
}
