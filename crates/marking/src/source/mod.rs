//! A student's Python source: which course it is for, and which of its bans it breaks.

mod outline;

use std::fmt;
use std::ops::Range;

use battleship_core::text::{decode, printable};
use serde::Serialize;

use crate::Course;
use outline::{Outline, Use};

/// The lines of Ultimate's template between which a student writes.
const MARKERS: [&str; 2] = ["DO_NOT_EDIT_ANYTHING_ABOVE", "DO_NOT_EDIT_ANYTHING_BELOW"];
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
}

impl Ban {
    /// Its key in a marking scheme.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Ban::Input => "input",
            Ban::Import => "import",
            Ban::Print => "print",
            Ban::Prompt => "prompt",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Breach {
    pub ban: Ban,
    /// From 1.
    pub line: usize,
    /// The start of that line. Printable.
    pub code: String,
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: `{}`", self.line, self.code)
    }
}

impl Breach {
    /// The first in full, and the lines of the others.
    pub(crate) fn summary<'a>(mut breaches: impl Iterator<Item = &'a Breach>) -> String {
        let first = breaches.next().map(Breach::to_string).unwrap_or_default();
        let mut lines = Vec::from_iter(breaches.map(|breach| breach.line.to_string()));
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

pub struct Source {
    text: String,
    outline: Outline,
}

impl Source {
    pub const MAX_FILE_SIZE: usize = 1 << 20;

    /// Reads as much as makes sense of a file with a syntax error.
    pub fn new(bytes: &[u8]) -> Source {
        let text = decode(bytes).replace("\r\n", "\n").replace('\r', "\n");
        Source { outline: Outline::of(&text), text }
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

    pub fn breaches(&self, course: Course) -> Vec<Breach> {
        let own = self.own_part();
        let starts = Vec::from_iter(self.text.match_indices('\n').map(|(at, _)| at + 1));
        let breach = |&(at, used): &(usize, Use)| {
            let ban = match (course, used) {
                (Course::Referee, Use::Input { .. }) => Ban::Input,
                (Course::Referee, _) | (_, Use::Input { has_prompt: false }) => return None,
                _ if own.as_ref().is_some_and(|own| !own.contains(&at)) => return None,
                // Without its markers, the template is known by its functions.
                _ if own.is_none() && self.outline.template.iter().any(|it| it.contains(&at)) => {
                    return None;
                }
                (_, Use::Input { .. }) => Ban::Prompt,
                (_, Use::Import) => Ban::Import,
                (_, Use::Print) => Ban::Print,
            };
            let earlier = starts.partition_point(|&start| start <= at);
            let start = earlier.checked_sub(1).map_or(0, |line| starts[line]);
            let mut rest = self.text[start..].trim_start().chars().take_while(|&it| it != '\n');
            let code = printable(String::from_iter(rest.by_ref().take(CODE_SHOWN)).trim_end());
            Some(Breach { ban, line: earlier + 1, code: code + rest.next().map_or("", |_| "…") })
        };
        let mut breaches = Vec::from_iter(self.outline.uses.iter().filter_map(breach));
        breaches.sort_by_key(|breach| (breach.line, breach.ban));
        breaches.dedup();
        breaches
    }

    /// What lies between the template's two markers.
    fn own_part(&self) -> Option<Range<usize>> {
        let (above, below) = (self.text.find(MARKERS[0])?, self.text.rfind(MARKERS[1]));
        Some(above..below.filter(|&below| below > above).unwrap_or(self.text.len()))
    }

    /// The same program, line for line, but that it prints each exception which would end it unseen.
    pub fn revealing(&self) -> Option<String> {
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
