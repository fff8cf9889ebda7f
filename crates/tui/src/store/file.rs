//! Reading a file, and naming it in a message.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use battleship_core::text::printable;

/// Reads at most one byte more than `limit`. A pipe or a device is refused, since it could block.
pub(super) fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let attempt = || {
        ensure!(fs::metadata(path)?.is_file(), "it is not a file");
        let mut bytes = Vec::new();
        File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    attempt().with_context(|| format!("cannot read {}", shown(path)))
}

pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
