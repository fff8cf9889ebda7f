//! What can be wrong with a program, as types. [`judge`](crate::judge) finds faults,
//! [`price`](crate::price) says what they cost, and [`words`](crate::words) puts them to a student.

mod evidence;
mod identity;
mod kind;

use std::hash::{BuildHasher, Hash};
use std::mem::discriminant;

use battleship_classroom::moves::BadMove;
use battleship_classroom::ultimate::Prompt;
use battleship_core::{Cell, Ship, Side};

pub use evidence::Excerpt;
pub(crate) use evidence::{Evidence, Lines, Moment, Probe};
pub(crate) use identity::{Cause, Identity};
pub use kind::FaultKind;

use crate::outcome::Exception;
use crate::read::Check;
use crate::{Category, Habit, Mishap, Variation};

/// Each holds the facts that are said of it. The lines that show it are in its [`Evidence`].
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Fault {
    // The run
    Crash(Exception),
    Mishap(Mishap),
    FileNotWritten {
        is_empty: bool,
        other: Option<String>,
    },
    FileNotReplaced {
        is_appended: bool,
    },
    NoOutput,
    Stops,
    /// No cause fits, so it says only that two lines differ.
    Differs,
    Habit(Habit, Slip),

    // Either game
    Missing(Part),
    Boards(BoardFault),
    ShipShown(WrongMark),
    /// The line that says whose turn it is names the other player than this one.
    NamesOther(Side),
    /// It is this player's turn, but the other one plays.
    OutOfTurn(Side),
    /// Another result than this is printed. `None` is a draw.
    Winner(Option<Side>),
    /// The right result is printed, and another too.
    SeveralResults(Option<Side>),
    /// This player's fleet is not sunk. Where it is known, the cell has not been hit.
    EndsEarly(Side, Option<Cell>),
    GoesOn {
        winner: Option<Side>,
    },

    // Battle of Ships
    NotRevealed(WrongMark),
    Sinking {
        owner: Side,
        class: usize,
        how: Miscount,
        /// Whether it first shows on the final boards.
        is_final: bool,
    },
    /// The rows and columns that are shown.
    GridSize((u8, u8)),
    Round {
        wanted: u32,
        shown: u32,
    },
    Echo,
    SkipsMove(Side, Cell),
    NoLastShot,
    /// Of these moves in a row, only so many get an error. Nothing shows which.
    MissingError {
        moves: Vec<Bad>,
        reported: usize,
    },
    WrongClass {
        subject: Subject,
        shown: Category,
    },
    NoClass(Subject),
    SeveralClasses(Bad),
    NoExplanation(Subject),
    LateError(Bad),
    LostTurn(Side, Bad),
    StopsAtBadMove {
        bad: Bad,
        is_reported: bool,
    },
    /// With the good move that it follows, if there is one.
    NeedlessError(Option<Category>, Option<Cell>),
    /// A game that cannot be played out gets no word of that.
    NotRefused(Subject),
    WrongFiles,
    GoesOnAfterIoError,

    // Ultimate Battleships. The line that was typed is that of the evidence's moment.
    NoMessage {
        check: Check,
        is_played: bool,
    },
    WrongMessage {
        wanted: Check,
        shown: Check,
    },
    VagueMessage(Check),
    WrongShipNamed(Check),
    PlaysRefusedLine,
    MistakeCostsTurn,
    RefusesGoodLine(Check),
    IgnoresGoodLine,
    WrongCall {
        is_hit: bool,
    },
    /// Something other than `y`, `n` or `done` is taken for an answer to this prompt.
    TakesJunk(Prompt),
    RefusesAnswer,
    WrongQuestion {
        wanted: Prompt,
        shown: Prompt,
    },
    NotCleared,
    ShipsLeft,
}

/// A line, or a block of them, that tells a fact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Heading,
    Round,
    Boards,
    Status,
    Echo,
    Call,
    Result,
    FinalBoards,
    ShipsLeft,
}

/// A cell that is shown wrongly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct WrongMark {
    pub(crate) owner: Side,
    pub(crate) cell: Cell,
    pub(crate) wanted: char,
    pub(crate) shown: char,
}

/// Each but the last is named only where it accounts for every cell that is wrong.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum BoardFault {
    /// From 0.
    RowMissing(usize),
    RowLength(usize),
    Exchanged,
    /// This player's board stands on both sides.
    DrawnTwice(Side),
    /// The boards are those of a later turn.
    ShotEarly(WrongMark),
    /// The latest shot or ship belongs on `from`, and is drawn on `to`.
    Moved {
        from: WrongMark,
        to: WrongMark,
        is_transposed: bool,
    },
    Mark(WrongMark, Vec<Misreading>),
}

/// A way to read a board's file that gives just the hits and misses that are shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Misreading {
    Transposed,
    OneColumnRight,
    OwnBoard,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Miscount {
    /// The marks turned at `shot`, which hit `ship` and left these cells of it.
    Early {
        shot: Cell,
        ship: Ship,
        unhit: Vec<Cell>,
    },
    /// `shot` sank `ship`.
    Late {
        shot: Cell,
        ship: Ship,
    },
    OtherBoard,
    /// There should be so many marks.
    Marks(usize),
    Other {
        wanted: usize,
        shown: usize,
    },
}

/// A bad move of Battle of Ships.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bad {
    pub(crate) typed: String,
    pub(crate) why: BadMove,
    pub(crate) class: Category,
}

/// What an error of Battle of Ships is about.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Subject {
    Move(Bad),
    MissingFile,
    BadBoard,
    /// A fleet whose ships lie closer than the rules allow.
    TouchingShips,
    MovesRunOut,
}

/// How a habit shows in one place.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Slip {
    /// The white space after the words `after`, or at the start of a line if they are empty.
    Gap {
        after: String,
        wanted: String,
        printed: String,
    },
    /// The evidence's two lines say the same thing in different ways.
    Wording,
    Extra,
    Missing,
    /// The printed line should come before the expected one.
    Order,
    /// The habit says it all.
    Plain,
    Error(Subject),
    SameExplanation(Bad, Bad),
}

impl Slip {
    /// Whether one change would mend both, if they come from one line of a program.
    pub(crate) fn is_like(&self, other: &Slip) -> bool {
        match (self, other) {
            (Slip::Gap { wanted, printed, .. }, Slip::Gap { wanted: a, printed: b, .. }) => {
                (wanted, printed) == (a, b)
            }
            _ => discriminant(self) == discriminant(other),
        }
    }
}

/// A sort of fact that an output gives. Each has a share of its case's points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Aspect {
    Boards,
    Sunk,
    Result,
    Turns,
    Rounds,
    Moves,
    /// The ships that the final boards show.
    Reveal,
    ShipsLeft,
    Errors,
}

/// What tells one place of a habit from another. Each may be another line of the program.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Place {
    pub(crate) screen: ScreenSort,
    /// A hash of the sort of line, and of the gap if it is one.
    pub(crate) line: u64,
}

impl Place {
    pub(crate) fn of(screen: ScreenSort, line: impl Hash) -> Place {
        Place { screen, line: foldhash::fast::FixedState::default().hash_one(line) }
    }
}

/// Programs often have a copy of their printing code for each player, and one for the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum ScreenSort {
    #[default]
    Any,
    Turn(Side),
    Finale,
}

/// A fault as one run shows it.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub(crate) fault: Fault,
    /// Of the first time that it shows.
    pub(crate) evidence: Evidence,
    /// The share of the screens, or of the bad moves, that have it.
    pub(crate) extent: f64,
    /// The share of each aspect that is wrong or missing as a consequence.
    pub(crate) effects: Vec<(Aspect, f64)>,
    /// The other distinct places of a habit, or the other faults of one output.
    pub(crate) places: Vec<Found>,
    pub(crate) place: Place,
    /// The outputs that have it. The evidence is from the first.
    pub(crate) outputs: Vec<&'static str>,
    /// Set if the other output is without it, to how much more of the case this output would lose.
    pub(crate) shortfall: Option<f64>,
    /// What a control has shown it to depend on.
    pub(crate) condition: Option<Variation>,
    /// Whether it is in a case of bad input, but has nothing to do with that input.
    pub(crate) is_incidental: bool,
}

impl Fault {
    pub(crate) fn habit(&self) -> Option<&Habit> {
        if let Fault::Habit(habit, _) = self { Some(habit) } else { None }
    }

    /// Whether it is that the output ends too soon, with no result.
    pub(crate) fn is_stop(&self) -> bool {
        matches!(self, Fault::NoOutput | Fault::Stops | Fault::StopsAtBadMove { .. })
    }
}

impl Found {
    pub(crate) fn new(fault: Fault, evidence: Evidence) -> Found {
        Found {
            fault,
            evidence,
            extent: 0.0,
            effects: Vec::new(),
            places: Vec::new(),
            place: Place::default(),
            outputs: Vec::new(),
            shortfall: None,
            condition: None,
            is_incidental: false,
        }
    }

    pub(crate) fn is_fact(&self) -> bool {
        self.fault.habit().is_none()
    }
}
