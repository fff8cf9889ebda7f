//! Text from users: decoding it, and making it safe to show.

use std::borrow::Cow;
use std::fmt::Display;

/// Reads UTF-8, or UTF-16 after a byte-order mark. Malformed bytes become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Escapes every character that a terminal would obey instead of showing.
///
/// ```
/// assert_eq!(battleship_core::text::printable("a\tb\x1b[2J"), r"a\tb\u{1b}[2J");
/// ```
pub fn printable(text: &str) -> String {
    if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
        return text.to_owned();
    }
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_command(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// The first 60 characters of `text`, made [`printable`], for quoting in a message.
pub fn excerpt(text: &str) -> String {
    let end = text.char_indices().nth(60).map_or(text.len(), |(at, _)| at);
    printable(&text[..end])
}

/// Whether `odds` are 1, though a sum of many counts may fall a little short of it.
#[doc(hidden)]
pub fn is_sure(odds: f64) -> bool {
    odds > 1.0 - 1e-12
}

/// "1 game", "2 games". For the project's own messages, and no part of the stable interface.
#[doc(hidden)]
pub fn counted<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == N::from(1) { "" } else { "s" })
}

/// Control characters, and those that break a line or reverse the text after them.
pub(crate) fn is_command(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Odds in percent, without the sign. Only a certainty reads as 0 or 100.
pub fn percentage(odds: f64, places: usize) -> String {
    let (percent, step) = (100.0 * odds, 0.1_f64.powi(places as i32));
    if odds > 0.0 && percent < step / 2.0 {
        return format!("<{step:.places$}");
    }
    let is_certain = odds == 0.0 || is_sure(odds);
    format!("{:.places$}", if is_certain { percent } else { percent.clamp(step, 100.0 - step) })
}
