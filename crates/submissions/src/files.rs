//! A program's whole folder, with all its data, as an entry to a contest is.

use std::path::Path;

use battleship_marking::split_path;

use crate::hand_in::{Contents, HandIn};
use crate::{Disk, Error, Origin};

/// Hidden files, Python environments and links that lead outside are left out, as from any submission.
/// So is what Cargo has built.
pub struct Files(HandIn);

impl Files {
    pub fn read(disk: &dyn Disk, path: &Path) -> Result<Files, Error> {
        Ok(Files(HandIn::whole().read(disk, &Origin::at(disk, path), &[])?))
    }

    /// The outermost folder at `path` that has a file called one of `signs`. Zip files are opened until one
    /// is found.
    pub fn find(disk: &dyn Disk, path: &Path, signs: &[&str]) -> Result<Files, Error> {
        let Files(mut all) = Files::read(disk, path)?;
        loop {
            let paths = all.files.keys().map(|path| split_path(path));
            let signed = paths.filter(|(_, name)| signs.contains(name));
            let mut roots = Vec::from_iter(signed.map(|(folder, _)| folder.to_owned()));
            roots.sort();
            roots.dedup_by(|next, above| next.starts_with(&**above));
            match &roots[..] {
                [] if all.can_unpack() => all = all.unpacked(disk)?,
                [] => return Err(all.lacking(format_args!("it has none of {}", signs.join(", ")))),
                [root] => {
                    all.narrow_to(root);
                    return Ok(Files(all));
                }
                [one, other, ..] => {
                    return Err(Error::not_marked(format!(
                        "the program could be in {one} or in {other}"
                    )));
                }
            }
        }
    }

    pub fn get(&self, path: &str) -> Option<&[u8]> {
        self.0.contents().find(|(name, _)| *name == path).map(|(_, bytes)| bytes)
    }

    pub fn folders(&self) -> impl Iterator<Item = &str> {
        self.0.folders.iter().map(String::as_str)
    }

    /// Each with its path, in order, and whether it is executable.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8], bool)> {
        self.0.files.iter().filter_map(|(path, file)| match &file.contents {
            Contents::Bytes(bytes) => Some((path.as_str(), &bytes[..], file.is_executable)),
            Contents::OnDisk(_) => None,
        })
    }
}
