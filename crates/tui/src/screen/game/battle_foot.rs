//! What the foot of the screen says during the battle.

use battleship_core::{Side, View};
use battleship_session::advice::Advice;
use battleship_session::words::{self, count, percent};
use battleship_session::{Phase, Viewer};
use ratatui::crossterm::event::KeyCode;

use super::state::GameScreen;
use crate::screen::widgets::chrome::{Key, Status};
use crate::wording;

pub(super) fn status(screen: &GameScreen) -> Status {
    let (session, me) = (&screen.session, screen.viewer);
    let (view, battle) = (session.view(), &screen.battles[me]);
    let wants_odds = battle.pending.wants_hint || battle.shows_heat;
    let next = match (session.advice(me), battle.cursor.status(), battle.shots(session)) {
        (Some(Advice::Impossible(_)), ..) => {
            return Status::bad("no fleet fits that answer: take it back with undo");
        }
        _ if battle.pending.inspects => return Status::plain("Looking over your own fleet."),
        _ if session.phase() == Phase::Over => return Status::plain(result(screen)),
        _ if battle.pending.question.is_some() => {
            return Status::plain("Call the shot, then say what it did.");
        }
        _ if screen.must_hand_over() => "Enter ends your turn.".into(),
        (_, Some(typing), _) => return typing,
        (.., None) => format!("{} is thinking…", view.player(!me).name()),
        (None, ..) if wants_odds => "Working out the odds…".into(),
        (Some(Advice::Unknown(why)), ..) if wants_odds => why.clone(),
        (.., Some(shots)) => aiming(screen, shots),
    };
    if let Some(last_turn) = wording::last_turn(view) {
        return Status::warning(format!("{last_turn} {next}"));
    }
    let odds = session.advice(me).and_then(Advice::odds).filter(|_| battle.shows_heat);
    if let Some(warning) = odds.and_then(|odds| words::roughness(odds.stderr())) {
        return Status::warning(format!("{warning} {next}"));
    }
    let next = if session.is_screen_shared() {
        format!("{} turn. {next}", words::whose(view, me))
    } else {
        next
    };
    match news(view, session.viewer(me)) {
        Some((text, true)) => Status::good(format!("{text}! {next}")),
        Some((text, false)) => Status::plain(format!("{text}. {next}")),
        None => Status::plain(next),
    }
}

/// How the game ended, and with what help.
fn result(screen: &GameScreen) -> String {
    let (session, view) = (&screen.session, screen.session.view());
    let help = |side: Side| {
        let by = if session.is_screen_shared() {
            format!(" by {}", view.player(side).name())
        } else {
            String::new()
        };
        Some(format!(" Help used{by}: {}.", words::help(view.help(side))?))
    };
    let help: String = session.viewer(screen.viewer).sides().filter_map(help).collect();
    format!("{}.{help}", words::result(view))
}

/// What the viewer's last shot or volley did, and whether it was good news.
fn news(view: &View, viewer: Viewer) -> Option<(String, bool)> {
    let event = view.events().iter().rfind(|event| viewer.sides().any(|side| side == event.by))?;
    let hits = event.shots.iter().filter(|shot| shot.outcome.is_hit()).count();
    let who = view.player(event.by).name();
    let text = match (&event.shots[..], viewer) {
        (&[shot], Viewer::Both) => format!("{who}: {}", words::shot(view.rules(), shot)),
        ([shot], _) => format!("{}: {}", shot.at, words::outcome(view.rules(), shot.outcome)),
        (_, Viewer::Both) => format!("{who}: {} in the volley", count(hits, "hit")),
        _ => format!("{} in the volley", count(hits, "hit")),
    };
    Some((text, hits > 0))
}

fn aiming(screen: &GameScreen, shots: usize) -> String {
    let (session, me) = (&screen.session, screen.viewer);
    let (battle, at) = (&screen.battles[me], screen.battles[me].cursor.at());
    if session.has_volleys() {
        let most = if session.may_call_fewer() { "up to " } else { "" };
        let then = match battle.pending.marked.first() {
            _ if battle.is_ready(session) => "Enter fires".into(),
            Some(first) if session.may_call_fewer() => format!("Enter on {first} calls no more"),
            _ => format!("Aiming at {at}"),
        };
        return format!("Marked {} of {most}{shots}. {then}.", battle.pending.marked.len());
    }
    match session.advice(me).and_then(Advice::odds).filter(|_| battle.shows_heat) {
        _ if session.view().target(me).is_shot(at) => "Choose your next shot.".into(),
        Some(odds) => {
            format!("Aiming at {at}: {} ({}).", percent(odds.at(at)), words::UNIFORM_IN_SHORT)
        }
        None => format!("Aiming at {at}."),
    }
}

/// `is_own_cut` says whether part of the player's own board is out of sight.
pub(super) fn keys(screen: &GameScreen, is_own_cut: bool) -> Vec<Key> {
    let (session, battle) = (&screen.session, &screen.battles[screen.viewer]);
    let cursor = &battle.cursor;
    let mut keys = Vec::new();
    if battle.pending.question.is_some() {
        keys.push(Key::group("↓↑", "choose"));
        keys.extend([Key::new(KeyCode::Enter, "answer"), Key::new(KeyCode::Esc, "cancel")]);
        return keys;
    } else if battle.pending.inspects {
        keys.extend([Key::group("←↓↑→/hjkl/e5", "look around"), Key::new(KeyCode::Tab, "back")]);
    } else if session.phase() == Phase::Over {
        keys.extend([cursor.key('r', "review the game"), cursor.key('n', "rematch")]);
        keys.extend(session.is_assist().then(|| cursor.key('u', "undo")));
        keys.push(Key::new(KeyCode::PageUp, "log"));
    } else if screen.must_hand_over() {
        keys.push(Key::new(KeyCode::Enter, "hand over"));
    } else {
        let marks = session.has_volleys() && !battle.is_ready(session);
        keys.push(Key::group("←↓↑→/hjkl/e5", "aim"));
        keys.push(Key::new(KeyCode::Enter, if marks { "mark" } else { "fire" }));
        if session.has_volleys() {
            keys.extend([Key::letter(' ', "mark, unmark"), Key::new(KeyCode::Esc, "unmark all")]);
        }
        keys.extend([cursor.key('t', "hint"), cursor.key('o', "heat map")]);
        keys.extend((!session.is_between_friends()).then(|| cursor.key('u', "undo")));
        keys.extend((!session.is_assist()).then(|| cursor.key('x', "resign")));
        keys.push(Key::new(KeyCode::PageUp, "log"));
    }
    let can_inspect = is_own_cut && !battle.pending.inspects && !screen.must_hand_over();
    keys.extend(can_inspect.then(|| Key::new(KeyCode::Tab, "your fleet")));
    keys.extend([Key::letter('?', "legend"), cursor.key('q', "menu")]);
    keys
}
