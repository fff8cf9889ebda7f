//! Any keys at any size, and the terminal after a panic.

use battleship_core::{Class, Rules, RulesSpec, derive_seed};
use battleship_session::Opponent;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::style::Color;

use super::driver::{BARE, COLOUR, Driver, HUNTER, named};
use crate::Start;
use crate::screen::input::Input;

#[test]
fn random_keys_clicks_and_sizes_break_nothing() {
    const KEYS: [&str; 31] = [
        "\n", "\n", "\n", "\n", " ", "h", "j", "k", "l", "a2", "c3\n", "b", "1", "2", "y", "y",
        "m", "n", "f", "\x13\n", "\x12", "\x15", "\x0f", "\x14", "\t", "\x1b", "\x7f", "?", "\x18",
        "\x11", "\x0e",
    ];
    let board = |rows: usize, columns: usize, count: usize| {
        let fleet = vec![Class::new("船 with a name of full length", 2, count)];
        Rules::new(RulesSpec::new(rows, columns, fleet)).unwrap()
    };
    let rule_sets =
        [board(2, 2, 1), board(3, 26, 2), board(26, 4, 3), board(26, 26, 1), named("salvo")];
    for (game, rules) in (0..20).zip(rule_sets.iter().cycle()) {
        let opponent = [HUNTER, Opponent::Friend, Opponent::Paper, Opponent::SharedScreen]
            [game as usize % 4]
            .clone();
        let look = [COLOUR, BARE][game as usize / 4 % 2];
        let mut driver = Driver::new(rules.clone(), Start::New(opponent), look);
        for step in 0..200 {
            let roll = |what: &str, sides: u64| (derive_seed(game, what, step) % sides) as u16;
            match roll("action", 10) {
                0 => driver.size = (roll("width", 180), roll("height", 60)),
                1 | 2 => driver.size = (60 + roll("width", 30), 16 + roll("height", 12)),
                3 => drop(driver.click(roll("x", 80), roll("y", 20))),
                _ => drop(driver.press(KEYS[usize::from(roll("key", 31))])),
            }
            driver.tick();
            for cell in &driver.buffer().content {
                assert!(!cell.symbol().contains(char::is_control));
                let is_bare =
                    cell.symbol().is_ascii() && (cell.fg, cell.bg) == (Color::Reset, Color::Reset);
                assert!(look != BARE || is_bare, "{cell:?}");
            }
        }
    }
}

#[test]
fn a_key_counts_when_it_is_pressed_and_not_again_when_it_is_released() {
    let event =
        |kind| Event::Key(KeyEvent::new_with_kind(KeyCode::Enter, KeyModifiers::NONE, kind));
    let inputs = [KeyEventKind::Press, KeyEventKind::Release]
        .map(|kind| Input::from_event(&event(kind), &[]));
    assert_eq!(inputs, [Some(Input::Key(KeyCode::Enter)), None]);
}

/// Runs itself again in a pseudo-terminal, and panics there.
#[test]
#[cfg(unix)]
fn a_panic_gives_the_terminal_back_before_it_is_reported() {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use crate::screen::terminal::TerminalGuard;

    if std::env::var_os("PANIC_ON_SCREEN").is_some() {
        let _guard = TerminalGuard::take().unwrap();
        panic!("on purpose");
    }
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let before = pty.master.get_termios().unwrap();
    let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
    command.args(["a_panic_gives_the_terminal_back", "--nocapture"]);
    command.env("PANIC_ON_SCREEN", "1");
    let mut child = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);
    let mut output = String::new();
    pty.master.try_clone_reader().unwrap().read_to_string(&mut output).unwrap();
    assert!(!child.wait().unwrap().success());
    let place = |text: &str| output.find(text).unwrap_or_else(|| panic!("{output:?}"));
    assert!(
        place("\x1b[?1049h") < place("\x1b[?1049l") && place("\x1b[?1049l") < place("on purpose")
    );
    assert_eq!(pty.master.get_termios().unwrap(), before);
}
