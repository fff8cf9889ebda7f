//! Finding the line of a Python program that a fault comes from, by running a traced copy of it.
//! `tracer.py` says what that records.

use std::fmt;

use battleship_core::text::{decode, printable};
use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{PythonProgram, Source, quote_code, split_path};
use crate::Case;
use crate::fault::{BoardFault, Fault, Found, Miscount, Probe, Slip};

/// What the tracer's record follows on standard error.
const RECORD: &str = "\nbattleship trace: ";
/// Literals this many lines apart are taken to be parts of one statement.
const NEAR: usize = 3;
/// How many characters of a line are quoted.
const CODE_SHOWN: usize = 100;

/// A line of a student's program.
#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct Pointer {
    /// Within the submission. Printable.
    pub file: String,
    /// From 1.
    pub line: usize,
    #[serde(skip)]
    pub(super) code: String,
    #[serde(skip)]
    pub(super) role: Role,
}

/// What a line has to do with a fault.
#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub(crate) enum Role {
    Literal,
    Prints,
    Reads,
    Crash,
    /// It raises this exception, which the program then reports as an error.
    Raises(String),
    Loop,
}

impl fmt::Display for Pointer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let role = match &self.role {
            Role::Literal => "the text comes from".into(),
            Role::Prints => "it is printed from".into(),
            Role::Reads => "the input is read at".into(),
            Role::Crash => "the crash is at".into(),
            Role::Raises(exception) => format!("it follows a caught {exception}, raised at"),
            Role::Loop => "the loop that does not end is at".into(),
        };
        write!(f, "{role} line {} of {}: `{}`", self.line, self.file, self.code)
    }
}

/// A file and a line.
type Place = (String, usize);

/// What the tracer has recorded.
#[derive(Default, Deserialize)]
pub(crate) struct Trace {
    probes: Vec<Option<Printed>>,
    endless: Option<Place>,
}

#[derive(Deserialize)]
struct Printed {
    /// For each of its characters that comes from a literal, the place of that.
    literals: Vec<Place>,
    /// The places that put its other characters among text.
    others: Vec<Place>,
    /// The calls that printed it, the innermost first, without those that only passed it on.
    calls: Vec<Place>,
    read: Option<Place>,
    caught: Option<(String, Place)>,
}

/// What to ask of a fault.
#[derive(Clone, Copy, PartialEq)]
enum Question {
    /// Which literal is wrong?
    Literal,
    /// Which line chose to print this? A template's functions only do as they are told.
    Choice,
    /// The same, but an exception may have led there.
    Exception,
    /// Which line printed it, whatever its text?
    Call,
    Read,
    Loop,
}

fn question(found: &Found) -> Option<Question> {
    use Fault::*;
    let question = match &found.fault {
        Mishap(mishap) => return mishap.may_be_loop().then_some(Question::Loop),
        Habit(_, Slip::Missing) | Habit(crate::Habit::Missing(_) | crate::Habit::SunkOrder, _) => {
            return None;
        }
        Habit(crate::Habit::ExtraBoards, _) => Question::Call,
        Habit(..)
        | Differs
        | WrongFiles
        | NoClass(_)
        | NoExplanation(_)
        | Round { .. }
        | GridSize(_) => Question::Literal,
        Sinking { how: Miscount::Marks(_), .. } => Question::Literal,
        // Where a mark is missing or stray, its literal says nothing of why.
        Boards(BoardFault::Mark(mark, _)) | NotRevealed(mark)
            if mark.shown != '-' && mark.wanted != '-' =>
        {
            Question::Choice
        }
        Sinking { how: Miscount::Early { .. }, .. } => Question::Choice,
        NamesOther(_) | Winner(_) | SeveralResults(_) | Echo | WrongCall { .. } => Question::Choice,
        WrongClass { .. } | SeveralClasses(_) | LateError(_) | GoesOnAfterIoError => {
            Question::Choice
        }
        WrongMessage { .. } | VagueMessage(_) | WrongShipNamed(_) | RefusesGoodLine(_) => {
            Question::Choice
        }
        NeedlessError(..) | StopsAtBadMove { is_reported: false, .. } => Question::Exception,
        NoMessage { .. } | IgnoresGoodLine | PlaysRefusedLine | TakesJunk(_) | RefusesAnswer => {
            Question::Read
        }
        _ => return None,
    };
    found.evidence.lines.as_ref().map(|_| question)
}

fn probe(found: &Found) -> Option<&Probe> {
    found.evidence.lines.as_ref().map(|lines| &lines.probe)
}

impl Trace {
    pub(crate) fn tells_of(found: &Found) -> bool {
        question(found).is_some()
    }

    /// Whether the same text in another run must come from the same line.
    pub(crate) fn is_about_text(found: &Found) -> bool {
        matches!(question(found), Some(Question::Literal | Question::Choice))
    }

    /// The text that runs `program` under the tracer, to learn of the faults `found` in `case`.
    pub(crate) fn program(program: &PythonProgram, case: &Case, found: &[&Found]) -> String {
        let output = case.course().output_name();
        let orders = json!({
            "source": program.source.text,
            "output": output,
            "probes": Vec::from_iter(found.iter().map(|it| (probe(it), it.outputs.first() == Some(&output)))),
            "flood": case.output_limit(0) + (64 << 10),
            "seeks_loop": found.iter().any(|it| question(it) == Some(Question::Loop)),
            "record": RECORD,
        });
        // A JSON string is a Python literal too.
        format!("{}\ntrace(json.loads({}))\n", include_str!("tracer.py"), json!(orders.to_string()))
    }

    /// The line for each of `found`, where the traced copy's `log` leaves no doubt of it.
    pub(crate) fn pointers(
        program: &PythonProgram,
        found: &[&Found],
        log: &[u8],
    ) -> Vec<Option<Pointer>> {
        let log = decode(log);
        let record = log.rsplit_once(RECORD).and_then(|(_, rest)| rest.lines().next());
        let trace: Trace = record.and_then(|it| serde_json::from_str(it).ok()).unwrap_or_default();
        let pointer = |(index, found): (usize, &&Found)| {
            let (place, role) = trace.answer(program, index, found)?;
            program.pointer(&place.0, place.1, role)
        };
        found.iter().enumerate().map(pointer).collect()
    }

    fn answer(
        &self,
        program: &PythonProgram,
        index: usize,
        found: &Found,
    ) -> Option<(&Place, Role)> {
        let question = question(found)?;
        if question == Question::Loop {
            return self.endless.as_ref().map(|place| (place, Role::Loop));
        }
        let printed = self.probes.get(index)?.as_ref()?;
        let is_own = |place: &&Place| {
            question == Question::Literal || !program.is_template(&place.0, place.1)
        };
        let origins = if printed.literals.is_empty() { &printed.others } else { &printed.literals };
        let near = |to: &Place| {
            origins.iter().filter(|it| it.0 == to.0 && it.1.abs_diff(to.1) <= NEAR).count()
        };
        let origin = origins.iter().find(|it| 2 * near(it) > origins.len());
        match (question, &printed.caught, origins.first().filter(is_own)) {
            (Question::Read, ..) => printed.read.as_ref().map(|place| (place, Role::Reads)),
            (Question::Exception, Some((exception, place)), _) => {
                Some((place, Role::Raises(quote_code(exception, CODE_SHOWN))))
            }
            (.., Some(_)) if question != Question::Call => {
                origin.map(|place| (place, Role::Literal))
            }
            _ => printed.calls.iter().find(is_own).map(|place| (place, Role::Prints)),
        }
    }
}

impl PythonProgram {
    /// The file that a traceback or a trace calls `name`, and its path in the submission.
    fn file(&self, name: &str) -> Option<(&str, &Source)> {
        let folder = split_path(&self.path).0;
        let is_meant = |path: &str| {
            let inner = path.strip_prefix(folder).unwrap_or(path);
            name.strip_suffix(inner).is_some_and(|above| above.is_empty() || above.ends_with('/'))
        };
        self.files().filter(|(path, _)| is_meant(path)).max_by_key(|(path, _)| path.len())
    }

    pub(crate) fn pointer(&self, name: &str, line: usize, role: Role) -> Option<Pointer> {
        let (path, source) = self.file(name)?;
        let code = quote_code(source.text.lines().nth(line.checked_sub(1)?)?, CODE_SHOWN);
        Some(Pointer { file: printable(path), line, code, role })
    }

    fn is_template(&self, name: &str, line: usize) -> bool {
        self.file(name).is_some_and(|(_, source)| {
            let start =
                source.text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
            source.outline.template.iter().any(|function| function.contains(&start))
        })
    }
}
