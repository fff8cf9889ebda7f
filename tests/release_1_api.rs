//! Every public item of `core`, `ai` and `protocol` at release 1, as a program could use it then.
//! The test is that this compiles: if it does not, mend the library, and not this file.
//!
//! Items under `#[doc(hidden)]` were never promised, and are left out.

#![allow(dead_code, reason = "it is only compiled")]
#![allow(clippy::type_complexity, reason = "signatures are spelt out in full")]

use std::borrow::Cow;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{self, BufRead, Write};
use std::ops::{Index, IndexMut, Not};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;
use std::time::Duration;

use battleship_ai::{
    Computer, Effort, Odds, ParseStrategyError, Performance, Placement, Prior, Review, ShotReview,
    Simulation, SolveError, Solver, Strategy, Verdict, review, simulation_layout, solve,
};
use battleship_core::{
    Bot, BotError, BySide, Cell, CellSet, Class, ClassId, Direction, Ending, Event, Forfeit,
    ForfeitCause, Game, Help, Layout, LayoutError, MoveError, NamedShip, News, Outcome,
    ParseCellError, ParseShotError, PlaceError, Player, PlayerKind, RecordError, Rules, RulesError,
    RulesSpec, Seat, Setup, Ship, Shot, ShotError, Side, Sinkings, Target, Touching, Turn,
    TurnRule, View, derive_seed, text,
};
use battleship_protocol::{External, Line, ServeError, serve};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The traits that a type loses unnoticed when a private field changes.
trait Auto: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Auto for T {}

macro_rules! implements {
    ($type:ty: $($bounds:tt)+) => {
        const _: () = {
            const fn check<T: $($bounds)+>() {}
            check::<$type>()
        };
    };
}

/// Takes each field out of a struct, which may have others.
macro_rules! fields {
    ($type:ty { $($field:ident: $of:ty),+ $(,)? }) => {
        const _: fn($type) -> ($($of,)+) = |value| ($(value.$field,)+);
    };
}

/// Builds each variant of an enum, which may have others.
macro_rules! variants {
    ($type:ident { $($name:ident $(($($item:ty),+))? $({ $($field:ident: $of:ty),+ })?),+ $(,)? }) => {
        const _: fn() = || {
            $(let _ = $type::$name $(($(any::<$item>()),+))? $({ $($field: any::<$of>()),+ })?;)+
        };
    };
}

fn any<T>() -> T {
    unreachable!("nothing here is run")
}

// battleship-core

struct LeastBot;

impl Bot for LeastBot {
    fn start(&mut self, _: &Rules, _: u64, _: Option<&Layout>) -> Result<Layout, BotError> {
        any()
    }

    fn fire(&mut self, _: &Target, _: usize) -> Result<Vec<Cell>, BotError> {
        any()
    }
}

const _: fn(&mut LeastBot, News) -> Result<(), BotError> = Bot::notify;
const _: &dyn Bot = &LeastBot;
implements!(Box<dyn Bot>: Send);

implements!(News<'static>: Auto + Copy + Debug + Eq);
variants!(News {
    Result(Shot),
    Incoming(Shot),
    End { won: Option<bool>, revealed: Option<&'static Layout> },
});

implements!(BotError: Auto + Clone + Eq + Error);
variants!(BotError { Refused(String), Forfeit(Forfeit) });

implements!(Cell: Auto + Copy + Ord + Hash + Serialize + DeserializeOwned + Display + Debug);
implements!(Cell: FromStr<Err = ParseCellError> + TryFrom<String, Error = ParseCellError>);
implements!(String: From<Cell>);
const _: fn(usize, usize) -> Option<Cell> = Cell::new;
const _: fn(Cell) -> usize = Cell::row;
const _: fn(Cell) -> usize = Cell::column;
const _: fn(Cell) -> char = Cell::letter;
const _: fn(Cell, isize, isize) -> Option<Cell> = Cell::offset;
const _: fn(Cell, Direction, isize) -> Option<Cell> = Cell::step;

implements!(ParseCellError: Auto + Clone + Eq + Error);
variants!(ParseCellError { Malformed(String), OffBoard(String) });

implements!(Direction: Auto + Copy + Debug + Ord + Hash + Serialize + DeserializeOwned);
implements!(Direction: Not<Output = Direction> + Display);
const _: fn(Direction) = |(Direction::Right | Direction::Down)| ();
const _: [Direction; 2] = Direction::BOTH;

implements!(CellSet: Auto + Copy + Default + Eq + Hash + Extend<Cell> + FromIterator<Cell> + Debug);
const _: fn(&CellSet, Cell) -> bool = CellSet::contains;
const _: fn(&mut CellSet, Cell) -> bool = CellSet::insert;
const _: fn(&mut CellSet, Cell) = CellSet::remove;
const _: fn(&CellSet) -> usize = CellSet::len;
const _: fn(&CellSet) -> bool = CellSet::is_empty;
fn cell_set_iter(cells: &CellSet) -> impl Iterator<Item = Cell> + Auto + use<> {
    CellSet::iter(cells)
}

implements!(Ending: Auto + Clone + Debug + Eq + Serialize + DeserializeOwned);
variants!(Ending {
    FleetSunk { winner: Side },
    Draw,
    Resigned { winner: Side },
    OutOfTime { winner: Side },
    Forfeit { winner: Side, forfeit: Forfeit },
});
const _: fn(&Ending) -> Option<Side> = Ending::winner;

implements!(Forfeit: Auto + Clone + Debug + Eq + Serialize + DeserializeOwned + Display);
fields!(Forfeit { cause: ForfeitCause, detail: String });
fn forfeit_new(cause: ForfeitCause, detail: impl Display) -> Forfeit {
    Forfeit::new(cause, detail)
}

implements!(ForfeitCause: Auto + Copy + Debug + Ord + Hash + Serialize + DeserializeOwned);
implements!(ForfeitCause: Display);
variants!(ForfeitCause {
    Timeout,
    Crash,
    OutOfMemory,
    IllegalFleet,
    RepeatedShot,
    OffBoardShot,
    WrongShotCount,
    BrokenJson,
    EndlessLine,
    LogFlood,
});

implements!(Game: Auto + Clone + Debug + Eq);
const _: fn(&mut Game, Side, Layout) -> Result<(), MoveError> = Game::place;
const _: fn(&mut Game, Side) -> Result<(), MoveError> = Game::place_on_paper;
const _: for<'a> fn(&'a mut Game, Side, &[Cell]) -> Result<&'a Event, MoveError> = Game::fire;
const _: for<'a> fn(&'a mut Game, Side, &[Shot]) -> Result<&'a Event, MoveError> = Game::report;
const _: fn(&mut Game, Side) -> Result<(), MoveError> = Game::resign;
const _: fn(&mut Game, Side) -> Result<(), MoveError> = Game::time_out;
const _: fn(&mut Game, Side, Forfeit) -> Result<(), MoveError> = Game::forfeit;
const _: usize = Game::MAX_RECORD_SIZE;
const _: fn(&Game) -> String = Game::to_record;
const _: fn(&[u8]) -> Result<Game, RecordError> = Game::from_record;
const _: fn(Rules) -> Game = Game::new;
const _: fn(Rules, BySide<Player>, Side) -> Game = Game::between;
const _: fn(Rules, BySide<Player>) -> Game = Game::solitaire;
const _: fn(&Game) -> &View = Game::view;
const _: fn(&Game, Side) -> Seat<'_> = Game::seat;
const _: fn(&Game, Side) -> Option<&Layout> = Game::layout;
const _: fn(&mut Game, Side, Player) = Game::set_player;
const _: fn(&mut Game, Option<u32>) = Game::set_turn_seconds;
const _: fn(&mut Game, Side) -> &mut Help = Game::help_mut;
const _: fn(&Game, usize) -> Game = Game::rewound;

implements!(MoveError: Auto + Clone + Eq + Error + From<ShotError>);
variants!(MoveError {
    GameOver,
    AlreadyPlaced,
    OtherRules,
    NotStarted,
    NotYourTurn(Side),
    ShotCount(usize, usize),
    OnPaper,
    WrongOutcome(Cell),
    Shot(ShotError),
});

implements!(Player: Auto + Clone + Debug + Eq + Serialize + DeserializeOwned);
const _: fn(&str, PlayerKind) -> Player = Player::new;
const _: fn(&Player) -> &str = Player::name;
const _: fn(&Player) -> PlayerKind = Player::kind;

implements!(PlayerKind: Auto + Copy + Debug + Eq + Hash + Serialize + DeserializeOwned);
variants!(PlayerKind { Human, Bot, External });

implements!(Help: Auto + Copy + Debug + Default + Eq + Serialize + DeserializeOwned);
fields!(Help { hints: u32, heat_map: bool, undos: u32 });
const _: fn(&Help) -> bool = Help::was_used;

implements!(RecordError: Auto + Clone + Eq + Error);
variants!(RecordError { TooLarge, NotARecord(String), Newer(u64), Damaged(String) });

implements!(View: Auto + Clone + Debug + Eq);
const _: fn(&View) -> &Rules = View::rules;
const _: fn(&View, Side) -> &Player = View::player;
const _: fn(&View) -> Side = View::first;
const _: fn(&View) -> bool = View::is_solitaire;
const _: fn(&View, Side) -> bool = View::is_placed;
const _: fn(&View, Side) -> &Target = View::target;
const _: fn(&View) -> &[Event] = View::events;
const _: fn(&View) -> Option<Turn> = View::turn;
const _: fn(&View) -> Option<&Ending> = View::ending;
const _: fn(&View, Side) -> Help = View::help;
const _: fn(&View) -> Option<u32> = View::turn_seconds;

implements!(Event: Auto + Clone + Debug + Eq);
fields!(Event { by: Side, shots: Vec<Shot> });

implements!(Turn: Auto + Copy + Debug + Eq);
fields!(Turn { side: Side, shots: usize });

implements!(Seat<'static>: Auto + Copy + Debug);
fields!(Seat<'static> { side: Side, view: &'static View, layout: Option<&'static Layout> });

implements!(Layout: Auto + Clone + Debug + Eq + Hash);
const _: fn(&Rules, u64) -> Result<Layout, RulesError> = Layout::random;
fn layout_new(rules: &Rules, ships: impl IntoIterator<Item = Ship>) -> Result<Layout, LayoutError> {
    Layout::new(rules, ships)
}
const _: fn(&Rules, &[NamedShip]) -> Result<Layout, LayoutError> = Layout::from_named;
const _: fn(&Layout) -> &Rules = Layout::rules;
const _: fn(&Layout) -> &[Ship] = Layout::ships;
const _: fn(&Layout, Cell) -> Option<Ship> = Layout::ship_at;
const _: fn(&Layout) -> CellSet = Layout::cells;
fn layout_afloat<'a>(layout: &'a Layout, hits: &'a CellSet) -> impl Iterator<Item = Ship> + Auto {
    Layout::afloat(layout, hits)
}
const _: fn(&Layout) -> Vec<NamedShip> = Layout::to_named;

implements!(LayoutError: Auto + Clone + Eq + Error);
const _: fn(&LayoutError) -> &[PlaceError] = LayoutError::faults;

implements!(Setup: Auto + Clone + Debug + Eq + From<Layout>);
const _: fn(&Rules) -> Setup = Setup::new;
const _: fn(&Setup) -> &[Ship] = Setup::ships;
const _: fn(&Setup, Cell) -> Option<Ship> = Setup::ship_at;
fn setup_remaining(setup: &Setup) -> impl Iterator<Item = ClassId> + Auto {
    Setup::remaining(setup)
}
const _: fn(&Setup, Ship) -> Result<(), PlaceError> = Setup::check;
const _: fn(&mut Setup, Ship) -> Result<(), PlaceError> = Setup::place;
const _: fn(&mut Setup, Cell) -> Option<Ship> = Setup::take;
const _: fn(&Setup) -> Result<Layout, LayoutError> = Setup::finish;

implements!(PlaceError: Auto + Clone + Eq + Error);
variants!(PlaceError {
    UnknownShip(String),
    AlreadyPlaced(String),
    OffBoard(String),
    Overlaps(String, String),
    Touches(String, String),
    Missing(String),
});

implements!(Ship: Auto + Copy + Debug + Ord + Hash);
const _: fn(&Rules, ClassId, Cell, Direction) -> Ship = Ship::new;
fn ship_placements(rules: &Rules, class: ClassId) -> impl Iterator<Item = Ship> + Auto {
    Ship::placements(rules, class)
}
const _: fn(Ship) -> ClassId = Ship::class;
const _: fn(Ship) -> Cell = Ship::at;
const _: fn(Ship) -> Direction = Ship::direction;
const _: fn(Ship) -> usize = Ship::length;
fn ship_cells(ship: Ship) -> impl Iterator<Item = Cell> + Auto {
    Ship::cells(ship)
}
const _: fn(Ship, Cell) -> bool = Ship::covers;
const _: fn(Ship, &Rules) -> NamedShip = Ship::named;

implements!(NamedShip: Auto + Clone + Debug + Eq + Serialize + DeserializeOwned);
fields!(NamedShip { name: String, at: Cell, direction: Direction });
fn named_ship_new(name: impl Into<String>, at: Cell, direction: Direction) -> NamedShip {
    NamedShip::new(name, at, direction)
}

implements!(RulesError: Auto + Clone + Eq + Error);
variants!(RulesError {
    Unreadable(String),
    BoardSize(usize, usize),
    FleetSize(usize),
    BadName(String),
    SameName(String),
    EmptyClass(String),
    SalvoFinishesRound,
    CannotFit(String),
    TooDenseToDecide,
    TooDenseToDraw,
});

implements!(Rules: Auto + Clone + Debug + Eq + Hash);
const _: usize = Rules::MAX_FILE_SIZE;
const _: fn(&[u8]) -> Result<Rules, RulesError> = Rules::from_toml;
fn rules_names() -> impl Iterator<Item = &'static str> + Auto {
    Rules::names()
}
const _: fn(&str) -> Option<Rules> = Rules::named;
const _: fn(&Rules) -> Option<&'static str> = Rules::name;
const _: fn(&Rules) -> Option<&'static str> = Rules::summary;
const _: fn() -> Rules = Rules::classic;
const _: fn() -> Rules = Rules::ultimate;
const _: fn() -> Rules = Rules::battle_of_ships;
const _: fn(RulesSpec) -> Result<Rules, RulesError> = Rules::new;
const _: fn(&Rules) -> &RulesSpec = Rules::spec;
const _: fn(&Rules) -> usize = Rules::rows;
const _: fn(&Rules) -> usize = Rules::columns;
const _: fn(&Rules, Cell) -> bool = Rules::contains;
const _: fn(&Rules, usize, usize) -> Option<Cell> = Rules::cell;
fn rules_row(rules: &Rules, row: usize) -> impl Iterator<Item = Cell> + Auto + use<> {
    Rules::row(rules, row)
}
fn rules_cells(rules: &Rules) -> impl Iterator<Item = Cell> + Auto {
    Rules::cells(rules)
}
fn rules_classes(rules: &Rules) -> impl Iterator<Item = (ClassId, &Class)> + Auto {
    Rules::classes(rules)
}
const _: fn(&Rules, ClassId) -> &Class = Rules::class;
const _: fn(&Rules, &str) -> Option<ClassId> = Rules::class_named;
fn rules_ships(rules: &Rules) -> impl Iterator<Item = ClassId> + Auto {
    Rules::ships(rules)
}
const _: fn(&Rules) -> usize = Rules::ship_count;
const _: fn(&Rules) -> usize = Rules::fleet_cells;

implements!(ClassId: Auto + Copy + Debug + Ord + Hash);
const _: fn(ClassId) -> usize = ClassId::index;

implements!(RulesSpec: Auto + Clone + Debug + Eq + Hash + Serialize + DeserializeOwned);
fields!(RulesSpec {
    rows: usize,
    columns: usize,
    touching: Touching,
    sinkings: Sinkings,
    turn: TurnRule,
    finish_round: bool,
    fleet: Vec<Class>,
});
const _: fn(usize, usize, Vec<Class>) -> RulesSpec = RulesSpec::new;

implements!(Class: Auto + Clone + Debug + Eq + Hash + Serialize + DeserializeOwned);
fields!(Class { name: String, length: usize, count: usize });
fn class_new(name: impl Into<String>, length: usize, count: usize) -> Class {
    Class::new(name, length, count)
}
const _: fn(&Class) -> String = Class::slug;

implements!(Touching: Auto + Copy + Debug + Default + Eq + Hash + Serialize + DeserializeOwned);
variants!(Touching { Allowed, Never });

implements!(Sinkings: Auto + Copy + Debug + Default + Eq + Hash + Serialize + DeserializeOwned);
variants!(Sinkings { ByClass, Silent });

implements!(TurnRule: Auto + Copy + Debug + Default + Eq + Hash + Serialize + DeserializeOwned);
variants!(TurnRule { OneShot, AgainOnHit, Salvo });

const _: fn(u64, &str, u64) -> u64 = derive_seed;

implements!(Outcome: Auto + Copy + Debug + Ord + Hash);
variants!(Outcome { Miss, Hit, Sunk(ClassId) });
const _: fn(Outcome) = |(Outcome::Miss | Outcome::Hit | Outcome::Sunk(_))| ();
const _: fn(Outcome) -> bool = Outcome::is_hit;

implements!(Shot: Auto + Copy + Debug + Eq + Hash);
const _: fn(Cell, Outcome) -> Shot = |at, outcome| Shot { at, outcome };
const _: fn(&str, &Rules) -> Result<Shot, ParseShotError> = Shot::parse;
const _: fn(Shot, &Rules) -> String = Shot::notation;

implements!(ParseShotError: Auto + Clone + Eq + Error + From<ParseCellError>);
variants!(ParseShotError { Cell(ParseCellError), Outcome, UnknownShip(String, String) });

implements!(Side: Auto + Copy + Debug + Ord + Hash + Serialize + DeserializeOwned);
implements!(Side: Not<Output = Side> + Display);
const _: fn(Side) = |(Side::One | Side::Two)| ();
const _: [Side; 2] = Side::BOTH;
const _: fn(Side) -> u8 = Side::number;

implements!(BySide<u8>: Auto + Copy + Debug + Default + Eq + Hash + Serialize + DeserializeOwned);
implements!(BySide<LeastBot>: Index<Side, Output = LeastBot> + IndexMut<Side>);
fn by_side<T>(one: T, two: T) -> BySide<T> {
    BySide { one, two }
}
fn by_side_from_fn<T>(make: impl FnMut(Side) -> T) -> BySide<T> {
    BySide::from_fn(make)
}
fn by_side_try_from_fn<T, E>(make: impl FnMut(Side) -> Result<T, E>) -> Result<BySide<T>, E> {
    BySide::try_from_fn::<E>(make)
}
fn by_side_map<T, U>(both: BySide<T>, change: impl FnMut(T) -> U) -> BySide<U> {
    both.map::<U>(change)
}
fn by_side_as_ref<T>(both: &BySide<T>) -> BySide<&T> {
    both.as_ref()
}

implements!(Target: Auto + Clone + Debug + Eq + Hash);
const _: fn(&Rules) -> Target = Target::new;
const _: fn(&Target) -> &Rules = Target::rules;
const _: fn(&Target) -> &[Shot] = Target::shots;
const _: fn(&Target) -> &CellSet = Target::hits;
const _: fn(&Target, Cell) -> bool = Target::is_shot;
const _: fn(&Target, Cell) -> Option<Outcome> = Target::outcome_at;
fn target_unshot(target: &Target) -> impl Iterator<Item = Cell> + Auto {
    Target::unshot(target)
}
const _: fn(&Target, ClassId) -> usize = Target::sunk;
const _: fn(&Target) -> bool = Target::is_fleet_sunk;
const _: fn(&Target, usize) -> usize = Target::volley_size;
const _: fn(&Target, usize) -> Target = Target::rewound;
const _: fn(&Target, Cell) -> Result<(), ShotError> = Target::check;
const _: fn(&mut Target, &Layout, Cell) -> Result<Shot, ShotError> = Target::fire;
const _: fn(&mut Target, Shot) -> Result<(), ShotError> = Target::record;
const _: fn(&Target) -> Vec<Vec<Ship>> = Target::wreck_places;
const _: fn(&Target) -> Vec<Ship> = Target::wrecks;

implements!(ShotError: Auto + Clone + Eq + Error);
variants!(ShotError {
    OffBoard(Cell),
    Repeated(Cell),
    Silent(Cell),
    AllSunk(String),
    FleetSunk(Cell),
});

const _: fn(&[u8]) -> Cow<'_, str> = text::decode;
const _: fn(&str) -> String = text::printable;
const _: fn(&str) -> String = text::excerpt;

// battleship-ai

implements!(Strategy: Auto + Copy + Debug + Ord + Hash + Display);
implements!(Strategy: FromStr<Err = ParseStrategyError>);
variants!(Strategy { Random, Hunter, Density, Admiral });
const _: [Strategy; 4] = Strategy::ALL;
const _: fn(Strategy) -> &'static str = Strategy::name;
const _: fn(Strategy) -> &'static str = Strategy::difficulty;
const _: fn(Strategy) -> &'static str = Strategy::summary;
const _: fn(Strategy) -> Placement = Strategy::placement;
const _: fn(Strategy, &Target, usize, u64, Prior) -> Vec<Cell> = Strategy::choose;

implements!(ParseStrategyError: Auto + Clone + Eq + Error);

implements!(Computer: Auto + Copy + Debug + Bot);
const _: fn(Strategy) -> Computer = Computer::new;
const _: fn(Computer, Prior) -> Computer = Computer::with_prior;

implements!(Odds: Auto + Clone + Debug + PartialEq);
const _: fn(&Odds, Cell) -> f64 = Odds::at;
const _: fn(&Odds) -> Vec<Vec<f64>> = Odds::rows;
const _: fn(&Odds) -> Option<Cell> = Odds::best;
const _: fn(&Odds) -> bool = Odds::is_exact;
const _: fn(&Odds) -> Option<u128> = Odds::layouts;
const _: fn(&Odds) -> f64 = Odds::stderr;

implements!(Placement: Auto + Copy + Debug + Default + Eq + Hash);
variants!(Placement { Uniform, Evasive });
const _: fn(Placement, &Rules, u64) -> Result<Layout, RulesError> = Placement::layout;

implements!(Prior: Auto + Copy + Debug + Default + Eq + Hash);
variants!(Prior { Uniform, Human });

implements!(Review: Auto + Clone + Debug + PartialEq + Serialize);
fields!(Review { shots: Vec<ShotReview>, players: BySide<Option<Performance>> });

implements!(ShotReview: Auto + Clone + Debug + PartialEq + Serialize);
fields!(ShotReview {
    number: usize,
    event: usize,
    by: Side,
    at: Cell,
    shot: String,
    hit: bool,
    odds: f64,
    best: Cell,
    best_odds: f64,
    stderr: f64,
    cost: f64,
    verdict: Verdict,
    skill: f64,
    luck: f64,
    heat: Odds,
});

implements!(Verdict: Auto + Copy + Debug + Ord + Hash + Serialize + Display);
variants!(Verdict { Best, Good, Inaccuracy, Mistake, Blunder });
const _: fn(Verdict) -> bool = Verdict::is_fault;

implements!(Performance: Auto + Clone + Debug + Default + PartialEq + Serialize);
fields!(Performance {
    shots: usize,
    hits: usize,
    expected_hits: f64,
    skill: f64,
    luck: f64,
    costliest: Vec<usize>,
});

fn call_review(view: &View, progress: impl Fn(usize, usize) + Sync) -> Result<Review, SolveError> {
    review(view, progress)
}
const _: fn(&Rules, u64, u64) -> Result<Layout, RulesError> = simulation_layout;

implements!(Simulation: Auto + Clone + Debug);
const _: fn(Rules, Strategy, u64) -> Simulation = Simulation::new;
const _: fn(Simulation, Prior) -> Simulation = Simulation::prior;
const _: fn(Simulation, Placement) -> Simulation = Simulation::placement;
const _: fn(&Simulation, u64) -> Result<Target, RulesError> = Simulation::play;

const _: fn(&Target) -> Result<Odds, SolveError> = solve;

implements!(Effort: Auto + Copy + Debug + Default + Eq + Hash);
variants!(Effort { Rough, Normal, Exact });

implements!(SolveError: Auto + Clone + Eq + Error);
variants!(SolveError { NoLayout, TooLarge, Undecided });
const _: fn(SolveError) -> Option<(usize, String)> = |error| match error {
    SolveError::Impossible { index, shot, .. } => Some((index, shot)),
    _ => None,
};

implements!(Solver: Auto + Copy + Debug + Default + Eq);
const _: fn() -> Solver = Solver::new;
const _: fn(Solver, Effort) -> Solver = Solver::effort;
const _: fn(Solver, Prior) -> Solver = Solver::prior;
const _: fn(Solver, u64) -> Solver = Solver::seed;
const _: fn(Solver, usize) -> Solver = Solver::samples;
const _: fn(&Solver, &Target) -> Result<Odds, SolveError> = Solver::solve;
fn solver_solve_with_progress(
    solver: &Solver,
    target: &Target,
    progress: impl Fn(usize, usize),
) -> Result<Odds, SolveError> {
    Solver::solve_with_progress(solver, target, progress)
}

// battleship-protocol

implements!(Line: Auto + Clone + Debug + Eq);
variants!(Line { Sent(String), Received(String), Log(String) });

implements!(External: Send + Unpin + Bot);
const _: fn(Vec<String>) -> External = External::new;
const _: fn(External, Option<Duration>) -> External = External::with_move_time;
const _: fn(External, Duration) -> External = External::with_start_time;
const _: fn(External, u64) -> External = External::with_memory;
fn external_with_observer(bot: External, observer: impl FnMut(Line) + Send + 'static) -> External {
    External::with_observer(bot, observer)
}
const _: fn(&External) -> Option<&str> = External::name;
const _: fn(&External) -> Option<&str> = External::version;
const _: fn(&mut External) -> String = External::take_log;
const _: fn(&mut External) -> Result<(), BotError> = External::launch;
const _: fn(&mut External, Duration) -> Result<(), BotError> = External::finish;

implements!(ServeError: Send + Sync + Unpin + Error);
variants!(ServeError { Read(io::Error), Write(io::Error) });
const _: fn(ServeError) -> Option<(u64, String)> = |error| match error {
    ServeError::Message { line, reason, .. } => Some((line, reason)),
    _ => None,
};

fn call_serve(
    bot: &mut dyn Bot,
    name: &str,
    version: &str,
    input: impl BufRead,
    output: impl Write,
) -> Result<(), ServeError> {
    serve(bot, name, version, input, output)
}
