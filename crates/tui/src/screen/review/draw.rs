//! The review on the screen.

use std::sync::atomic::Ordering;

use battleship_ai::{Review, ShotReview, Verdict};
use battleship_core::{Cell, Layout, Side};
use battleship_session::words::{self, percent};
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::charts;
use super::state::ReviewScreen;
use crate::screen::canvas::{Canvas, centred, fit, split_left, split_top, wrap};
use crate::screen::look::{ACCENT, BAD, GOOD, MUTED, WARNING};
use crate::screen::widgets::board::{Board, Scale};
use crate::screen::widgets::chrome::{self, Foot, Key, Status};
use crate::screen::widgets::letters;
use crate::screen::widgets::list::List;

/// The least width of the column beside the board.
const PANEL: u16 = 43;
const LEAST_CHART: u16 = 7;

pub(super) fn review(screen: &ReviewScreen, canvas: &mut Canvas<'_>) {
    let view = screen.game.view();
    let game = format!("Review · {} · {}", words::rules_name(view.rules()), words::result(view));
    let room = chrome::title_bar(canvas, &game, "");
    if screen.shows_letters {
        letters::legend(canvas, room, view.rules());
        return Foot { keys: vec![Key::new(KeyCode::Esc, "close")], ..Foot::default() }
            .draw(canvas);
    }
    let lines = match &screen.review {
        Some(Ok(review)) if !review.shots.is_empty() => return shots(screen, review, canvas, room),
        Some(Ok(_)) => vec!["There is no shot to review.".into()],
        Some(Err(error)) => wrap(&words::sentence(error), 52),
        None => {
            let done = screen.progress.load(Ordering::Relaxed).min(100);
            let bar = ["█".repeat(done / 2).fg(ACCENT), "░".repeat(50 - done / 2).fg(MUTED)];
            vec![
                format!("Working out the odds of every shot: {done}%").into(),
                Line::from_iter(bar),
            ]
        }
    };
    chrome::dialog(canvas, room, "Review", lines);
    Foot { keys: vec![Key::letter('q', "close")], ..Foot::default() }.draw(canvas);
}

fn shots(screen: &ReviewScreen, review: &Review, canvas: &mut Canvas<'_>, room: Rect) {
    let rules = screen.game.view().rules();
    let charts = if room.height >= 20 { LEAST_CHART } else { 0 };
    let fitting = |height: u16| Scale::fitting(rules, room.width.saturating_sub(PANEL + 1), height);
    let scale = Some(fitting(room.height - charts)).filter(|&scale| scale != Scale::SMALL);
    let scale = scale.unwrap_or(fitting(room.height));
    let (width, height) = scale.size(rules);
    let width = width.min(room.width.saturating_sub(PANEL + 1).max(24));
    // A large board keeps its size by moving the charts from under it to beside it.
    let charts_beside = height >= 20 && height <= room.height && height + charts > room.height;
    let top_height = if charts_beside { height } else { height.max(13).min(room.height - charts) };
    let span =
        centred(room, width + 1 + PANEL + 10, top_height + if charts_beside { 0 } else { 11 });
    let (top, mut chart_area) = split_top(span, top_height);
    let (left, mut right) = split_left(top, width, 1);
    if charts_beside {
        (right, chart_area) = split_top(right, right.height.saturating_sub(LEAST_CHART));
    }

    let shots = screen.shots(screen.side);
    board(screen, &shots, canvas, split_top(left, height).0, scale);
    let (scores, list) = split_top(right, 6);
    players(screen, review, canvas, scores);
    let inside = canvas.panel(list, "   # Shot      Odds Lost", false);
    let rows = (1..).zip(&shots).map(|(number, shot)| row(number, shot)).collect();
    List { id: 0, rows, chosen: Some(screen.step), is_active: true }.draw(canvas, inside);
    if chart_area.height > 3 {
        charts::draw(canvas, chart_area, &shots, screen.step);
    }
    let (shot, judgement) = (shots[screen.step], words::judgement(shots[screen.step]));
    let warning = words::review_roughness(review).filter(|_| screen.step == 0);
    let status = match warning.or(words::roughness(shot.stderr)) {
        Some(warning) => Status::warning(format!("{judgement} {warning}")),
        None => Status::plain(judgement),
    };
    Foot { under: span, status, keys: keys(screen) }.draw(canvas);
}

fn keys(screen: &ReviewScreen) -> Vec<Key> {
    let mut keys = vec![
        Key::group("←→", "step"),
        Key::letter('n', "next fault"),
        Key::letter('p', "previous fault"),
    ];
    if !screen.costliest().is_empty() {
        keys.extend([Key::group("1-3", "costliest"), Key::letter('t', "try them again")]);
    }
    keys.extend(
        (!screen.shots(!screen.side).is_empty()).then(|| Key::new(KeyCode::Tab, "other player")),
    );
    keys.extend(screen.fleet().map(|_| Key::letter('s', "ships")));
    keys.extend(screen.fleet().map(|_| Key::letter('f', "rate fleets")));
    keys.extend(screen.fleet().filter(|_| screen.shows_ships).map(|_| Key::letter('?', "letters")));
    keys.extend([Key::group("Home/End", "first, last"), Key::letter('q', "close")]);
    keys
}

fn board(
    screen: &ReviewScreen,
    shots: &[&ShotReview],
    canvas: &mut Canvas<'_>,
    area: Rect,
    scale: Scale,
) {
    let (view, shot) = (screen.game.view(), shots[screen.step]);
    // A volley is called blind, so all of it is shown on the board as it stood before.
    let before = shots.iter().take_while(|other| other.event < shot.event).count();
    let volley = shots.iter().filter(|other| other.event == shot.event && other.at != shot.at);
    let called: Vec<Cell> = volley.map(|other| other.at).collect();
    let target = view.target(screen.side).rewound(before);
    let layout = screen.fleet().filter(|_| screen.shows_ships);
    let whose = words::whose(view, screen.side);
    let board = Board {
        caption: words::UNIFORM_IN_SHORT.into(),
        ships: layout.map_or(&[], Layout::ships),
        heat: Some(shot.heat.rows()),
        cursor: Some(shot.at),
        best: &[shot.advised],
        spoken_of: &shot.reason_squares,
        marked: &called,
        is_active: true,
        ..Board::new(format!("{whose} shot {} of {}", screen.step + 1, shots.len()), &target)
    };
    board.draw(canvas, area, scale, &screen.scroll);
}

fn players(screen: &ReviewScreen, review: &Review, canvas: &mut Canvas<'_>, area: Rect) {
    let par = review.players[screen.side].as_ref().map_or(0.0, |played| played.par);
    let title = format!("In shots, {}par {par:.1}", if review.rough { "roughly, " } else { "" });
    let inside = canvas.panel(area, &title, false);
    let name_width = usize::from(inside.width).saturating_sub(2 + 20);
    let mut lines = vec![Line::from(format!("  {:name_width$}  Lost  Luck    Hits", "")).fg(MUTED)];
    for side in Side::BOTH {
        let Some(played) = &review.players[side] else { continue };
        let view = screen.game.view();
        let helped = if view.help(side).was_used() { " (helped)" } else { "" };
        let name = fit(&format!("{}{helped}", view.player(side).name()), name_width);
        let (lost, luck) = (played.shots_lost, words::luck(played.luck_in_shots));
        let hits = format!("{}/{}", played.hits, played.shots);
        let (mark, style) =
            if side == screen.side { ('▸', Style::new().bold()) } else { (' ', Style::new()) };
        lines.push(Line::styled(format!("{mark} {name}{lost:>6.1}{luck:>6}{hits:>8}"), style));
    }
    let (shots, costliest) = (screen.shots(screen.side), screen.costliest());
    let head = if costliest.is_empty() { "No faults" } else { "Costliest" };
    let costly = costliest.into_iter().map(|step| {
        Span::styled(
            format!(" {} {:.2}", shots[step].at, shots[step].shots_lost),
            tone(shots[step].verdict),
        )
    });
    lines.push([head.fg(MUTED)].into_iter().chain(costly).collect());
    canvas.lines(inside, lines);
}

fn tone(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Best => Style::new().fg(GOOD),
        Verdict::Inaccuracy => Style::new().fg(WARNING),
        Verdict::Mistake => Style::new().fg(BAD),
        Verdict::Blunder => Style::new().fg(BAD).bold(),
        _ => Style::new(),
    }
}

fn row(number: usize, shot: &ShotReview) -> Line<'static> {
    let result = if shot.hit { "hit" } else { "miss" };
    Line::from(vec![
        format!("{number:>2} ").fg(MUTED),
        format!("{:3} {result:4} {:>5}", shot.at, percent(shot.odds)).into(),
        format!(
            " {:>4}  ",
            if shot.verdict == Verdict::Best {
                String::new()
            } else {
                format!("{:.2}", shot.shots_lost)
            }
        )
        .fg(MUTED),
        Span::styled(shot.verdict.to_string(), tone(shot.verdict)),
    ])
}
