//! Runs every `console` block of the manual, and follows its links.
//!
//! The commands of a page run in order, in a folder with a copy of `examples/` and `tests/`. Each must exit 0,
//! or as its `# exits N` says, and print the lines shown under it, in order. `…` matches any text.

#![cfg(unix)]

mod common;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use common::{BINARY, project};
use rayon::prelude::*;
use tempfile::TempDir;

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|end| end == "md"))
        .chain([project("README.md")])
        .collect()
}

/// Each command, with the lines shown under it.
fn commands(page: &str) -> Vec<(&str, Vec<&str>)> {
    let mut commands: Vec<(&str, Vec<&str>)> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        for line in block.lines().take_while(|line| !line.starts_with("```")) {
            match line.strip_prefix("$ ") {
                Some(command) => commands.push((command, Vec::new())),
                None => commands.last_mut().unwrap().1.push(line),
            }
        }
    }
    commands
}

fn matches(shown: &str, line: &str) -> bool {
    let Some((start, rest)) = shown.split_once('…') else {
        return shown.trim_end() == line.trim_end();
    };
    line.strip_prefix(start).is_some_and(|tail| {
        (0..=tail.len()).filter_map(|at| tail.get(at..)).any(|tail| matches(rest, tail))
    })
}

fn run_page(page: &Path) -> Result<usize, String> {
    let folder = TempDir::new().unwrap();
    assert!(
        Command::new("cp")
            .arg("-R")
            .args(["examples", "tests"].map(project))
            .arg(folder.path())
            .status()
            .unwrap()
            .success()
    );
    let path = format!(
        "{}:{}",
        Path::new(BINARY).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let text = fs::read_to_string(page).unwrap();
    let commands = commands(&text);
    for (command, shown) in &commands {
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &format!("exec 2>&1\n{command}")])
            .current_dir(&folder)
            .stdin(Stdio::null());
        let output = shell
            .env("PATH", &path)
            .env("BATTLESHIP_DATA_DIR", folder.path().join("data"))
            .output()
            .unwrap();
        let printed = String::from_utf8_lossy(&output.stdout);
        let failure = |why: &str| {
            Err(format!("{}: `{command}` {why}; it printed\n{printed}", page.display()))
        };
        if output.status.code()
            != Some(command.split_once("# exits ").map_or(0, |(_, code)| code.parse().unwrap()))
        {
            return failure(&format!("ended with {}", output.status));
        }
        let mut lines = printed.lines();
        if let Some(missing) = shown.iter().find(|shown| !lines.any(|line| matches(shown, line))) {
            return failure(&format!("did not print {missing:?}"));
        }
    }
    Ok(commands.len())
}

#[test]
fn commands_do_what_the_manual_shows() {
    let results: Vec<_> = pages().par_iter().map(|page| run_page(page)).collect();
    let failures: Vec<&str> =
        results.iter().filter_map(|result| result.as_ref().err()).map(String::as_str).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(results.into_iter().flatten().sum::<usize>() > 20);
}

#[test]
fn links_lead_to_pages_and_headings() {
    let anchor = |heading: &str| {
        heading
            .trim_start_matches('#')
            .trim()
            .to_lowercase()
            .replace(' ', "-")
            .replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, heading) =
                link.split_once('#').map_or((link, None), |(file, heading)| (file, Some(heading)));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{page:?} links to {link}");
            let has = |heading| {
                fs::read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            assert!(heading.is_none_or(has), "{page:?} links to {link}");
        }
    }
}
