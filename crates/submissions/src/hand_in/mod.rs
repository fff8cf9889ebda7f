//! The files that a student has handed in. They are read once, so that no run can change them.

mod archive;
mod origin;

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use archive::zip_paths;
use battleship_core::text::printable;
use battleship_marking::hand_in::Listing;
use battleship_marking::report::some_of;
use battleship_marking::split_path;
pub use origin::Origin;

use crate::file_kind::{
    CARGO_TARGET, ENVIRONMENT_SIGNS, is_code, is_document, is_installed_code, is_litter,
    is_notebook, is_other_archive, is_zip,
};
use crate::{Disk, Entry, Error};

/// The most that is kept of a submission, and that its zip files unpack to.
const MOST_BYTES: u64 = 64 << 20;
const MOST_FILES: usize = 5000;
/// A larger file is no part of a program, unless it is code.
const LARGEST_DATA: u64 = 16 << 20;
const FILES_LISTED: usize = 6;

#[derive(Clone)]
pub(crate) struct File {
    pub(crate) contents: Contents,
    pub(crate) is_executable: bool,
}

#[derive(Clone)]
pub(crate) enum Contents {
    Bytes(Arc<[u8]>),
    /// A zip file stays on disk until it is unpacked, as most of a large one is left out.
    OnDisk(PathBuf),
}

/// Each path is within the submission, with `/` after each folder.
#[derive(Clone, Default)]
pub(crate) struct HandIn {
    pub(crate) files: BTreeMap<String, File>,
    pub(crate) folders: BTreeSet<String>,
    /// The documents and other files that no program needs.
    left_out: BTreeSet<String>,
    /// The size of every file, kept or not, by its path before any narrowing.
    sizes: BTreeMap<String, u64>,
    /// The folder that it is narrowed to.
    narrowed_to: String,
    size: u64,
    levels_unpacked: usize,
    /// Whether documents, archives and large files are kept, as data that the program may read.
    is_whole: bool,
}

impl HandIn {
    pub(crate) fn whole() -> HandIn {
        HandIn { is_whole: true, ..HandIn::default() }
    }

    /// Adds all at `origin` but for `secrets`, which are real paths.
    pub(crate) fn read(
        self,
        disk: &dyn Disk,
        origin: &Origin,
        secrets: &[PathBuf],
    ) -> Result<HandIn, Error> {
        origin.check_names()?;
        let (is_whole, mut hand_in) = (self.is_whole, self);
        let unreadable = |cause| Error::not_marked(format!("it cannot be read: {cause}"));
        for (path, name) in &origin.parts {
            let root = disk.real_path(path).map_err(unreadable)?;
            let secrets = Vec::from_iter(secrets.iter().filter(|secret| !root.starts_with(secret)));
            let is_own = |path: &Path| {
                path.starts_with(&root) && !secrets.iter().any(|it| path.starts_with(it))
            };
            let is_work = |path: &PathBuf| {
                let name = path.file_name().unwrap_or_default();
                let is_in_environment =
                    || ENVIRONMENT_SIGNS.iter().any(|it| disk.exists(&path.with_file_name(it)));
                let [target, manifest] = CARGO_TARGET;
                let is_built =
                    is_whole && name == target && disk.exists(&path.with_file_name(manifest));
                is_own(path)
                    && !is_built
                    && !is_litter(name)
                    && !is_installed_code(name, is_in_environment)
            };
            let mut unread = vec![(root.clone(), name.clone())];
            while let Some((path, name)) = unread.pop() {
                match disk.entry(&path) {
                    Ok(Entry::Folder) if !disk.is_link(&path) => {
                        let prefix =
                            if name.is_empty() { String::new() } else { format!("{name}/") };
                        for path in
                            disk.paths_in(&path).map_err(unreadable)?.into_iter().filter(is_work)
                        {
                            let name = prefix.clone() + &origin::name_of(&path);
                            unread.push((path, name));
                        }
                        hand_in.add_folder(name)?;
                    }
                    Ok(Entry::File { size, is_executable })
                        if disk.real_path(&path).is_ok_and(|target| is_own(&target)) =>
                    {
                        match is_zip(&name) && (!is_whole || path == root) {
                            true => hand_in.add_zip(name, size, path),
                            false => hand_in.add(name, size, is_executable, || disk.open(&path))?,
                        }
                    }
                    // A link may lead to the answers, and a pipe may never end.
                    _ => {
                        hand_in.note_size(&name, 0);
                        hand_in.left_out.insert(name);
                    }
                }
            }
        }
        Ok(hand_in)
    }

    fn add_zip(&mut self, name: String, size: u64, path: PathBuf) {
        self.note_size(&name, size);
        self.files.insert(name, File { contents: Contents::OnDisk(path), is_executable: false });
    }

    fn note_size(&mut self, name: &str, size: u64) {
        self.sizes.insert(self.whole_path(name), size);
    }

    fn whole_path(&self, name: &str) -> String {
        format!("{}{name}", self.narrowed_to)
    }

    /// What is known to be handed in at `origin`, with the `program` that has this path here.
    pub(crate) fn listing(&self, disk: &dyn Disk, origin: &Origin, program: &str) -> Listing {
        let files = self.sizes.clone().into_iter().chain(origin.files_beside(disk)).collect();
        let root =
            origin.folder().and_then(|folder| disk.real_path(folder).ok()).unwrap_or_default();
        Listing::new(origin.extent, &origin::name_of(&root), &files, &self.whole_path(program))
    }

    fn add_folder(&mut self, name: String) -> Result<(), Error> {
        self.folders.extend(Some(name).filter(|name| !name.is_empty()));
        self.check_limits()
    }

    /// `size` is what the file claims to hold.
    fn add<R: Read>(
        &mut self,
        name: String,
        size: u64,
        is_executable: bool,
        open: impl FnOnce() -> io::Result<R>,
    ) -> Result<(), Error> {
        self.note_size(&name, size);
        let is_needed = is_code(&name) || is_zip(&name);
        // Some archives and disks call every file executable.
        let is_binary =
            is_executable && !split_path(&name).1.contains('.') || name.ends_with(".exe");
        let is_large = size > LARGEST_DATA && !is_needed && !is_binary;
        if !self.is_whole && (is_large || is_document(&name) || is_other_archive(&name)) {
            self.left_out.insert(name);
            return Ok(());
        }
        self.size = self.size.saturating_add(size);
        self.check_limits()?;
        let mut bytes = Vec::new();
        match open().and_then(|file| file.take(size + 1).read_to_end(&mut bytes)) {
            Ok(length) if length as u64 <= size => {
                self.files
                    .insert(name, File { contents: Contents::Bytes(bytes.into()), is_executable });
            }
            Ok(_) => {
                return Err(Error::not_marked(format!("{name} is longer than it claims to be")));
            }
            Err(cause) if is_needed => {
                return Err(Error::not_marked(format!("{name} cannot be read: {cause}")));
            }
            Err(_) => drop(self.left_out.insert(name)),
        }
        self.check_limits()
    }

    fn check_limits(&self) -> Result<(), Error> {
        if self.size > MOST_BYTES {
            Err(Error::not_marked(format!("it holds over {} MiB", MOST_BYTES >> 20)))
        } else if self.files.len() + self.folders.len() > MOST_FILES {
            Err(Error::not_marked(format!("it holds over {MOST_FILES} files")))
        } else {
            Ok(())
        }
    }

    /// Each file that has been read, by its path.
    pub(crate) fn contents(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files.iter().filter_map(|(path, file)| match &file.contents {
            Contents::Bytes(bytes) => Some((path.as_str(), &bytes[..])),
            Contents::OnDisk(_) => None,
        })
    }

    /// Keeps only what lies in `folder`, which is empty or ends in `/`.
    pub(crate) fn narrow_to(&mut self, folder: &str) {
        let inner = |path: &String| Some(path.strip_prefix(folder)?.to_owned());
        self.files = self
            .files
            .iter()
            .filter_map(|(path, file)| Some((inner(path)?, file.clone())))
            .collect();
        self.folders = self.folders.iter().filter_map(inner).collect();
        self.narrowed_to += folder;
    }

    /// Whether the work may be in a file that cannot be opened here.
    pub(crate) fn has_unopened_work(&self) -> bool {
        self.files.keys().chain(&self.left_out).any(|it| is_other_archive(it) || is_notebook(it))
    }

    /// The refusal for a submission that `lacks` something, with what it holds instead.
    pub(crate) fn lacking(&self, lacks: impl std::fmt::Display) -> Error {
        let names = Vec::from_iter(self.files.keys().chain(&self.left_out).map(|it| printable(it)));
        let holds = match names.iter().find(|name| is_other_archive(name)) {
            Some(archive) => format!("unpack {archive}, as only zip files are opened"),
            None if names.is_empty() => "it is empty".into(),
            None => format!("it holds {}", some_of(&names, FILES_LISTED)),
        };
        Error::not_marked(format!("{lacks}: {holds}"))
    }
}
