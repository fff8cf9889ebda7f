//! Only Linux has a sandbox.

use std::io;
use std::path::Path;
use std::process::{Child, Command};

use super::{FileView, SandboxError};

/// There is none on this system.
#[derive(Clone, Debug)]
pub enum Sandbox {}

pub(crate) enum Supervisor {}

impl Sandbox {
    /// Always fails.
    pub fn new(_: &FileView, _user: Option<&str>) -> Result<Sandbox, SandboxError> {
        Err(SandboxError("a sandbox needs Linux".into()))
    }

    /// Whether programs that run at the same time are kept from each other too.
    pub fn separates_programs(&self) -> bool {
        match *self {}
    }

    pub(crate) fn spawn(
        &self,
        _: &mut Command,
        _: &Path,
    ) -> io::Result<(Child, Option<Supervisor>)> {
        match *self {}
    }
}

impl Supervisor {
    pub(crate) fn serve(&self) {
        match *self {}
    }
}
