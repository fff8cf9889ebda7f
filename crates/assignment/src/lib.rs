//! All that a teacher needs to set a course. Internal to `battleship`: not a stable library. Nothing
//! here touches a file.
//!
//! - [`vary`] draws a version of a course that its public solutions do not fit.
//! - An [`Assignment`] gives the files of the students' [`Folder`] and of the teacher's. Their texts
//!   are in `templates`, and every line of a game that they show comes from the engine.

mod facts;
mod render;
mod vary;

use battleship_core::derive_seed;
use battleship_core::text::decode;
use battleship_marking::case::Files;
use battleship_marking::generate::Recipe;
use battleship_marking::{Course, Scheme, SchemeError, Version};
use render::Renderer;
pub use vary::{changes, vary};

const FOR_STUDENTS: &str = "for-students";
pub const TEACHER_ONLY: &str = "teacher-only";
const SCHEME: &str = "scheme.toml";

pub struct Assignment {
    /// The secret cases.
    exam: Recipe,
    seed: u64,
    scheme: Scheme,
    scheme_file: String,
}

/// What one sort of reader is given.
pub struct Folder {
    pub name: &'static str,
    /// A name may have a folder before it.
    pub files: Files,
    /// The name of its folder of cases, and what they are.
    pub cases: (&'static str, Recipe),
}

impl Assignment {
    /// The `scheme` is a file that takes the place of the course's whole rubric.
    pub fn new(
        version: Version,
        seed: u64,
        scheme: Option<&[u8]>,
    ) -> Result<Assignment, SchemeError> {
        let whole = Scheme::whole_file(version.course());
        let bytes = scheme.unwrap_or(whole.as_bytes());
        let scheme = Scheme::from_toml(version.course(), bytes)?;
        // Neither set of cases, nor the rules that `vary` draws, tells anything of the other.
        let exam = Recipe::new(version, derive_seed(seed, "exam", 0));
        scheme.check_drops(&exam)?;
        Ok(Assignment { exam, seed, scheme, scheme_file: decode(bytes).into() })
    }

    /// The students' folder, and then the teacher's.
    pub fn folders(&self) -> [Folder; 2] {
        let (exam, practice) =
            (self.exam.clone(), self.exam.reseeded(derive_seed(self.seed, "practice", 0)));
        let pages = Renderer::new(facts::of(self, &practice));
        let course = self.exam.version().course();
        let (handout, starter) = match course {
            Course::Referee => (pages.text("referee.md"), pages.text("referee.py")),
            Course::Ultimate => (pages.text("ultimate.md"), pages.text("ultimate.py")),
        };
        let guide = pages.text("teacher.md");
        let starter = (format!("starter/{}", self.scheme.program_name()), starter);

        let students = [
            ("handout.html".into(), render::page(&handout)),
            ("handout.md".into(), handout),
            (SCHEME.into(), self.public_scheme()),
            starter.clone(),
        ];
        let teacher = [
            ("README.html".into(), render::page(&guide)),
            ("README.md".into(), guide),
            (SCHEME.into(), self.scheme_file.clone()),
            ("setup.sh".into(), pages.text("setup.sh")),
            ("run_autograder".into(), pages.text("run_autograder")),
        ];
        // Only Ultimate holds a program to its starter.
        let teacher = teacher.into_iter().chain((course == Course::Ultimate).then_some(starter));
        [
            Folder {
                name: FOR_STUDENTS,
                files: self.with_rules(students),
                cases: ("practice", practice),
            },
            Folder { name: TEACHER_ONLY, files: self.with_rules(teacher), cases: ("exam", exam) },
        ]
    }

    fn with_rules(&self, texts: impl IntoIterator<Item = (String, String)>) -> Files {
        texts
            .into_iter()
            .map(|(name, text)| (name, text.into()))
            .chain(self.exam.version().file())
            .collect()
    }

    /// The scheme without the teacher's comments, or anything about one student.
    fn public_scheme(&self) -> String {
        let mut scheme: toml::Table =
            self.scheme_file.parse().expect("it has been read as a scheme");
        scheme.retain(|table, _| !["adjustment", "override"].contains(&table));
        scheme.to_string()
    }
}
