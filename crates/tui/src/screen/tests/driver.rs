//! An app on a buffer, with a player who waits until it has nothing more to do.

use std::time::{Duration, Instant};

use battleship_ai::Strategy;
use battleship_core::{Game, Rules};
use battleship_session::Opponent;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::Rect;
use tempfile::TempDir;

use crate::screen::app::App;
use crate::screen::look::{Colours, Look};
use crate::{Lobby, Program, Start, Store};

pub(super) const COLOUR: Look = Look { colours: Colours::True, unicode: true };
pub(super) const BARE: Look = Look { colours: Colours::None, unicode: false };
pub(super) const HUNTER: Opponent = Opponent::Computer(Strategy::Hunter);

pub(super) struct Driver {
    pub(super) app: App,
    pub(super) size: (u16, u16),
    pub(super) data: TempDir,
    clock: Instant,
}

pub(super) fn named(rules: &str) -> Rules {
    Rules::named(rules).unwrap()
}

impl Driver {
    pub(super) fn new(rules: Rules, start: Start, look: Look) -> Driver {
        Driver::with(None, rules, start, look)
    }

    pub(super) fn against_program(program: Program) -> Driver {
        Driver::with(
            Some(program.clone()),
            Rules::classic(),
            Start::New(program.opponent()),
            COLOUR,
        )
    }

    fn with(program: Option<Program>, rules: Rules, start: Start, look: Look) -> Driver {
        let data = TempDir::new().unwrap();
        let lobby = Lobby { rules, program, ..Lobby::new(Store::under(data.path()), 1) };
        let app = App::playing(lobby, start, look).unwrap();
        Driver { app, size: (80, 24), data, clock: Instant::now() }
    }

    pub(super) fn against(opponent: Opponent, rules: &str) -> Driver {
        Driver::new(named(rules), Start::New(opponent), COLOUR)
    }

    pub(super) fn tick(&mut self) {
        self.clock += Duration::from_secs(1);
        self.app.tick(self.clock);
    }

    pub(super) fn buffer(&mut self) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, self.size.0, self.size.1));
        self.app.draw(&mut buffer);
        buffer
    }

    pub(super) fn text(&mut self) -> String {
        let buffer = self.buffer();
        let rows = buffer.content.chunks(self.size.0.max(1).into());
        let rows = rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>());
        rows.map(|row| row.trim_end().to_owned() + "\n").collect()
    }

    /// The screen, once it no longer says that something is being worked on.
    pub(super) fn settled(&mut self) -> String {
        self.until(|text| !text.contains("thinking") && !text.contains("Working out"))
    }

    #[track_caller]
    pub(super) fn sees(&mut self, wanted: &str) -> &mut Driver {
        self.until(|text| text.contains(wanted));
        self
    }

    #[track_caller]
    fn until(&mut self, holds: impl Fn(&str) -> bool) -> String {
        let deadline = Instant::now() + Duration::from_secs(60);
        loop {
            self.tick();
            let text = self.text();
            if holds(&text) {
                return text;
            }
            assert!(Instant::now() < deadline, "the screen stays at:\n{text}");
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    /// Presses keys without waiting. `\n` is Enter, and other control characters are as typed.
    pub(super) fn press(&mut self, keys: &str) -> &mut Driver {
        for key in keys.chars() {
            self.app.handle(&Event::Key(match key {
                '\n' => KeyCode::Enter.into(),
                '\t' => KeyCode::Tab.into(),
                '\x1b' => KeyCode::Esc.into(),
                '\x7f' => KeyCode::Backspace.into(),
                '\x01'..='\x1a' => {
                    KeyEvent::new(KeyCode::Char((key as u8 + 96).into()), KeyModifiers::CONTROL)
                }
                other => KeyCode::Char(other).into(),
            }));
        }
        self
    }

    /// Presses keys, and lets the screen settle after each Enter and at the end.
    pub(super) fn play(&mut self, keys: &str) -> &mut Driver {
        for part in keys.split_inclusive('\n') {
            self.press(part).settled();
        }
        self
    }

    pub(super) fn mouse(&mut self, kind: MouseEventKind, column: u16, row: u16) -> &mut Driver {
        self.buffer();
        self.app.handle(&Event::Mouse(MouseEvent {
            kind,
            column,
            row,
            modifiers: KeyModifiers::NONE,
        }));
        self
    }

    pub(super) fn click(&mut self, column: u16, row: u16) -> &mut Driver {
        self.mouse(MouseEventKind::Down(MouseButton::Left), column, row)
    }

    pub(super) fn saves(&self) -> usize {
        Store::under(self.data.path()).entries().unwrap().len()
    }

    /// The latest game, as it is on disk.
    pub(super) fn saved(&self) -> Game {
        Store::under(self.data.path()).entries().unwrap().remove(0).game.unwrap()
    }
}
