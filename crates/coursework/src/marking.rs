//! All that the page may ask of the marker, and a student's own marking.

use std::rc::Rc;
use std::sync::Arc;

use battleship_marking::case::is_case_file;
use battleship_marking::hand_in::{Extent, Listing};
use battleship_marking::{
    Entries, Exam, Inspection, PythonProgram, RunResult, Sheet, is_python, split_path,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::case::{CaseChoice, CaseView};
use crate::changes::Standing;
use crate::class::Teacher;
use crate::files::{FileReport, Submission};
use crate::marks::{CaseShape, Marks, Total};
use crate::runs::{CaseInput, Plan, Runs};
use crate::workspace::Added;
use crate::{Blob, ClassRequest, ClassResponse, Error, NamedFile, Workspace};

#[derive(Deserialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[ts(rename = "MarkerRequest")]
pub enum Request {
    CheckFiles(Submission),
    Add {
        workspace: Workspace,
        /// With none, the program is only looked at again.
        files: Vec<NamedFile>,
    },
    ViewCase {
        #[ts(type = "unknown")]
        exam: Box<Exam>,
        workspace: Workspace,
        case: CaseChoice,
    },
    Begin {
        /// As `battleship generate exam` writes it.
        #[ts(type = "unknown")]
        exam: Box<Exam>,
        workspace: Workspace,
        /// The one case to run, if not all of the exam's.
        only: Option<CaseChoice>,
    },
    NextRun,
    /// Any runs that are left are passed over.
    Marks {
        before: Option<Standing>,
    },
}

#[derive(Serialize, TS)]
#[serde(tag = "type", content = "answer", rename_all = "kebab-case")]
#[ts(rename = "MarkerResponse")]
pub enum Response {
    CheckFiles(Box<FileReport>),
    Add(Added),
    ViewCase(Box<CaseView>),
    Begin(Plan),
    /// There is none once the marks are ready.
    NextRun(Option<CaseInput>),
    Marks(Box<Marks>),
}

/// It marks one program at a time.
#[derive(Default)]
pub struct Marker {
    runs: Option<Runs>,
    /// What the runs are for, if they are a student's own.
    practice: Option<Practice>,
    teacher: Teacher,
}

impl Marker {
    pub fn answer(&mut self, request: Request) -> Result<Response, Error> {
        Ok(match request {
            Request::CheckFiles(files) => Response::CheckFiles(Box::new(files.check()?)),
            Request::Add { workspace, files } => Response::Add(workspace.add(files)?),
            Request::ViewCase { exam, workspace, case } => {
                Response::ViewCase(Box::new(case.view(&exam, &workspace)?))
            }
            Request::Begin { exam, workspace, only } => {
                let practice = self.practice.insert(Practice::new(*exam, &workspace, only)?);
                self.runs = Some(Runs::new(&practice.exam, Arc::clone(&practice.program)));
                Response::Begin(practice.plan(workspace))
            }
            Request::NextRun => {
                Response::NextRun(self.runs.as_mut().ok_or(Error::NotBegun)?.next_input())
            }
            Request::Marks { before } => {
                let (practice, runs) =
                    self.practice.take().zip(self.runs.take()).ok_or(Error::NotBegun)?;
                Response::Marks(Box::new(practice.marks(runs, before.as_ref())))
            }
        })
    }

    /// `blobs` are those that the request's bundles refer to.
    pub fn answer_teacher(
        &mut self,
        request: ClassRequest,
        blobs: &[Rc<dyn Blob>],
    ) -> Result<ClassResponse, Error> {
        self.teacher.answer(request, blobs, &mut self.runs)
    }

    /// Takes what the program did in the run that [`Request::NextRun`] gave. For a case's first run
    /// it gives a student a provisional mark, which the experiments may yet change.
    pub fn hand_in(&mut self, result: RunResult) -> Result<Option<CaseShape>, Error> {
        let job = self.runs.as_mut().ok_or(Error::NotBegun)?.take_job()?;
        // The scheme may accept some of what was found.
        let sheet = (self.practice.as_ref().filter(|_| job.is_first()))
            .map(|practice| Sheet::new(vec![job.provisional_mark(&result)], &practice.exam.scheme));
        job.finish(result);
        Ok(sheet.map(|sheet| CaseShape::new(&sheet.marks[0], false)))
    }
}

struct Practice {
    exam: Exam,
    program: Arc<PythonProgram>,
    listing: Listing,
    has_every_case: bool,
}

impl Practice {
    fn new(
        mut exam: Exam,
        workspace: &Workspace,
        only: Option<CaseChoice>,
    ) -> Result<Practice, Error> {
        if let Some(choice) = &only {
            exam.cases = vec![choice.case(&exam, workspace)?];
        }
        let program = Arc::new(workspace.program()?);
        let code = workspace.contents().filter(|(name, _)| is_python(name));
        let sizes = code.map(|(name, bytes)| (name.into(), bytes.len() as u64));
        let listing = Listing::new(Extent::Some, "", &sizes.collect(), &program.path);
        Ok(Practice { exam, program, listing, has_every_case: only.is_none() })
    }

    /// A file that a case gives or withholds is left out.
    fn plan(&self, Workspace { mut files, .. }: Workspace) -> Plan {
        files.retain(|file| !is_case_file(split_path(&file.name).1));
        Plan {
            cases: self.exam.cases.len(),
            program: self.program.path.clone(),
            folders: Vec::new(),
            files,
        }
    }

    fn marks(&self, runs: Runs, before: Option<&Standing>) -> Marks {
        let (Exam { scheme, template, .. }, (marks, is_whole)) = (&self.exam, runs.finish());
        let sheet = Sheet::new(marks, scheme);
        if !(is_whole && self.has_every_case) {
            return Marks::new(&sheet, None);
        }
        let inspection =
            Inspection::new(&self.listing, Some(&self.program), template.as_ref(), scheme);
        let sheet = sheet.complete(inspection, &Entries::default(), scheme);
        Marks::new(&sheet, Some(Total::new(&sheet, Standing::of(scheme.course, &sheet), before)))
    }
}
