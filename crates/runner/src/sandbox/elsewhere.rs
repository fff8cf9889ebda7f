//! Only Linux has a sandbox.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::SandboxError;

pub(super) fn check() -> Result<(), SandboxError> {
    Err(SandboxError("a sandbox needs Linux: leave out --sandbox".into()))
}

pub(super) fn confine(
    _: &mut Command,
    _: &[PathBuf],
    _: Option<&Path>,
) -> Result<(), SandboxError> {
    check()
}
