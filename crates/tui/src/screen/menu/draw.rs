//! The menu on the screen.

use battleship_core::{Rules, Side};
use battleship_session::{own_rules, words};
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::state::{GAMES, Menu, OPPONENTS, PAGES, Page, RULES};
use crate::lobby::describe;
use crate::screen::canvas::{Canvas, centred, fit, split_left, split_top, wrap};
use crate::screen::input::Spot;
use crate::screen::look::{ACCENT, BAD, DEEP, GOLD, MUTED};
use crate::screen::widgets::banner;
use crate::screen::widgets::chrome::{self, Foot, Key, Status};
use crate::screen::widgets::list::List;
use crate::store::{self, Entry, HeadToHead};

pub(super) fn menu(menu: &Menu, canvas: &mut Canvas<'_>) {
    let room = Foot::above(canvas.area());
    if let Some(editor) = &menu.editor {
        let (under, (status, keys)) = (centred(room, 70, 22), editor.foot());
        editor.draw(canvas, under);
        return Foot { under, status, keys }.draw(canvas);
    }
    let (picture, room) = split_top(room, if room.height >= 21 { banner::HEIGHT } else { 1 });
    banner::picture(canvas, picture);
    let column = centred(room, 100, room.height);
    let (tabs, page) =
        split_top(column.inner(Margin::new(1, 0)), if room.height >= 14 { 3 } else { 1 });
    draw_tabs(menu, canvas, centred(tabs, tabs.width, 1));
    match menu.page {
        Page::New => new_game(menu, canvas, page),
        Page::Resume => {
            games(menu, canvas, page, "Unfinished games", "Games that you leave wait here.")
        }
        Page::Finished => {
            games(menu, canvas, page, "Finished games", "They are kept here for review.")
        }
        Page::Results => results(menu, canvas, page),
    }
    if menu.is_deleting {
        chrome::dialog(canvas, page, "Delete", vec!["Delete this game for good?".into()]);
    }
    let (status, keys) = foot(menu);
    Foot { under: column, status, keys }.draw(canvas);
}

fn foot(menu: &Menu) -> (Status, Vec<Key>) {
    if menu.is_deleting {
        return (Status::default(), vec![Key::letter('y', "delete"), Key::letter('n', "keep")]);
    }
    let mut keys = vec![Key::group("←↓↑→", "choose")];
    let status = match (menu.page, menu.entry()) {
        (Page::New, _) => {
            keys.extend([Key::new(KeyCode::Enter, "start"), Key::letter('e', "edit the rules")]);
            if menu.opponents[menu.chosen[OPPONENTS]].learns() {
                Status::plain("Press m to see what Master knows of you.")
            } else {
                Status::default()
            }
        }
        (Page::Results, _) => {
            keys.extend([Key::letter('p', "your progress"), Key::letter('m', "what Master knows")]);
            Status::plain("Mean shots counts the games in which you sank the whole fleet.")
        }
        (_, None) => Status::default(),
        (page, Some(entry)) => {
            let action = if page == Page::Resume { "resume" } else { "review" };
            keys.extend([Key::new(KeyCode::Enter, action), Key::letter('x', "delete")]);
            entry
                .game
                .as_ref()
                .map_or_else(Status::bad, |_| Status::plain(store::shown(&entry.path)))
        }
    };
    keys.extend([Key::new(KeyCode::Tab, "next page"), Key::letter('q', "quit")]);
    (menu.error.clone().unwrap_or(status), keys)
}

fn draw_tabs(menu: &Menu, canvas: &mut Canvas<'_>, mut row: Rect) {
    for (page, key, name) in PAGES {
        let label = match (page, menu.unfinished.len()) {
            (Page::Resume, games @ 1..) => format!("{name} ({games}) "),
            _ => format!("{name} "),
        };
        let line = Line::from(vec![format!(" {key} ").fg(ACCENT).bold(), label.into()]);
        let tab;
        (tab, row) = split_left(row, line.width() as u16, 1);
        canvas.render(tab, line);
        canvas.spot(tab, Spot::Key(KeyCode::Char(key)));
        if page == menu.page {
            canvas.fill(tab, canvas.highlight(DEEP, GOLD).bold());
        }
    }
}

fn new_game(menu: &Menu, canvas: &mut Canvas<'_>, area: Rect) {
    let (left, right) = split_left(split_top(area, 15).0, area.width * 3 / 7, 1);
    let pair = |width: usize, (first, second): (&str, &str)| {
        Line::from(vec![fit(first, width).into(), second.to_owned().fg(MUTED)])
    };
    let opponents = menu.opponents.iter().map(describe);
    let opponents = opponents.map(|(word, name, _)| pair(10, (word, name))).collect();
    let (.., about) = describe(&menu.opponents[menu.chosen[OPPONENTS]]);
    choice(menu, canvas, left, ("Opponent", OPPONENTS), opponents, about);

    let row = |rules: &Rules| {
        pair(16, (&words::rules_name(rules), rules.where_played().unwrap_or("Your own")))
    };
    let rows = menu.rule_sets.iter().map(row).chain([pair(16, ("own rules", "Make your own"))]);
    let about = match menu.rule_sets.get(menu.chosen[RULES]) {
        Some(rules) => {
            rules.summary().map_or_else(|| own_rules::switches(rules.spec()), String::from)
        }
        None => "Choose the board, the fleet and each switch".into(),
    };
    choice(menu, canvas, right, ("Rules", RULES), rows.collect(), &about);
}

/// A list, with a note on the chosen row under it.
fn choice(
    menu: &Menu,
    canvas: &mut Canvas<'_>,
    area: Rect,
    (title, id): (&str, usize),
    rows: Vec<Line<'_>>,
    about: &str,
) {
    let is_active = menu.focus == id;
    let inside = canvas.panel(area, title, is_active);
    let about = wrap(&words::sentence(about), inside.width);
    let (list, note) = split_top(inside, inside.height.saturating_sub(about.len().max(2) as u16));
    List { id, rows, chosen: Some(menu.chosen[id]), is_active }.draw(canvas, list);
    canvas.lines(note, about.into_iter().map(Stylize::italic));
}

fn games(menu: &Menu, canvas: &mut Canvas<'_>, area: Rect, title: &str, if_empty: &str) {
    let inside = canvas.panel(area, title, true);
    let rest = usize::from(inside.width).saturating_sub(2 + 17 + 13);
    let row = |entry: &Entry| {
        let age = format!("{:>13}", words::ago(entry.age)).fg(MUTED);
        let Some(view) = entry.view() else {
            return Line::from(vec![fit("! Cannot be opened", rest + 17).fg(BAD), age]);
        };
        let who = fit(&words::title(view, Side::Two), rest * 2 / 5);
        let rules = fit(&words::rules_name(view.rules()), 15);
        let result = fit(&words::result(view), rest - rest * 2 / 5);
        Line::from(vec![format!("{who} {rules} {result}").into(), age])
    };
    rows_or_note(menu, canvas, inside, menu.entries().iter().map(row).collect(), if_empty);
}

fn results(menu: &Menu, canvas: &mut Canvas<'_>, area: Rect) {
    let inside = canvas.panel(area, "Your results", true);
    let name_width = usize::from(inside.width).saturating_sub(2 + 16 + 38).clamp(8, 30);
    let line = |opponent: &str, rules: &str, [played, won, mean, drawn, helped]: [String; 5]| {
        let (opponent, rules) = (fit(opponent, name_width), fit(rules, 15));
        format!("{opponent} {rules}{played:>7}{won:>5}{mean:>12}{drawn:>6}{helped:>8}")
    };
    let row = |row: &HeadToHead| {
        let mean = row.mean_shots().map_or("-".into(), |mean| format!("{mean:.1}"));
        let [played, won, drawn, helped] =
            [row.played, row.won, row.drawn, row.helped].map(|count| count.to_string());
        Line::from(line(&row.opponent, &row.rules, [played, won, mean, drawn, helped]))
    };
    let (head, body) = split_top(inside, 1);
    let heads = ["Played", "Won", "Mean shots", "Drew", "Helped"].map(String::from);
    canvas.render(head, Line::from(format!("  {}", line("Opponent", "Rules", heads))).fg(MUTED));
    rows_or_note(
        menu,
        canvas,
        body,
        menu.standings.iter().map(row).collect(),
        "No game has been finished.",
    );
}

fn rows_or_note(
    menu: &Menu,
    canvas: &mut Canvas<'_>,
    area: Rect,
    rows: Vec<Line<'_>>,
    if_empty: &str,
) {
    if rows.is_empty() {
        canvas.render(centred(area, area.width, 1), Line::from(if_empty).fg(MUTED).centered());
    }
    List { id: GAMES, rows, chosen: Some(menu.chosen[GAMES]), is_active: true }.draw(canvas, area);
}
