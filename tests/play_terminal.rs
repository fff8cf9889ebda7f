//! The full-screen game and review, through a pseudo-terminal.

#![cfg(unix)]

mod common;

use std::fs;
use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use battleship_core::{Game, Side};
use common::{BINARY, project};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

struct Terminal {
    pty: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    /// Every byte that the program wrote.
    written: Vec<u8>,
    first_modes: String,
    data: TempDir,
}

impl Terminal {
    fn open(args: &[&str], settings: &[(&str, &str)]) -> Terminal {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let (data, first_modes) =
            (TempDir::new().unwrap(), format!("{:?}", pair.master.get_termios()));
        let mut command = CommandBuilder::new(BINARY);
        command.args(args);
        command.env_clear();
        command.env("BATTLESHIP_DATA_DIR", data.path());
        for (name, value) in
            [("TERM", "xterm-256color"), ("LANG", "C.UTF-8")].iter().chain(settings)
        {
            command.env(name, value);
        }
        let child = pair.slave.spawn_command(command).unwrap();
        let (sender, output) = mpsc::channel();
        let mut reader = pair.master.try_clone_reader().unwrap();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..length].to_vec());
            }
        });
        let (keys, parser) = (pair.master.take_writer().unwrap(), vt100::Parser::default());
        Terminal {
            pty: pair.master,
            child,
            keys,
            output,
            parser,
            written: Vec::new(),
            first_modes,
            data,
        }
    }

    fn press(&mut self, keys: &str) -> &mut Terminal {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Sends an ESC, and the `rest` of its sequence a moment later.
    fn press_split(&mut self, rest: &str) -> &mut Terminal {
        self.press("\x1b");
        std::thread::sleep(Duration::from_millis(40));
        self.press(rest)
    }

    /// Takes in more output, and says whether there was any before the end or the `deadline`.
    fn read(&mut self, deadline: Instant) -> bool {
        let bytes = self.output.recv_timeout(deadline.saturating_duration_since(Instant::now()));
        let Ok(bytes) = bytes else { return false };
        self.parser.process(&bytes);
        self.written.extend(bytes);
        true
    }

    #[track_caller]
    fn sees(&mut self, wanted: &str) -> &mut Terminal {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !self.parser.screen().contents().contains(wanted) {
            assert!(self.read(deadline), "no `{wanted}` in:\n{}", self.parser.screen().contents());
        }
        self
    }

    fn resize(&mut self, rows: u16, cols: u16) -> &mut Terminal {
        self.parser = vt100::Parser::default();
        self.parser.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.pty.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    fn saved(&self) -> Game {
        let files = fs::read_dir(self.data.path().join("games")).unwrap();
        let mut paths = files.map(|file| file.unwrap().path());
        Game::from_record(
            &fs::read(paths.find(|path| path.extension().is_some()).unwrap()).unwrap(),
        )
        .unwrap()
    }

    /// Waits for the program to end, checks that the terminal is as it was, and gives the status.
    fn ends(&mut self) -> u32 {
        let deadline = Instant::now() + Duration::from_secs(60);
        while self.read(deadline) {}
        assert!(Instant::now() < deadline, "it is still running");
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.pty.get_termios()), self.first_modes);
        self.child.wait().unwrap().exit_code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}

#[test]
fn a_whole_game_from_the_menu_to_its_review() {
    let mut terminal = Terminal::open(&[], &[]);
    terminal.sees("New game").press("\x1b[A\r").sees("You v random").press("s\r").sees("Aiming");
    let fleet = terminal.saved().layout(Side::Two).unwrap().cells();
    for (fired, cell) in fleet.iter().enumerate() {
        if fired > 0 {
            terminal.sees("Choose your next shot");
        }
        if fired % 2 == 0 {
            terminal
                .press(&cell.to_string().to_lowercase())
                .sees(&format!("Aiming at {cell}."))
                .press("\r");
        } else {
            let (x, y) = (7 + 3 * cell.column(), 4 + cell.row());
            terminal.press(&format!("\x1b[<35;{x};{y}M")).sees(&format!("Aiming at {cell}."));
            terminal.press(&format!("\x1b[<0;{x};{y}M"));
        }
    }
    terminal.sees("You won in 17 shots").press("r").sees("Your shot 1 of 17").sees("Luck so far");
    terminal.press("\x1b[C").sees("Your shot 2 of 17").press("\t").sees("random's shot 2 of 16");
    terminal.press("qqs").sees("17.0").press("q");
    assert_eq!(terminal.ends(), 0);
}

#[test]
fn ctrl_c_and_signals_give_the_terminal_back_and_lose_nothing() {
    for signal in
        [None, Some(Signal::TERM), Some(Signal::INT), Some(Signal::HUP), Some(Signal::QUIT)]
    {
        let mut terminal = Terminal::open(&["play", "--bot", "hunter"], &[]);
        terminal.sees("Carrier").press("s\r").sees("Aiming").press("a1\r").sees("Choose your next");
        assert!(terminal.parser.screen().alternate_screen());
        let pid = Pid::from_raw(terminal.child.process_id().unwrap() as i32).unwrap();
        match signal {
            Some(signal) => kill_process(pid, signal).unwrap(),
            None => drop(terminal.press("\x03")),
        }
        assert_eq!(terminal.ends(), u32::from(signal.is_some()));
        assert_eq!(terminal.saved().view().events().len(), 2);
    }
}

#[test]
fn the_screen_follows_the_size_of_the_window() {
    let mut terminal = Terminal::open(&["play", "--bot", "hunter"], &[]);
    terminal.sees("Carrier").press("s\r").sees("Aiming").sees("A  B  C");
    terminal.resize(40, 120).sees("A    B    C").resize(10, 50).sees("Enlarge the window");
    terminal.resize(24, 80).sees("A  B  C").press("b2").sees("Aiming at B2");
}

#[test]
fn no_color_and_an_ascii_locale_are_honoured_and_names_stay_text() {
    let args = ["play", "--bot", "hunter", "--name", "é\x1b]0;title\x07"];
    let mut terminal = Terminal::open(&args, &[("NO_COLOR", "1"), ("LC_ALL", "C")]);
    terminal
        .sees(r"?\u{1b}]0;title")
        .press("s\r")
        .sees("Aiming")
        .press("o")
        .sees("21%")
        .press("\x03");
    assert_eq!(terminal.ends(), 0);
    let written = String::from_utf8(terminal.written.clone()).unwrap();
    assert!(written.is_ascii());
    assert!(
        ["38;5", "48;5", "38;2", "48;2", "\x1b]", "\x07"]
            .iter()
            .all(|code| !written.contains(code))
    );
}

#[test]
fn the_review_of_an_unfinished_game_does_not_show_the_ships() {
    let save = project("tests/fixtures/release-1/save.json");
    let mut terminal = Terminal::open(&["review", save.to_str().unwrap()], &[]);
    terminal.sees("Ada's shot 1 of 6").press("s\x1b[C").sees("Ada's shot 2 of 6").sees("q close");
    assert!(!terminal.parser.screen().contents().contains(['▐', '▌']));
    assert_eq!(terminal.press("q").ends(), 0);
}

#[test]
fn a_paste_that_the_terminal_does_not_mark_is_no_command() {
    let mut game = Terminal::open(&["play", "--bot", "hunter"], &[]);
    game.sees("Carrier").press("s\r").sees("Aiming").press("proxy").sees("can be pasted here");
    game.press("a1\r").sees("Choose your next");
    assert_eq!(game.saved().view().ending(), None);
}

#[test]
fn a_dumb_terminal_gets_the_plain_game() {
    let mut terminal = Terminal::open(&[], &[("TERM", "dumb")]);
    assert_eq!(terminal.sees("Menu. Type new").press("quit\r").ends(), 0);
    assert!(!terminal.written.contains(&0x1b));
}

#[test]
fn a_sequence_that_arrives_in_two_parts_is_not_taken_for_keys() {
    let save = project("tests/fixtures/release-1/save.json");
    let mut review = Terminal::open(&["review", save.to_str().unwrap()], &[]);
    review.sees("shot 1 of 6").press_split("[<35;10;5M").press_split("[C").sees("shot 2 of 6");
    assert_eq!(review.press("\x1b").ends(), 0);

    let mut game = Terminal::open(&["play", "--bot", "hunter"], &[]);
    game.sees("Carrier").press("s\r").sees("Aiming at E5").press_split("[A").sees("Aiming at E4");
    game.press_split("[<0;10;5M").sees("B2: ");
}
