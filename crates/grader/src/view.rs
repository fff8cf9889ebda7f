//! Which files a sandboxed program may read: what its command needs, and never our own referee.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use battleship_marking::is_python;
use battleship_runner::FileView;
use battleship_submissions::file_kind::{is_code, is_library, is_source};
use battleship_submissions::{Launch, Origin};

use crate::launch::option_value;
use crate::{Environment, LocalDisk};

/// Our name, as a command and as a Python package.
const OURS: &str = "battleship";
/// The commands that only run the one that follows them.
const WRAPPERS: [&str; 6] = ["command", "env", "exec", "nice", "time", "timeout"];
/// Where we may be installed within an installation such as `/usr/local`.
const PLACES: [&str; 2] = ["bin", "lib*/python*/*-packages"];
/// Where an installation keeps others, as pyenv and conda do.
const NESTED: [&str; 3] = [".", "versions/*", "envs/*"];

/// The view in which the usual languages run. It has the `allowed` paths, and not the `secrets`.
pub fn usual_view(environment: &Environment, allowed: &[PathBuf], secrets: &[PathBuf]) -> FileView {
    let mut view = FileView::of_system();
    secrets.iter().for_each(|secret| view.hide(secret));
    environment.locations().chain(allowed.iter().cloned()).for_each(|path| view.show(&path));
    view
}

/// The same for the students' programs that `launch` starts.
pub fn file_view(
    launch: &Launch,
    environment: &Environment,
    allowed: &[PathBuf],
    secrets: &[PathBuf],
) -> FileView {
    let mut view = usual_view(environment, allowed, secrets);

    // The students' paths are not in it, so all of this comes from the teacher, and is trusted.
    let words = launch.filled(Launch::PLACEHOLDER);
    let lines = command_lines(&words);
    let programs =
        Vec::from_iter(lines.iter().filter_map(|line| which::which(program_of(line)?).ok()));
    programs.iter().for_each(|program| view.show_program(program));
    let values =
        words.iter().map(|word| option_value(word).map_or(word.as_os_str(), |it| it.1.as_ref()));
    let in_scripts = lines.iter().flatten().flat_map(env::split_paths).filter(|path| is_code(path));
    let named = Vec::from_iter(
        values.flat_map(env::split_paths).chain(in_scripts).filter(|it| it.is_absolute()),
    );
    for path in &named {
        view.show(path);
        libraries_beside(path).for_each(|library| view.show(&library));
        if is_source(path) {
            show_modules(&mut view, path, secrets);
        }
    }

    let copies = our_copies(&view);
    let is_ours = |path: &PathBuf| path.canonicalize().is_ok_and(|path| copies.contains(&path));
    let runs_module = lines.iter().any(|line| line.windows(2).any(|pair| pair == ["-m", OURS]));
    if !runs_module && !programs.iter().chain(&named).chain(allowed).any(is_ours) {
        copies.iter().for_each(|copy| view.withhold(copy));
    }
    view
}

/// Shows the code that the teacher's `script` mentions.
fn show_modules(view: &mut FileView, script: &Path, secrets: &[PathBuf]) {
    let secrets = Vec::from_iter(secrets.iter().filter_map(|path| path.canonicalize().ok()));
    for module in Origin::with_modules(&LocalDisk, script, &secrets).paths().skip(1) {
        view.show(module);
        // Python finds a module by listing its folder.
        if let Some(folder) = script.parent().filter(|_| is_python(&module.to_string_lossy())) {
            view.list(folder);
        }
    }
}

/// The command, and each that stands in a script among its words, as in `sh -c`.
fn command_lines(words: &[OsString]) -> Vec<Vec<String>> {
    let words = Vec::from_iter(words.iter().map(|word| word.to_string_lossy().into_owned()));
    let scripts = words.iter().filter(|word| word.contains(char::is_whitespace));
    let lines = scripts.flat_map(|script| script.split([';', '&', '|', '(', ')', '`', '\n']));
    let lines = lines.map(|line| {
        line.split_whitespace().map(|it| it.trim_matches(['"', '\'']).into()).collect()
    });
    Vec::from_iter(lines.chain([words.clone()]))
}

fn program_of(line: &[String]) -> Option<&String> {
    let is_setting = |word: &str| {
        word.contains('=') || word.starts_with(|it: char| it == '-' || it.is_ascii_digit())
    };
    line.iter().find(|word| !WRAPPERS.contains(&word.as_str()) && !is_setting(word))
}

/// What a compiled `program` may load from its own folder. .NET keeps its settings there as JSON.
fn libraries_beside(program: &Path) -> impl Iterator<Item = PathBuf> {
    let folder = program.parent().filter(|_| program.is_file());
    let is_needed = |path: &PathBuf| {
        let is_setting = path.file_prefix() == program.file_prefix()
            && path.extension().is_some_and(|it| it == "json");
        (is_library(path) || is_setting) && !path.is_symlink()
    };
    let entries = folder.into_iter().flat_map(fs::read_dir).flatten().flatten();
    entries.map(|entry| entry.path()).filter(is_needed)
}

/// The real path of the code that is running, and of each other installed copy within `view`.
fn our_copies(view: &FileView) -> Vec<PathBuf> {
    let escaped = |root: &Path| glob::Pattern::escape(&root.to_string_lossy());
    let roots =
        view.installations().map(escaped).chain(["/usr", "/usr/local", "/opt/*"].map(String::from));
    let patterns = roots.flat_map(|root| NESTED.map(|nested| format!("{root}/{nested}")));
    let patterns = patterns.flat_map(|root| PLACES.map(|place| format!("{root}/{place}/{OURS}")));
    let patterns = patterns.chain([format!("/opt/*/{OURS}")]);
    let installed = patterns.filter_map(|pattern| glob::glob(&pattern).ok()).flatten().flatten();
    let on_path = which::which_all_global(OURS).into_iter().flatten();
    let copies = installed.chain(on_path).chain(running_code());
    copies.filter_map(|path| path.canonicalize().ok()).collect()
}

/// Our program or, when Python runs us, our package.
fn running_code() -> Option<PathBuf> {
    let address = running_code as *const () as usize;
    let maps = fs::read_to_string("/proc/self/maps").ok()?;
    let has_address = |line: &&str| {
        let mut ends = line.split([' ', '-']).map(|end| usize::from_str_radix(end, 16).ok());
        ends.next()
            .flatten()
            .zip(ends.next().flatten())
            .is_some_and(|(start, end)| (start..end).contains(&address))
    };
    let line = maps.lines().find(has_address)?;
    let file = Path::new(&line[line.find('/')?..]);
    Some(if is_library(file) { file.parent()? } else { file }.into())
}
