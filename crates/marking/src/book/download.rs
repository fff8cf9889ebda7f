//! The names that learning platforms give to the files and folders in a download of submissions.

/// In Moodle's `Ada King_123_assignsubmission_file`. Without folders, `_` and a file's name follow.
/// A group has its own name and number there, and the default group no number.
const MOODLE: &str = "_assignsubmission_";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Download {
    /// What all of one student's files start with.
    pub student: String,
    /// The student's name, or their group's.
    pub person: String,
    /// The platform's number for that person or group.
    pub id: Option<String>,
    /// The name that they gave the file, if it is one.
    pub file: Option<String>,
    /// Canvas's number for the file, which no other file has.
    pub file_id: Option<String>,
    pub is_moodle: bool,
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

impl Download {
    /// Reads the name of a folder or, if it `is_file`, of a file.
    pub fn parse(name: &str, is_file: bool) -> Option<Download> {
        Download::moodle(name).or_else(|| Download::canvas(name).filter(|_| is_file))
    }

    fn moodle(name: &str) -> Option<Download> {
        let (owner, rest) = name.split_once(MOODLE)?;
        let numbered = owner.rsplit_once('_').filter(|(_, id)| is_number(id));
        let file = rest.split_once('_').map(|(_, file)| file).filter(|file| !file.is_empty());
        Some(Download {
            student: format!("{owner}{MOODLE}file"),
            person: numbered.map_or(owner, |(person, _)| person).into(),
            id: numbered.map(|(_, id)| id.into()),
            file: file.map(String::from),
            file_id: None,
            is_moodle: true,
        })
    }

    /// Canvas's `kingada_LATE_12_34_Assignment4.py` has the student's number, and then the file's.
    fn canvas(name: &str) -> Option<Download> {
        let (person, rest) = name.split_once('_')?;
        let rest = ["LATE_", "late_"].iter().find_map(|it| rest.strip_prefix(it)).unwrap_or(rest);
        let (id, rest) = rest.split_once('_').filter(|(id, _)| is_number(id))?;
        let (file_id, file) =
            rest.split_once('_').filter(|(number, file)| is_number(number) && !file.is_empty())?;
        Some(Download {
            student: format!("{person}_{id}"),
            person: person.into(),
            id: Some(id.into()),
            file: Some(file.into()),
            file_id: Some(file_id.into()),
            is_moodle: false,
        })
    }
}

/// `a.py` for Canvas's `a-1.py` or a browser's `a (1).py`, which are later copies of it.
pub fn without_copy_number(name: &str) -> String {
    let Some((stem, extension)) = name.rsplit_once('.') else { return name.into() };
    let bracketed = stem.strip_suffix(')').and_then(|stem| stem.rsplit_once('('));
    match bracketed.or_else(|| stem.rsplit_once('-')) {
        Some((first, number)) if is_number(number) && number.len() <= 2 && !first.is_empty() => {
            format!("{}.{extension}", first.trim_end())
        }
        _ => name.into(),
    }
}
