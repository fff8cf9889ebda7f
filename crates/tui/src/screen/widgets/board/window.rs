//! The part of a board that is in sight.

use std::ops::Range;

use battleship_core::{Cell, Rules};
use ratatui::layout::Rect;

use super::scale::{SIDES, Scale};

/// The first row and column in sight, remembered between drawings.
#[derive(Default)]
pub(crate) struct Scroll(std::cell::Cell<(usize, usize)>);

/// The cells in sight, and where they are drawn.
pub(super) struct Window {
    pub(super) rows: Range<usize>,
    pub(super) columns: Range<usize>,
    pub(super) area: Rect,
}

impl Scroll {
    /// Scrolls no further than it must to show `wanted`, so that the cell under the mouse stays.
    pub(super) fn window(
        &self,
        rules: &Rules,
        wanted: Option<Cell>,
        inside: Rect,
        scale: Scale,
    ) -> Option<Window> {
        let span = |start: usize, room: u16, all: usize, at: Option<usize>| {
            let length = all.min(room.into());
            let start = at.map_or(start, |at| start.max((at + 1).saturating_sub(length)).min(at));
            let start = start.min(all - length);
            (length > 0).then_some(start..start + length)
        };
        let (top, left) = self.0.get();
        let down = inside.height.saturating_sub(1 + scale.spare_row()) / scale.height;
        let across = inside.width.saturating_sub(SIDES) / scale.width;
        let rows = span(top, down, rules.rows(), wanted.map(Cell::row))?;
        let columns = span(left, across, rules.columns(), wanted.map(Cell::column))?;
        self.0.set((rows.start, columns.start));

        let width = columns.len() as u16 * scale.width;
        let height = rows.len() as u16 * scale.height + scale.spare_row();
        let x = inside.x + (inside.width - width - SIDES) / 2 + 3;
        Some(Window { rows, columns, area: Rect::new(x, inside.y + 1, width, height) })
    }
}
