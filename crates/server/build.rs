//! Lists the files of the project's `page/`, so that the binary holds every one of them.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const PAGE: &str = "../../page";

fn main() -> io::Result<()> {
    let folder = |name| PathBuf::from(env::var_os(name).expect("Cargo sets it"));
    let mut entries = Vec::new();
    list(&folder("CARGO_MANIFEST_DIR").join(PAGE), "", &mut entries)?;
    entries.sort();
    println!("cargo::rerun-if-changed={PAGE}");
    fs::write(folder("OUT_DIR").join("page.rs"), format!("&[{}]", entries.concat()))
}

fn list(folder: &Path, route: &str, entries: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, route) = (entry.path(), format!("{route}/{}", entry.file_name().display()));
        if path.is_dir() {
            list(&path, &route, entries)?;
        } else if path.extension().is_some_and(|e| e == "js" || e == "css" || e == "svg") {
            entries.push(format!("({route:?}, include_str!({path:?})),"));
        }
    }
    Ok(())
}
