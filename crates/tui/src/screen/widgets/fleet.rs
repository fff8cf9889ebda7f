//! The state of a fleet, class by class.

use battleship_core::{Class, ClassId, Layout, Outcome, Shot, Sinkings, Target};
use battleship_session::naming;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use crate::screen::canvas::flow;
use crate::screen::look::{ACCENT, BAD, MUTED};

/// The fleet that `target` shoots at. With its `layout`, each ship shows its letter and damage.
pub(crate) fn lines(target: &Target, layout: Option<&Layout>, width: u16) -> Vec<Line<'static>> {
    let letters = naming::letters(target.rules());
    let pieces = target.rules().classes().flat_map(|(id, class)| {
        let ships = damage(target, layout, id, class);
        let whole = if layout.is_some() { letters[id.index()] } else { '■' };
        let is_lost = ships.iter().flatten().all(|&hit| hit);
        let name = Span::from(match layout {
            Some(_) => class.name.clone(),
            None => naming::known_as(target.rules(), id),
        });
        let name = if is_lost { name.fg(MUTED).crossed_out() } else { name };
        flow([name.into()].into_iter().chain(ships.iter().map(|hits| hull(hits, whole))), 1, width)
    });
    flow(pieces, 2, width)
}

/// For each ship of a class, which of its cells are known to be hit.
fn damage(target: &Target, layout: Option<&Layout>, id: ClassId, class: &Class) -> Vec<Vec<bool>> {
    match layout {
        None => {
            let sunk = target.sunk_classes().into_iter().filter(|&sunk| sunk == id).count();
            // Hits that named a class of one ship tell how damaged it is, though not where.
            let is_own = |told: &&Shot| class.count == 1 && told.outcome == Outcome::Hit(Some(id));
            let hits = target.shots().iter().filter(is_own).count();
            let ship =
                |ship: usize| (0..class.length).map(|cell| ship < sunk || cell < hits).collect();
            (0..class.count).map(ship).collect()
        }
        Some(layout) => {
            let ships = layout.ships().iter().filter(|ship| ship.class() == id);
            ships.map(|ship| ship.cells().map(|cell| target.is_shot(cell)).collect()).collect()
        }
    }
}

fn hull(hits: &[bool], whole: char) -> Line<'static> {
    let is_sunk = hits.iter().all(|&hit| hit);
    let cell = |&hit: &bool| match (is_sunk, hit) {
        (true, _) => "#".fg(MUTED),
        (false, true) => "×".fg(BAD).bold(),
        (false, false) => whole.fg(ACCENT),
    };
    hits.iter().map(cell).collect()
}

/// The fleet in a few words.
pub(crate) fn caption(target: &Target, layout: Option<&Layout>) -> String {
    let rules = target.rules();
    let afloat = match layout {
        Some(layout) => layout.afloat(target.hits()).count(),
        None if rules.spec().sinkings == Sinkings::Silent => {
            return format!("{} of {} cells hit", target.hits().len(), rules.fleet_cells());
        }
        None => rules.ship_count().saturating_sub(target.sinkings()),
    };
    format!("{afloat} of {} afloat", rules.ship_count())
}
