//! The shape of a ship within one cell.

use battleship_core::{Cell, Direction, Rules, Ship};
use battleship_session::orientation;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};

use super::scale::Scale;
use crate::screen::canvas::Canvas;

/// One cell of a ship, as it is drawn, and the sides on which the ship is known to go on.
#[derive(Clone, Copy)]
pub(super) struct Hull {
    pub(super) colour: Color,
    direction: Option<Direction>,
    left: bool,
    right: bool,
    up: bool,
    down: bool,
}

impl Hull {
    pub(super) fn new(rules: &Rules, cell: Cell, ship: Option<Ship>, colour: Color) -> Hull {
        let joins = |rows: isize, columns: isize| {
            let next = orientation::transpose(rules, cell).offset(rows, columns);
            ship.zip(next)
                .is_some_and(|(ship, next)| ship.covers(orientation::transpose(rules, next)))
        };
        let direction =
            ship.map(Ship::direction).map(|way| if rules.is_drawn_turned() { !way } else { way });
        Hull {
            colour,
            direction,
            left: joins(0, -1),
            right: joins(0, 1),
            up: joins(-1, 0),
            down: joins(1, 0),
        }
    }

    /// Whether it lies on a pixel of its cell. It leaves a rim, except towards the rest of its ship.
    pub(super) fn covers(self, at: Position, scale: Scale, can_paint: bool) -> bool {
        let is_side = (at.x == 0 && !self.left) || (at.x == scale.width - 1 && !self.right);
        let is_end = (at.y == 0 && !self.up) || (at.y == 2 * scale.height - 1 && !self.down);
        if scale == Scale::SMALL { !(can_paint && is_side) } else { !is_side && !is_end }
    }

    /// Adds the edges that whole pixels cannot give, in the cell at `area` with its text on `row`.
    pub(super) fn trim(self, canvas: &mut Canvas<'_>, area: Rect, row: u16, ink: Color) {
        if !canvas.look.can_paint() {
            let is_aboard = |y: u16| y == row || if y < row { self.up } else { self.down };
            for at in area.positions().filter(|at| is_aboard(at.y)) {
                if let Some(symbol) = self.outline(at.x - area.x, area.width / 2) {
                    canvas.put(at.x, at.y, symbol, Style::new().fg(ink));
                }
            }
        } else if area.height == 1 {
            for (joins, x, symbol) in
                [(self.left, area.x, '▐'), (self.right, area.right() - 1, '▌')]
            {
                if !joins {
                    canvas.put(x, row, symbol, Style::new().fg(self.colour));
                }
            }
        }
    }

    /// The hull in characters, where it cannot be painted: `<C==C>` across and `|C|` down.
    fn outline(self, column: u16, middle: u16) -> Option<char> {
        let (joins, end) = if column < middle { (self.left, '<') } else { (self.right, '>') };
        match (self.direction?, column.abs_diff(middle)) {
            (Direction::Down, 1) => Some('|'),
            (Direction::Right, _) if joins => Some('='),
            (Direction::Right, 1) => Some(end),
            _ => None,
        }
    }
}
