//! A board in its frame, at the size that there is room for. It scrolls to keep one cell in sight.

mod contents;
mod hull;
mod scale;
mod tile;
mod window;

use battleship_core::Cell;
use battleship_session::orientation;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

use crate::screen::canvas::{Canvas, frame};
use crate::screen::input::Spot;
use crate::screen::look::{DEEP, GOLD, MUTED, RIPPLE};
pub(crate) use contents::Board;
pub(crate) use scale::Scale;
use tile::Tiles;
pub(crate) use window::Scroll;
use window::Window;

impl Board<'_> {
    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, scale: Scale, scroll: &Scroll) {
        let caption = Line::from(format!(" {} ", self.caption)).fg(MUTED).right_aligned();
        let block = frame(&self.title, self.is_active).title_bottom(caption);
        let inside = block.inner(area);
        canvas.render(area, block);
        canvas.fill(inside, Style::new().bg(DEEP));
        let (rules, wanted) = (self.target.rules(), self.cursor.or(self.last.last().copied()));
        let wanted = wanted.map(|cell| orientation::transpose(rules, cell));
        let Some(window) = scroll.window(rules, wanted, inside, scale) else { return };
        self.draw_labels(canvas, &window, scale);
        Tiles::new(self, scale).draw(canvas, &window);

        let Window { rows, columns, .. } = window;
        let middle = area.y + area.height / 2;
        let beyond = [
            (rows.start > 0, area.right() - 3, area.y, '▴', KeyCode::Up),
            (rows.end < rules.rows(), area.x + 2, area.bottom() - 1, '▾', KeyCode::Down),
            (columns.start > 0, area.x, middle, '◂', KeyCode::Left),
            (columns.end < rules.columns(), area.right() - 1, middle, '▸', KeyCode::Right),
        ];
        for (_, x, y, arrow, key) in beyond.into_iter().filter(|edge| edge.0) {
            canvas.put(x, y, arrow, canvas.highlight(DEEP, GOLD));
            if self.cursor.is_some() {
                canvas.spot(Rect::new(x, y, 1, 1), Spot::Key(key));
            }
        }
    }

    fn draw_labels(&self, canvas: &mut Canvas<'_>, window: &Window, scale: Scale) {
        let style = |is_aimed: bool| {
            if is_aimed { Style::new().fg(GOLD).bold() } else { Style::new().fg(RIPPLE) }
        };
        let rules = self.target.rules();
        let headings =
            |place: Cell| orientation::headings(rules, orientation::transpose(rules, place));
        let aim = self.cursor.map(|cursor| orientation::transpose(rules, cursor));
        let top_row = window.columns.clone().filter_map(|column| rules.cell(0, column));
        for (index, place) in (0..).zip(top_row) {
            let style = style(aim.is_some_and(|aim| aim.column() == place.column()));
            let x = window.area.x + index * scale.width + scale.width / 2;
            for (x, symbol) in (x..).zip(headings(place).1.chars()) {
                canvas.put(x, window.area.y - 1, symbol, style);
            }
        }
        for (index, place) in (0..).zip(window.rows.clone().filter_map(|row| rules.cell(row, 0))) {
            let style = style(aim.is_some_and(|aim| aim.row() == place.row()));
            let y = window.area.y + index * scale.height + scale.height / 2;
            let heading = Line::styled(format!("{:>2}", headings(place).0), style);
            canvas.render(Rect::new(window.area.x - 3, y, 2, 1), heading);
        }
    }
}
