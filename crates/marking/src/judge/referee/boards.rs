//! The faults of a frame's boards, and of the lines that count sunk ships.

use battleship_core::{BySide, Cell, Layout, Side};

use super::Judge;
use super::script::Position;
use crate::Habit;
use crate::fault::{Aspect, BoardFault, Fault, Miscount, Misreading, Part, WrongMark};
use crate::judge::boards::{LOOK_AHEAD, WrongBoards, transposed};
use crate::read::ShipMarks;
use crate::read::frames::Frame;
use crate::read::grid::{Grid, Marks, SHOTS};
use crate::read::referee::ship_letters;

impl<'a> Judge<'a> {
    /// Holds `frame` to the shots that are fired before `at`.
    pub(super) fn judge_boards(
        &mut self,
        frame: Option<&Frame>,
        at: Position,
        may_be_partial: bool,
    ) {
        let (script, each) = (self.script, 1.0 / (self.script.turns() + 1) as f64);
        let (mut wanted, lines) = (script.frame(at.turn()), frame.map_or(&[][..], |it| it.lines));
        let evidence = || script.evidence(at, lines);
        let Some((frame, grid)) = frame.and_then(|it| Some((it, it.grid.as_ref()?))) else {
            if !may_be_partial {
                self.judgement.add(Fault::Missing(Part::Boards), each, evidence);
            }
            return;
        };
        if grid.is_stacked && grid.misshapen_row().is_none() {
            self.judgement.plain_habit(Habit::StackedBoards, evidence);
        }
        let Some(expected) = &wanted.grid else { return };
        let shots = without_ships(expected, wanted.is_final.then_some(grid));
        if let Some(wrong) = WrongBoards::find(&shots, grid) {
            // The boards may be right for after this move, or after this round.
            let is_shown = |later: &&Frame| {
                later.grid.as_ref().is_some_and(|it| without_ships(it, None) == grid.marks)
            };
            let later =
                [1, 2].map(|ahead| script.frame(at.turn() + ahead)).into_iter().find(is_shown);
            let fault = match (later, wrong.marks.first()) {
                (Some(_), Some(&mark)) => Fault::Boards(BoardFault::ShotEarly(mark)),
                _ if let Some(fault) = wrong.arrangement(self.boards_later(at)) => fault,
                _ => wrong.fault(&ship_letters(script.rules), SHOTS, |mark| {
                    Fault::Boards(BoardFault::Mark(mark, self.misreadings(&wrong.marks, at)))
                }),
            };
            wanted = later.unwrap_or(wanted);
            self.judgement.add(fault, each * wrong.extent(), || wrong.show(evidence(), expected));
        } else if let Some(wrong) = WrongBoards::find(&expected.marks, grid) {
            let evidence = || wrong.show(evidence(), expected);
            self.judgement.add(Fault::NotRevealed(wrong.marks[0]), wrong.extent(), evidence);
        }
        for class in 0..script.rules.spec().fleet.len() {
            for owner in Side::BOTH {
                self.judge_sunk((wanted, frame), owner, class, at, may_be_partial);
            }
        }
    }

    /// The boards of a few turns on, as they should be and as they are.
    fn boards_later(&self, at: Position) -> Option<(Marks, Marks)> {
        let drawn = self
            .steps
            .iter()
            .filter(|it| it.at.turn() <= at.turn() + LOOK_AHEAD && it.mover().is_some());
        let (step, grid) = drawn.rev().find_map(|it| Some((it, it.frame.grid.as_ref()?)))?;
        Some((self.script.frame(step.at.turn()).grid.as_ref()?.marks.clone(), grid.marks.clone()))
    }

    fn judge_sunk(
        &mut self,
        (wanted, frame): (&Frame, &Frame),
        owner: Side,
        class: usize,
        at: Position,
        may_be_partial: bool,
    ) {
        let (script, each) = (self.script, 1.0 / (2 * self.script.rules.spec().fleet.len()) as f64);
        let Some((line, ours)) = wanted.ship_marks(owner, class) else { return };
        let printed = frame.ship_marks(owner, class);
        // An error may cut a frame short.
        let is_cut = printed.is_none() && (may_be_partial || frame.has_errors());
        if printed.is_some_and(|it| it.1 == ours)
            || is_cut
            || self.miscounted.contains(&(owner, class))
        {
            return;
        }
        let shown = printed.map_or(&frame.lines[0], |it| it.0);
        let evidence = || script.evidence(at, frame.lines).showing(line, shown);
        if printed.is_some_and(|(_, theirs)| ShipMarks { is_scattered: false, ..theirs } == ours) {
            return self.judgement.plain_habit(Habit::SunkOrder, evidence);
        }
        self.miscounted.push((owner, class));
        let Some((_, theirs)) = printed else {
            let part = if wanted.is_final { Part::FinalBoards } else { Part::Status };
            self.judgement.add(Fault::Missing(part), each, evidence);
            return;
        };
        // Shots that land in the wrong place sink the wrong ships.
        let is_misplaced = |fault: &Fault| {
            matches!(
                fault,
                Fault::Boards(
                    BoardFault::Moved { .. }
                        | BoardFault::Mark(..)
                        | BoardFault::Exchanged
                        | BoardFault::DrawnTwice(_)
                )
            )
        };
        if let Some(cause) = self.judgement.earlier(is_misplaced) {
            return self.judgement.blame(cause, Aspect::Sunk, each);
        }
        let other = |frame: &Frame| frame.ship_marks(!owner, class).map(|it| it.1);
        let by_last_shot = || {
            let fleet = &self.fleets?[owner];
            miscount(fleet, class, &script.fired_at(owner, at), theirs.sunk > ours.sunk)
        };
        let how = if theirs.marks != ours.marks {
            Miscount::Marks(ours.marks)
        } else if (other(wanted), other(frame)) == (Some(theirs), Some(ours)) {
            Miscount::OtherBoard
        } else {
            by_last_shot().unwrap_or(Miscount::Other { wanted: ours.sunk, shown: theirs.sunk })
        };
        let is_final = wanted.is_final
            && self
                .judgement
                .earlier(|it| matches!(it, Fault::Sinking { is_final: false, .. }))
                .is_none();
        self.judgement.add(Fault::Sinking { owner, class, how, is_final }, each, evidence);
    }

    /// Each misreading of the boards that would make just these marks `wrong`.
    fn misreadings(&self, wrong: &[WrongMark], at: Position) -> Vec<Misreading> {
        let is_swap = |it: &WrongMark| SHOTS.contains(it.wanted) && SHOTS.contains(it.shown);
        let Some(fleets) = self.fleets.filter(|_| wrong.iter().all(is_swap)) else {
            return Vec::new();
        };
        let has_ship = |owner: Side, cell: Option<Cell>| {
            cell.is_some_and(|cell| fleets[owner].ship_at(cell).is_some())
        };
        let fits = |&misreading: &Misreading| {
            Side::BOTH.into_iter().all(|owner| {
                self.script.fired_at(owner, at).into_iter().all(|cell| {
                    let is_hit = match misreading {
                        Misreading::Transposed => has_ship(owner, Some(transposed(cell))),
                        Misreading::OneColumnRight => has_ship(owner, cell.offset(0, -1)),
                        Misreading::OwnBoard => has_ship(!owner, Some(cell)),
                    };
                    let is_wrong = wrong.iter().any(|it| (it.owner, it.cell) == (owner, cell));
                    is_hit == (has_ship(owner, Some(cell)) != is_wrong)
                })
            })
        };
        [Misreading::Transposed, Misreading::OneColumnRight, Misreading::OwnBoard]
            .into_iter()
            .filter(fits)
            .collect()
    }
}

/// The `expected` boards with only their shots. What the final boards reveal is judged by itself,
/// so there each cell that is not shot is taken as it is `shown`.
fn without_ships(expected: &Grid, shown: Option<&Grid>) -> Marks {
    let is_shot = |mark: &u8| SHOTS.as_bytes().contains(mark);
    BySide::from_fn(|owner| {
        Vec::from_iter((0..expected.marks[owner].len()).map(|index| {
            let shown = shown.map(|it| it.marks[owner][index]).filter(|it| !is_shot(it));
            Some(expected.marks[owner][index]).filter(is_shot).or(shown).unwrap_or(b'-')
        }))
    })
}

/// The count was right before the last of `shots`, so the ship that it hit is the one to name.
fn miscount(fleet: &Layout, class: usize, shots: &[Cell], is_too_many: bool) -> Option<Miscount> {
    let shot = *shots.last()?;
    let ship = fleet.ship_at(shot).filter(|ship| ship.class().index() == class)?;
    let unhit = Vec::from_iter(ship.cells().filter(|cell| !shots.contains(cell)));
    match (is_too_many, unhit.is_empty()) {
        (true, false) => Some(Miscount::Early { shot, ship, unhit }),
        (false, true) => Some(Miscount::Late { shot, ship }),
        _ => None,
    }
}
