//! The text file that is handed back to a student. It ends in a checksum, by which a later run can
//! tell whether the teacher has written in it.

const CHECKSUM: &str = "Checksum ";
/// How a report ends that has no checksum, as those of version 0.2 do.
const COUNTS: [&str; 2] = [" right but for white space, ", " failed."];

fn last_line(body: &str) -> String {
    format!("{CHECKSUM}{:08x}", crc32fast::hash(body.trim_end().as_bytes()))
}

/// The report for the student called `name`, whose marks are described in `text`.
pub fn report(name: &str, text: &str) -> String {
    let body = format!("{name}\n\n{}", text.trim_end());
    format!("{body}\n\n{}\n", last_line(&body))
}

/// Whether `text` is a report with nothing added.
pub fn is_unchanged(text: &str) -> bool {
    let Some((body, last)) = text.trim_end().rsplit_once('\n') else { return false };
    let has_heading = body.lines().nth(2).is_some_and(|line| line.ends_with(" points"));
    last == last_line(body)
        || (has_heading && last.contains(COUNTS[0]) && last.ends_with(COUNTS[1]))
}
