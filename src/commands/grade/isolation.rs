//! What programs are kept from.

use std::path::Path;

use anyhow::{Result, bail};
use battleship_grader::{Environment, file_view};
use battleship_runner::Sandbox;
use battleship_submissions::Launch;

use super::Args;
use crate::output::Usage;

const RISK: &str = "Without one, a student's program can read the answers, change the other \
    submissions and your own files, and use the network. The site with no server marks a class in the \
    browser's own sandbox: open it at `Mark a class`, as docs/class.md tells. To mark the class here \
    all the same, add --no-sandbox";

pub(super) struct Isolation {
    pub(super) environment: Environment,
    pub(super) sandbox: Option<Sandbox>,
}

impl Isolation {
    /// For the programs that `launch` starts, which must not reach the `submissions` where they lie.
    pub(super) fn new<'a>(
        args: &Args,
        launch: &Launch,
        submissions: impl Iterator<Item = &'a Path>,
    ) -> Result<Isolation> {
        let environment = Environment::new(&args.env);
        if args.no_sandbox {
            return Ok(Isolation { environment, sandbox: None });
        }
        let secrets = Vec::from_iter(submissions.map(Path::to_owned).chain(args.secrets()));
        let view = file_view(launch, &environment, &args.allow, &secrets);
        let is_class = !args.each.is_empty();
        let sandbox = match Sandbox::new(&view, args.user.as_deref()) {
            Ok(sandbox) if is_class && !sandbox.separates_programs() => {
                bail!("--each needs Landlock, since one user's programs can reach each other")
            }
            Ok(sandbox) => Some(sandbox),
            Err(cause) if args.sandbox || args.user.is_some() => return Err(cause.into()),
            Err(cause) if is_class => return Err(Usage(format!("{cause}. {RISK}")).into()),
            Err(_) => None,
        };
        Ok(Isolation { environment, sandbox })
    }
}
