//! The broad kinds of fault, by which JSON names them and a class is summed up.

use borsh::{BorshDeserialize, BorshSerialize};
use serde::Serialize;

use super::{BoardFault, Fault, Part, Slip, Subject};
use crate::{Habit, Mishap};

/// A kind of mistake, as a teacher would count them over a class.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    thiserror::Error,
    BorshSerialize,
    BorshDeserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum FaultKind {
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
    pub(crate) fn kind(&self) -> FaultKind {
        use Fault::*;
        match self {
            Crash(_) => FaultKind::Crash,
            Mishap(mishap) => mishap.kind(),
            FileNotWritten { .. } => FaultKind::FileNotWritten,
            FileNotReplaced { .. } => FaultKind::FileNotReplaced,
            NoOutput => FaultKind::NoOutput,
            Stops | StopsAtBadMove { .. } | NotRefused(Subject::MovesRunOut) => {
                FaultKind::StopsEarly
            }
            Habit(habit, slip) => of_habit(habit, slip),
            Differs | NoClass(_) | WrongFiles | ShipsLeft | Missing(Part::ShipsLeft) => {
                FaultKind::Text
            }
            Boards(BoardFault::Moved { is_transposed: true, .. }) => FaultKind::Swapped,
            Boards(_) | NotRevealed(_) | WrongCall { .. } => FaultKind::Board,
            GridSize(_) | Missing(Part::Boards | Part::Call) => FaultKind::Board,
            Missing(Part::FinalBoards) => FaultKind::StopsEarly,
            ShipShown(_) => FaultKind::ShipsShown,
            Sinking { .. } | Missing(Part::Status) => FaultKind::Sinking,
            Echo | SkipsMove(..) | IgnoresGoodLine | Missing(Part::Echo) => FaultKind::Move,
            NamesOther(_) | OutOfTurn(_) | Round { .. } | WrongQuestion { .. } => FaultKind::Turn,
            Missing(Part::Heading | Part::Round) => FaultKind::Turn,
            EndsEarly(..) | GoesOn { .. } | NoLastShot => FaultKind::GameEnd,
            Winner(_) | SeveralResults(_) | Missing(Part::Result) => FaultKind::Winner,
            MissingError { .. } | LateError(_) | NotRefused(_) | NoMessage { .. } => {
                FaultKind::MissingError
            }
            WrongClass { .. } | SeveralClasses(_) => FaultKind::WrongError,
            WrongMessage { .. } | VagueMessage(_) | WrongShipNamed(_) => FaultKind::WrongError,
            NeedlessError(..) | RefusesGoodLine(_) => FaultKind::NeedlessError,
            NoExplanation(_) => FaultKind::Explanation,
            LostTurn(..) | PlaysRefusedLine | MistakeCostsTurn => FaultKind::LostTurn,
            GoesOnAfterIoError => FaultKind::ExtraOutput,
            TakesJunk(_) | RefusesAnswer | NotCleared => FaultKind::Prompt,
        }
    }
}

impl Mishap {
    fn kind(&self) -> FaultKind {
        match self {
            Mishap::TimedOut { .. } | Mishap::Waited { .. } => FaultKind::TimedOut,
            Mishap::Flooded { .. } | Mishap::FilledDisk => FaultKind::FloodedOutput,
            Mishap::OutOfMemory { .. } => FaultKind::OutOfMemory,
            Mishap::TooManyProcesses { .. } => FaultKind::TooManyProcesses,
            Mishap::LeftChildren => FaultKind::LeftChildren,
            Mishap::IgnoredInput => FaultKind::IgnoredInput,
            Mishap::Died { .. } => FaultKind::Crash,
        }
    }
}

fn of_habit(habit: &Habit, slip: &Slip) -> FaultKind {
    match (habit, slip) {
        (_, Slip::Gap { .. }) | (Habit::Spacing, _) => FaultKind::WhiteSpace,
        (Habit::ExtraBoards, _) => FaultKind::ExtraBoards,
        (Habit::SunkOrder, _) => FaultKind::Sinking,
        (Habit::EarlyErrors, _) => FaultKind::EarlyError,
        (Habit::SameExplanation, _) => FaultKind::Explanation,
        _ => FaultKind::Text,
    }
}
