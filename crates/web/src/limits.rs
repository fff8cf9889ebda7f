//! The limits on what the page may send. The manual states each.

use std::ops::RangeInclusive;

pub const TURN_SECONDS: RangeInclusive<u32> = 1..=600;

/// Rules of one's own. These bound the work of a hint, a computer's turn and a review.
pub(crate) const BOARD_SIDE: usize = 15;
pub const SHIPS: usize = 20;
pub(crate) const VOLLEY: usize = 20;

/// A record, before it is encoded for the request.
pub const UPLOAD_BYTES: usize = battleship_core::Game::MAX_RECORD_SIZE;
