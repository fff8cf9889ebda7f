//! Placement on the screen.

use battleship_core::{Class, ClassId, Ship, Target};
use battleship_session::naming;
use battleship_session::{own_rules, words};
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::state::GameScreen;
use crate::screen::canvas::{Canvas, centred, fit, split_left, split_top, wrap};
use crate::screen::look::{ACCENT, GOOD, MUTED};
use crate::screen::widgets::board::{Board, Scale};
use crate::screen::widgets::chrome::{Foot, Key, Status};
use crate::screen::widgets::list::List;

const PANEL: u16 = 36;

pub(super) fn draw(screen: &GameScreen, canvas: &mut Canvas<'_>, room: Rect) -> Foot {
    let (session, placement) = (&screen.session, &screen.placement);
    let (rules, setup, cursor) = (session.rules(), session.setup(), &placement.cursor);
    let scale = Scale::fitting(rules, room.width.saturating_sub(PANEL + 2), room.height);
    let (width, height) = scale.size(rules);
    let width = width.min(room.width.saturating_sub(32).max(36));
    let span = centred(room, width + 2 + PANEL, height.max(13));
    let (left, right) = split_left(span, width, 2);

    let ghost = placement.ghost(session);
    let empty = Target::new(rules);
    let board = Board {
        caption: format!("{} of {} placed", setup.ships().len(), rules.ship_count()),
        ships: setup.ships(),
        ghost: ghost.map(|ship| (ship, setup.check(ship).is_ok())),
        cursor: Some(cursor.at()),
        is_active: true,
        ..Board::new(format!("{} fleet", words::whose(session.view(), screen.viewer)), &empty)
    };
    board.draw(canvas, split_top(left, height).0, scale, &placement.scroll);
    fleet(screen, canvas, right, ghost.map(Ship::class));

    let status = match ghost.map(|ship| setup.check(ship).map(|()| ship)) {
        Some(Err(error)) => Status::bad(error),
        Some(Ok(ship)) => Status::plain(format!("Enter places: {}.", words::ship(rules, ship))),
        None => Status::good("The fleet is ready. Enter starts the battle."),
    };
    let keys = vec![
        Key::group("←↓↑→/hjkl/e5", "move"),
        Key::new(KeyCode::Enter, if ghost.is_some() { "place" } else { "start" }),
        cursor.key('r', "rotate"),
        cursor.key('s', "shuffle"),
        cursor.key('w', "hide well"),
        cursor.key('t', "rate"),
        cursor.key('p', "pick up"),
        cursor.key('u', "undo"),
        Key::new(KeyCode::Tab, "other ship"),
        cursor.key('x', "clear"),
        cursor.key('o', "open board"),
        Key::letter('?', "legend"),
        cursor.key('q', "menu"),
    ];
    Foot { under: span, status: cursor.status().unwrap_or(status), keys }
}

fn fleet(screen: &GameScreen, canvas: &mut Canvas<'_>, area: Rect, held: Option<ClassId>) {
    let (rules, setup) = (screen.session.rules(), screen.session.setup());
    let inside = canvas.panel(area, "Ships", false);
    let notes = wrap(&own_rules::switches(rules.spec()), inside.width);
    let least = rules.classes().count().min(5) as u16;
    let (list, foot) =
        split_top(inside, inside.height.saturating_sub(notes.len() as u16).max(least));
    canvas.lines(foot, notes.into_iter().map(|line| line.fg(MUTED)));

    // Where room is short the hull goes, and what is left to place stays.
    let room = usize::from(inside.width).saturating_sub(2 + 7);
    let has_hulls = room >= 7 + 7;
    let name_width = (room.saturating_sub(if has_hulls { 7 } else { 1 })).clamp(1, 14);
    let letters = naming::letters(rules);
    let row = |(id, class): (ClassId, &Class)| {
        let left = setup.remaining().filter(|&other| other == id).count();
        let state = if left == 0 { "placed".fg(GOOD) } else { format!("{left} left").into() };
        let letter = letters[id.index()].to_string();
        let hull = if class.length <= 5 {
            letter.repeat(class.length)
        } else {
            format!("{letter}×{}", class.length)
        };
        Line::from(vec![
            fit(&class.name, name_width).into(),
            if has_hulls { format!(" {hull:6}").fg(ACCENT) } else { " ".into() },
            state,
        ])
    };
    let rows = rules.classes().map(row).collect();
    List { id: 0, rows, chosen: held.map(ClassId::index), is_active: true }.draw(canvas, list);
}
