//! The options that say what strangers' programs are kept from.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use battleship_grader::{Environment, Isolation};
use battleship_runner::{FileView, Sandbox};

use crate::output::Usage;

#[derive(clap::Args)]
pub(crate) struct IsolationOptions {
    /// Fail if this system has no sandbox
    #[arg(long)]
    sandbox: bool,
    /// Let programs do all that you can: read and change your files, and use the network
    #[arg(long, conflicts_with_all = ["sandbox", "user", "allow"])]
    no_sandbox: bool,
    /// Let programs read this file or folder too; may be repeated
    #[arg(long, value_name = "PATH")]
    pub(crate) allow: Vec<PathBuf>,
    /// As root, run programs as this user, which makes a sandbox even with no Landlock
    #[arg(long, value_name = "NAME")]
    user: Option<String>,
    /// Give programs this environment variable, with your own value or another; may be repeated
    #[arg(long, value_name = "NAME[=VALUE]", value_parser = variable)]
    env: Vec<String>,
}

/// The programs of several people, which must be kept from each other too.
pub(crate) struct Rivals {
    /// The option or command that runs them.
    pub(crate) run_by: &'static str,
    /// What they can do with no sandbox, and how to run them all the same.
    pub(crate) risk: &'static str,
}

fn variable(text: &str) -> Result<String, &'static str> {
    match text.split_once('=') {
        Some(("", _)) => Err("give the variable's name before the `=`"),
        None if std::env::var_os(text).is_none() => Err("it is not set here: give NAME=VALUE"),
        _ => Ok(text.into()),
    }
}

impl IsolationOptions {
    pub(crate) fn check(&self) -> Result<()> {
        self.allow.iter().try_for_each(|path| {
            path.metadata().map(drop).with_context(|| format!("cannot read {}", path.display()))
        })
    }

    /// The words that ask for these options again.
    pub(crate) fn words(&self) -> impl Iterator<Item = String> {
        let allowed = self.allow.iter().map(|path| format!("--allow={}", path.display()));
        let user = self.user.iter().map(|user| format!("--user={user}"));
        let variables = self.env.iter().map(|variable| format!("--env={variable}"));
        allowed.chain(user).chain(variables).chain(self.no_sandbox.then(|| "--no-sandbox".into()))
    }

    /// One person's own program runs with no sandbox where there is none. `rivals` do not.
    pub(crate) fn isolation(
        &self,
        view: impl FnOnce(&Environment) -> FileView,
        rivals: Option<&Rivals>,
    ) -> Result<Isolation> {
        let environment = Environment::new(&self.env);
        if self.no_sandbox {
            return Ok(Isolation { environment, sandbox: None });
        }
        let sandbox = match (Sandbox::new(&view(&environment), self.user.as_deref()), rivals) {
            (Ok(sandbox), Some(Rivals { run_by, .. })) if !sandbox.separates_programs() => {
                bail!("{run_by} needs Landlock, since one user's programs can reach each other")
            }
            (Ok(sandbox), _) => Some(sandbox),
            (Err(cause), _) if self.sandbox || self.user.is_some() => return Err(cause.into()),
            (Err(cause), Some(Rivals { risk, .. })) => {
                return Err(Usage(format!("{cause}. {risk}")).into());
            }
            (Err(_), None) => None,
        };
        Ok(Isolation { environment, sandbox })
    }
}
