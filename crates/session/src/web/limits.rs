//! The limits on what the page may send. The manual states each.

use std::ops::RangeInclusive;

pub const NAME_CHARACTERS: usize = 30;
pub const TURN_SECONDS: RangeInclusive<u32> = 1..=600;

/// Rules of one's own. These bound the work of a hint, a computer's turn and a review.
pub const BOARD_SIDE: usize = 15;
pub const SHIPS: usize = 20;
pub const VOLLEY: usize = 20;

/// A record, or a student's files together, before they are encoded for the request.
pub const UPLOAD_BYTES: usize = 1 << 20;
pub const UPLOAD_FILES: usize = 32;
pub const FAULTS_SHOWN: usize = 100;
