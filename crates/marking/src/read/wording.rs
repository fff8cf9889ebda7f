//! The words of a line, and how near they are to the game's own.

use battleship_core::Side;

/// How alike two texts must be, from 0 to 1, for one to be the other misspelt. Chosen by hand.
const LIKENESS: f64 = 0.72;

/// The letters of `text`, in lower case.
pub(super) fn letters(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphabetic).map(|it| it.to_ascii_lowercase()).collect()
}

/// The letters and digits of `text` in any alphabet, in lower case. Ships' names are compared by these.
pub(super) fn folded(text: &str) -> String {
    text.to_lowercase().chars().filter(|it| it.is_alphanumeric()).collect()
}

/// The words of `text` in lower case, each between spaces.
pub(super) fn words(text: &str) -> String {
    let words = text.split(|it: char| !it.is_ascii_alphabetic()).filter(|word| !word.is_empty());
    format!(" {} ", Vec::from_iter(words).join(" ").to_lowercase())
}

/// Who has won, if `text` says that its first player has won or lost.
pub(super) fn winner(text: &str) -> Option<Side> {
    let side = player(text)?;
    words(text).split(' ').find_map(|word| match word {
        "win" | "wins" | "won" | "winner" => Some(side),
        "lose" | "loses" | "lost" => Some(!side),
        _ => None,
    })
}

/// How well `words` would do for `usual`, from 0 to 1, if they would do at all.
pub(super) fn likeness(words: &str, usual: &str) -> Option<f64> {
    let longer = words.len().max(usual.len()) as f64;
    if words.len().abs_diff(usual.len()) as f64 > longer * (1.0 - LIKENESS) {
        return None;
    }
    let slips = if words == usual { 0 } else { strsim::osa_distance(words, usual) };
    Some(1.0 - slips as f64 / longer).filter(|&likeness| likeness >= LIKENESS)
}

/// The value whose words are most like `words`, if any are like them.
pub(super) fn nearest<'a, T>(
    words: &str,
    known: impl Iterator<Item = (&'a str, T)> + Clone,
) -> Option<(f64, T)> {
    if let Some((_, value)) = known.clone().find(|(usual, _)| *usual == words) {
        return Some((1.0, value));
    }
    let alike = known.filter_map(|(usual, value)| Some((likeness(words, usual)?, value)));
    alike.max_by(|a, b| a.0.total_cmp(&b.0))
}

/// The player whose number is the first digit of `text`.
pub(crate) fn player(text: &str) -> Option<Side> {
    let digit = text.bytes().find(u8::is_ascii_digit)?;
    Side::BOTH.into_iter().find(|side| side.number() == digit - b'0')
}
