//! *Ultimate Battleships*: two players at a prompt.
//!
//! ```
//! use battleship_classroom::ultimate::Ultimate;
//! use battleship_core::Rules;
//!
//! let (mut game, _first_screen) = Ultimate::start(&Rules::ultimate());
//! assert!(game.answer(b"carrier 7 1 h").text.starts_with("Carrier cannot be placed outside"));
//! ```

mod input;
mod intro;
mod screen;

use battleship_core::{Game, Rules, Setup, Side};

pub use input::Mistake;
pub use intro::intro;
pub use screen::{Frame, Prompt, Screen};

/// Whether `text` has the end of the game's first screen, under whatever rules.
pub fn is_transcript(text: &str) -> bool {
    text.contains("\tPlayer 2\n\nShips to be placed: ")
        && text.contains("It is Player 1's turn to place their ships.\n")
}

/// A game, and the prompt that it stands at.
pub struct Ultimate {
    game: Game,
    /// The player at the keyboard.
    side: Side,
    /// Their fleet, while they place it.
    setup: Setup,
    prompt: Option<Prompt>,
    is_first_line: bool,
}

impl Ultimate {
    /// A new game and its first screen, which follows the intro. The `rules` must
    /// [suit it](crate::rules::for_ultimate).
    pub fn start(rules: &Rules) -> (Ultimate, Screen) {
        let setup = Setup::new(rules);
        let mut game = Ultimate {
            game: Game::new(rules.clone()),
            side: Side::One,
            setup,
            prompt: None,
            is_first_line: true,
        };
        let screen = game.show("");
        (game, screen)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The player at the keyboard.
    pub fn side(&self) -> Side {
        self.side
    }

    /// Takes one line, with or without its line end.
    pub fn answer(&mut self, line: &[u8]) -> Screen {
        // Every prompt refuses a line that is not UTF-8 just as it refuses an empty one.
        let mut line = str::from_utf8(line).unwrap_or_default();
        if std::mem::take(&mut self.is_first_line) {
            line = line.strip_prefix('\u{feff}').unwrap_or(line);
        }
        let is = |word: &str| line.trim().eq_ignore_ascii_case(word);
        let screen = match self.prompt {
            Some(Prompt::Place) => self.place(line),
            Some(Prompt::Strike) => self.strike(line),
            Some(Prompt::Confirm) if is("y") => Ok(self.confirm()),
            Some(Prompt::Confirm) if is("n") => {
                self.setup = Setup::new(self.game.view().rules());
                Ok(self.show(""))
            }
            Some(Prompt::Yield(_)) if is("done") => Ok(self.hand_over()),
            prompt => Ok(self.ask(String::new(), prompt)),
        };
        screen.unwrap_or_else(|mistakes| self.show(&format!("{}\n", mistakes[0])))
    }

    /// Every check that `line` would fail now, in order. The first gives the message.
    pub fn mistakes(&self, line: &str) -> Vec<Mistake> {
        let view = self.game.view();
        let mistakes = match self.prompt {
            Some(Prompt::Place) => input::ship(view.rules(), &self.setup, line).err(),
            Some(Prompt::Strike) => input::target(view.target(self.side), line).err(),
            _ => None,
        };
        mistakes.unwrap_or_default()
    }

    fn place(&mut self, line: &str) -> Result<Screen, Vec<Mistake>> {
        let ship = input::ship(self.game.view().rules(), &self.setup, line)?;
        self.setup.place(ship).expect("there is room for it");
        Ok(self.show(""))
    }

    fn confirm(&mut self) -> Screen {
        let setup = std::mem::replace(&mut self.setup, Setup::new(self.game.view().rules()));
        let layout = setup.finish().expect("only a whole fleet is offered for confirming");
        self.game.place(self.side, layout).expect("each side places once");
        self.hand_over()
    }

    fn strike(&mut self, line: &str) -> Result<Screen, Vec<Mistake>> {
        let cell = input::target(self.game.view().target(self.side), line)?;
        let event = self.game.fire(self.side, &[cell]).expect("the cell can be struck");
        let result =
            if event.shots.iter().any(|shot| shot.outcome.is_hit()) { "Hit!\n" } else { "Miss.\n" };
        Ok(match self.game.view().turn() {
            Some(turn) if turn.side != self.side => {
                self.ask(result.into(), Some(Prompt::Yield(turn.side)))
            }
            _ => self.show(result),
        })
    }

    fn hand_over(&mut self) -> Screen {
        self.side = !self.side;
        Screen { handed_to: Some(self.side), ..self.show("") }
    }

    /// The whole screen for the player at the keyboard, under `message`.
    fn show(&mut self, message: &str) -> Screen {
        let seat = self.game.seat(self.side);
        let (side, view) = (seat.side, seat.view);
        let ships = seat.layout.map_or(self.setup.ships(), |layout| layout.ships());
        let left: String = self
            .setup
            .remaining()
            .map(|class| format!("{} ", view.rules().class(class).name))
            .collect();
        let (words, prompt) = match view.ending().and_then(|ending| ending.winner()) {
            Some(winner) => (format!("{winner} has won!\nThanks for playing.\n"), None),
            None if view.is_placed(side) => {
                (format!("It is {side}'s turn to strike.\n"), Some(Prompt::Strike))
            }
            None if left.is_empty() => (String::new(), Some(Prompt::Confirm)),
            None => (
                format!("Ships to be placed: {left}\nIt is {side}'s turn to place their ships.\n"),
                Some(Prompt::Place),
            ),
        };
        self.ask(format!("{message}{}{words}", screen::boards(view, side, ships)), prompt)
    }

    fn ask(&mut self, text: String, prompt: Option<Prompt>) -> Screen {
        self.prompt = prompt;
        let question = prompt.map(|it| it.text(self.game.view().rules())).unwrap_or_default();
        Screen { handed_to: None, text, prompt, question }
    }
}
