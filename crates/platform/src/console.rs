//! What the terminal can do.

use crate::os;

/// The value of an environment variable, unless it is empty.
pub(crate) fn setting(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

/// Makes the terminal obey escape sequences, and says whether it does.
pub fn obeys_escapes() -> bool {
    setting("TERM").is_none_or(|name| name != "dumb") && os::enable_escapes()
}

/// Text that takes all that has been printed out of sight. A terminal that obeys escapes loses its
/// scrollback too.
pub fn wipe(obeys_escapes: bool) -> String {
    // Clearing the screen may fill the scrollback, so that comes last.
    if obeys_escapes { "\x1b[H\x1b[2J\x1b[3J".into() } else { "\n".repeat(100) }
}

/// Whether it shows box drawing and other characters beyond ASCII.
pub fn shows_unicode() -> bool {
    os::shows_unicode()
}

/// Whether it shows any colour, and not just 256.
pub fn shows_true_colour() -> bool {
    os::ALWAYS_TRUE_COLOUR || matches!(setting("COLORTERM").as_deref(), Some("truecolor" | "24bit"))
}

/// Whether its window closes as this process ends, as after a double click.
pub fn closes_with_us() -> bool {
    os::is_alone_in_console()
}
