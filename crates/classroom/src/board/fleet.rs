//! From a grid of letters, and perhaps a ships file, to a fleet.

use battleship_core::text::counted;
use battleship_core::{Cell, CellSet, ClassId, Layout, Rules, Setup, Ship, Touching};

use super::grid::{Board, ShipCell};
use super::grouping::{self, Grouping};
use crate::InputFault;
use crate::letters::letter_of;
use crate::moves::notation;
use crate::ships::{self, ShipsFile};
use crate::text::spelt;

/// A board as it is understood.
#[derive(Clone, Debug)]
pub struct Fleet {
    pub layout: Layout,
    /// Whether the cells can be grouped in no other way, given the ships file.
    pub is_certain: bool,
    pub warnings: Vec<InputFault>,
}

/// Why a board gives no fleet. There is at least one fault, and the first is an error.
#[derive(Clone, Debug)]
pub enum Refusal {
    /// The board or its ships file cannot be understood.
    Unreadable(Vec<InputFault>),
    /// The board is clear, but its letters are not the fleet of the rules.
    Illegal(Vec<InputFault>),
    /// It has the fleet, but with ships closer than the rules allow.
    Touching(Vec<InputFault>),
}

impl Refusal {
    pub fn into_faults(self) -> Vec<InputFault> {
        let (Refusal::Unreadable(faults) | Refusal::Illegal(faults) | Refusal::Touching(faults)) =
            self;
        faults
    }
}

impl Board {
    /// Groups the cells into ships. `ships` decides what the board leaves open, and must agree with it.
    pub fn fleet(&self, ships: Option<&ShipsFile>) -> Result<Fleet, Refusal> {
        let [first, others @ ..] = &self.readings[..] else {
            unreachable!("a board has a reading")
        };
        let Some(second) = others.first() else { return self.group(first, ships) };
        match [first, second].map(|reading| self.group(reading, ships)) {
            [Ok(fleet), Err(_)] | [Err(_), Ok(fleet)] => Ok(fleet),
            [Err(Refusal::Illegal(faults)), _] if ships.is_some() => Err(Refusal::Illegal(faults)),
            [Err(refusal @ Refusal::Touching(_)), _] | [_, Err(refusal @ Refusal::Touching(_))] => {
                Err(refusal)
            }
            [Err(Refusal::Unreadable(faults)), _] => {
                Err(Refusal::Unreadable([faults, vec![self.two_ends()]].concat()))
            }
            _ => Err(Refusal::Unreadable(vec![self.two_ends()])),
        }
    }

    /// Like [`Board::fleet`], for a ships file that nobody asked for: it cannot stop a clear board.
    pub fn fleet_with_found(&self, ships: &ShipsFile) -> Result<Fleet, Refusal> {
        self.fleet(Some(ships)).or_else(|refusal| match self.fleet(None) {
            Ok(mut fleet) if fleet.is_certain => {
                let mut fault = refusal.into_faults().swap_remove(0).into_warning();
                fault.help = format!("it was ignored, since {} is clear without it", self.file);
                fleet.warnings.push(fault);
                Ok(fleet)
            }
            _ => Err(refusal),
        })
    }

    fn two_ends(&self) -> InputFault {
        let message = format!(
            "the rows have {} cells and both ends are empty, so column A could be either of the first two",
            spelt(self.rules.columns() + 1)
        );
        let help = "remove the first or the last `;` of every row, or add a header or a ships file";
        InputFault::new(&self.file, message + &self.titles, help).at(self.first_row.clone())
    }

    fn group(&self, ship_cells: &[ShipCell], ships: Option<&ShipsFile>) -> Result<Fleet, Refusal> {
        let rules = &self.rules;
        let (mut by_class, mut faults) = (Vec::new(), Vec::new());
        for (class, _) in rules.classes() {
            let cells = ship_cells.iter().filter(|it| it.class == class).map(|it| it.at).collect();
            match Grouping::new(rules, class, cells) {
                Some(grouping) => by_class.push(grouping),
                None => faults.push(self.illegal(rules, class, cells, ship_cells)),
            }
        }
        if let Some(first) = faults.first_mut() {
            first.message += &self.titles;
            return Err(Refusal::Illegal(faults));
        }
        if let Some(ships) = ships {
            self.narrow(rules, &mut by_class, ships).map_err(Refusal::Unreadable)?;
        }

        let layout = self.place(by_class.iter().flat_map(Grouping::ships), ship_cells)?;
        let doubtful: Vec<Ship> = by_class.iter().flat_map(Grouping::doubtful).collect();
        let mut warnings = self.warnings.clone();
        warnings.extend(ships.iter().flat_map(|ships| ships.faults().iter().cloned()));
        warnings.extend(
            (!doubtful.is_empty()).then(|| self.ambiguity_warning(rules, &doubtful, ship_cells)),
        );
        Ok(Fleet { layout, is_certain: doubtful.is_empty(), warnings })
    }

    /// The `ships` are the whole fleet and share no cell, so only touching can be wrong with them.
    fn place(
        &self,
        ships: impl Iterator<Item = Ship>,
        ship_cells: &[ShipCell],
    ) -> Result<Layout, Refusal> {
        let help = match self.rules.spec().touching {
            Touching::Corners => "leave water between the ships, which may meet only at a corner",
            _ => "leave water between the ships, at their corners too",
        };
        let mut setup = Setup::new(&self.rules);
        let faults = Vec::from_iter(ships.filter_map(|ship| {
            let fault = InputFault::new(&self.file, setup.place(ship).err()?, help);
            Some(fault.at(self.span_of(Some(ship.at()), ship_cells)))
        }));
        setup.finish().map_err(|_| Refusal::Touching(faults))
    }

    /// Groups the cells so that they have every ship that `ships` lists.
    fn narrow(
        &self,
        rules: &Rules,
        by_class: &mut [Grouping],
        ships: &ShipsFile,
    ) -> Result<(), Vec<InputFault>> {
        let mut faults: Vec<InputFault> =
            ships.faults().iter().filter(|fault| fault.is_error()).cloned().collect();
        for (ship, span) in ships.entries() {
            if !by_class[ship.class().index()].settle(*ship) {
                let (name, at, way) =
                    (&rules.class(ship.class()).name, notation(ship.at()), ship.direction());
                let message =
                    format!("{} has no {name} that starts at {at} and runs {way}", self.file);
                let help =
                    "give the top-left cell and the direction that the ship has on the board";
                faults.push(InputFault::new(ships.name(), message, help).at(span.clone()));
            }
        }
        if faults.is_empty() { Ok(()) } else { Err(faults) }
    }

    fn illegal(
        &self,
        rules: &Rules,
        id: ClassId,
        cells: CellSet,
        ship_cells: &[ShipCell],
    ) -> InputFault {
        let (class, letter) = (rules.class(id), letter_of(rules, id));
        let needed = class.count * class.length;

        let wanted = format!("{} of {} cells", counted(class.count, &class.name), class.length);
        let message = match cells.len() {
            count if count == needed => {
                format!("the cells marked {letter} do not make straight ships")
            }
            count => format!("the board has {count} of the letter {letter}, not {needed}"),
        };
        let fault = InputFault::new(
            &self.file,
            message,
            format_args!("mark {wanted}, in a row or a column"),
        );
        fault.at(self.span_of(grouping::stray(rules, id, cells), ship_cells))
    }

    fn ambiguity_warning(
        &self,
        rules: &Rules,
        doubtful: &[Ship],
        ship_cells: &[ShipCell],
    ) -> InputFault {
        let cells: CellSet = doubtful.iter().flat_map(|ship| ship.cells()).collect();
        let listed: Vec<String> = cells.iter().map(notation).collect();
        let message = format!(
            "the cells {} make ships in more than one way, so horizontal ships were preferred",
            listed.join(" ")
        );
        let help = format!(
            "to settle it, put lines like `{}` in a ships file: OptionalPlayer1.txt or OptionalPlayer2.txt \
             beside the board, or one named by --ships1 or --ships2",
            ships::line(rules, doubtful[0], 1)
        );
        InputFault::new(&self.file, message, help)
            .at(self.span_of(cells.iter().next(), ship_cells))
            .into_warning()
    }

    fn span_of(&self, cell: Option<Cell>, ship_cells: &[ShipCell]) -> crate::Span {
        ship_cells
            .iter()
            .find(|it| Some(it.at) == cell)
            .map_or(&self.first_row, |it| &it.span)
            .clone()
    }
}
