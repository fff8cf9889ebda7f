//! `battleship arena check`: the compliance check.

use std::process::ExitCode;

use anyhow::{Result, bail};
use battleship_arena::{Check, Failure, Finding};
use battleship_core::text::printable;
use serde_json::json;

use super::{LimitOptions, entrants, explain};
use crate::options::RulesOption;
use crate::output::{self, BAD, GOOD, STRONG, Usage, WARNING};

/// Check that a bot keeps to the protocol, and show the line where it does not
///
/// One process plays under every named rule set and on an oblong board, or only under `--rules`. It
/// may refuse rules. The check stops at the first fault, with status 1.
#[derive(clap::Args)]
#[command(mut_arg("rules", |rules| rules.help("Check only under this rule set or TOML rules file")))]
pub(super) struct Args {
    /// The bot's command, in quotes
    bot: String,
    #[command(flatten)]
    rules: RulesOption,
    /// The seed for its games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitOptions,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let entrant = entrants(std::slice::from_ref(&args.bot))?.remove(0);
    if !entrant.is_external() {
        let name = entrant.name();
        bail!(Usage(format!(
            "{name} is built in: to see a check, try battleship arena check \"battleship bot {name}\""
        )));
    }
    let rules = args.rules.load_if_given()?;
    battleship_runner::catch_interrupts()?;
    output::warn_of_missing_limits();
    let (mut checks, mut printed) = (Vec::new(), Ok(()));
    let show = |check: Check| {
        if !args.json && printed.is_ok() {
            printed = output::print(describe(&check));
        }
        checks.push(check);
    };
    battleship_arena::check(&entrant, rules, args.seed, args.limits.allowance(), show)
        .map_err(explain)?;
    printed?;
    if battleship_platform::interrupted() {
        bail!("the check was interrupted");
    }

    let has_fault = checks.iter().any(|check| matches!(check.finding, Finding::Failed(_)));
    // The last check, of its exit, can be passed without playing.
    let has_played =
        checks.iter().rev().skip(1).any(|check| matches!(check.finding, Finding::Passed));
    let ok = has_played && !has_fault;
    if args.json {
        let report = json!({"bot": entrant.name(), "ok": ok, "seed": args.seed, "checks": checks});
        output::print_json(&report)?;
    } else {
        let verdict = match (has_fault, has_played) {
            (true, _) => "breaks the protocol",
            (false, false) => "refused every game, so it could not be checked",
            (false, true) => "keeps to the protocol",
        };
        output::print(format!("\n{STRONG}{} {verdict}.{STRONG:#}\n", entrant.name()))?;
    }
    Ok(output::status(ok))
}

fn describe(check: &Check) -> String {
    let (style, label, rest) = match &check.finding {
        Finding::Passed => (GOOD, "ok", "\n".to_owned()),
        Finding::Refused { reason } => (WARNING, "refused", format!(": {reason}\n")),
        Finding::Warning { advice } => (WARNING, "warning", format!(": {advice}\n")),
        Finding::Failed(failure) => (BAD, "FAILED", describe_failure(failure)),
    };
    format!("{style}{label:7}{style:#} {}{rest}", check.name)
}

fn describe_failure(failure: &Failure) -> String {
    let indented = |lines: &[String]| -> String {
        lines.iter().map(|line| format!("  {}\n", printable(line))).collect()
    };
    let mut text =
        format!("\n\nThe last lines to (>) and from (<) the bot:\n{}", indented(&failure.before));
    if let Some(line) = &failure.line {
        text += &format!("{BAD}  < {}{BAD:#}\n", printable(line));
    }
    text += &format!("\n{STRONG}Fault:{STRONG:#}    {}\n", failure.fault);
    text += &format!("{STRONG}Expected:{STRONG:#} {}\n", failure.expected);
    if !failure.log.is_empty() {
        text += &format!("\nThe end of its log:\n{}", indented(&failure.log));
    }
    text
}
