//! Keeping a program from other processes, from the network, and from all files but those it needs.

#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "elsewhere.rs")]
mod kernel;
mod view;

pub use kernel::Sandbox;
pub(crate) use kernel::Supervisor;
pub use view::FileView;

/// Why there can be no sandbox here.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct SandboxError(String);
