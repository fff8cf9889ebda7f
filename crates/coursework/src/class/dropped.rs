//! The files that a teacher has dropped, as a disk. They stay in the browser's own storage, and only
//! the parts that are needed are read, so that memory does not grow with the class.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use battleship_core::text::printable;
use battleship_submissions::file_kind::{is_litter, is_zip};
use battleship_submissions::{Disk, Entry, Stream, zip_paths};
use serde::Deserialize;
use ts_rs::TS;
use zip::ZipArchive;

use crate::Error;

/// A file within a zip is read whole, and a student's own zip is the largest that ever is.
const LARGEST_PACKED: u64 = 256 << 20;
/// Each read of a blob is a call to the browser.
const BUFFER: usize = 64 << 10;

/// Bytes that the browser holds.
pub trait Blob {
    /// Fills `bytes`, which do not reach past its end.
    fn read_at(&self, offset: u64, bytes: &mut [u8]) -> io::Result<()>;
}

impl Blob for Vec<u8> {
    fn read_at(&self, offset: u64, bytes: &mut [u8]) -> io::Result<()> {
        self.get(offset as usize..).unwrap_or_default().read_exact(bytes)
    }
}

/// Files, end to end in one blob. The page stores it, so later releases must go on reading it.
#[derive(Deserialize, TS)]
pub struct Bundle {
    /// The path and the size of each.
    files: Vec<(String, u64)>,
    /// It comes beside the request, and this is its place among those that do.
    #[ts(type = "Blob")]
    blob: usize,
}

/// One file of a blob.
#[derive(Clone)]
struct Slice {
    blob: Rc<dyn Blob>,
    start: u64,
    size: u64,
    at: u64,
}

impl Read for Slice {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let length = self.size.saturating_sub(self.at).min(bytes.len() as u64);
        if length > 0 {
            self.blob.read_at(self.start + self.at, &mut bytes[..length as usize])?;
        }
        self.at += length;
        Ok(length as usize)
    }
}

impl Seek for Slice {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let at = match to {
            SeekFrom::Start(at) => Some(at),
            SeekFrom::End(by) => self.size.checked_add_signed(by),
            SeekFrom::Current(by) => self.at.checked_add_signed(by),
        };
        self.at = at.ok_or(ErrorKind::InvalidInput)?;
        Ok(self.at)
    }
}

#[derive(Clone)]
enum Node {
    Folder,
    Plain(Slice),
    Packed {
        zip: Rc<RefCell<ZipArchive<BufReader<Slice>>>>,
        index: usize,
        size: u64,
    },
    /// A zip may hold one, and it is never followed.
    Link,
}

pub(super) struct Dropped(BTreeMap<PathBuf, Node>);

impl Default for Dropped {
    fn default() -> Dropped {
        Dropped([(PathBuf::new(), Node::Folder)].into())
    }
}

impl Dropped {
    pub(super) fn new(bundle: &Bundle, blobs: &[Rc<dyn Blob>]) -> Result<Dropped, Error> {
        let blob = blobs.get(bundle.blob).ok_or(Error::NoClass)?;
        let (mut disk, mut start) = (Dropped::default(), 0);
        for &(ref path, size) in &bundle.files {
            disk.put(path.into(), Node::Plain(Slice { blob: Rc::clone(blob), start, size, at: 0 }));
            start += size;
        }
        Ok(disk)
    }

    fn put(&mut self, path: PathBuf, node: Node) {
        for folder in path.ancestors().skip(1) {
            self.0.entry(folder.into()).or_insert(Node::Folder);
        }
        self.0.insert(path, node);
    }

    /// What the folder or the zip at `path` holds, if it is either.
    pub(super) fn inside(&self, path: &Path) -> Result<Option<Dropped>, Error> {
        if self.is_folder(path) {
            let inner = |it: &Path| Some((it.strip_prefix(path).ok()?.into(), self.0[it].clone()));
            return Ok(Some(
                Dropped::default().joined(Dropped(self.below(path).filter_map(inner).collect())),
            ));
        }
        let refuse = |cause| {
            Error::Zip(printable(&format!("{}: it cannot be unpacked: {cause}", path.display())))
        };
        is_zip(path).then(|| self.unzip(path).map_err(refuse)).transpose()
    }

    fn unzip(&self, path: &Path) -> io::Result<Dropped> {
        let zip = ZipArchive::new(self.reader(path)?)?;
        let (paths, zip, mut disk) =
            (zip_paths(&zip)?, Rc::new(RefCell::new(zip)), Dropped::default());
        for (index, names) in paths.iter().enumerate().filter(|(_, names)| !names.is_empty()) {
            let node = match zip.borrow().by_index_data(index)? {
                entry if entry.is_dir() => Node::Folder,
                entry if entry.is_symlink() => Node::Link,
                entry => Node::Packed { zip: Rc::clone(&zip), index, size: entry.size() },
            };
            disk.put(names.join("/").into(), node);
        }
        Ok(disk)
    }

    /// The same, in a folder called `name`.
    pub(super) fn under(self, name: &str) -> Dropped {
        let moved = |(path, node): (PathBuf, Node)| (Path::new(name).join(path), node);
        Dropped::default().joined(Dropped(self.0.into_iter().map(moved).collect()))
    }

    pub(super) fn joined(mut self, mut other: Dropped) -> Dropped {
        self.0.append(&mut other.0);
        self
    }

    /// The files and folders at its root, but for litter.
    pub(super) fn tops(&self) -> Vec<PathBuf> {
        let names = self.names_in("".as_ref()).unwrap_or_default();
        names.into_iter().filter(|name| !is_litter(name)).map(PathBuf::from).collect()
    }

    /// Those of its [`Dropped::tops`] that are wanted, with all that they hold.
    pub(super) fn with_only(&self, is_wanted: impl Fn(&Path) -> bool) -> Dropped {
        let tops = Vec::from_iter(self.tops().into_iter().filter(|top| is_wanted(top)));
        let paths = tops.iter().flat_map(|top| [top.as_path()].into_iter().chain(self.below(top)));
        Dropped::default()
            .joined(Dropped(paths.map(|it| (it.into(), self.0[it].clone())).collect()))
    }

    /// All that lies in `folder`, however deep.
    pub(super) fn below<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a Path> {
        let after = self.0.range(folder.to_owned()..).skip(1);
        after.map(|(path, _)| path.as_path()).take_while(move |path| path.starts_with(folder))
    }

    fn reader(&self, path: &Path) -> io::Result<BufReader<Slice>> {
        let file = match *self.node(path)? {
            Node::Plain(ref file) => file.clone(),
            Node::Packed { size, .. } if size > LARGEST_PACKED => {
                return Err(io::Error::other(format!("it is over {} MiB", LARGEST_PACKED >> 20)));
            }
            Node::Packed { ref zip, index, size } => {
                let mut bytes = Vec::new();
                // One byte more shows a size that is false.
                zip.borrow_mut().by_index(index)?.take(size + 1).read_to_end(&mut bytes)?;
                Slice { size: bytes.len() as u64, blob: Rc::new(bytes), start: 0, at: 0 }
            }
            Node::Folder | Node::Link => return Err(io::Error::other("it is not a plain file")),
        };
        Ok(BufReader::with_capacity(BUFFER, file))
    }

    fn node(&self, path: &Path) -> io::Result<&Node> {
        Ok(self.0.get(path).ok_or(ErrorKind::NotFound)?)
    }
}

impl Disk for Dropped {
    fn entry(&self, path: &Path) -> io::Result<Entry> {
        Ok(match *self.node(path)? {
            Node::Folder => Entry::Folder,
            Node::Plain(Slice { size, .. }) | Node::Packed { size, .. } => {
                Entry::File { size, is_executable: false }
            }
            Node::Link => Entry::Special,
        })
    }

    fn is_link(&self, path: &Path) -> bool {
        matches!(self.node(path), Ok(Node::Link))
    }

    fn names_in(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        self.node(folder)?;
        let paths = self.below(folder).filter(|path| path.parent() == Some(folder));
        Ok(paths.filter_map(Path::file_name).map(OsString::from).collect())
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Stream + '_>> {
        Ok(Box::new(self.reader(path)?))
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.node(path).map(|_| path.into())
    }

    fn whole_path(&self, path: &Path) -> PathBuf {
        path.into()
    }
}
