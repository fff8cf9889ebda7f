//! Sentences on a person's tendencies. Each gives a count from their games, and none is made of what
//! chance would often do.

use battleship_core::{Cell, Direction, Layout, Ship, Side};

use super::RememberedGames;

/// Random fleets that a person's are held against.
const SAMPLE: u64 = 200;
/// How many standard errors from those make a tendency. Chosen by hand: by chance, about 1% of counts do.
const NOTABLE: f64 = 2.5;

/// Something that a ship may do, with what to say of a person who does it often, and seldom.
struct Trait {
    holds: fn(&Layout, Ship) -> bool,
    often: &'static str,
    seldom: &'static str,
    doing: &'static str,
}

const TRAITS: [Trait; 3] = [
    Trait {
        holds: is_at_edge,
        often: "You like the edge",
        seldom: "You keep off the edge",
        doing: "touched it",
    },
    Trait {
        holds: touches_another,
        often: "You bunch your ships",
        seldom: "You keep your ships apart",
        doing: "touched another",
    },
    Trait {
        holds: is_drawn_across,
        often: "You lay ships across",
        seldom: "You lay ships up and down",
        doing: "lay across",
    },
];

fn is_at_edge(fleet: &Layout, ship: Ship) -> bool {
    let (rows, columns) = (fleet.rules().rows(), fleet.rules().columns());
    ship.cells()
        .any(|at| [0, rows - 1].contains(&at.row()) || [0, columns - 1].contains(&at.column()))
}

fn touches_another(fleet: &Layout, ship: Ship) -> bool {
    let are_near =
        |a: Cell, b: Cell| a.row().abs_diff(b.row()) <= 1 && a.column().abs_diff(b.column()) <= 1;
    let others =
        fleet.ships().iter().filter(|&&other| other != ship).flat_map(|other| other.cells());
    others.into_iter().any(|other| ship.cells().any(|at| are_near(at, other)))
}

fn is_drawn_across(fleet: &Layout, ship: Ship) -> bool {
    ship.length() > 1 && (ship.direction() == Direction::Right) != fleet.rules().is_drawn_turned()
}

impl Trait {
    fn count(&self, fleet: &Layout) -> f64 {
        fleet.ships().iter().filter(|&&ship| (self.holds)(fleet, ship)).count() as f64
    }

    /// How many standard errors `fleets` are from `random` ones, and the sentence for it.
    fn remark(&self, fleets: &[&Layout], random: &[Layout]) -> (f64, String) {
        let mean = |of: &dyn Fn(f64) -> f64| {
            random.iter().map(|fleet| of(self.count(fleet))).sum::<f64>() / random.len() as f64
        };
        let (usual, games) = (mean(&|count| count), fleets.len() as f64);
        let error = (games * mean(&|count| (count - usual).powi(2))).sqrt();
        let (seen, expected): (f64, f64) =
            (fleets.iter().map(|fleet| self.count(fleet)).sum(), games * usual);
        let tendency = if seen > expected { self.often } else { self.seldom };
        let (ships, doing) =
            (fleets.iter().map(|fleet| fleet.ships().len()).sum::<usize>(), self.doing);
        let sentence = format!(
            "{tendency}: {seen} of your {ships} ships {doing}, where chance gives {expected:.0}."
        );
        ((seen - expected).abs() / error.max(0.5), sentence)
    }
}

/// One or two sentences, the most telling first.
pub(super) fn on_fleets(past: &RememberedGames) -> Vec<String> {
    let all: Vec<&Layout> = past.games.iter().filter_map(|game| game.layout(Side::One)).collect();
    let is_new = |&(index, fleet): &(usize, &&Layout)| {
        all[..index].iter().all(|other| other.cells() != fleet.cells())
    };
    let repeats = all.len() - all.iter().enumerate().filter(is_new).count();
    let repeating = (repeats > 0).then(|| {
        format!(
            "You use fleets again: in {repeats} of {} games it had seen yours before.",
            all.len()
        )
    });

    let random: Vec<Layout> =
        (0..SAMPLE).map_while(|seed| Layout::random(&past.rules, seed).ok()).collect();
    let mut remarks = TRAITS.map(|it| it.remark(&all, &random));
    remarks.sort_by(|a, b| b.0.total_cmp(&a.0));
    // One fleet used often would pass for every tendency that it has by chance.
    let copies =
        |fleet: &&Layout| all.iter().filter(|other| other.cells() == fleet.cells()).count();
    let notable =
        NOTABLE * (all.iter().map(copies).sum::<usize>() as f64 / all.len() as f64).sqrt();
    let remarks = remarks.into_iter().filter(|remark| all.len() > 1 && remark.0 >= notable);
    let mut sentences: Vec<String> =
        repeating.into_iter().chain(remarks.map(|it| it.1)).take(2).collect();
    if sentences.is_empty() {
        sentences.push("It has found no habit in your fleets so far.".into());
    }
    sentences
}

/// `early` has each cell's share of the games in which it was among the first shots.
pub(super) fn on_shots(past: &RememberedGames, early: &[Vec<f64>]) -> Option<String> {
    let rules = &past.rules;
    let rows = early.iter().enumerate();
    let cells = rows.flat_map(|(row, shares)| {
        (0..).zip(shares).map(move |(column, &share)| (row, column, share))
    });
    let cells: Vec<(usize, usize, f64)> = cells.collect();
    let third = |at: usize, side: usize| (6 * at + 3) / (2 * side);
    let part = |row: usize, column: usize| {
        let (down, across) = (third(row, rules.rows()), third(column, rules.columns()));
        if rules.is_drawn_turned() { 3 * across + down } else { 3 * down + across }
    };
    let shots = |cell: &(usize, usize, f64)| cell.2 * past.games.len() as f64;
    let total: f64 = cells.iter().map(shots).sum();
    let remark = |(index, name): (usize, &&str)| {
        let inside = cells.iter().filter(|&&(row, column, _)| part(row, column) == index);
        let share = inside.clone().count() as f64 / cells.len() as f64;
        let (seen, expected): (f64, f64) = (inside.map(shots).sum(), share * total);
        let sentence = format!(
            "You shoot early {name}: {seen:.0} of {total:.0} such shots, where chance gives {expected:.0}."
        );
        // Shots come in runs around a hit, so they stray about twice as far as single ones would.
        ((seen - expected) / (2.0 * expected.sqrt()).max(1.0), sentence)
    };
    let strongest = PARTS.iter().enumerate().map(remark).max_by(|a, b| a.0.total_cmp(&b.0));
    strongest.filter(|remark| remark.0 >= NOTABLE).map(|remark| remark.1)
}

const PARTS: [&str; 9] = [
    "at the top left",
    "at the top",
    "at the top right",
    "on the left",
    "in the middle",
    "on the right",
    "at the bottom left",
    "at the bottom",
    "at the bottom right",
];
