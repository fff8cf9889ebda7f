//! Drawing a case of Battle of Ships: two fleets, their game, and then its files.

mod forms;
mod kinds;

use std::io::ErrorKind;

use battleship_classroom::moves::notation;
use battleship_classroom::referee::{
    Form, Inputs, OUTPUT_NAME, Report, Role, SHIPS_TOUCH, found_ships_name,
};
use battleship_classroom::{board, ships};
use battleship_core::{BySide, Cell, Direction, Game, Layout, Rules, Ship, Side, Touching};

use super::draw::{Draw, Fit};
use super::plan::Plan;
use super::template::fill;
use crate::Variation;
use crate::case::{ARGUMENTS, Files, move_file, usual_name};
use crate::layouts::{self, is_at_edge, meet_at_corner, touch};
use forms::Rewrite;
pub(super) use kinds::{Kind, kinds};

/// Of the cases of one kind, each `lap` has the players the other way round. `None` if what was drawn
/// does not test what its kind is for.
pub(super) fn case(
    rules: &Rules,
    kind: Kind,
    lap: usize,
    eleven_cells: bool,
    draw: &mut Draw,
) -> Option<Files> {
    let side = Side::BOTH[lap % 2];
    let drawn =
        BySide::try_from_fn(|owner| fleet(rules, kind, owner, side, draw).ok_or(())).ok()?;
    let (mut fleets, bait) = (drawn.clone().map(|it| it.0), drawn.map(|it| it.1));
    let mut moves = game(kind, side, &fleets, &bait, draw)?;
    match kind {
        Kind::Bad(bad) => slip_in(rules, bad, &mut moves, draw)?,
        Kind::RunOut => {
            let most = moves[!side].len().checked_sub(1)?;
            moves[!side].truncate(draw.number(10..15).min(most));
        }
        Kind::SpareMoves => {
            for side in Side::BOTH {
                let cells = draw.shuffled(rules.cells().map(notation));
                let spare = Vec::from_iter(
                    cells.into_iter().filter(|cell| !moves[side].contains(cell)).take(4),
                );
                moves[side].extend(spare);
            }
        }
        Kind::SideBySide => {
            fleets[side] = too_close(&fleets[side], Touching::Allowed, touch, draw)?
        }
        Kind::CornerToCorner { is_allowed: false } => {
            fleets[!side] = too_close(&fleets[!side], Touching::Corners, meet_at_corner, draw)?
        }
        _ => {}
    }

    let missing = if let Kind::Missing(count) = kind { count } else { 0 };
    // A board and a file of moves, or a file of moves alone.
    let missing = &[Role::Moves(side), Role::Board(!side)][..missing];
    let (mut inputs, mut files) = (Inputs::new(rules), Files::new());
    for role in ARGUMENTS.into_iter().chain(Side::BOTH.map(Role::FoundShips)) {
        let (name, text) = match role {
            Role::Board(side) => (name(role, kind), board_file(&fleets[side], eleven_cells)),
            Role::Moves(side) => (name(role, kind), moves_as_written(&moves[side], kind)),
            Role::Ships(side) | Role::FoundShips(side) => {
                (found_ships_name(side), ships::write(&fleets[side]))
            }
        };
        if missing.contains(&role) {
            inputs.add(role, &name, Err(&ErrorKind::NotFound.into()));
        } else {
            // Like the course's own files, they have no last line end.
            let bytes = match (kind, role) {
                (Kind::Form(Rewrite::Board(rewrite)), Role::Board(_)) => {
                    rewrite(text.trim_end(), rules)
                }
                (Kind::Form(Rewrite::Moves(rewrite)), Role::Moves(_)) => rewrite(text.trim_end()),
                // The handout warns that a board may be wrong, and this one has lost rows.
                (Kind::BadBoard, Role::Board(owner)) if owner == side => {
                    Vec::from_iter(text.lines().take(rules.rows() * 3 / 5)).join("\n").into()
                }
                _ => text.trim_end().into(),
            };
            inputs.add(role, &name, Ok(&bytes));
            files.push((name, bytes));
        }
    }
    let report = inputs.play(Form::Graders);
    is_as_meant(kind, &report).then(|| {
        files.push((OUTPUT_NAME.into(), report.transcript.into()));
        files
    })
}

fn is_as_meant(kind: Kind, report: &Report) -> bool {
    let errors = report.attempts.iter().filter(|it| it.cell.is_err()).count();
    match kind {
        Kind::Bad(bad) => report.is_finished() && errors == 2 * bad.len(),
        Kind::SideBySide | Kind::CornerToCorner { is_allowed: false } => {
            report.transcript.starts_with(SHIPS_TOUCH)
        }
        Kind::BadBoard | Kind::Missing(_) | Kind::RunOut => !report.is_finished(),
        Kind::Form(_) => true,
        _ => report.is_finished(),
    }
}

/// `owner`'s fleet in a case that is about `side`, and the cells to shoot first.
fn fleet(
    rules: &Rules,
    kind: Kind,
    owner: Side,
    side: Side,
    draw: &mut Draw,
) -> Option<(Layout, Vec<Cell>)> {
    let board = usize::from(owner != side);
    let plan = match kind {
        Kind::AtEdges(edges, first) => Plan::AtEdges(edges, first + board),
        Kind::InLine => Plan::InLine(board),
        _ => Plan::Plain(board),
    };
    Fit::tries(rules).find_map(|fit| {
        // A reader that tries one way first is caught by one board or the other.
        let way = if owner == Side::One { Direction::Right } else { Direction::Down };
        let (given, bait) = if let Kind::Touching = kind {
            traps(rules, way, fit, draw)?
        } else {
            Default::default()
        };
        let fleet = draw.fleet(rules, &given, plan, fit)?;
        let is_in_line =
            |&ship: &Ship| layouts::has(Variation::ShipsInLine, rules, ship, fleet.ships());
        match kind {
            Kind::InLine if !fleet.ships().iter().any(is_in_line) => None,
            Kind::CornerToCorner { is_allowed: true } => {
                Some((draw.moved_near(&fleet, rules, meet_at_corner)?, bait))
            }
            _ => Some((fleet, bait)),
        }
    })
}

/// Two ships of each class that has several make an L, or of one class if room is short. With them come
/// the cells of the false ships that a greedy reader finds by looking this `way` first.
fn traps(
    rules: &Rules,
    way: Direction,
    fit: Fit,
    draw: &mut Draw,
) -> Option<(Vec<Ship>, Vec<Cell>)> {
    let classes = rules.classes().filter(|(_, class)| class.count > 1 && class.length > 1);
    let (mut ships, mut bait) = (Vec::new(), Vec::new());
    for (class, _) in classes.take(if fit == Fit::Exact { usize::MAX } else { 1 }) {
        let corner = draw.one_of(rules.cells());
        ships.push(Ship::new(rules, class, corner, !way));
        ships.push(Ship::new(rules, class, corner.step(way, 1)?, way));
        bait.extend(Ship::new(rules, class, corner, way).cells());
    }
    let is_inside = ships.iter().flat_map(|ship| ship.cells()).all(|it| !is_at_edge(rules, it));
    (is_inside || fit != Fit::Exact).then_some((ships, bait))
}

/// `fleet` with two ships that `are_near`, as only a `looser` rule than its own allows.
fn too_close(
    fleet: &Layout,
    looser: Touching,
    are_near: fn(Ship, Ship) -> bool,
    draw: &mut Draw,
) -> Option<Layout> {
    let mut spec = fleet.rules().spec().clone();
    spec.touching = looser;
    draw.moved_near(fleet, &Rules::new(spec).ok()?, are_near)
}

/// The good moves of a game that `side` wins, unless `kind` calls for another result.
fn game(
    kind: Kind,
    side: Side,
    fleets: &BySide<Layout>,
    bait: &BySide<Vec<Cell>>,
    draw: &mut Draw,
) -> Option<BySide<Vec<String>>> {
    let rules = fleets.one.rules();
    let winner = match kind {
        Kind::Winner(winner) => winner,
        Kind::NoLastTurn => Some(Side::One),
        Kind::RunOfHits => Some(Side::Two),
        _ => Some(side),
    };
    // A case of errors has as plain a game as can be, so that a program comes to them.
    let (misses, tries_edges) = (draw.number(6..12), !matches!(kind, Kind::Bad(_) | Kind::RunOut));
    let water = rules.rows() * rules.columns() - rules.fleet_cells();
    let misses = if let Kind::RunOfHits = kind { 0 } else { misses.min(water / 2) };
    let shots = BySide::from_fn(|side| {
        let loses = winner == Some(!side) && !matches!(kind, Kind::NoLastTurn);
        let spared = if loses { draw.number(3..7).min(water - misses) } else { 0 };
        draw.shots(&fleets[!side], &bait[!side], (misses + spared, tries_edges), spared)
    });

    let mut game = Game::new(rules.clone());
    Side::BOTH.into_iter().try_for_each(|side| game.place(side, fleets[side].clone())).ok()?;
    let fired = |game: &Game, side: Side| game.view().target(side).shots().len();
    while let Some(turn) = game.view().turn() {
        game.fire(turn.side, &[*shots[turn.side].get(fired(&game, turn.side))?]).ok()?;
    }
    (game.view().ending()?.winner() == winner).then(|| {
        let kept = |side| if let Kind::NoLastTurn = kind { usize::MAX } else { fired(&game, side) };
        BySide::from_fn(|side| shots[side].iter().take(kept(side)).copied().map(notation).collect())
    })
}

/// Gives each player all the `bad` moves: Player 1 as listed and each in its own turn, and
/// Player 2 as others of the same shape, one after another. A last good move must follow them.
fn slip_in(
    rules: &Rules,
    bad: &[(&str, &str)],
    moves: &mut BySide<Vec<String>>,
    draw: &mut Draw,
) -> Option<()> {
    let cell = draw.inner_cell(rules, |_| true)?;
    let letter = |column: usize| Cell::new(0, column).map_or('Z', Cell::letter).to_string();
    let (start, run) = (3, 5 + 3 * bad.len());
    for (index, (listed, template)) in bad.iter().enumerate() {
        for (side, text, at) in
            [(Side::One, listed, start + 3 * index), (Side::Two, template, run + index)]
        {
            let at = at.min(moves[side].len().checked_sub(1)?);
            let values = [
                ("row", (cell.row() + 1).to_string()),
                ("row five", rules.rows().min(5).to_string()),
                ("row below", (rules.rows() + 1).to_string()),
                ("row further", (rules.rows() + 2).to_string()),
                ("column", cell.letter().into()),
                ("column right", letter(rules.columns())),
                ("column further", letter(rules.columns() + 1)),
                ("earlier", moves[side][draw.number(0..at.clamp(1, start))].clone()),
            ];
            moves[side].insert(at, fill(text, &values));
        }
    }
    Some(())
}

fn name(role: Role, kind: Kind) -> String {
    let usual = usual_name(role);
    match kind {
        Kind::OtherNames => usual.replace(".txt", "board.txt").replace(".in", "moves.in"),
        _ => usual,
    }
}

fn board_file(layout: &Layout, eleven_cells: bool) -> String {
    let spare = if eleven_cells { ";" } else { "" };
    board::write(layout).lines().map(|row| format!("{spare}{row}\n")).collect()
}

fn moves_as_written(moves: &[String], kind: Kind) -> String {
    let text = move_file(moves.iter().cloned());
    if !matches!(kind, Kind::Wrapped) {
        return text;
    }
    // As in the handout, lines break at a fixed width, and one breaks inside a row number.
    let lines = text.as_bytes().chunks(30).map(String::from_utf8_lossy);
    Vec::from_iter(lines).join("\n").replacen("10,", "1\n0,", 1).replace("\n\n", "\n")
}
