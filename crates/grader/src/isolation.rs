//! What a stranger's program is kept from.

use std::ffi::OsString;
use std::path::Path;

use battleship_runner::{Program, Sandbox};

use crate::Environment;

pub struct Isolation {
    pub environment: Environment,
    pub sandbox: Option<Sandbox>,
}

impl Isolation {
    /// `command` as it runs in `folder`, within the copy at `root`.
    pub fn program(
        &self,
        command: impl IntoIterator<Item = impl Into<OsString>>,
        root: &Path,
        folder: &Path,
    ) -> Program {
        Program::new(command)
            .in_folder(folder)
            .only_env(&self.environment.variables(root, folder))
            .within(self.sandbox.as_ref(), root)
    }
}
