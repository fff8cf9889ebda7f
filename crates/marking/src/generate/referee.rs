//! The kinds of case for Battle of Ships.

use std::io::ErrorKind;

use battleship_classroom::moves::notation;
use battleship_classroom::referee::{Form, Inputs, OUTPUT_NAME, Role, found_ships_name};
use battleship_classroom::{board, ships};
use battleship_core::{BySide, Cell, Direction, Layout, Rules, Ship, Side};

use super::draw::Draw;
use super::forms::{FORMS, Rewrite};
use super::plan::{Edge, Plan};
use super::template::fill;
use crate::case::{ARGUMENTS, Files, usual_name};
use crate::layouts::is_at_edge;

/// What sets a case apart from any other game.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Winner(Option<Side>),
    Touching,
    /// With the number of its first board.
    AtEdges([Edge; 2], usize),
    InLine,
    BadBoard,
    Wrapped,
    OtherNames,
    /// So many of the four files.
    Missing(usize),
    RunOut,
    SpareMoves,
    /// The boards, or else the move files, in another form.
    Form(Rewrite),
    /// Each as the assignment lists it, and as a template for others of its shape.
    Bad(&'static [(&'static str, &'static str)]),
}

const EMPTY: (&str, &str) = ("", "");
const ONLY_COMMA: (&str, &str) = (",", ",");
const NO_ROW: (&str, &str) = (",A", ",{column}");
const NO_COLUMN: (&str, &str) = ("1,", "{row},");
const ONLY_COLUMN: (&str, &str) = ("A", "{column}");
const ONLY_ROW: (&str, &str) = ("1", "{row}");
const SWAPPED: (&str, &str) = ("A,1", "{column},{row}");
const TWO_NUMBERS: (&str, &str) = ("1,1", "{row},7");
const TWO_LETTERS: (&str, &str) = ("A,A", "G,{column}");
const RUN_TOGETHER: (&str, &str) = ("5,E10,G", "4,A{row},{column}");

/// The most different come first, for those who ask for only a few.
const KINDS: [(&str, Kind); 31] = [
    ("player1-wins", Kind::Winner(Some(Side::One))),
    ("player2-wins", Kind::Winner(Some(Side::Two))),
    ("draw", Kind::Winner(None)),
    ("touching-ships", Kind::Touching),
    // Only where they meet in one case can it be seen that each has its own explanation.
    ("index-errors", Kind::Bad(&[EMPTY, ONLY_COMMA, NO_ROW, NO_COLUMN, ONLY_COLUMN, ONLY_ROW])),
    ("value-errors", Kind::Bad(&[SWAPPED, TWO_NUMBERS, TWO_LETTERS, RUN_TOGETHER])),
    ("assertion-error-row", Kind::Bad(&[("11,A", "12,{column}")])),
    ("missing-files", Kind::Missing(2)),
    ("other-file-names", Kind::OtherNames),
    ("bad-board", Kind::BadBoard),
    ("moves-run-out", Kind::RunOut),
    ("missing-one-file", Kind::Missing(1)),
    ("assertion-error-column", Kind::Bad(&[("5,K", "{row},L")])),
    ("assertion-error-row-zero", Kind::Bad(&[("0,A", "0,{column}")])),
    ("assertion-error-repeated-shot", Kind::Bad(&[("{earlier}", "{earlier}")])),
    ("index-error-empty-move", Kind::Bad(&[EMPTY])),
    ("index-error-only-comma", Kind::Bad(&[ONLY_COMMA])),
    ("index-error-no-row", Kind::Bad(&[NO_ROW])),
    ("index-error-no-column", Kind::Bad(&[NO_COLUMN])),
    ("index-error-only-column", Kind::Bad(&[ONLY_COLUMN])),
    ("index-error-only-row", Kind::Bad(&[ONLY_ROW])),
    ("value-error-swapped", Kind::Bad(&[SWAPPED])),
    ("value-error-two-numbers", Kind::Bad(&[TWO_NUMBERS])),
    ("value-error-two-letters", Kind::Bad(&[TWO_LETTERS])),
    ("value-error-run-together", Kind::Bad(&[RUN_TOGETHER])),
    ("spare-moves", Kind::SpareMoves),
    ("ships-in-line", Kind::InLine),
    ("top-left-edges-a", Kind::AtEdges(Edge::FIRST, 0)),
    ("top-left-edges-b", Kind::AtEdges(Edge::FIRST, 2)),
    ("bottom-right-edges-a", Kind::AtEdges(Edge::LAST, 0)),
    ("bottom-right-edges-b", Kind::AtEdges(Edge::LAST, 2)),
];

/// What the assignment does not ask for. The graders' files of moves have no line break.
const UNLISTED: [(&str, Kind); 4] = [
    ("wrapped-moves", Kind::Wrapped),
    ("negative-row", Kind::Bad(&[("-1,A", "-{row},{column}")])),
    (
        "long-row",
        Kind::Bad(&[("123456789012345678901234567890,A", "99999999999999999999,{column}")]),
    ),
    (
        "unreadable-moves",
        Kind::Bad(&[("5E", "{row}{column}"), ("1.5,A", "2.5,{column}"), ("5,AB", "{row},?")]),
    ),
];

pub(super) fn kinds(all_rules: bool) -> impl Iterator<Item = (&'static str, Kind)> {
    let ours = UNLISTED.into_iter().chain(FORMS.map(|(name, rewrite)| (name, Kind::Form(rewrite))));
    KINDS.into_iter().chain(ours.filter(move |_| all_rules))
}

/// Of the cases of one kind, each `lap` has the players the other way round.
pub(super) fn case(kind: Kind, lap: usize, eleven_cells: bool, draw: &mut Draw) -> Files {
    let side = Side::BOTH[lap % 2];
    let winner = if let Kind::Winner(winner) = kind { winner } else { Some(side) };
    // A reader that tries one way first is caught by one board or the other.
    let traps = BySide { one: Direction::Right, two: Direction::Down };
    let fleets = BySide::from_fn(|owner| {
        let board = usize::from(owner != side);
        let plan = match kind {
            Kind::AtEdges(edges, first) => Plan::AtEdges(edges, first + board),
            Kind::InLine => Plan::InLine(board),
            _ => Plan::Plain(board),
        };
        fleet(plan, matches!(kind, Kind::Touching).then_some(traps[owner]), draw)
    });
    // A case of errors has as plain a game as can be, so that a program comes to them.
    let (misses, tries_edges) = (draw.number(6..12), !matches!(kind, Kind::Bad(_) | Kind::RunOut));
    let mut moves: BySide<Vec<String>> = BySide::from_fn(|side| {
        let (fleet, bait) = &fleets[!side];
        let spared = if winner == Some(!side) { draw.number(3..7) } else { 0 };
        draw.shots(fleet, bait, (misses + spared, tries_edges), spared)
            .into_iter()
            .map(notation)
            .collect()
    });
    match kind {
        Kind::Bad(bad) => slip_in(bad, &mut moves, draw),
        Kind::RunOut => moves[!side].truncate(draw.number(10..15)),
        Kind::SpareMoves => {
            for side in Side::BOTH {
                let cells = draw.shuffled(Rules::battle_of_ships().cells().map(notation));
                let spare = Vec::from_iter(
                    cells.into_iter().filter(|cell| !moves[side].contains(cell)).take(4),
                );
                moves[side].extend(spare);
            }
        }
        _ => {}
    }

    let missing = if let Kind::Missing(count) = kind { count } else { 0 };
    // A board and a file of moves, or a file of moves alone.
    let missing = &[Role::Moves(side), Role::Board(!side)][..missing];
    let (mut inputs, mut files) = (Inputs::default(), Files::new());
    for role in ARGUMENTS.into_iter().chain(Side::BOTH.map(Role::FoundShips)) {
        let (name, text) = match role {
            Role::Board(side) => (name(role, kind), board_file(&fleets[side].0, eleven_cells)),
            Role::Moves(side) => (name(role, kind), move_file(&moves[side], kind)),
            Role::Ships(side) | Role::FoundShips(side) => {
                (found_ships_name(side), ships::write(&fleets[side].0))
            }
        };
        if missing.contains(&role) {
            inputs.add(role, &name, Err(&ErrorKind::NotFound.into()));
        } else {
            // Like the course's own files, they have no last line end.
            let bytes = match (kind, role) {
                (Kind::Form(Rewrite::Board(rewrite)), Role::Board(_))
                | (Kind::Form(Rewrite::Moves(rewrite)), Role::Moves(_)) => rewrite(text.trim_end()),
                // The handout warns that a board may be wrong, and this one has lost rows.
                (Kind::BadBoard, Role::Board(owner)) if owner == side => {
                    Vec::from_iter(text.lines().take(6)).join("\n").into()
                }
                _ => text.trim_end().into(),
            };
            inputs.add(role, &name, Ok(&bytes));
            files.push((name, bytes));
        }
    }
    files.push((OUTPUT_NAME.into(), inputs.play(Form::Graders).transcript.into()));
    files
}

/// A fleet with one grouping, and the cells to shoot first. With a `trap`, two ships of each class
/// that has several make an L, and those cells are the false ships that a greedy reader finds by
/// looking that way first.
fn fleet(plan: Plan, trap: Option<Direction>, draw: &mut Draw) -> (Layout, Vec<Cell>) {
    let rules = Rules::battle_of_ships();
    loop {
        let (mut given, mut bait) = (Vec::new(), Vec::new());
        for (class, _) in rules.classes().filter(|(_, class)| class.count > 1) {
            let Some(way) = trap else { break };
            let corner = draw.one_of(rules.cells());
            let beside = corner.step(way, 1).expect("the largest board is larger");
            given.push(Ship::new(&rules, class, corner, !way));
            given.push(Ship::new(&rules, class, beside, way));
            bait.extend(Ship::new(&rules, class, corner, way).cells());
        }
        let is_inside =
            given.iter().flat_map(|ship| ship.cells()).all(|it| !is_at_edge(&rules, it));
        if let Some(layout) = is_inside.then(|| draw.fleet(&rules, &given, plan)).flatten() {
            return (layout, bait);
        }
    }
}

/// Gives each player all the `bad` moves: Player 1 as listed and each in its own round, and
/// Player 2 as others of the same shape, one after another.
fn slip_in(bad: &[(&str, &str)], moves: &mut BySide<Vec<String>>, draw: &mut Draw) {
    let rules = Rules::battle_of_ships();
    let cell = draw.one_of(rules.cells().filter(|&cell| !is_at_edge(&rules, cell)));
    let (start, run) = (3, 5 + 3 * bad.len());
    for (index, (listed, template)) in bad.iter().enumerate() {
        for (side, text, at) in
            [(Side::One, listed, start + 3 * index), (Side::Two, template, run + index)]
        {
            let values = [
                ("row", (cell.row() + 1).to_string()),
                ("column", cell.letter().into()),
                ("earlier", moves[side][draw.number(0..start)].clone()),
            ];
            moves[side].insert(at, fill(text, &values));
        }
    }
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

fn move_file(moves: &[String], kind: Kind) -> String {
    let text = moves.join(";") + ";";
    if !matches!(kind, Kind::Wrapped) {
        return text;
    }
    // As in the handout, lines break at a fixed width, and one breaks inside a row number.
    let lines = text.as_bytes().chunks(30).map(String::from_utf8_lossy);
    Vec::from_iter(lines).join("\n").replacen("10,", "1\n0,", 1).replace("\n\n", "\n")
}
