//! When the last commit of a cloned repository was made.
//!
//! A student's `.git` may have settings and hooks that run commands. So `git` is never started on
//! it: it gets an empty repository of ours, which borrows only the student's objects.

use std::fs;
use std::path::Path;

use battleship_core::text::excerpt;
use battleship_runner::{Limits, Program, Verdict};

use crate::{Environment, Error};

const LARGEST_REFS: u64 = 16 << 20;

/// The committer's time of `HEAD` in the `repository`, which is a `.git` folder, as a Unix time. It
/// fails with [`Error::NoCommit`] if that cannot be read.
pub fn last_commit(repository: &Path) -> Result<i64, Error> {
    let unknown = |cause: &str| Error::NoCommit(repository.into(), cause.into());
    let id = head(repository).ok_or_else(|| unknown("its HEAD names no commit"))?;
    let git = which::which("git").map_err(|_| unknown("git is not installed"))?;
    let objects =
        std::path::absolute(repository.join("objects")).map_err(Error::reading(repository))?;
    let empty = empty_repository(&id).map_err(Error::writing(&std::env::temp_dir()))?;
    let run = Program::new([git.as_os_str(), "cat-file".as_ref(), "commit".as_ref(), id.as_ref()])
        .in_folder(empty.path())
        .only_env(&Environment::new(&[]).variables(empty.path(), empty.path()))
        .env("GIT_DIR", empty.path())
        .env("GIT_OBJECT_DIRECTORY", objects)
        .run(&[], &Limits::default());
    match run.verdict {
        Verdict::Exited(0) => committed_at(&String::from_utf8_lossy(&run.stdout))
            .ok_or_else(|| unknown("it has no date")),
        Verdict::Interrupted => Err(Error::Interrupted),
        Verdict::Exited(_) => Err(unknown(&excerpt(String::from_utf8_lossy(&run.stderr).trim()))),
        verdict => Err(unknown(&format!("git {verdict}"))),
    }
}

/// One whose objects have names as long as `id`.
fn empty_repository(id: &str) -> std::io::Result<tempfile::TempDir> {
    let folder = tempfile::Builder::new().prefix("battleship-git-").tempdir()?;
    let hash = if id.len() == 40 { "sha1" } else { "sha256" };
    let config =
        format!("[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = {hash}\n");
    fs::create_dir(folder.path().join("refs"))?;
    fs::write(folder.path().join("HEAD"), "ref: refs/heads/main\n")?;
    fs::write(folder.path().join("config"), config).map(|()| folder)
}

/// The name of the commit that is checked out.
fn head(repository: &Path) -> Option<String> {
    let read = |name: &str| {
        let path = repository.join(name);
        // A pipe may never end.
        path.symlink_metadata().ok().filter(|it| it.is_file() && it.len() <= LARGEST_REFS)?;
        fs::read_to_string(path).ok()
    };
    let packed = |branch: &str| {
        let refs = read("packed-refs")?;
        refs.lines().find_map(|line| Some(line.strip_suffix(branch)?.strip_suffix(' ')?.to_owned()))
    };
    let head = read("HEAD")?;
    let id = match head.trim().strip_prefix("ref: ") {
        Some(branch) if !branch.starts_with("refs/") || branch.contains("..") => return None,
        Some(branch) => read(branch).or_else(|| packed(branch))?,
        None => head,
    };
    let is_id =
        |id: &&str| matches!(id.len(), 40 | 64) && id.bytes().all(|it| it.is_ascii_hexdigit());
    Some(id.trim()).filter(is_id).map(String::from)
}

/// From the header `committer NAME <ADDRESS> SECONDS OFFSET`.
fn committed_at(commit: &str) -> Option<i64> {
    let mut headers = commit.lines().take_while(|line| !line.is_empty());
    headers.find(|line| line.starts_with("committer "))?.rsplit(' ').nth(1)?.parse().ok()
}
