//! The limits on what the page may send. The manual states each.

use std::ops::RangeInclusive;

pub const NAME_CHARACTERS: usize = 30;
pub const TURN_SECONDS: RangeInclusive<u32> = 1..=600;

/// A student's files together, before they are encoded for the request.
pub const UPLOAD_BYTES: usize = 256 << 10;
pub const UPLOAD_FILES: usize = 32;
pub const FAULTS_SHOWN: usize = 100;
