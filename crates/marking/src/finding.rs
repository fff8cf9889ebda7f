//! One thing that is wrong with a program, and the evidence for it.

use std::fmt;

use battleship_core::text::printable;
use serde::Serialize;

use crate::read::spot::{squashed, window};
use crate::read::{Meaning, OutputLine};
use crate::{Habit, Screens};

/// A kind of mistake, as a teacher would count them over a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
pub enum Fault {
    #[error("crashes")]
    Crash,
    #[error("runs out of time")]
    TimedOut,
    #[error("floods its output")]
    FloodedOutput,
    #[error("uses too much memory")]
    OutOfMemory,
    #[error("starts too many processes")]
    TooManyProcesses,
    #[error("leaves processes running")]
    LeftChildren,
    #[error("never reads its input")]
    IgnoredInput,
    #[error("prints nothing")]
    NoOutput,
    #[error("stops early")]
    StopsEarly,
    #[error("prints more after the end")]
    ExtraOutput,
    #[error("does not write Battleship.out")]
    FileNotWritten,
    #[error("keeps the old Battleship.out")]
    FileNotReplaced,
    #[error("wrong white space")]
    WhiteSpace,
    #[error("wrong text")]
    Text,
    #[error("wrong marks on a board")]
    Board,
    #[error("swaps rows and columns")]
    Swapped,
    #[error("shows hidden ships")]
    ShipsShown,
    #[error("counts sunk ships wrongly")]
    Sinking,
    #[error("plays the wrong move")]
    Move,
    #[error("wrong turn or round")]
    Turn,
    #[error("ends the game at the wrong time")]
    GameEnd,
    #[error("wrong winner, or no draw")]
    Winner,
    #[error("misses an error")]
    MissingError,
    #[error("reports the wrong error")]
    WrongError,
    #[error("refuses good input")]
    NeedlessError,
    #[error("errors lack their own explanations")]
    Explanation,
    #[error("an error costs the turn")]
    LostTurn,
    #[error("mishandles y, n or done")]
    Prompt,
    #[error("reports an error early")]
    EarlyError,
    #[error("shows extra boards")]
    ExtraBoards,
}

impl Fault {
    /// Whether it is the breaking of a limit on a run.
    pub(crate) fn is_limit(self) -> bool {
        matches!(
            self,
            Fault::TimedOut | Fault::FloodedOutput | Fault::OutOfMemory | Fault::TooManyProcesses
        )
    }
}

/// All its text is printable.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub fault: Fault,
    /// Where in the game, such as `round 38, Player 2's move`.
    pub place: Option<String>,
    pub message: String,
    /// The rule that is broken, or a likely cause.
    pub hint: Option<String>,
    /// The input that led there.
    pub input: Vec<String>,
    /// The outputs that have the fault.
    pub outputs: Vec<&'static str>,
    #[serde(flatten)]
    pub excerpt: Option<Excerpt>,
    /// Set if it is a matter of presentation, and not a wrong fact.
    pub habit: Option<Habit>,
    #[serde(skip)]
    pub(crate) screens: Option<Box<Screens>>,
    /// What a report calls it, where that is more exact than its fault.
    #[serde(skip)]
    pub(crate) title: Option<String>,
    /// The share of the case that it costs. A habit's is 0, as it is charged once for all cases.
    #[serde(skip)]
    pub(crate) lost: f64,
    /// Whether it is a habit in text that has nothing to do with what its case tests.
    #[serde(skip)]
    pub(crate) is_unrelated: bool,
    /// Whether it explains why the game is not played out.
    #[serde(skip)]
    pub(crate) ends_output: bool,
}

/// A line as it should be and as it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Excerpt {
    /// The line of the program's output, from 1.
    pub line: usize,
    pub expected: String,
    pub actual: String,
    /// How many characters of `actual` come before the difference.
    #[serde(skip)]
    pub agreed: usize,
}

impl Excerpt {
    /// Both lines, pointing at the first difference other than white space.
    pub(crate) fn between(wanted: &OutputLine, printed: &OutputLine) -> Excerpt {
        let same = squashed(wanted.text).zip(squashed(printed.text)).take_while(|(a, b)| a == b);
        let same = same.count();
        let shown = |line: &OutputLine| {
            if line.meaning == Meaning::End {
                return ("(the end of the output)".into(), 0);
            }
            let mut filled = line.text.char_indices().filter(|(_, it)| !it.is_whitespace());
            let at = filled.nth(same).map_or(line.text.len(), |(at, _)| at);
            window(&line.text[..at], &line.text[at..], |text| {
                printable(&text.replace('\t', "    "))
            })
        };
        let (actual, agreed) = shown(printed);
        Excerpt { line: printed.spot.line_number(), expected: shown(wanted).0, actual, agreed }
    }
}

impl Finding {
    /// The title of a kaBOOM line that nothing calls for.
    pub(crate) const GIVES_UP: &str = "gives up with kaBOOM";

    pub fn new(fault: Fault, message: impl AsRef<str>) -> Finding {
        Finding {
            fault,
            place: None,
            message: printable(message.as_ref()),
            hint: None,
            input: Vec::new(),
            outputs: Vec::new(),
            excerpt: None,
            habit: None,
            screens: None,
            title: None,
            lost: 0.0,
            is_unrelated: false,
            ends_output: false,
        }
    }

    pub fn hint(self, hint: impl AsRef<str>) -> Finding {
        Finding { hint: Some(printable(hint.as_ref())), ..self }
    }

    pub(crate) fn showing(self, wanted: &OutputLine, printed: &OutputLine) -> Finding {
        Finding { excerpt: Some(Excerpt::between(wanted, printed)), ..self }
    }

    pub fn titled(self, title: impl AsRef<str>) -> Finding {
        Finding { title: Some(printable(title.as_ref())), ..self }
    }

    pub(crate) fn habit(self, habit: Habit) -> Finding {
        Finding { title: Some(habit.title()), habit: Some(habit), ..self }
    }

    /// A few words for it. Findings with the same ones count as one fault of the program.
    pub fn title(&self) -> String {
        self.title.clone().unwrap_or_else(|| self.fault.to_string())
    }

    /// What to show side by side: the whole screens, or else the one line.
    pub fn comparison(&self) -> Option<Screens> {
        let screens = self.screens.as_deref().filter(|_| self.fault != Fault::WhiteSpace);
        let line = |text: &str| vec![vec![(text.to_owned(), false)]];
        let lines =
            |it: &Excerpt| Screens { expected: line(&it.expected), actual: line(&it.actual) };
        screens.cloned().or_else(|| self.excerpt.as_ref().map(lines))
    }

    pub(crate) fn is_like(&self, other: &Finding) -> bool {
        (self.fault, &self.title) == (other.fault, &other.title)
    }

    /// Whether the output is right as far as it goes.
    pub(crate) fn is_unfinished(&self) -> bool {
        matches!(self.fault, Fault::NoOutput | Fault::StopsEarly)
    }
}

/// One line.
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A fault of both outputs, or of the only one, needs no label.
        if self.outputs == [battleship_classroom::referee::OUTPUT_NAME] {
            write!(f, "in {}, ", self.outputs[0])?;
        }
        if let Some(place) = &self.place {
            write!(f, "{place}: ")?;
        }
        f.write_str(&self.message)
    }
}
