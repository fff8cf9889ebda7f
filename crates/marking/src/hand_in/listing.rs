//! The names and sizes of a student's files, as the student arranged them.

use std::collections::BTreeMap;

use crate::book::Download;
use crate::split_path;

/// The extensions of archives, in which a file may lie unseen.
const ARCHIVES: [&str; 8] = ["7z", "bz2", "gz", "rar", "tar", "tgz", "xz", "zip"];

/// How much of a hand-in a listing has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Extent {
    /// All of it, and nothing else.
    Whole,
    /// The program and all that lies beside it, in a folder where the student works.
    Beside,
    /// Some of its files.
    #[default]
    Some,
    /// Only the program, which somebody may have named after its student.
    Renamed,
}

#[derive(Clone, Debug, Default)]
pub struct Listing {
    pub(super) extent: Extent,
    /// The size of each in bytes, by its path.
    pub(super) files: BTreeMap<String, u64>,
    /// The program's path, or nothing if that is not known.
    pub(super) program: String,
    /// Those that were not opened.
    pub(super) archives: Vec<String>,
}

impl Listing {
    /// `files` lie in the folder called `root`. In their paths, and in that of the `program`, a zip
    /// file that was opened stands as a folder.
    pub fn new(
        extent: Extent,
        root: &str,
        files: &BTreeMap<String, u64>,
        program: &str,
    ) -> Listing {
        let own = |path: &str| without_wrappers(path, root, files);
        let (program, files) = (own(program), files.iter().map(|(path, &size)| (own(path), size)));
        let files = BTreeMap::from_iter(files);
        let is_archive = |path: &&String| ARCHIVES.iter().any(|it| stem(path, it).is_some());
        let archives = files.keys().filter(is_archive).cloned().collect();
        Listing { extent, files, program, archives }
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    pub(super) fn program_name(&self) -> &str {
        split_path(&self.program).1
    }

    /// The path of the file called `name` that is in the fewest folders.
    pub(super) fn find(&self, name: &str) -> Option<&str> {
        self.paths()
            .filter(|path| split_path(path).1 == name)
            .min_by_key(|it| it.matches('/').count())
    }
}

/// `name` without this `extension`, if it has that.
fn stem<'a>(name: &'a str, extension: &str) -> Option<&'a str> {
    name.rsplit_once('.').filter(|it| it.1.eq_ignore_ascii_case(extension)).map(|it| it.0)
}

/// `path` without the folders that the student did not make: a zip file, the folder that zipping or
/// unzipping names after it, and a learning platform's.
fn without_wrappers(path: &str, root: &str, files: &BTreeMap<String, u64>) -> String {
    let (folders, name) = split_path(path);
    let (mut own, mut whole, mut outer) = (String::new(), String::new(), root);
    for folder in folders.split_terminator('/') {
        whole += folder;
        let is_wrapper = stem(folder, "zip").is_some()
            || own.is_empty() && folder == outer
            || files.contains_key(&format!("{whole}.zip"))
            || Download::parse(folder, false).is_some();
        if !is_wrapper {
            own += &format!("{folder}/");
        }
        outer = stem(folder, "zip").unwrap_or(folder);
        whole.push('/');
    }
    own + name
}
