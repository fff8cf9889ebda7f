//! What is wrong with a program's output, in the words of `battleship grade`.

use battleship_marking::{Finding, Screens};
use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS)]
pub(crate) struct Diagnosis {
    title: String,
    text: String,
    hint: Option<String>,
    /// The input that led there.
    input: Vec<String>,
    /// The line of the output, from 1.
    line: Option<usize>,
    /// Whether it is a matter of presentation, and not a wrong fact.
    habit: bool,
    /// How many moves or lines of the case had been read by then.
    step: Option<usize>,
    screens: Option<Screens>,
    /// The line of the program, in a sentence.
    source: Option<String>,
    /// Its file and its number.
    code: Option<(String, usize)>,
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
            step: finding.step,
            code: finding.source.as_ref().map(|at| (at.file.clone(), at.line)),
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
