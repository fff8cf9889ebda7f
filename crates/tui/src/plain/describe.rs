//! Boards and fleets in words.

use battleship_core::{Cell, Event, Layout, Rules, Ship, Side, Sinkings, Target, View};
use battleship_session::words::{self, count, list};
use battleship_session::{Session, naming, orientation, own_rules};

pub(super) fn rules(rules: &Rules) -> String {
    let corner = rules.cells().last().expect("a board has cells");
    let (ships, special) = (count(rules.ship_count(), "ship"), own_rules::switches(rules.spec()));
    format!("The board runs from A1 to {corner}, with {ships}. {special}")
}

pub(super) fn event(view: &View, event: &Event) -> String {
    let shots = event.shots.iter().map(|&shot| words::shot(view.rules(), shot));
    format!("{} fired: {}.", view.player(event.by).name(), list(shots))
}

/// The shots at a board, a line for each row that has any.
pub(super) fn waters(target: &Target) -> Vec<String> {
    let rules = target.rules();
    let row = |row: usize| {
        let shot =
            |at: Cell| Some(format!("{at} {}", words::outcome(rules, target.outcome_at(at)?)));
        let mut cells = rules.row(row).map(|place| orientation::transpose(rules, place)).peekable();
        let (heading, _) = orientation::headings(rules, *cells.peek()?);
        let shots = list(cells.filter_map(shot));
        (!shots.is_empty()).then(|| format!("Row {heading}: {shots}."))
    };
    let unshot = format!("{} not yet shot.", count(target.unshot().count(), "cell"));
    (0..rules.rows()).filter_map(row).chain([unshot]).collect()
}

/// The player's own ships, with their damage.
pub(super) fn own_fleet(session: &Session, side: Side) -> Vec<String> {
    let hits = session.view().target(!side).hits();
    let line = |&own: &Ship| {
        let struck: Vec<Cell> = own.cells().filter(|&cell| hits.contains(cell)).collect();
        let state = match struck.len() {
            0 => "whole".into(),
            all if all == own.length() => "sunk".into(),
            _ => format!("hit at {}", list(struck)),
        };
        format!("{}: {state}.", words::ship(session.rules(), own))
    };
    let fleet = session.fleets_seen_by(session.viewer(side))[side];
    fleet.iter().flat_map(|layout| layout.ships()).map(line).collect()
}

/// What is known of the fleet of `side`, by everyone or by one who sees its `layout`.
pub(super) fn fleet(view: &View, side: Side, layout: Option<&Layout>) -> String {
    let (rules, target) = (view.rules(), view.target(!side));
    let (whose, hits, cells) = (words::whose(view, side), target.hits().len(), rules.fleet_cells());
    let damage = words::sentence(format!("{whose} fleet: {hits} of {cells} cells hit"));
    let mut afloat: Vec<_> = rules.ships().collect();
    for sunk in naming::lost(target, layout.filter(|_| rules.spec().sinkings != Sinkings::Silent)) {
        if let Some(index) = afloat.iter().position(|&id| id == sunk) {
            afloat.remove(index);
        }
    }
    let name = |id| {
        if layout.is_some() { rules.class(id).name.clone() } else { naming::known_as(rules, id) }
    };
    let ships =
        list(afloat.iter().map(|&id| format!("{} of {}", name(id), rules.class(id).length)));
    let unknown = (afloat.len() + target.sinkings()).saturating_sub(rules.ship_count());
    match rules.spec().sinkings {
        Sinkings::Silent => format!("{damage} It began with: {ships}."),
        _ if afloat.len() == unknown => damage,
        _ if unknown > 0 => format!("{damage} Afloat, but for {unknown} of them: {ships}."),
        _ => format!("{damage} Afloat: {ships}."),
    }
}
