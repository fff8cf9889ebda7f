//! The battle on the screen.

use battleship_core::{Cell, Layout, Outcome, Side, View};
use battleship_session::Phase;
use battleship_session::advice::{Advice, ranked};
use battleship_session::words::{self, percent};
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::answer::Question;
use super::areas::{BattleAreas, BoardArea};
use super::battle_foot;
use super::state::GameScreen;
use crate::local::LocalGame;
use crate::screen::canvas::{Canvas, split_top, wrap};
use crate::screen::look::{ACCENT, BAD, GOOD, MUTED, WARNING};
use crate::screen::widgets::board::{Board, Scroll};
use crate::screen::widgets::chrome::Foot;
use crate::screen::widgets::list::List;
use crate::screen::widgets::log::Log;
use crate::screen::widgets::{banner, fleet};

pub(super) fn draw(screen: &GameScreen, canvas: &mut Canvas<'_>, room: Rect) -> Foot {
    let (session, me) = (&screen.session, screen.viewer);
    let (view, battle) = (session.view(), &screen.battles[me]);
    let mut areas = BattleAreas::new(session, room);
    let (width, height) = areas.own.scale.size(view.rules());
    let is_own_cut = areas.own.board.width < width || areas.own.board.height < height;
    let (divide, inspects) = (areas.target.board.width, battle.pending.inspects);
    if inspects && is_own_cut {
        std::mem::swap(&mut areas.target, &mut areas.own);
    }
    if session.is_screen_shared() {
        // Each player's waters keep their side of the screen.
        areas.put_target(me == Side::One);
    }
    let can_aim = session.phase() != Phase::Over && !screen.must_hand_over() && !inspects;
    let shows_heat = battle.shows_heat && can_aim;
    let best = if shows_heat { battle.best(session) } else { battle.pending.hinted.clone() };
    let question = battle.pending.question.as_ref();
    let title = if session.is_assist() {
        "The real board".into()
    } else {
        format!("{} waters", words::whose(view, !me))
    };
    let target = Board {
        heat: session
            .advice(me)
            .and_then(Advice::odds)
            .filter(|_| shows_heat)
            .map(|odds| odds.rows()),
        cursor: question.map(Question::cell).or(can_aim.then(|| battle.cursor.at())),
        best: &best,
        spoken_of: &battle.pending.spoken_of,
        marked: &battle.pending.marked,
        last: &last_shots(view, me),
        is_active: can_aim && question.is_none(),
        ..Board::new(title, view.target(me))
    };
    let theirs = session.fleets(me)[!me];
    board_and_fleet(canvas, &areas.target, target, theirs, &battle.target_scroll);

    if let Some(question) = question {
        answers(session, question, canvas, areas.own.board.union(areas.own.fleet));
    } else if session.is_assist() {
        likeliest_squares(session, canvas, areas.own.board.union(areas.own.fleet));
    } else {
        let what = if session.is_screen_shared() { "waters" } else { "fleet" };
        let title = format!("{} {what}", words::whose(view, me));
        let own = Board {
            last: &last_shots(view, !me),
            cursor: inspects.then(|| battle.cursor.at()),
            is_active: inspects,
            ..Board::new(title, view.target(!me))
        };
        board_and_fleet(canvas, &areas.own, own, session.fleets(me)[me], &battle.own_scroll);
    }
    log_or_ending(screen, canvas, areas.log, divide);
    Foot {
        under: areas.span,
        status: battle_foot::status(screen),
        keys: battle_foot::keys(screen, is_own_cut && !session.is_assist()),
    }
}

fn board_and_fleet(
    canvas: &mut Canvas<'_>,
    place: &BoardArea,
    board: Board<'_>,
    layout: Option<&Layout>,
    scroll: &Scroll,
) {
    let caption = fleet::caption(board.target, layout);
    let board = Board { ships: layout.map_or(&[], Layout::ships), caption, ..board };
    board.draw(canvas, place.board, place.scale, scroll);
    let mut lines = fleet::lines(board.target, layout, place.fleet.width);
    if lines.len() > place.fleet.height.into() {
        lines.truncate(place.fleet.height.into());
        lines.last_mut().into_iter().for_each(|line| line.push_span(" …"));
    }
    canvas.lines(place.fleet, lines);
}

/// The cells of the latest turn of `side`, which may be several events long.
fn last_shots(view: &View, side: Side) -> Vec<Cell> {
    let mut turns = view.events().chunk_by(|a, b| a.by == b.by && !view.is_solitaire());
    let events = turns.rfind(|turn| turn[0].by == side).unwrap_or_default();
    events.iter().flat_map(|event| &event.shots).map(|shot| shot.at).collect()
}

fn log_or_ending(screen: &GameScreen, canvas: &mut Canvas<'_>, mut area: Rect, divide: u16) {
    let (session, me) = (&screen.session, screen.viewer);
    let viewer = session.viewer(me);
    let log_back = screen.battles[me].pending.log_back;
    let is_sound = !matches!(session.advice(me), Some(Advice::Impossible(_)));
    if let Some(ending) = session.view().ending().filter(|_| log_back == 0 && is_sound) {
        let (word, colour) = match ending.winner() {
            None => ("DRAW", WARNING),
            Some(winner) if viewer.sides().any(|side| side == winner) => ("VICTORY", GOOD),
            Some(_) => ("DEFEAT", BAD),
        };
        let headline;
        (headline, area) = split_top(area, 4);
        banner::word(canvas, headline, word, colour);
    }
    if area.height > 2 {
        let log = Log { view: session.view(), viewer, hidden: log_back };
        log.draw(canvas, area, divide);
    }
}

fn answers(session: &LocalGame, question: &Question, canvas: &mut Canvas<'_>, area: Rect) {
    let inside = canvas.panel(area, &question.title(), true);
    let row = |(key, outcome): (Option<char>, Outcome)| {
        let key = format!("{}  ", key.unwrap_or(' ')).fg(ACCENT).bold();
        let is_untold = outcome == Outcome::Hit(None) && question.asks_for_ship();
        let text =
            if is_untold { "not told".into() } else { words::outcome(session.rules(), outcome) };
        Line::from(vec![key, text.into()])
    };
    let rows = question.choices(session.view().target(Side::One)).into_iter().map(row).collect();
    List { id: 0, rows, chosen: Some(question.chosen), is_active: true }.draw(canvas, inside);
}

fn likeliest_squares(session: &LocalGame, canvas: &mut Canvas<'_>, area: Rect) {
    if let Some(Advice::Impossible(why)) = session.advice(Side::One) {
        let inside = canvas.panel(area, "Impossible", false);
        let then = "If an earlier answer was the wrong one, undo again to reach it.";
        let lines = [wrap(why, inside.width), vec![Line::default()], wrap(then, inside.width)];
        return canvas.lines(inside, lines.concat());
    }
    let inside = canvas.panel(area, "Likeliest squares", false);
    let Some(odds) = session.advice(Side::One).and_then(Advice::odds) else { return };
    let bar_room = f64::from(inside.width.saturating_sub(10));
    let row = |cell: Cell| {
        let bar = "■".repeat((odds.at(cell) * bar_room).ceil() as usize);
        Line::from(vec![format!("{cell:3} {:>4}  ", percent(odds.at(cell))).into(), bar.fg(ACCENT)])
    };
    let (list, note) = split_top(inside, inside.height.saturating_sub(1));
    let cells = ranked(session.view().target(Side::One), odds).into_iter();
    canvas.lines(list, cells.filter(|&cell| odds.at(cell) > 0.0).map(row));
    canvas.render(note, Line::from(words::UNIFORM_IN_SHORT).fg(MUTED));
}
