//! A harmless name for a file about each student.

use std::collections::HashSet;

use unicode_normalization::char::is_combining_mark;

use super::{Student, distinct};

/// In bytes, of which file systems allow 255.
const LONGEST_FILE_STEM: usize = 200;

/// A file's name follows from its student's alone, unless two differ only in case. So marking
/// some of a class again writes over no other's report. Characters that a file's name cannot have are written as in a URL.
pub(super) fn name_files(students: &mut [Student]) {
    let mut taken = HashSet::new();
    for student in students {
        let is_reserved = is_reserved(&student.identity.name);
        let harmless = |(index, character): (usize, char)| match character {
            _ if (character.is_alphanumeric() || character == '_')
                && !(is_reserved && index == 0) =>
            {
                character.to_string()
            }
            _ if index > 0 && (" -.,'()".contains(character) || is_combining_mark(character)) => {
                character.to_string()
            }
            '/' => "+".into(),
            _ => {
                String::from_iter(character.to_string().bytes().map(|byte| format!("%{byte:02X}")))
            }
        };
        let mut stem: String = student.identity.name.chars().enumerate().map(harmless).collect();
        if stem.len() > LONGEST_FILE_STEM {
            stem.truncate(stem.floor_char_boundary(LONGEST_FILE_STEM));
            stem += &format!(
                "~{:08x}",
                battleship_core::derive_seed(0, &student.identity.name, 0) as u32
            );
        }
        // Some file systems ignore case.
        student.file_stem = distinct(&stem, "~", |stem| taken.insert(stem.to_lowercase()));
    }
}

/// Whether Windows takes `name` for a device, whatever follows a dot. Reports may be copied there.
fn is_reserved(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let port = stem.strip_suffix(|it: char| it.is_ascii_digit() || "¹²³".contains(it));
    matches!(&*stem, "CON" | "PRN" | "AUX" | "NUL") || matches!(port, Some("COM" | "LPT"))
}
