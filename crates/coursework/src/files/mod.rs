//! The Battle of Ships referee, for files that a student drops on the page. Nothing is stored.

mod replay;
mod roles;

use std::collections::HashSet;
use std::fmt::Display;

use battleship_classroom::check::{self, Companion, Kind};
use battleship_classroom::referee::{Form, Inputs, OUTPUT_NAME, Report, Role, found_ships_name};
use battleship_classroom::ships::ShipsFile;
use battleship_classroom::{InputFault, Severity};
use battleship_core::text::printable;
use battleship_core::{Rules, RulesSpec, Side};
use battleship_marking::case::{Files, usual_arguments};
use battleship_marking::{Case, Course, Strictness, Version};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::diagnosis::Diagnosis;
use crate::{Error, NamedFile};
pub use replay::Replay;
use roles::{Remark, Slot, Upload};

/// The bytes of all the files, before they are encoded for the request.
pub const MAX_FILES_SIZE: usize = 1 << 20;
pub(crate) const MAX_FILES: usize = 32;
const FAULTS_SHOWN: usize = 100;

#[derive(Deserialize, TS)]
pub struct Submission {
    files: Vec<Upload>,
    #[serde(default)]
    handout: bool,
    /// Those of the site, if it has its own. A rules file among the files comes first.
    #[ts(optional)]
    rules: Option<RulesSpec>,
}

#[derive(Serialize, TS)]
pub struct FileReport {
    /// What each file was taken for.
    slots: Vec<Option<Slot>>,
    /// For each file, what the student should know of that.
    remarks: Vec<Option<Remark>>,
    /// The boards and moves that no file supplies.
    missing: Vec<Slot>,
    faults: Vec<QuotedFault>,
    fault_count: usize,
    /// Withheld while a file is missing or in doubt, as is `game`.
    output: Option<Output>,
    game: Option<Replay>,
    /// What is wrong with the student's own output, if they gave it.
    diagnoses: Option<Vec<Diagnosis>>,
}

#[derive(Serialize, TS)]
struct Output {
    name: &'static str,
    text: String,
}

#[derive(Serialize, TS)]
struct QuotedFault {
    severity: Severity,
    file: String,
    /// Missing when it concerns the whole file.
    quote: Option<Quote>,
    message: String,
    help: String,
}

#[derive(Serialize, TS)]
struct Quote {
    line: usize,
    column: usize,
    before: String,
    text: String,
    after: String,
}

impl Submission {
    pub(crate) fn of<'a>(
        rules: &Rules,
        files: impl IntoIterator<Item = &'a NamedFile>,
    ) -> Submission {
        let files = files.into_iter().map(Upload::from).collect();
        Submission { files, handout: false, rules: Some(rules.spec().clone()) }
    }

    /// A case of those files whose roles are plain.
    pub(crate) fn case(&self, name: String) -> Result<Case, Error> {
        let version = self.version()?;
        let roles = roles::assign(version.rules(), &self.files);
        let files = under_usual_names(|kind, side| {
            let index = roles.iter().position(|it| it.0 == Some(Slot::Input { kind, side }))?;
            Some(&self.files[index])
        });
        Ok(Case::referee(version.rules(), name, usual_arguments(), &files))
    }

    pub fn check(self) -> Result<FileReport, Error> {
        check_size(self.files.iter().map(|file| (&*file.name, file.contents.len())))?;
        let version = self.version()?;
        let rules = version.rules();
        let (slots, remarks): (Vec<_>, Vec<_>) =
            roles::assign(rules, &self.files).into_iter().unzip();
        let held =
            |slot: Slot| slots.iter().position(|&it| it == Some(slot)).map(|i| &self.files[i]);
        let file = |kind: Kind, side: Side| held(Slot::Input { kind, side });
        let (mut inputs, mut faults) = (Inputs::new(rules), Vec::new());
        for side in Side::BOTH {
            let [board, moves, ships] =
                [Kind::Board, Kind::Moves, Kind::Ships].map(|kind| file(kind, side));
            let listed = ships.map(|file| ShipsFile::read(rules, &file.name, &file.contents));
            let companion = listed.as_ref().map_or(Companion::None, Companion::Found);
            let findings = [
                board.map(|file| check::board(rules, &file.name, &file.contents, companion)),
                moves.map(|file| check::moves(rules, &file.name, &file.contents)),
                listed.as_ref().map(check::ships),
            ];
            faults.extend(findings.into_iter().flatten().flat_map(|findings| findings.faults));
            let roles = [Role::Board(side), Role::Moves(side), Role::FoundShips(side)];
            for (role, file) in roles.into_iter().zip([board, moves, ships]) {
                file.inspect(|file| inputs.add(role, &file.name, Ok(&file.contents)));
            }
        }
        let needed = Side::BOTH
            .map(|side| [Kind::Board, Kind::Moves].map(|kind| Slot::Input { kind, side }));
        let missing: Vec<Slot> =
            needed.into_iter().flatten().filter(|&slot| !slots.contains(&Some(slot))).collect();
        let is_settled = missing.is_empty() && !remarks.iter().flatten().any(Remark::is_question);
        let form = if self.handout { Form::Handout } else { Form::Graders };
        let report = is_settled.then(|| inputs.play(form));

        // The cause of a stop comes first. The referee and the checks often find the same fault.
        let notes = report.iter().flat_map(|report| &report.notes);
        let (stops, warnings): (Vec<_>, Vec<_>) = notes.partition(|note| note.is_error());
        let mut seen = HashSet::new();
        let all = stops.into_iter().chain(&faults).chain(warnings);
        let distinct: Vec<&InputFault> =
            all.filter(|fault| seen.insert(fault.to_string())).collect();
        let diagnose = |(report, own): (&Report, &Upload)| {
            let mut files = under_usual_names(file);
            files.push((OUTPUT_NAME.into(), report.transcript.as_str().into()));
            let case = Case::referee(rules, String::new(), usual_arguments(), &files);
            case.diagnose(&own.contents, Strictness::Lenient).iter().map(Diagnosis::new).collect()
        };
        Ok(FileReport {
            diagnoses: report.as_ref().zip(held(Slot::Output)).map(diagnose),
            faults: distinct.iter().copied().take(FAULTS_SHOWN).map(quoted).collect(),
            fault_count: distinct.len(),
            game: report.as_ref().and_then(Replay::of),
            output: report.map(|report| Output { name: OUTPUT_NAME, text: report.transcript }),
            slots,
            remarks,
            missing,
        })
    }

    fn version(&self) -> Result<Version, Error> {
        let (name, rules) = match (self.files.iter().rfind(|file| file.is_rules()), &self.rules) {
            (Some(file), _) => (&*file.name, Rules::from_toml(&file.contents)),
            (None, Some(spec)) => ("the site's rules", Rules::new(spec.clone())),
            (None, None) => return Ok(Course::Referee.into()),
        };
        let refuse = |cause: &dyn Display| Error::Rules(printable(&format!("{name}: {cause}")));
        Version::new(Course::Referee, &rules.map_err(|cause| refuse(&cause))?)
            .map_err(|cause| refuse(&cause))
    }
}

/// Refuses files of these names and sizes, if they are too many or too large.
pub(crate) fn check_size<'a>(
    mut files: impl ExactSizeIterator<Item = (&'a str, usize)> + Clone,
) -> Result<(), Error> {
    if files.clone().map(|(_, size)| size).sum::<usize>() > MAX_FILES_SIZE {
        return Err(Error::TooLarge);
    }
    if files.len() > MAX_FILES || files.any(|(name, _)| name.len() > 1024) {
        return Err(Error::TooManyFiles);
    }
    Ok(())
}

fn under_usual_names<'a>(file: impl Fn(Kind, Side) -> Option<&'a Upload>) -> Files {
    let kinds = [Kind::Board, Kind::Moves, Kind::Ships];
    let uploads = kinds.into_iter().flat_map(|kind| Side::BOTH.map(|side| file(kind, side)));
    let names = usual_arguments().into_iter().chain(Side::BOTH.map(found_ships_name));
    names.zip(uploads).filter_map(|(name, file)| Some((name, file?.contents.clone()))).collect()
}

fn quoted(fault: &InputFault) -> QuotedFault {
    let InputFault { severity, file, span, message, help } = fault.clone();
    let quote = span.map(|span| Quote {
        line: span.line,
        column: span.column,
        before: span.before,
        text: span.text,
        after: span.after,
    });
    QuotedFault { severity, file, quote, message, help }
}
