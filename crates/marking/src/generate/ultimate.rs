//! The kinds of case for Ultimate Battleships.

use battleship_classroom::ultimate::{INTRO, Prompt, Ultimate};
use battleship_core::{BySide, Cell, Direction, Layout, Rules, Setup, Ship, Side};

use super::draw::Draw;
use super::plan::{Edge, Plan};
use super::template::fill;
use crate::case::Files;
use crate::layouts::{is_at_edge, touch};

/// What sets a case apart from any other game. Both players type the lines that it lists.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Winner(Side),
    Touching,
    /// With the number of its first board.
    AtEdges([Edge; 2], usize),
    Redo,
    MixedCase,
    UpperCase,
    ExtraWords,
    /// Around placements and strikes, and between their words.
    PaddedLines,
    /// Around `y`, `n` and `done`.
    PaddedAnswers,
    /// `03` throughout, and `+3` near the end.
    Numerals,
    /// Before the third ship. See [`Script::bad_placements`] for the names in braces.
    Place(&'static [&'static str]),
    /// Before `n`, and again before `y`.
    Confirm(&'static [&'static str]),
    /// After a first `{hit}` and `{miss}`.
    Strike(&'static [&'static str]),
    Yield(&'static [&'static str]),
}

/// The most different come first, for those who ask for only a few.
const KINDS: [(&str, Kind); 31] = [
    ("player1-wins", Kind::Winner(Side::One)),
    ("player2-wins", Kind::Winner(Side::Two)),
    ("redone-placement", Kind::Redo),
    ("place-occupied", Kind::Place(&["{ship} {across}", "{ship} {down}"])),
    ("strike-already-struck", Kind::Strike(&["{hit}", "{miss}"])),
    ("junk-at-confirm", Kind::Confirm(&["maybe", "yes", "no", "", "1"])),
    ("mixed-case", Kind::MixedCase),
    ("extra-words", Kind::ExtraWords),
    ("touching-ships", Kind::Touching),
    ("padded-lines", Kind::PaddedLines),
    ("padded-answers", Kind::PaddedAnswers),
    ("strike-negative", Kind::Strike(&["-1 3", "3 -2"])),
    ("place-negative", Kind::Place(&["{ship} -1 3 h", "{ship} 3 -2 v"])),
    ("place-format", Kind::Place(&["{ship}", "{ship} {at}", "{ship} a 3 h", "{ship} 3 1.5 v"])),
    (
        "place-coordinates",
        Kind::Place(&["{ship} 11 3 v", "{ship} 3 11 h", "{ship} 0 3 h", "{ship} 3 0 v"]),
    ),
    ("place-ship-name", Kind::Place(&["canoe {at} {way}", "{ship}s {at} {way}"])),
    ("place-orientation", Kind::Place(&["{ship} {at} d", "{ship} {at} hv"])),
    ("place-already-placed", Kind::Place(&["{placed} {at} {way}"])),
    ("place-outside", Kind::Place(&["{ship} {over} 4 h", "{ship} 4 {over} v", "{ship} 10 10 h"])),
    // Each line fails two checks that follow one another.
    (
        "place-order-of-checks",
        Kind::Place(&[
            "{ship} 11 3",
            "canoe 11 3 h",
            "canoe {at} d",
            "{placed} {at} d",
            "{placed} 10 10 h",
            "{ship} {edge} h",
        ]),
    ),
    ("strike-format", Kind::Strike(&["3", "a 3", "3 b", "1.5 2", "3,4"])),
    ("strike-coordinates", Kind::Strike(&["11 3", "3 11", "0 3", "3 0"])),
    ("junk-at-placement", Kind::Place(&["", "?", "y", "put my ship here"])),
    ("junk-at-strike", Kind::Strike(&["", "?", "done", "fire at will"])),
    ("junk-at-done", Kind::Yield(&["ok", "don", "", "y", "3 4"])),
    ("strike-long-number", Kind::Strike(&["12345678901234567890123 3"])),
    ("upper-case", Kind::UpperCase),
    ("top-left-edges-a", Kind::AtEdges(Edge::FIRST, 0)),
    ("top-left-edges-b", Kind::AtEdges(Edge::FIRST, 2)),
    ("bottom-right-edges-a", Kind::AtEdges(Edge::LAST, 0)),
    ("bottom-right-edges-b", Kind::AtEdges(Edge::LAST, 2)),
];

/// What the assignment does not ask for.
const UNLISTED: [(&str, Kind); 1] = [("signs-and-zeros", Kind::Numerals)];

pub(super) fn kinds(all_rules: bool) -> impl Iterator<Item = (&'static str, Kind)> {
    KINDS.into_iter().chain(UNLISTED.into_iter().filter(move |_| all_rules))
}

/// The number of a case's `turn` settles who wins, and which ships are placed first.
pub(super) fn case(kind: Kind, turn: usize, draw: &mut Draw) -> Files {
    let winner = if let Kind::Winner(winner) = kind { winner } else { Side::BOTH[turn % 2] };
    let (game, screen) = Ultimate::start();
    let (input, output) = (String::new(), INTRO.to_owned() + &screen.printed());
    let mut script = Script { kind, turn, draw, game, prompt: screen.prompt, input, output };
    let fleets = BySide::from_fn(|side| {
        if matches!(kind, Kind::Redo | Kind::Confirm(_))
            || (kind == Kind::PaddedAnswers && side == Side::Two)
        {
            script.place_fleet("n");
        }
        script.place_fleet("y")
    });
    script.battle(&fleets, winner);
    vec![("input.txt".into(), script.input.into()), ("output.txt".into(), script.output.into())]
}

/// Two players who type into the engine, and all that passes between them.
struct Script<'a> {
    kind: Kind,
    turn: usize,
    draw: &'a mut Draw,
    game: Ultimate,
    prompt: Option<Prompt>,
    input: String,
    output: String,
}

impl Script<'_> {
    fn type_line(&mut self, line: &str) {
        let line = match (self.kind, self.prompt) {
            (Kind::UpperCase, _) => line.to_uppercase(),
            (Kind::MixedCase, _) if line.len() < 3 => line.to_uppercase(),
            (Kind::MixedCase, _) => {
                let mixed = |c: char| self.draw.one_of([c, c.to_ascii_uppercase()]);
                line.chars().map(mixed).collect()
            }
            (Kind::ExtraWords, Some(Prompt::Place | Prompt::Strike)) => {
                format!("{line}{}", self.draw.one_of([" please", " 7", " right there"]))
            }
            (Kind::PaddedLines, Some(Prompt::Place | Prompt::Strike)) => {
                let [before, between, after] = self.draw.one_of([
                    [" ", " ", " "],
                    ["  ", " ", ""],
                    ["", "  ", " "],
                    ["\t", "\t", ""],
                ]);
                format!("{before}{}{after}", line.replace(' ', between))
            }
            (Kind::PaddedAnswers, Some(Prompt::Confirm | Prompt::Yield(_))) => format!(" {line} "),
            (Kind::Numerals, Some(Prompt::Place | Prompt::Strike)) => {
                let hits = self.game.game().view().target(self.game.side()).hits().len();
                let start = if hits < 15 { "0" } else { "+" };
                let is_number = |word: &str| word.starts_with(|it: char| it.is_ascii_digit());
                Vec::from_iter(
                    line.split(' ')
                        .map(|word| format!("{}{word}", if is_number(word) { start } else { "" })),
                )
                .join(" ")
            }
            _ => line.into(),
        };
        let screen = self.game.answer(line.as_bytes());
        self.input += &(line + "\n");
        self.output += &screen.printed();
        self.prompt = screen.prompt;
    }

    fn type_all(&mut self, templates: &[&str], values: &[(&str, String)]) {
        templates.iter().for_each(|template| self.type_line(&fill(template, values)));
    }

    fn place_fleet(&mut self, answer: &str) -> Layout {
        let rules = Rules::ultimate();
        let is_wanted = |fleet: &Layout, kind: Kind| {
            let ships = fleet.ships();
            let touching = ships.iter().filter(|&&a| ships.iter().any(|&b| a != b && touch(a, b)));
            kind != Kind::Touching || touching.count() >= 3
        };
        // A program that refuses row 10 gets no further, so most cases leave it out.
        let board = usize::from(self.game.side() == Side::Two);
        let plan = match self.kind {
            Kind::AtEdges(edges, first) => Plan::AtEdges(edges, first + board),
            Kind::Place(lines) if lines.iter().any(|line| line.contains("{edge}")) => {
                Plan::AtEdges(Edge::LAST, board)
            }
            _ => Plan::Plain(self.turn + board),
        };
        // The first ship fits with x and y swapped too, so a program that swaps them shows it on its board.
        let shows_swap = |ship: &Ship| {
            let swapped =
                Cell::new(ship.at().column(), ship.at().row()).filter(|&it| it != ship.at());
            let swapped = swapped.map(|at| Ship::new(&rules, ship.class(), at, ship.direction()));
            swapped.is_some_and(|it| Setup::new(&rules).check(it).is_ok())
        };
        let ordered = |fleet: Layout| {
            let (mut ships, turn) = (fleet.ships().to_vec(), self.turn + 2 * board);
            // At the edges, some classes cannot fit so.
            let first = match plan {
                Plan::AtEdges(..) => ships.iter().position(shows_swap)?,
                _ => turn % ships.len(),
            };
            ships.rotate_left(first);
            (shows_swap(&ships[0]) && is_wanted(&fleet, self.kind)).then_some((fleet, ships))
        };
        let (fleet, mut ships) = std::iter::repeat_with(|| self.draw.fleet(&rules, &[], plan))
            .flatten()
            .find_map(ordered)
            .expect("the tries never end");
        if let Kind::Place(_) = self.kind {
            ships.sort_by_key(|&ship| edge(&rules, ship).is_none());
        }
        for (index, &ship) in ships.iter().enumerate() {
            if let (Kind::Place(lines), 2) = (self.kind, index) {
                self.bad_placements(lines, ships[0], ship);
            }
            self.type_line(&format!("{} {}", name(&rules, ship), position(ship)));
        }
        if let Kind::Confirm(lines) = self.kind {
            self.type_all(lines, &[]);
        }
        self.type_line(answer);
        fleet
    }

    /// `placed` is on the board, and reaches its last column if any ship does, and `next` is still to be placed.
    fn bad_placements(&mut self, lines: &[&str], placed: Ship, next: Ship) {
        let rules = Rules::ultimate();
        // A place that is taken, though its first cell is free if that can be.
        let mut crossing = |way: Direction| {
            let all = Ship::placements(&rules, next.class());
            let all = all
                .filter(|ship| ship.direction() == way && ship.cells().any(|at| placed.covers(at)));
            let shuffled = self.draw.shuffled(all);
            position(
                *shuffled
                    .iter()
                    .min_by_key(|ship| placed.covers(ship.at()))
                    .expect("a ship can be crossed"),
            )
        };
        let values = [
            ("ship", name(&rules, next)),
            ("at", coordinates(next.at())),
            ("way", way(next).into()),
            ("placed", name(&rules, placed)),
            ("across", crossing(Direction::Right)),
            ("down", crossing(Direction::Down)),
            // The first x or y from which the ship leaves the board.
            ("over", (rules.columns() + 2 - next.length()).to_string()),
            // A cell that is taken, and in the last column.
            ("edge", edge(&rules, placed).map(coordinates).unwrap_or_default()),
        ];
        self.type_all(lines, &values);
    }

    fn battle(&mut self, fleets: &BySide<Layout>, winner: Side) {
        let misses = self.draw.number(4..7);
        let tries_edges = matches!(self.kind, Kind::Winner(_) | Kind::AtEdges(..));
        let shots = BySide::from_fn(|side| {
            let fleet = &fleets[!side];
            let hit = self.draw.one_of(fleet.cells().iter());
            let water = fleet
                .rules()
                .cells()
                .filter(|&cell| fleet.ship_at(cell).is_none() && !is_at_edge(fleet.rules(), cell));
            let first = [hit, self.draw.one_of(water)];
            // With one miss more than the winner, the loser never runs out of shots.
            let (misses, spared) = if side == winner { (misses, 0) } else { (misses + 1, 4) };
            self.draw.shots(fleet, &first, (misses, tries_edges), spared)
        });
        while let Some(prompt) = self.prompt {
            let side = self.game.side();
            let fired = self.game.game().view().target(side).shots().len();
            let shot = |index: usize| coordinates(shots[side][index]);
            match (prompt, self.kind, fired) {
                (Prompt::Strike, Kind::Strike(lines), 2) => {
                    self.type_all(lines, &[("hit", shot(0)), ("miss", shot(1))])
                }
                (Prompt::Yield(_), Kind::Yield(lines), 2) => self.type_all(lines, &[]),
                _ => {}
            }
            self.type_line(&if prompt == Prompt::Strike { shot(fired) } else { "done".into() });
        }
    }
}

fn edge(rules: &Rules, ship: Ship) -> Option<Cell> {
    ship.cells().find(|cell| cell.column() + 1 == rules.columns())
}

fn name(rules: &Rules, ship: Ship) -> String {
    rules.class(ship.class()).name.to_lowercase()
}

fn way(ship: Ship) -> &'static str {
    if ship.direction() == Direction::Right { "h" } else { "v" }
}

fn coordinates(cell: Cell) -> String {
    format!("{} {}", cell.column() + 1, cell.row() + 1)
}

fn position(ship: Ship) -> String {
    format!("{} {}", coordinates(ship.at()), way(ship))
}
