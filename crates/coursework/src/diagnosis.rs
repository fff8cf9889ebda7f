//! What is wrong with a program's output, in the words of `battleship grade`.

use battleship_classroom::check::Kind;
use battleship_classroom::referee::{OUTPUT_NAME, found_ships_name};
use battleship_core::{Rules, Side};
use battleship_marking::case::{Files, usual_arguments};
use battleship_marking::{Case, Finding, Screens, Strictness};
use serde::Serialize;
use ts_rs::TS;

use crate::files::Upload;

#[derive(Serialize, TS)]
pub(crate) struct Diagnosis {
    title: String,
    text: String,
    hint: Option<String>,
    /// The input that led there.
    input: Vec<String>,
    /// The line of the output, from 1.
    line: Option<usize>,
    habit: bool,
    screens: Option<Screens>,
    /// The line of the program, in a sentence.
    source: Option<String>,
    smallest: Option<SmallestInput>,
    elsewhere: Vec<Diagnosis>,
}

#[derive(Serialize, TS)]
struct SmallestInput {
    input: Vec<String>,
    diagnosis: String,
    /// The name and the text of each.
    files: Vec<(String, String)>,
}

impl Diagnosis {
    pub(crate) fn new(finding: &Finding) -> Diagnosis {
        Diagnosis {
            title: finding.title.clone(),
            text: finding.to_string(),
            hint: finding.hint.clone(),
            input: finding.input.clone(),
            line: finding.excerpt.as_ref().map(|excerpt| excerpt.line),
            habit: finding.habit.is_some(),
            screens: finding.comparison(),
            source: finding.source.as_ref().map(ToString::to_string),
            smallest: finding.smallest.clone().map(|it| SmallestInput {
                input: it.input,
                diagnosis: it.diagnosis,
                files: it.files,
            }),
            elsewhere: finding.elsewhere.iter().map(Diagnosis::new).collect(),
        }
    }
}

/// Each fault in `own`, the worst first. `right` is the output for the `file`s.
pub(crate) fn of<'a>(
    rules: &Rules,
    file: impl Fn(Kind, Side) -> Option<&'a Upload>,
    right: &str,
    own: &Upload,
) -> Vec<Diagnosis> {
    let kinds = [Kind::Board, Kind::Moves, Kind::Ships];
    let uploads = kinds.into_iter().flat_map(|kind| Side::BOTH.map(|side| file(kind, side)));
    let names = usual_arguments().into_iter().chain(Side::BOTH.map(found_ships_name));
    let mut files: Files = names
        .zip(uploads)
        .filter_map(|(name, file)| Some((name, file?.contents.clone())))
        .collect();
    files.push((OUTPUT_NAME.into(), right.into()));
    let case = Case::referee(rules, String::new(), usual_arguments(), &files);
    case.diagnose(&own.contents, Strictness::Lenient).iter().map(Diagnosis::new).collect()
}
