//! What is said of where a fleet hides, and fleets as people write them.

use battleship_ai::{Rating, ShipRating};
use battleship_core::{Cell, Direction, Game, Layout, Rules, Ship, Side, SunkShip};

use crate::grid::read_ship;
use crate::{Viewer, words};

/// What is said while a fleet is rated, and while one is sought.
pub const RATING: &str = "Searching for the fleet, many times over.";
pub const SUGGESTING: &str = "Trying out places to hide.";
const UNSEEN: &str = "No fleet can be rated, since none has been revealed.";

/// Rates `fleet`, in two or three sentences. This is slow.
pub fn appraise(fleet: &Layout) -> Result<String, String> {
    let rating = Rating::of(fleet).map_err(|error| error.to_string())?;
    Ok(describe(fleet, &rating))
}

/// A paragraph on each fleet of a game that all may see. This is slow too.
pub fn of_game(game: &Game) -> Vec<String> {
    let fleets = Viewer::Spectator.fleets(game);
    let rated = Side::BOTH.into_iter().filter_map(|side| {
        let said = appraise(fleets[side]?).unwrap_or_else(words::sentence);
        Some(format!("{}: {said}", words::title(game.view(), side)))
    });
    Some(Vec::from_iter(rated)).filter(|rated| !rated.is_empty()).unwrap_or(vec![UNSEEN.into()])
}

pub fn describe(fleet: &Layout, rating: &Rating) -> String {
    let Rating { shots, usual_shots, rank, .. } = *rating;
    let rank = match (10.0 * rank).round() {
        0.0 => "hardly any".into(),
        10.0 => "nearly all".into(),
        tenths => format!("about {tenths} in 10"),
    };
    let weakness = rating.giveaway().map_or_else(
        || "No ship is found much sooner than usual.".into(),
        |index| giveaway(fleet, rating.ships[index], rating.rank),
    );
    format!(
        "This fleet lasts about {shots:.0} shots. It outlasts {rank} random fleets, which average {usual_shots:.0}. {weakness}"
    )
}

fn giveaway(fleet: &Layout, rated: ShipRating, rank: f64) -> String {
    let (rules, ShipRating { ship, found_at, usually_found_at, .. }) = (fleet.rules(), rated);
    let is_inside = |cell: Cell| {
        (1..rules.rows() - 1).contains(&cell.row())
            && (1..rules.columns() - 1).contains(&cell.column())
    };
    let fault = if rank < 0.5 { "gives it away" } else { "is its weakest ship" };
    let habit = match () {
        _ if rated.is_often_found_by_neighbour() => {
            " It lies against another ship, so a hit on one finds both."
        }
        _ if ship.cells().all(is_inside) => " It lies in open water, where searches begin.",
        _ => "",
    };
    format!(
        "The {} {fault}: it is found at about shot {found_at:.0}, where {usually_found_at:.0} is usual.{habit}",
        words::ship(rules, ship)
    )
}

/// A ship as [`read_fleet`] takes it, such as `cruiser=C3-C5`.
pub fn notation(rules: &Rules, ship: Ship) -> String {
    let end = ship.cells().skip(1).last().map_or(String::new(), |end| format!("-{end}"));
    format!("{}={}{end}", rules.class(ship.class()).slug(), ship.at())
}

pub fn read_fleet<'a>(
    rules: &Rules,
    ships: impl Iterator<Item = &'a str>,
) -> Result<Layout, String> {
    let read = |text: &str| {
        let SunkShip { class: Some(class), at: Some(at), to } = read_ship(rules, text)? else {
            return Err("write a ship as its name and its two ends, as in cruiser=C3-C5".into());
        };
        let (first, last) = (at.min(to.unwrap_or(at)), at.max(to.unwrap_or(at)));
        let ships = Direction::BOTH.map(|direction| Ship::new(rules, class, first, direction));
        let length = rules.class(class).length;
        let ship = ships
            .into_iter()
            .find(|it| first.step(it.direction(), length as isize - 1) == Some(last));
        ship.ok_or_else(|| {
            let (name, cells) = (&rules.class(class).name, words::count(length, "cell"));
            format!("the {name} takes {cells} in a line, which {first} to {last} is not")
        })
    };
    let ships: Vec<Ship> = ships.map(read).collect::<Result<_, String>>()?;
    Layout::new(rules, ships).map_err(|error| error.to_string())
}
