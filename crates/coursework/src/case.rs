//! One case, of an exam or of a student's own making, as the page shows it.

use std::sync::Arc;

use battleship_classroom::ultimate::{Ultimate, intro};
use battleship_core::text::printable;
use battleship_marking::{Case, Category, Course, Exam};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::files::{FileReport, Submission};
use crate::{Error, NamedFile, Workspace, archive};

/// A longer input is no game that a person would step through.
const MOST_EXCHANGES: usize = 2000;
const INPUT_NAME: &str = "input.txt";
const EXPECTED_NAME: &str = "expected-output.txt";

#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum CaseChoice {
    Named {
        name: String,
    },
    /// Battle of Ships reads the workspace's files, and Ultimate what is `typed`.
    Own {
        typed: String,
    },
}

#[derive(Serialize, TS)]
pub struct CaseView {
    /// Its inputs, and then the right output.
    files: Vec<NamedFile>,
    zip: NamedFile,
    /// What follows the program's name in the command that runs it.
    command: String,
    /// For Battle of Ships.
    report: Option<FileReport>,
    /// For Ultimate: the opening, and then the answer to each line.
    exchanges: Vec<Exchange>,
}

#[derive(Serialize, TS)]
struct Exchange {
    typed: Option<String>,
    printed: String,
}

impl CaseChoice {
    pub(crate) fn case(&self, exam: &Exam, workspace: &Workspace) -> Result<Arc<Case>, Error> {
        let name = || "your input".into();
        match self {
            CaseChoice::Named { name } => {
                exam.cases.iter().find(|case| case.name == *name).cloned().ok_or(Error::NoCase)
            }
            CaseChoice::Own { typed } => {
                let version = exam.cases.first().ok_or(Error::NoCase)?.version();
                Ok(Arc::new(match version.course() {
                    Course::Referee => {
                        Submission::of(version.rules(), workspace.inputs()).case(name())?
                    }
                    Course::Ultimate => {
                        Case::ultimate(version.rules(), name(), typed.as_bytes(), None)
                    }
                }))
            }
        }
    }

    pub(crate) fn view(&self, exam: &Exam, workspace: &Workspace) -> Result<CaseView, Error> {
        let case = self.case(exam, workspace)?;
        let file = |name: &str, contents: &[u8]| NamedFile {
            name: name.into(),
            contents: contents.into(),
        };
        let mut files = Vec::from_iter(case.working_files().iter().map(|it| file(&it.0, &it.1)));
        let (command, report, exchanges) = match case.course() {
            Course::Referee => {
                let version = case.version();
                let submission = match self {
                    CaseChoice::Named { .. } => Submission::of(version.rules(), &files),
                    CaseChoice::Own { .. } => Submission::of(version.rules(), workspace.inputs()),
                };
                (case.arguments.join(" "), Some(submission.check()?), Vec::new())
            }
            Course::Ultimate => {
                files.push(file(INPUT_NAME, case.stdin.as_bytes()));
                (format!("< {INPUT_NAME}"), None, exchanges(&case))
            }
        };
        files.push(file(EXPECTED_NAME, case.expected().as_bytes()));
        let contents = archive::pack(&files).map_err(|cause| Error::Zip(cause.to_string()))?;
        let zip = NamedFile { name: format!("{}.zip", case.name), contents };
        Ok(CaseView { files, zip, command, report, exchanges })
    }
}

fn exchanges(case: &Case) -> Vec<Exchange> {
    let version = case.version();
    let (mut game, mut screen) = Ultimate::start(version.rules());
    let mut all =
        vec![Exchange { typed: None, printed: intro(version.rules()) + &screen.printed() }];
    for line in case.stdin.lines().take(MOST_EXCHANGES) {
        if screen.prompt.is_none() {
            break;
        }
        screen = game.answer(line.as_bytes());
        all.push(Exchange { typed: Some(printable(line)), printed: screen.printed() });
    }
    all
}

/// What the cases of a category try, for a student.
pub(crate) fn purpose(category: Category) -> &'static str {
    match category {
        Category::Play => "Games with no bad input",
        Category::FileHandling => "Good files, with other names or line breaks",
        Category::IoError => "Files that are missing (IOError)",
        Category::IndexError => "Moves with a part missing (IndexError)",
        Category::ValueError => "Moves that cannot be understood (ValueError)",
        Category::AssertionError => "Input that breaks a rule of the game (AssertionError)",
        Category::Kaboom => "Any other error (kaBOOM)",
        Category::LooseInput => "Good lines with capitals, extra words or spaces",
        Category::PlacementErrors => "Bad lines while ships are placed",
        Category::StrikeErrors => "Bad lines while players strike",
        Category::Prompts => "Bad answers to the game's questions",
    }
}
