//! Text that both games write.

use unicode_width::UnicodeWidthStr;

/// Both courses' outputs line up with tab stops this far apart.
pub const TAB_STOP: usize = 4;

/// The column of the `count`th tab stop after `text`, which starts a line and has no tab.
pub(crate) fn tab_stop_after(text: &str, count: usize) -> usize {
    (text.width() / TAB_STOP + count) * TAB_STOP
}

/// The tabs that lead from the end of `text` to `column`, which is counted from its start.
pub(crate) fn tabs(text: &str, column: usize) -> String {
    "\t".repeat(column / TAB_STOP - text.width() / TAB_STOP)
}

/// A small number as a word, and a larger one in digits.
pub(crate) fn spelt(number: usize) -> String {
    let words = "no one two three four five six seven eight nine ten eleven twelve";
    words.split(' ').nth(number).map_or_else(|| number.to_string(), String::from)
}
