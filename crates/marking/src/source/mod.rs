//! A student's Python source: which course it is for, which bans it breaks, and how it is written.

mod construct;
mod metrics;
mod outline;
mod program;
mod template;
mod trace;
mod uses;

use std::collections::BTreeSet;
use std::fmt;
use std::ops::{Range, RangeInclusive};

use battleship_core::text::{decode, printable};
use serde::Serialize;

use crate::Course;
pub use construct::Construct;
pub use metrics::{FileMetrics, Metrics};
use outline::Outline;
pub use program::{PythonProgram, Unclear, is_python, split_path};
pub use template::Template;
pub use trace::Pointer;
pub(crate) use trace::{Role, Trace};
use uses::Use;

/// How many lines are named for one ban.
const LINES_NAMED: usize = 6;
/// How many characters of a line are quoted.
const CODE_SHOWN: usize = 56;

/// Something that an assignment forbids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
pub enum Ban {
    #[error("uses input(), which the assignment bans")]
    Input,
    #[error("imports a module, which the assignment bans")]
    Import,
    #[error("prints by itself, which the assignment bans")]
    Print,
    #[error("gives input() a prompt, which the assignment bans")]
    Prompt,
    #[error("edits the template, which the assignment bans")]
    Template,
    #[error("uses {}, which the assignment bans", .0.noun().replace('`', ""))]
    #[serde(untagged)]
    Construct(Construct),
}

impl Ban {
    /// Those that hold in `course` under any scheme.
    pub(crate) fn of(course: Course) -> &'static [Ban] {
        match course {
            Course::Referee => &[Ban::Input],
            Course::Ultimate => &[Ban::Import, Ban::Print, Ban::Prompt, Ban::Template],
        }
    }

    /// Its key in a marking scheme.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Ban::Input => "input",
            Ban::Import => "import",
            Ban::Print => "print",
            Ban::Prompt => "prompt",
            Ban::Template => "template",
            Ban::Construct(construct) => construct.name(),
        }
    }

    /// As a sentence for students.
    pub(crate) fn rule(self) -> String {
        match self {
            Ban::Input => "Do not use `input()`.".into(),
            Ban::Import => "Do not import any module.".into(),
            Ban::Print => {
                "Do not call `print()` yourself: use the functions that you are given.".into()
            }
            Ban::Prompt => "Do not give `input()` a prompt.".into(),
            Ban::Template => "Change only the code between the two `DO_NOT_EDIT` lines.".into(),
            Ban::Construct(construct) => format!("Do not use {}.", construct.noun()),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Breach {
    pub ban: Ban,
    /// The module that it is in, if it is not in the program's own file.
    pub file: Option<String>,
    /// From 1.
    pub line: usize,
    /// The start of that line. Printable.
    pub code: String,
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: `{}`", self.place(), self.code)
    }
}

impl Breach {
    /// What follows "line".
    fn place(&self) -> String {
        self.file.iter().fold(self.line.to_string(), |line, file| format!("{line} of {file}"))
    }

    /// The first in full, and the lines of the others.
    pub(crate) fn summary<'a>(mut breaches: impl Iterator<Item = &'a Breach>) -> String {
        let first = breaches.next().map(Breach::to_string).unwrap_or_default();
        let mut lines = Vec::from_iter(breaches.map(Breach::place));
        if lines.len() > LINES_NAMED {
            lines.splice(LINES_NAMED.., ["…".into()]);
        }
        match lines.len() {
            0 => first,
            1 => format!("{first}, and line {}", lines[0]),
            _ => format!("{first}, and lines {}", lines.join(", ")),
        }
    }
}

/// The start of a `line` of code, printable.
fn quote_code(line: &str, most: usize) -> String {
    let mut rest = line.trim().chars();
    printable(String::from_iter(rest.by_ref().take(most)).trim_end())
        + rest.next().map_or("", |_| "…")
}

fn text_of(bytes: &[u8]) -> String {
    decode(bytes).replace("\r\n", "\n").replace('\r', "\n")
}

pub struct Source {
    text: String,
    line_starts: Vec<usize>,
    outline: Outline,
}

impl Source {
    pub const MAX_FILE_SIZE: usize = 4 << 20;

    /// Reads as much as makes sense of a file with a syntax error.
    pub fn new(bytes: &[u8]) -> Source {
        let text = text_of(bytes);
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1));
        Source { outline: Outline::of(&text), line_starts: line_starts.collect(), text }
    }

    /// Each part of each name that it imports.
    pub fn imports(&self) -> impl Iterator<Item = &str> {
        self.outline.imports.iter().map(String::as_str).filter(|name| !name.is_empty())
    }

    /// The course whose words it has more of.
    pub fn course(&self) -> Option<Course> {
        let text = self.text.to_lowercase();
        let count = |signs: &[&str]| signs.iter().filter(|sign| text.contains(**sign)).count();
        let referee = count(&[
            "battleship.out",
            "argv",
            "hidden board",
            "patrol",
            "enter your move",
            "kaboom",
            "battle of ships",
        ]);
        let ultimate = count(&[
            "ultimate",
            "input(",
            "ships to be placed",
            "cruiser",
            "yield your turn",
            "do_not_edit",
            "confirm placement",
        ]);
        match referee.cmp(&ultimate) {
            std::cmp::Ordering::Greater => Some(Course::Referee).filter(|_| referee > 1),
            std::cmp::Ordering::Less => Some(Course::Ultimate).filter(|_| ultimate > 1),
            std::cmp::Ordering::Equal => None,
        }
    }

    /// The line, from 1, of a place in the text.
    fn line_at(&self, at: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= at)
    }

    fn lines_of(&self, range: Range<usize>) -> RangeInclusive<usize> {
        self.line_at(range.start)..=self.line_at(range.end.saturating_sub(1).max(range.start))
    }

    fn line(&self, line: usize) -> &str {
        let end = self.line_starts.get(line).copied().unwrap_or(self.text.len());
        &self.text[self.line_starts[line - 1]..end]
    }

    /// Tells whether a place in the text is the student's own, and not that of Ultimate's template.
    fn ownership(&self, course: Course, template: Option<&Template>) -> impl Fn(usize) -> bool {
        let fit = template.map(|template| (template, template.fit(self)));
        let own = template::own_part(&self.text);
        move |at| match (&fit, &own) {
            _ if course == Course::Referee => true,
            (Some((template, fit)), _) => {
                fit.own.contains(&at)
                    || !(fit.edits.is_empty() || template.has_line(self.line(self.line_at(at))))
            }
            (None, Some(own)) => own.contains(&at),
            // Without its markers, the template is known by its functions.
            (None, None) => !self.outline.template.iter().any(|it| it.contains(&at)),
        }
    }

    /// The bans that it breaks: the course's own, and those on `constructs`. A change to Ultimate's
    /// `template` counts as one.
    pub fn breaches(
        &self,
        course: Course,
        template: Option<&Template>,
        constructs: &[Construct],
    ) -> Vec<Breach> {
        let is_students = self.ownership(course, template);
        let banned = self.outline.uses.iter().filter_map(|&(at, used)| {
            let ban = match (course, used) {
                (_, Use::Construct(it)) => {
                    constructs.contains(&it).then_some(Ban::Construct(it))?
                }
                (Course::Referee, Use::Input { .. }) => Ban::Input,
                (Course::Referee, _) | (_, Use::Input { has_prompt: false }) => return None,
                (_, Use::Input { .. }) => Ban::Prompt,
                (_, Use::Import) => Ban::Import,
                (_, Use::Print) => Ban::Print,
            };
            is_students(at).then_some((at, ban))
        });
        let edits =
            template.into_iter().flat_map(|it| it.fit(self).edits).map(|at| (at, Ban::Template));
        let places =
            BTreeSet::from_iter(banned.chain(edits).map(|(at, ban)| (self.line_at(at), ban)));
        let breach = |(line, ban): (usize, Ban)| Breach {
            ban,
            file: None,
            line,
            code: quote_code(self.line(line), CODE_SHOWN),
        };
        places.into_iter().map(breach).collect()
    }

    /// The same program, line for line, but that it prints each exception which would end it unseen.
    pub(crate) fn revealing(&self) -> Option<String> {
        let (mut text, mut copied) = (String::new(), 0);
        for class in &self.outline.catch_alls {
            let caught = if class.is_empty() { "BaseException" } else { &self.text[class.clone()] };
            // The class is worked out while the exception is being handled.
            text += &format!(
                "{} (__import__('traceback').print_exc() or {caught})",
                &self.text[copied..class.start]
            );
            copied = class.end;
        }
        (copied > 0).then(|| text + &self.text[copied..])
    }
}
