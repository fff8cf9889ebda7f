//! The key to the letters that ships are drawn with.

use battleship_core::Rules;
use battleship_session::naming;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::chrome;
use crate::screen::canvas::{Canvas, fit};
use crate::screen::look::ACCENT;

/// Draws a dialog that names each letter's class, in as many columns as it takes.
pub(crate) fn legend(canvas: &mut Canvas<'_>, room: Rect, rules: &Rules) {
    let letters = naming::letters(rules);
    let rows = letters.len().min(room.height.saturating_sub(2).max(1).into());
    let column = usize::from(room.width.saturating_sub(4)) / letters.len().div_ceil(rows);
    let longest = rules.classes().map(|(_, class)| Line::from(&*class.name).width()).max();
    let width = column.saturating_sub(3).min(longest.unwrap_or(0));
    let mut lines = vec![Line::default(); rows];
    for ((id, class), letter) in rules.classes().zip(letters) {
        let name = format!(" {} ", fit(&class.name, width));
        lines[id.index() % rows].extend([letter.fg(ACCENT).bold(), name.into()]);
    }
    chrome::dialog(canvas, room, "Ships", lines);
}
