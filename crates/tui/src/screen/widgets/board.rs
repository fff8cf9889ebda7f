//! A board in its frame, at the size that there is room for. It scrolls to keep one cell in sight.

use std::ops::Range;

use battleship_ai::Odds;
use battleship_core::{Cell, Rules, Ship, Target};
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

use super::tile::Tiles;
use crate::screen::canvas::{Canvas, frame};
use crate::screen::input::Spot;
use crate::screen::look::{DEEP, GOLD, MUTED, RIPPLE};

/// The characters that one cell takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scale {
    pub(super) width: u16,
    pub(super) height: u16,
}

/// The row numbers, and the margin on the right.
const SIDES: u16 = 3 + 1;

impl Scale {
    pub(crate) const SMALL: Scale = Scale { width: 3, height: 1 };
    pub(crate) const MEDIUM: Scale = Scale { width: 5, height: 2 };
    pub(crate) const LARGE: Scale = Scale { width: 7, height: 3 };

    /// The largest at which a board of `rules` fits `width` by `height`, or else the smallest.
    pub(crate) fn fitting(rules: &Rules, width: u16, height: u16) -> Scale {
        let fits = |scale: &Scale| scale.size(rules).0 <= width && scale.size(rules).1 <= height;
        [Scale::LARGE, Scale::MEDIUM].into_iter().find(fits).unwrap_or(Scale::SMALL)
    }

    /// The width and height of a whole board with its frame. Even a tiny one has room for a title.
    pub(crate) fn size(self, rules: &Rules) -> (u16, u16) {
        let width = rules.columns() as u16 * self.width + SIDES + 2;
        (width.max(36), rules.rows() as u16 * self.height + self.spare_row() + 3)
    }

    /// A cell two rows high has its text in the middle, and so half a row above and below.
    pub(super) fn spare_row(self) -> u16 {
        1 - self.height % 2
    }
}

/// The first row and column in sight, remembered between drawings.
#[derive(Default)]
pub(crate) struct Scroll(std::cell::Cell<(usize, usize)>);

/// The cells in sight, and where they are drawn.
pub(super) struct Window {
    pub(super) rows: Range<usize>,
    pub(super) columns: Range<usize>,
    pub(super) area: Rect,
}

/// What is to be seen on a board.
pub(crate) struct Board<'a> {
    pub(crate) title: String,
    pub(crate) caption: String,
    pub(crate) target: &'a Target,
    /// The ships that the viewer may see.
    pub(crate) ships: &'a [Ship],
    /// The ship being placed, and whether it may lie there.
    pub(crate) ghost: Option<(Ship, bool)>,
    pub(crate) heat: Option<&'a Odds>,
    /// With a cursor, the board also takes clicks.
    pub(crate) cursor: Option<Cell>,
    pub(crate) best: &'a [Cell],
    /// The volley being called.
    pub(crate) marked: &'a [Cell],
    /// The latest shots.
    pub(crate) last: &'a [Cell],
    pub(crate) is_active: bool,
}

impl<'a> Board<'a> {
    pub(crate) fn new(title: String, target: &'a Target) -> Board<'a> {
        Board {
            title,
            caption: String::new(),
            target,
            ships: &[],
            ghost: None,
            heat: None,
            cursor: None,
            best: &[],
            marked: &[],
            last: &[],
            is_active: false,
        }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, scale: Scale, scroll: &Scroll) {
        let caption = Line::from(format!(" {} ", self.caption)).fg(MUTED).right_aligned();
        let block = frame(&self.title, self.is_active).title_bottom(caption);
        let inside = block.inner(area);
        canvas.render(area, block);
        canvas.fill(inside, Style::new().bg(DEEP));
        let Some(window) = self.window(inside, scale, scroll) else { return };
        self.draw_labels(canvas, &window, scale);
        Tiles::new(self, scale).draw(canvas, &window);

        let (rules, Window { rows, columns, .. }) = (self.target.rules(), window);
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

    /// Scrolls no further than it must, so that the cell under the mouse stays there.
    fn window(&self, inside: Rect, scale: Scale, scroll: &Scroll) -> Option<Window> {
        let rules = self.target.rules();
        let wanted = self.cursor.or(self.last.last().copied());
        let span = |start: usize, room: u16, all: usize, at: Option<usize>| {
            let length = all.min(room.into());
            let start = at.map_or(start, |at| start.max((at + 1).saturating_sub(length)).min(at));
            let start = start.min(all - length);
            (length > 0).then_some(start..start + length)
        };
        let (top, left) = scroll.0.get();
        let down = inside.height.saturating_sub(1 + scale.spare_row()) / scale.height;
        let across = inside.width.saturating_sub(SIDES) / scale.width;
        let rows = span(top, down, rules.rows(), wanted.map(Cell::row))?;
        let columns = span(left, across, rules.columns(), wanted.map(Cell::column))?;
        scroll.0.set((rows.start, columns.start));

        let width = columns.len() as u16 * scale.width;
        let height = rows.len() as u16 * scale.height + scale.spare_row();
        let x = inside.x + (inside.width - width - SIDES) / 2 + 3;
        Some(Window { rows, columns, area: Rect::new(x, inside.y + 1, width, height) })
    }

    fn draw_labels(&self, canvas: &mut Canvas<'_>, window: &Window, scale: Scale) {
        let style = |is_aimed: bool| {
            if is_aimed { Style::new().fg(GOLD).bold() } else { Style::new().fg(RIPPLE) }
        };
        let top_row =
            self.target.rules().row(0).filter(|cell| window.columns.contains(&cell.column()));
        for (place, cell) in (0..).zip(top_row) {
            let is_aimed = self.cursor.is_some_and(|cursor| cursor.column() == cell.column());
            let x = window.area.x + place * scale.width + scale.width / 2;
            canvas.put(x, window.area.y - 1, cell.letter(), style(is_aimed));
        }
        for (place, row) in (0..).zip(window.rows.clone()) {
            let is_aimed = self.cursor.is_some_and(|cursor| cursor.row() == row);
            let y = window.area.y + place * scale.height + scale.height / 2;
            let number = Line::styled(format!("{:>2}", row + 1), style(is_aimed));
            canvas.render(Rect::new(window.area.x - 3, y, 2, 1), number);
        }
    }
}
