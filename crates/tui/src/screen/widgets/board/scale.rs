//! The sizes at which a board is drawn.

use battleship_core::Rules;

/// The characters that one cell takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scale {
    pub(super) width: u16,
    pub(super) height: u16,
}

/// The row numbers, and the margin on the right.
pub(super) const SIDES: u16 = 3 + 1;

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
