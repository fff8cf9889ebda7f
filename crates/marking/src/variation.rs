//! The ways in which a case may differ from a plain game. A fault is put down to one only if a
//! control, the same game without it, does not have that fault.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variation {
    OtherNames,
    WrappedMoves,
    BadInput,
    FreeForm,
    ElevenCells,
    SpareMoves,
    ExtraWords,
    Capitals,
    Spaces,
    Numerals,
    /// Two ships of one class touch.
    TouchingShips,
    ShipAtEdge,
    /// Two ships of one class share a row or a column.
    ShipsInLine,
}

impl Variation {
    /// In the order in which they are taken away. Taking one away leaves all the later ones as they are.
    pub(crate) const ALL: [Variation; 13] = {
        use Variation::*;
        [
            OtherNames,
            WrappedMoves,
            BadInput,
            FreeForm,
            ElevenCells,
            SpareMoves,
            ExtraWords,
            Capitals,
            Spaces,
            Numerals,
            TouchingShips,
            ShipAtEdge,
            ShipsInLine,
        ]
    };

    pub(crate) fn is_of_layout(self) -> bool {
        matches!(self, Variation::TouchingShips | Variation::ShipAtEdge | Variation::ShipsInLine)
    }

    /// Whether it is a way to write good input.
    pub(crate) fn is_form(self) -> bool {
        !self.is_of_layout() && self != Variation::BadInput
    }
}
