//! What is wrong with a frame's boards or their status lines.

use battleship_classroom::moves::notation;
use battleship_core::{BySide, Cell, Layout, Rules, Ship, Side};

use super::Play;
use crate::judge::grid::{self, BoardSymbols, Slip, WrongBoards, transposed};
use crate::judge::referee::script::{Position, Script};
use crate::judge::scorecard::Aspect;
use crate::read::ShipMarks;
use crate::read::frames::Frame;
use crate::read::grid::Grid;
use crate::touching::touch;
use crate::{Fault, Finding, Habit};

const SHIPS: &str = "CBDSP";
const CLASSES: usize = SHIPS.len();

impl Play<'_> {
    /// Holds `frame` to the shots that have been fired.
    pub(super) fn judge_boards(&mut self, frame: &Frame) {
        let (script, at) = (self.script, self.at);
        let place = |finding: Finding| script.locate(finding, at, frame.lines);
        let mut shots = BySide::from_fn(|owner| script.shots(at, !owner));
        let is_final = script.shots_left(at) == 0;
        let each = 1.0 / (script.turns() + 1) as f64;
        match &frame.grid {
            None if self.errors.has_visit_in(at.turn) => return,
            None => self.card.wrong(Aspect::Boards, each, || {
                place(
                    Finding::new(Fault::Board, "the boards are not shown")
                        .titled("does not show the boards"),
                )
            }),
            Some(grid) => {
                if grid.is_stacked && grid.misshapen_row().is_none() {
                    self.card.habit(Habit::StackedBoards, || place(grid::stacked()));
                }
                if let Some(cell) = shot_in_advance(script, at, grid) {
                    shots[!at.due] += 1;
                    self.card.wrong(Aspect::Boards, 0.0, || {
                        let message = format!(
                            "{} on {}'s board is shown as shot, but it has not been shot yet",
                            notation(cell),
                            !at.due
                        );
                        let finding = Finding::new(Fault::Board, message)
                            .titled("shows a shot before it is fired");
                        place(finding.hint("the boards are shown as they stand before the move"))
                    });
                }
                self.judge_marks(grid, shots, is_final, &place);
            }
        }
        for (owner, class) in (0..CLASSES).flat_map(|class| Side::BOTH.map(|owner| (owner, class)))
        {
            self.judge_tally(frame, owner, class, shots, &place);
        }
    }

    fn judge_marks(
        &mut self,
        grid: &Grid,
        shots: BySide<usize>,
        is_final: bool,
        place: &dyn Fn(Finding) -> Finding,
    ) {
        let (script, at) = (self.script, self.at);
        let source = |owner: Side| script.frame_after(shots[owner]).grid.as_ref();
        let mut wanted: BoardSymbols =
            BySide::from_fn(|owner| source(owner).map_or(grid.marks[owner], |it| it.marks[owner]));
        let revealed = wanted;
        // Ships that are revealed are judged by themselves, so each is taken here as it is shown.
        for owner in Side::BOTH {
            for (wanted, &shown) in wanted[owner].iter_mut().zip(&grid.marks[owner]) {
                if SHIPS.contains(char::from(*wanted)) {
                    *wanted = if is_final && !is_shot(char::from(shown)) { shown } else { b'-' };
                }
            }
        }
        let (aspect, each) = match WrongBoards::find(&wanted, grid) {
            Some(_) if !is_final || self.card.explanation(Aspect::Boards).is_some() => {
                (Aspect::Boards, 1.0 / (script.turns() + 1) as f64)
            }
            _ if is_final => (Aspect::Reveal, 1.0),
            _ => return,
        };
        let Some(wrong) =
            WrongBoards::find(if aspect == Aspect::Reveal { &revealed } else { &wanted }, grid)
        else {
            return;
        };
        self.card.wrong(aspect, each * wrong.share(SHIPS), || {
            let explain = |first: Slip| {
                let fired = BySide::from_fn(|owner| fired_at(script, at, owner));
                misplaced_shot(&wrong.slips).unwrap_or_else(|| {
                    wrong_mark(script.key.fleets.as_ref(), &fired, &wrong.slips, first)
                })
            };
            place(wrong.explain(
                |owner, row| script.frame(at.turn).grid.as_ref()?.rows[owner][row],
                explain,
            ))
        });
    }

    fn judge_tally(
        &mut self,
        frame: &Frame,
        owner: Side,
        class: usize,
        shots: BySide<usize>,
        place: &dyn Fn(Finding) -> Finding,
    ) {
        let (script, at) = (self.script, self.at);
        let wanted =
            |owner: Side| script.frame_after(shots[owner]).ship_marks(owner, class).map(|it| it.1);
        let (Some(ours), printed) = (wanted(owner), frame.ship_marks(owner, class)) else {
            return;
        };
        let theirs = printed.map(|it| it.1);
        // An error may cut a frame short.
        let is_cut = theirs.is_none() && (frame.has_errors() || self.errors.are_in(at.turn));
        if theirs == Some(ours) || is_cut || self.miscounted.contains(&(owner, class)) {
            return;
        }
        let rules = Rules::battle_of_ships();
        let name = rules.classes().nth(class).map_or("", |(_, class)| &class.name);
        let sinking = |message: String| Finding::new(Fault::Sinking, message);
        let show =
            |finding: Finding| match script.frame(at.turn).ship_marks(owner, class).zip(printed) {
                Some(((wanted, _), (printed, _))) => place(finding.showing(wanted, printed)),
                None => place(finding),
            };
        if theirs.is_some_and(|theirs| ShipMarks { is_scattered: false, ..theirs } == ours) {
            let message =
                format!("the marks for {name} must turn to `X` from the left, whichever one sinks");
            return self.card.habit(Habit::SunkOrder, || show(sinking(message)));
        }
        self.miscounted.push((owner, class));
        self.card.wrong(Aspect::Sunk, 1.0 / (2 * CLASSES) as f64, || {
            show(match theirs {
                None => sinking(format!(
                    "no line shows with `-` or `X` whether {owner}'s {name} is sunk"
                ))
                .titled("does not mark which ships are sunk"),
                Some(theirs) if theirs.marks != ours.marks => sinking(format!(
                    "{name} needs one mark for each of its {}: `-` afloat or `X` sunk",
                    ours.marks
                )),
                Some(theirs)
                    if wanted(!owner) == Some(theirs)
                        && frame.ship_marks(!owner, class).map(|it| it.1) == Some(ours) =>
                {
                    sinking(format!("a sunk {name} is counted under the wrong board"))
                }
                Some(theirs) => (script.key.fleets.as_ref())
                    .and_then(|fleets| {
                        miscount(
                            &fleets[owner],
                            owner,
                            class,
                            &fired_at(script, at, owner),
                            theirs.sunk > ours.sunk,
                        )
                    })
                    .unwrap_or_else(|| {
                        sinking(format!("{name} shows {} sunk, not {}", theirs.sunk, ours.sunk))
                    }),
            })
        });
    }
}

/// The shots at `owner` so far, in order.
fn fired_at(script: &Script, at: Position, owner: Side) -> Vec<Cell> {
    script.moves[!owner][..at.read[!owner]].iter().filter_map(|it| it.cell.ok()).collect()
}

/// The cell of the next move, if `grid` shows it as shot and the one after it as not.
fn shot_in_advance(script: &Script, at: Position, grid: &Grid) -> Option<Cell> {
    let mut coming = script.unread(at, at.due).iter().filter_map(|it| it.cell.ok());
    let is_shown = |cell: &Cell| is_shot(char::from(grid.at(!at.due, *cell)));
    let are_earlier_shown = || fired_at(script, at, !at.due).iter().all(is_shown);
    coming
        .next()
        .filter(is_shown)
        .filter(|_| !coming.next().is_some_and(|it| is_shown(&it)) && are_earlier_shown())
}

fn is_shot(mark: char) -> bool {
    matches!(mark, 'X' | 'O')
}

fn misplaced_shot(slips: &[Slip]) -> Option<Finding> {
    let lost = slips.iter().find(|slip| is_shot(slip.wanted) && !is_shot(slip.shown))?;
    let stray = slips.iter().find(|slip| is_shot(slip.shown) && !is_shot(slip.wanted))?;
    let shot = format!("{}'s shot at {}", !lost.owner, notation(lost.cell));
    let message = format!("{shot} is shown at {}", notation(stray.cell));
    Some(match stray.cell {
        _ if stray.owner != lost.owner => {
            Finding::new(Fault::Board, format!("{shot} is shown on their own board"))
        }
        cell if cell == transposed(lost.cell) => {
            Finding::new(Fault::Swapped, message + ": the row and the column are swapped")
                .hint("a move's number is the row, and its letter is the column")
        }
        _ => Finding::new(Fault::Board, message).hint("row 1 and column A are the first of each"),
    })
}

fn wrong_mark(
    fleets: Option<&BySide<Layout>>,
    shots: &BySide<Vec<Cell>>,
    all: &[Slip],
    slip: Slip,
) -> Finding {
    let Slip { owner, cell, wanted, shown } = slip;
    let (at, fleet) =
        (format!("{} on {owner}'s board", notation(cell)), fleets.map(|it| &it[owner]));
    let ship =
        fleet.and_then(|fleet| Some(&fleet.rules().class(fleet.ship_at(cell)?.class()).name));
    let misread = |message: String| Finding {
        hint: fleets.and_then(|it| misreading(it, shots, all)),
        ..Finding::new(Fault::Board, message)
    };
    let board = |message: String| Finding::new(Fault::Board, message);
    match (wanted, shown, ship) {
        ('X', 'O', Some(ship)) => misread(format!("{at} is shown as a miss, but it hit a {ship}")),
        ('O', 'X', _) => misread(format!("{at} is shown as a hit, but no ship is there")),
        ('X' | 'O', '-', _) => {
            board(format!("{}'s shot at {} is not shown", !owner, notation(cell)))
        }
        ('X' | 'O', ..) => {
            let outcome = if wanted == 'X' { "hit" } else { "miss" };
            board(format!("{at} is a {outcome}, so its mark is `{wanted}`, not `{shown}`"))
        }
        (_, 'X' | 'O', _) => board(format!("{at} is shown as shot, but it has not been shot yet"))
            .hint("the boards are shown as they stand before the move"),
        ('-', 'A'..='Z', Some(ship)) => Finding::new(
            Fault::ShipsShown,
            format!("the {ship} at {at} is shown, but ships are hidden until the end"),
        ),
        (_, _, Some(ship)) if wanted != '-' => board(format!(
            "{at} is part of a {ship} and was never hit, so it shows `{wanted}`, not `{shown}`"
        ))
        .titled("does not reveal the ships at the end"),
        _ => board(format!("{at} has not been shot, so its mark is `{wanted}`, not `{shown}`")),
    }
}

/// Each misreading of a board that would turn just these hits into misses, and misses into hits.
fn misreading(
    fleets: &BySide<Layout>,
    shots: &BySide<Vec<Cell>>,
    slips: &[Slip],
) -> Option<String> {
    let has_ship = |owner: Side, cell: Option<Cell>| {
        cell.is_some_and(|cell| fleets[owner].ship_at(cell).is_some())
    };
    let explains = |is_hit: &dyn Fn(Side, Cell) -> bool| {
        let mut all = Side::BOTH
            .into_iter()
            .flat_map(|owner| shots[owner].iter().map(move |&cell| (owner, cell)));
        all.all(|(owner, cell)| {
            let is_slip = slips.iter().any(|slip| (slip.owner, slip.cell) == (owner, cell));
            is_hit(owner, cell) == (has_ship(owner, Some(cell)) != is_slip)
        })
    };
    let causes = [
        (
            explains(&|owner, at| has_ship(owner, Some(transposed(at)))),
            "the board's rows and columns are swapped",
        ),
        (
            explains(&|owner, at| has_ship(owner, at.offset(0, -1))),
            "the board is read one column too far right",
        ),
        (
            explains(&|owner, at| has_ship(!owner, Some(at))),
            "shots are looked up on the shooter's own board",
        ),
    ];
    let causes: Vec<&str> =
        causes.into_iter().filter_map(|(fits, cause)| fits.then_some(cause)).collect();
    (!causes.is_empty()).then(|| format!("this would happen if {}", causes.join(", or if ")))
}

/// Names the ship that is most likely miscounted after `shots`.
fn miscount(
    fleet: &Layout,
    owner: Side,
    class: usize,
    shots: &[Cell],
    is_too_many: bool,
) -> Option<Finding> {
    let unhit =
        |ship: Ship| Vec::from_iter(ship.cells().filter(|at| !shots.contains(at)).map(notation));
    let ships = fleet.ships().iter().copied().filter(|ship| ship.class().index() == class);
    let name = |ship: Ship| &fleet.rules().class(ship.class()).name;
    let (ship, message) = if is_too_many {
        let ship =
            ships.filter(|&ship| !unhit(ship).is_empty()).min_by_key(|&ship| unhit(ship).len())?;
        let cells = match unhit(ship).split_last()? {
            (only, []) => format!("{only} has"),
            (last, others) => format!("{} and {last} have", others.join(", ")),
        };
        (ship, format!("a {} is shown sunk, but {cells} not been hit", name(ship)))
    } else {
        let last_hit = |ship: Ship| shots.iter().rposition(|&shot| ship.covers(shot));
        let ship =
            ships.filter(|&ship| unhit(ship).is_empty()).max_by_key(|&ship| last_hit(ship))?;
        let at = notation(shots[last_hit(ship)?]);
        (ship, format!("a {} is shown afloat, but the hit at {at} sank it", name(ship)))
    };
    Some(Finding::new(Fault::Sinking, message).hint(whereabouts(fleet, owner, ship)))
}

fn whereabouts(fleet: &Layout, owner: Side, ship: Ship) -> String {
    let id = ship.class();
    let span = |ship: Ship| {
        format!(
            "from {} to {}",
            notation(ship.at()),
            notation(ship.cells().last().unwrap_or(ship.at()))
        )
    };
    let name = &fleet.rules().class(id).name;
    let mut kin =
        fleet.ships().iter().copied().filter(|&other| other.class() == id && other != ship);
    let neighbour = kin.find(|&other| touch(ship, other));
    let touching = neighbour.map(|other| {
        format!(
            ", and touches another {}. Group the cells so that all of them make whole ships",
            span(other)
        )
    });
    format!("{owner}'s {name} lies {}{}", span(ship), touching.unwrap_or_default())
}
