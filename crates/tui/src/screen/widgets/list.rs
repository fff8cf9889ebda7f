//! A list with one row chosen.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use crate::screen::canvas::{Canvas, split_left};
use crate::screen::input::Spot;
use crate::screen::look::{ACCENT, MUTED, WHITE};

pub(crate) struct List<'a> {
    /// What clicks on it are numbered.
    pub(crate) id: usize,
    pub(crate) rows: Vec<Line<'a>>,
    pub(crate) chosen: Option<usize>,
    pub(crate) is_active: bool,
}

impl List<'_> {
    /// Shows the page that holds the chosen row, so that rows stay still under the mouse.
    pub(crate) fn draw(self, canvas: &mut Canvas<'_>, area: Rect) {
        let (page, length) = (usize::from(area.height.max(1)), self.rows.len());
        let first = self.chosen.unwrap_or(0) / page * page;
        for (place, (row, line)) in area.rows().zip(self.rows.into_iter().enumerate().skip(first)) {
            canvas.render(split_left(place, 2, 0).1, line);
            canvas.spot(place, Spot::Item { list: self.id, row });
            if Some(row) == self.chosen {
                canvas.put(place.x, place.y, '▸', Style::new());
                let style =
                    if self.is_active { canvas.highlight(WHITE, ACCENT) } else { ACCENT.into() };
                canvas.fill(place, style.bold());
            }
        }
        if first > 0 {
            canvas.put(area.right(), area.y, '▴', MUTED.into());
        }
        if first + page < length {
            canvas.put(area.right(), area.bottom().saturating_sub(1), '▾', MUTED.into());
        }
    }
}
