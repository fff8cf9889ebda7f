//! Sharing the screen between two boards, their fleets and the log.

use battleship_core::{Rules, Target};
use ratatui::layout::Rect;

use crate::local::LocalGame;
use crate::screen::canvas::{centred, split_left, split_top};
use crate::screen::widgets::board::Scale;
use crate::screen::widgets::fleet;

const GAP: u16 = 2;
/// A frame and two lines.
const LEAST_LOG: u16 = 4;
const MOST_LOG: u16 = 12;

/// The scales of the enemy's board and the player's own, from the most roomy.
const SCALES: [(Scale, Scale); 4] = [
    (Scale::LARGE, Scale::LARGE),
    (Scale::LARGE, Scale::MEDIUM),
    (Scale::MEDIUM, Scale::MEDIUM),
    (Scale::MEDIUM, Scale::SMALL),
];

pub(super) struct BattleAreas {
    /// All that is used.
    pub(super) span: Rect,
    pub(super) target: BoardArea,
    pub(super) own: BoardArea,
    pub(super) log: Rect,
}

/// A board with its fleet under it.
pub(super) struct BoardArea {
    pub(super) scale: Scale,
    pub(super) board: Rect,
    pub(super) fleet: Rect,
}

impl BattleAreas {
    /// The largest boards that fit. Only the smallest ever scroll.
    pub(super) fn new(session: &LocalGame, room: Rect) -> BattleAreas {
        let rules = session.rules();
        // Side by side, the boards take turns as the target, and should not change size as they do.
        let mut scales = SCALES.into_iter().filter(|(a, b)| a == b || !session.is_screen_shared());
        let whole = scales.find_map(|(target, own)| {
            let own = if session.is_assist() { Scale::SMALL } else { own };
            BattleAreas::whole(rules, room, target, own)
        });
        whole.unwrap_or_else(|| BattleAreas::tight(rules, room))
    }

    /// Puts the target on the left or on the right, and leaves each board its size.
    pub(super) fn put_target(&mut self, on_left: bool) {
        if (self.target.board.x < self.own.board.x) != on_left {
            for area in [&mut self.target, &mut self.own] {
                let x = self.span.x + self.span.right() - area.board.right();
                (area.board.x, area.fleet.x) = (x, x + area.fleet.x - area.board.x);
            }
        }
    }

    fn whole(rules: &Rules, room: Rect, target: Scale, own: Scale) -> Option<BattleAreas> {
        let [(left, left_board), (right, right_board)] =
            [target, own].map(|scale| scale.size(rules));
        let left_height = left_board + fleet_rows(rules, left);
        let right_height = right_board + fleet_rows(rules, right);
        let is_log_beside = right_height + LEAST_LOG <= left_height;
        let (least, most) = if is_log_beside { (0, 0) } else { (LEAST_LOG, MOST_LOG) };
        let (width, height) = (left + GAP + right, left_height.max(right_height));
        if width > room.width || height + least > room.height {
            return None;
        }
        let span = centred(room, width, height + most);
        let (left, right) = split_left(span, left, GAP);
        Some(BattleAreas {
            span,
            target: BoardArea::new(target, split_top(left, left_height).0, left_board),
            own: BoardArea::new(own, split_top(right, right_height).0, right_board),
            log: if is_log_beside {
                split_top(right, right_height).1
            } else {
                split_top(span, height).1
            },
        })
    }

    fn tight(rules: &Rules, room: Rect) -> BattleAreas {
        let (width, height) = Scale::SMALL.size(rules);
        let width = width.max(38);
        let left = width.min(room.width.saturating_sub(GAP + 22));
        let right = width.min(room.width.saturating_sub(GAP + left));
        // Boards come first, then the log. Each frame says how many ships are afloat anyway.
        let log = if room.height >= 17 { LEAST_LOG } else { 0 };
        let spare = room.height.saturating_sub(log + height.min(13));
        let fleets = fleet_rows(rules, right).min(5).min(spare);
        let height = height.min(room.height - log - fleets);
        let span = centred(room, left + GAP + right, height + fleets + MOST_LOG);
        let (halves, log) = split_top(span, height + fleets);
        let (left, right) = split_left(halves, left, GAP);
        let [target, own] =
            [left, right].map(|column| BoardArea::new(Scale::SMALL, column, height));
        BattleAreas { span, target, own, log }
    }
}

impl BoardArea {
    fn new(scale: Scale, column: Rect, board_rows: u16) -> BoardArea {
        let (board, fleet) = split_top(column, board_rows);
        BoardArea { scale, board, fleet: split_left(fleet, 1, 0).1 }
    }
}

fn fleet_rows(rules: &Rules, width: u16) -> u16 {
    fleet::lines(&Target::new(rules), None, width.saturating_sub(1)).len() as u16
}
