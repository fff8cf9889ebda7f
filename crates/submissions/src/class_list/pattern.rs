//! The paths that a pattern such as `submissions/*` matches.

use std::path::{Component, Path, PathBuf, is_separator};

use glob::{MatchOptions, Pattern};

use crate::{Disk, Error};

/// The folder before the first wildcard, and the matches. `glob::glob` would pass over a name that
/// is not UTF-8, and so lose a student.
pub(super) fn expand(disk: &dyn Disk, pattern: &Path) -> Result<(PathBuf, Vec<PathBuf>), Error> {
    let options = MatchOptions {
        require_literal_leading_dot: true,
        case_sensitive: !cfg!(windows),
        ..MatchOptions::new()
    };
    let (mut base, mut paths) = (None, vec![PathBuf::new()]);
    for part in pattern.components() {
        let text = part.as_os_str().to_string_lossy();
        if matches!(part, Component::Prefix(_)) || !text.contains(['*', '?', '[']) {
            paths.iter_mut().for_each(|path| path.push(part));
            continue;
        }
        let wildcard = Pattern::new(&text)
            .map_err(|cause| Error::Pattern(pattern.display().to_string(), cause.msg))?;
        base = base.or(paths.first().cloned());
        for folder in std::mem::take(&mut paths) {
            if folder != Path::new("") && !disk.is_folder(&folder) {
                continue;
            }
            for name in disk.names_in(&folder).map_err(Error::reading(&folder))? {
                if wildcard.matches_with(&name.to_string_lossy(), options) {
                    paths.push(folder.join(name));
                }
            }
        }
    }
    let folders_only = pattern.to_string_lossy().ends_with(is_separator);
    paths.retain(|path| {
        if folders_only { disk.is_folder(path) } else { disk.exists(path) || disk.is_link(path) }
    });
    Ok((base.unwrap_or_default(), paths))
}
