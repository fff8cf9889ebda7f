//! All that bears on a student's mark and is not in their files.

use std::collections::{BTreeSet, HashMap};

use battleship_core::text::{excerpt, printable};

use super::{HandedIn, Ruling, Scheme, SchemeError};
use crate::Points;
use crate::book::{Identity, usual_spelling};

/// It comes from the grade book, the scheme and the learning platform. All its text is printable.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entries {
    /// By the part's name, where anything is typed.
    pub(crate) manual: HashMap<String, ManualMark>,
    /// Each with its reason.
    pub(crate) adjustments: Vec<(Points, String)>,
    /// The whole mark, if the teacher has set it, and what to say of that.
    pub(crate) overridden: Option<(Points, String)>,
    pub(crate) remark: Option<String>,
    /// In days.
    pub(crate) extension: u32,
    pub(crate) handed_in: Option<HandedIn>,
    /// Whether the teacher has typed that time, so that no other counts.
    pub(crate) is_time_typed: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ManualMark {
    /// `None` until it is marked.
    pub(crate) points: Option<Points>,
    pub(crate) comment: Option<String>,
}

/// What a teacher has typed, as one printable line.
pub(crate) fn one_line(text: &str) -> String {
    printable(&Vec::from_iter(text.split_whitespace()).join(" "))
}

impl Entries {
    /// Takes the time that `find` gives, if any. It is not asked if the teacher has typed one.
    pub fn look_for_time<E>(
        &mut self,
        find: impl FnOnce() -> Result<Option<HandedIn>, E>,
    ) -> Result<(), E> {
        if !self.is_time_typed {
            self.handed_in = find()?.or(self.handed_in.take());
        }
        Ok(())
    }

    /// Sets the whole mark, and says whether it had not been set yet.
    pub(crate) fn set_mark(&mut self, points: Points, reason: &str) -> bool {
        self.overridden.replace((points, format!("set by the teacher: {reason}"))).is_none()
    }

    pub fn has_time(&self) -> bool {
        self.handed_in.is_some()
    }

    /// A warning of those `students` whose `entries` have no time.
    pub fn lacking_times(students: &[&Identity], entries: &[Entries]) -> Option<String> {
        let unknown = students.iter().zip(entries).filter(|(_, entries)| !entries.has_time());
        let names = Vec::from_iter(unknown.map(|(student, _)| student.short_name())).join(", ");
        (!names.is_empty()).then(|| {
            format!(
                "no hand-in time is known for {names}, so lateness costs them nothing: \
                 type it under `handed in` in the grade book"
            )
        })
    }
}

impl Scheme {
    /// Adds its adjustments and overrides to the `entries` of `students`, and gives a warning for each name
    /// in it that is none of theirs. It fails for one that looks mistyped, unless that `is_classmate`.
    pub fn add_rulings(
        &self,
        students: &[&Identity],
        entries: &mut [Entries],
        is_classmate: impl Fn(&str) -> bool,
    ) -> Result<BTreeSet<String>, SchemeError> {
        let adjustments = self.adjustments.iter().map(|ruling| (ruling, false));
        let rulings = adjustments.chain(self.overrides.iter().map(|ruling| (ruling, true)));
        let mut strangers = BTreeSet::new();
        for (ruling, is_override) in rulings {
            let Some(index) = ruling.owner(students, &is_classmate)? else {
                let name = excerpt(&ruling.student);
                strangers.insert(format!(
                    "the scheme changes the mark of `{name}`, who is not among these students"
                ));
                continue;
            };
            let (points, reason) = (Points::nearest(ruling.points), one_line(&ruling.reason));
            if !is_override {
                entries[index].adjustments.push((points, reason));
            } else if !entries[index].set_mark(points, &reason) {
                let student = &students[index].name;
                return Err(SchemeError(format!("the mark of {student} is set twice")));
            }
        }
        Ok(strangers)
    }
}

impl Ruling {
    /// Which of `students` it is for.
    fn owner(
        &self,
        students: &[&Identity],
        is_classmate: impl Fn(&str) -> bool,
    ) -> Result<Option<usize>, SchemeError> {
        let name = usual_spelling(self.student.trim());
        let mut bearers =
            (0..students.len()).filter(|&at| students[at].names().any(|it| it == name));
        let doubt = match (bearers.next(), bearers.next()) {
            (Some(only), None) => return Ok(Some(only)),
            (Some(one), Some(other)) => {
                let (one, other) = (&students[one].name, &students[other].name);
                format!("could be {one} or {other}: give the whole name")
            }
            (None, _) => match students.iter().find(|it| is_slip(&name, it.short_name())) {
                Some(meant) if !is_classmate(&name) => {
                    format!("is not in the class: is that {}?", meant.short_name())
                }
                _ => return Ok(None),
            },
        };
        Err(SchemeError(format!(
            "the scheme changes the mark of `{}`, who {doubt}",
            excerpt(&name)
        )))
    }
}

/// Whether `typed` is `name` but for its capitals and one slip. Numbers are often that close.
fn is_slip(typed: &str, name: &str) -> bool {
    let digits = |text: &str| String::from_iter(text.matches(char::is_numeric));
    digits(typed) == digits(name)
        && strsim::damerau_levenshtein(&typed.to_lowercase(), &name.to_lowercase()) <= 1
}
