//! Drawing a case of Ultimate Battleships, by typing it into the engine.

mod kinds;

use battleship_classroom::ultimate::{Prompt, Ultimate, intro};
use battleship_core::{BySide, Cell, Direction, Layout, Rules, Setup, Ship, Side, TurnRule};

use super::draw::{Draw, Fit};
use super::plan::{Edge, Plan};
use super::template::{fill, is_fillable};
use crate::case::Files;
use crate::layouts::{meet_at_corner, touch};
use crate::read::Check;
use kinds::ONE_TOO_MANY;
pub(super) use kinds::{Kind, kinds};

/// The number of a case's `turn` settles who wins, and which ships are placed first. `None` if what
/// was drawn does not test what its kind is for.
pub(super) fn case(rules: &Rules, kind: Kind, turn: usize, draw: &mut Draw) -> Option<Files> {
    let winner = if let Kind::Winner(winner) = kind { winner } else { Side::BOTH[turn % 2] };
    let (game, screen) = Ultimate::start(rules);
    let (input, output) = (String::new(), intro(rules) + &screen.printed());
    let is_tested = !matches!(kind, Kind::Place(..) | Kind::Strike(..) | Kind::Yield(_));
    let mut script =
        Script { rules, kind, turn, draw, game, prompt: screen.prompt, input, output, is_tested };
    let fleets = BySide::try_from_fn(|side| {
        if matches!(kind, Kind::Redo | Kind::Confirm(_))
            || (kind == Kind::PaddedAnswers && side == Side::Two)
        {
            script.place_fleet("n").ok_or(())?;
        }
        script.place_fleet("y").ok_or(())
    });
    script.battle(&fleets.ok()?, winner)?;
    let has_won = script.game.game().view().ending()?.winner() == Some(winner);
    (script.is_tested && (has_won || !matches!(kind, Kind::Winner(_)))).then(|| {
        vec![("input.txt".into(), script.input.into()), ("output.txt".into(), script.output.into())]
    })
}

/// Two players who type into the engine, and all that passes between them.
struct Script<'a> {
    rules: &'a Rules,
    kind: Kind,
    turn: usize,
    draw: &'a mut Draw,
    game: Ultimate,
    prompt: Option<Prompt>,
    input: String,
    output: String,
    /// Whether the bad line that its kind calls for, if any, has been typed.
    is_tested: bool,
}

impl Script<'_> {
    fn type_line(&mut self, line: &str) {
        let line = match (self.kind, self.prompt) {
            (Kind::UpperCase, _) => line.to_ascii_uppercase(),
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
                let start = if hits + 2 < self.rules.fleet_cells() { "0" } else { "+" };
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

    fn type_junk(&mut self, lines: &[&str]) {
        lines.iter().for_each(|line| self.type_line(line));
        self.is_tested = true;
    }

    /// Types those of the `templates` that are mistakes under these rules.
    fn type_mistakes(&mut self, check: Check, templates: &[&str], mut values: Vec<(&str, String)>) {
        let (rows, columns) = (self.rules.rows(), self.rules.columns());
        values.extend([
            ("right", (columns + 1).to_string()),
            ("below", (rows + 1).to_string()),
            ("last", format!("{columns} {rows}")),
        ]);
        for line in
            templates.iter().filter(|it| is_fillable(it, &values)).map(|it| fill(it, &values))
        {
            if let Some(mistake) = self.game.mistakes(&line).first() {
                self.is_tested |= Check::from(mistake) == check;
                self.type_line(&line);
            }
        }
    }

    /// A fleet, and its ships in the order in which to place them.
    fn fleet(&mut self) -> Option<(Layout, Vec<Ship>)> {
        let rules = self.rules;
        // A program that refuses the last row gets no further, so most cases leave it out.
        let board = usize::from(self.game.side() == Side::Two);
        let plan = match self.kind {
            Kind::AtEdges(edges, first) => Plan::AtEdges(edges, first + board),
            Kind::Place(_, lines) if lines.iter().any(|line| line.contains("{edge}")) => {
                Plan::AtEdges(Edge::LAST, board)
            }
            _ => Plan::Plain(self.turn + board),
        };
        // The first ship fits with x and y swapped too, so a program that swaps them shows it on its board.
        let shows_swap = |ship: &Ship| {
            let swapped =
                Cell::new(ship.at().column(), ship.at().row()).filter(|&it| it != ship.at());
            let swapped = swapped.map(|at| Ship::new(rules, ship.class(), at, ship.direction()));
            swapped.is_some_and(|it| Setup::new(rules).check(it).is_ok())
        };
        Fit::tries(rules).find_map(|fit| {
            let fleet = self.draw.fleet(rules, &[], plan, fit)?;
            let fleet = match self.kind {
                Kind::AtCorner => self.draw.moved_near(&fleet, rules, meet_at_corner)?,
                Kind::Touching if fit != Fit::Exact => {
                    self.draw.moved_near(&fleet, rules, touch)?
                }
                _ => fleet,
            };
            let mut ships = fleet.ships().to_vec();
            let touching =
                ships.iter().filter(|&&a| ships.iter().any(|&b| a != b && touch(a, b))).count();
            // At the edges, some classes cannot fit so.
            let first = match plan {
                Plan::AtEdges(..) => ships.iter().position(shows_swap).unwrap_or(0),
                _ => (self.turn + 2 * board) % ships.len(),
            };
            ships.rotate_left(first);
            let is_best = shows_swap(&ships[0]) && (self.kind != Kind::Touching || touching >= 3);
            (is_best || fit != Fit::Exact).then_some((fleet, ships))
        })
    }

    fn place_fleet(&mut self, answer: &str) -> Option<Layout> {
        let (rules, (fleet, mut ships)) = (self.rules, self.fleet()?);
        let count = |ship: Ship| rules.class(ship.class()).count;
        if let Kind::Place(_, lines) = self.kind {
            ships.sort_by_key(|&ship| {
                (lines == ONE_TOO_MANY && count(ship) == 1, edge(rules, ship).is_none())
            });
            // All of the first ship's class come before the bad lines, and then a ship that can leave the board.
            let first = ships[0].class();
            ships.sort_by_key(|ship| (ship.class() != first, ship.length() == 1));
        }
        for (index, &ship) in ships.iter().enumerate() {
            if let Kind::Place(check, lines) = self.kind
                && index == count(ships[0]).max(2).min(ships.len() - 1)
            {
                let values = self.bad_placements(&ships[..index], ship);
                self.type_mistakes(check, lines, values);
            }
            self.type_line(&format!("{} {}", name(rules, ship), position(ship)));
        }
        if let Kind::Confirm(lines) = self.kind {
            self.type_junk(lines);
        }
        self.type_line(answer);
        Some(fleet)
    }

    /// The values for bad lines before `next` is placed. The first of those `placed` reaches the last
    /// column, if any ship does.
    fn bad_placements(&mut self, placed: &[Ship], next: Ship) -> Vec<(&'static str, String)> {
        let (rules, first) = (self.rules, placed.first().copied());
        let is_taken = |cell: Cell| first.is_some_and(|it| it.covers(cell));
        // A place that is taken, though its first cell is free if that can be.
        let mut crossing = |way: Direction| {
            let all = Ship::placements(rules, next.class())
                .filter(|ship| ship.direction() == way && ship.cells().any(is_taken));
            self.draw.shuffled(all).into_iter().min_by_key(|ship| is_taken(ship.at())).map(position)
        };
        let (across, down) = (crossing(Direction::Right), crossing(Direction::Down));
        // A place that is free, and whose nearest ships `are_near`.
        let near = |are_near: fn(Ship, Ship) -> bool| {
            let fits = |&ship: &Ship| {
                placed.iter().any(|&it| are_near(ship, it))
                    && placed.iter().all(|&it| {
                        (are_near(ship, it) || !touch(ship, it))
                            && !ship.cells().any(|at| it.covers(at))
                    })
            };
            Ship::placements(rules, next.class()).find(fits).map(position)
        };
        // The first x or y from which the ship leaves the board.
        let over = |side: usize| Some((side + 2).saturating_sub(next.length()).max(1).to_string());
        let values = [
            ("ship", Some(name(rules, next))),
            ("at", Some(coordinates(next.at()))),
            ("way", Some(way(next).into())),
            ("placed", first.map(|it| name(rules, it))),
            ("one more", first.map(|it| name(rules, it))),
            ("across", across),
            ("down", down),
            ("beside", near(touch)),
            ("diagonal", near(meet_at_corner)),
            ("x over", over(rules.columns())),
            ("y over", over(rules.rows())),
            ("x four", Some(rules.columns().min(4).to_string())),
            ("y four", Some(rules.rows().min(4).to_string())),
            // A cell that is taken, and in the last column.
            ("edge", first.and_then(|it| edge(rules, it)).map(coordinates)),
        ];
        values.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }

    fn battle(&mut self, fleets: &BySide<Layout>, winner: Side) -> Option<()> {
        const SPARED: usize = 4;
        let rules = self.rules;
        let water = rules.rows() * rules.columns() - rules.fleet_cells();
        let misses = self.draw.number(4..7).min(water / 3);
        let misses = if self.kind == Kind::NoMisses { 0 } else { misses };
        let tries_edges = matches!(self.kind, Kind::Winner(_) | Kind::AtEdges(..));
        // The loser must not run out of shots first.
        let more = if rules.spec().turn == TurnRule::AgainOnHit { 1 } else { SPARED };
        let shots = BySide::from_fn(|side| {
            let fleet = &fleets[!side];
            let hit = self.draw.one_of(fleet.cells().iter());
            let miss = self.draw.inner_cell(rules, |cell| fleet.ship_at(cell).is_none());
            let (misses, spared) = if side == winner {
                (misses, 0)
            } else {
                (misses + more, SPARED.min(water - misses))
            };
            self.draw.shots(
                fleet,
                &Vec::from_iter([hit].into_iter().chain(miss)),
                (misses, tries_edges),
                spared,
            )
        });
        while let Some(prompt) = self.prompt {
            let side = self.game.side();
            let fired = self.game.game().view().target(side).shots().len();
            let shot = |index: usize| shots[side].get(index).copied().map(coordinates);
            match (prompt, self.kind, fired) {
                (Prompt::Strike, Kind::Strike(check, lines), 2) => {
                    self.type_mistakes(check, lines, vec![("hit", shot(0)?), ("miss", shot(1)?)])
                }
                (Prompt::Yield(_), Kind::Yield(lines), 2) => self.type_junk(lines),
                _ => {}
            }
            self.type_line(&if prompt == Prompt::Strike { shot(fired)? } else { "done".into() });
        }
        Some(())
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
