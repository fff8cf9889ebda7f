//! Zip files: taking a student's files out of one, and putting a case's into one.

use std::io::{Cursor, Read, Write};

use battleship_classroom::file_name::FileName;
use battleship_core::text::printable;
use battleship_marking::{is_python, split_path};
use zip::result::{ZipError, ZipResult};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::files::check_size;
use crate::{Error, MAX_FILES_SIZE, NamedFile};

/// The useful files of a zip, or any other file by itself. The names of the rest go to `left_out`.
pub(crate) fn unpack(file: NamedFile, left_out: &mut Vec<String>) -> Result<Vec<NamedFile>, Error> {
    let mut wants = |path: &str| {
        let name = FileName::new(path);
        let is_useful = is_python(path) || name.is_of_rules() || !name.is_foreign();
        left_out.extend((!is_useful).then(|| printable(split_path(path).1)));
        is_useful
    };
    if !file.name.to_lowercase().ends_with(".zip") {
        return Ok(Vec::from_iter(wants(&file.name).then_some(file)));
    }
    let damaged = |cause: ZipError| Error::Zip(printable(&format!("{}: {cause}", file.name)));
    let mut zip = ZipArchive::new(Cursor::new(&file.contents)).map_err(damaged)?;
    let mut files = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index(index).map_err(damaged)?;
        let Some(path) = entry.enclosed_name().filter(|_| entry.is_file()) else { continue };
        let name = path.to_string_lossy().replace('\\', "/");
        if name.split('/').any(is_clutter) || !wants(&name) {
            continue;
        }
        // The size that an entry declares may be false.
        let mut contents = Vec::new();
        let read = entry.take(MAX_FILES_SIZE as u64 + 1).read_to_end(&mut contents);
        read.map_err(|cause| damaged(cause.into()))?;
        files.push(NamedFile { name, contents });
        check_size(files.iter().map(|file| (&*file.name, file.contents.len())))?;
    }
    strip_common_folders(&mut files);
    Ok(files)
}

/// What systems and tools put into a folder unasked.
fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || ["__MACOSX", "__pycache__", "venv"].contains(&name)
}

fn strip_common_folders(files: &mut [NamedFile]) {
    while let Some(end) = files.first().and_then(|first| first.name.find('/'))
        && files.iter().all(|file| file.name.starts_with(&files[0].name[..=end]))
    {
        files.iter_mut().for_each(|file| file.name.replace_range(..=end, ""));
    }
}

pub(crate) fn pack(files: &[NamedFile]) -> ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for file in files {
        zip.start_file(&*file.name, options)?;
        zip.write_all(&file.contents)?;
    }
    Ok(zip.finish()?.into_inner())
}
