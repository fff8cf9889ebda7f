//! What a line of output can mean, in either game, with its wording and spacing left out.

use std::mem::{Discriminant, discriminant};

use battleship_classroom::ultimate::{Mistake, Prompt};
use battleship_core::{BySide, Cell, Side};

use super::row::Row;
use crate::Category;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Meaning {
    /// The players' names, over or under their boards.
    Captions {
        is_final: bool,
    },
    Columns,
    Row(Row),
    /// The winner, or `None` for a draw.
    Result(Option<Side>),

    // Battle of Ships
    Title,
    TurnHeading(Side),
    /// With the rows and columns that it gives, if they are not the rules'.
    Round(u32, Option<(u8, u8)>),
    Status(Status),
    /// `Enter your move:`, and the cell if what follows is one.
    Echo(Option<Cell>),
    /// An error, and its class if it names one.
    Error(Option<Category>),
    FinalInformation,

    // Ultimate Battleships
    /// A message, and the ship that it names, by its place in the fleet.
    Mistake(Check, Option<usize>),
    Call {
        is_hit: bool,
    },
    /// A bit for each ship of the fleet.
    ShipsLeft(u64),
    /// Whose turn it is, and for what.
    Turn(Side, Prompt),
    Prompt(Prompt),
    Thanks,

    /// Words of the program's own, which it seldom prints.
    Remark,
    Other,
    End,
}

/// What sort of line it is, whatever its facts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Kind(Discriminant<Meaning>, usize);

impl Meaning {
    pub(crate) fn kind(self) -> Kind {
        let number = match self {
            Meaning::Row(row) => row.index(),
            Meaning::Status(status) => status.class,
            Meaning::Prompt(Prompt::Strike) => 1,
            _ => 0,
        };
        Kind(discriminant(&self), number)
    }

    /// Whether the game has no such line.
    pub(crate) fn is_own(self) -> bool {
        matches!(self, Meaning::Remark | Meaning::Other)
    }

    /// Whether it is a part of a drawing of the boards.
    pub(crate) fn is_drawing(self) -> bool {
        matches!(
            self,
            Meaning::Captions { .. } | Meaning::Columns | Meaning::Row(_) | Meaning::Status(_)
        )
    }
}

/// A line that shows which ships of a class are sunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Status {
    /// Its place in the fleet.
    pub(crate) class: usize,
    /// Where one board stands under the other, a line has only the first.
    pub(crate) ship_marks: BySide<Option<ShipMarks>>,
}

/// The marks after a class's name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ShipMarks {
    pub(crate) marks: usize,
    pub(crate) sunk: usize,
    /// Whether a sunk ship's mark follows that of one afloat.
    pub(crate) is_scattered: bool,
}

/// One of the checks that Ultimate Battleships makes of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Check {
    Format,
    Coordinates,
    ShipName,
    Orientation,
    AlreadyPlaced,
    Outside,
    Occupied,
    Touching,
    AlreadyStruck,
}

impl From<&Mistake> for Check {
    fn from(mistake: &Mistake) -> Check {
        match mistake {
            Mistake::Format => Check::Format,
            Mistake::Coordinates => Check::Coordinates,
            Mistake::ShipName => Check::ShipName,
            Mistake::Orientation => Check::Orientation,
            Mistake::AlreadyPlaced(_) => Check::AlreadyPlaced,
            Mistake::Outside(_) => Check::Outside,
            Mistake::Occupied(_) => Check::Occupied,
            Mistake::Touching(_) => Check::Touching,
            Mistake::AlreadyStruck => Check::AlreadyStruck,
        }
    }
}
