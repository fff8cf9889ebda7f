//! *Battle of Ships*: a whole game from four files.

mod inputs;
mod transcript;

use battleship_core::{BySide, Cell, Game, Layout, MoveError, Rules, ShotError, Side};

pub use inputs::{Inputs, Role, found_ships_name};
pub use transcript::Form;
use transcript::Printer;

use crate::InputFault;
use crate::moves::{BadMove, MOST_BAD_MOVES, Move, notation};
pub use transcript::{INVALID_OPERATION, KABOOM, SHIPS_TOUCH};

/// The usual name of the file that gets the transcript.
pub const OUTPUT_NAME: &str = "Battleship.out";

/// Whether `text` starts as a game's transcript does, or is the one line of a game that never began.
pub fn is_transcript(text: &str) -> bool {
    let is_refusal = ["IOError: ", "ValueError: ", "AssertionError: ", KABOOM]
        .iter()
        .any(|it| text.starts_with(it));
    text.starts_with(transcript::TITLE) || (is_refusal && text.trim_end().lines().count() == 1)
}

/// The round of the last of `shooters`, who are those of each shot so far. A round ends when Player 2's
/// turn does.
pub fn round(shooters: &[Side]) -> usize {
    1 + shooters.windows(2).filter(|pair| *pair == [Side::Two, Side::One]).count()
}

/// All that came of a game.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// What goes to standard output and to `Battleship.out`.
    pub transcript: String,
    /// The game as far as it went; `None` if a file stopped it from starting.
    pub game: Option<Game>,
    /// Every move that was read, good or bad, in order.
    pub attempts: Vec<Attempt>,
    /// What goes to standard error: warnings, and the causes of the transcript's fixed lines.
    pub notes: Vec<InputFault>,
}

/// One `Enter your move:` of a transcript.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    pub side: Side,
    pub round: usize,
    /// The text after the prompt.
    pub echo: String,
    pub cell: Result<Cell, BadMove>,
}

impl Report {
    /// The report for a failure that nothing foresaw.
    pub fn kaboom() -> Report {
        Report { transcript: format!("{KABOOM}\n"), ..Report::default() }
    }

    /// Whether the game was played to its end.
    pub fn is_finished(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.view().ending().is_some())
    }
}

impl Inputs {
    /// Plays the game as far as it goes.
    pub fn play(&self, form: Form) -> Report {
        let mut report = Report::default();
        self.play_into(form, &mut report);
        report
    }

    /// Like [`Inputs::play`], for a caller that wants the transcript so far even after a panic.
    pub fn play_into(&self, form: Form, report: &mut Report) {
        let (last_line, causes) = match self.layouts(&mut report.notes) {
            Err(stop) => (stop.line, stop.causes),
            Ok(layouts) => {
                let mut game = start(&self.rules, layouts);
                let played = self.play_turns(&mut game, form, report);
                report.game = Some(game);
                let Err(cause) = played else { return };
                (KABOOM.into(), vec![cause])
            }
        };
        report.transcript += &(last_line + "\n");
        report.notes.extend(causes);
    }

    fn play_turns(
        &self,
        game: &mut Game,
        form: Form,
        report: &mut Report,
    ) -> Result<(), InputFault> {
        let mut players = BySide::from_fn(|side| {
            let files = &self.players[side];
            Mover {
                side,
                file: &files.moves_name,
                moves: files.moves.iter(),
                last: None,
                bad_moves: 0,
            }
        });
        report.transcript += transcript::TITLE;
        let (printer, mut shooters) = (Printer::new(&self.rules, form), Vec::new());
        while let Some(turn) = game.view().turn() {
            shooters.push(turn.side);
            let round = round(&shooters);
            printer.frame(&mut report.transcript, game.view(), turn.side, round);
            while !players[turn.side].attempt(game, round, report)? {}
        }
        printer.finale(&mut report.transcript, game);
        Ok(())
    }
}

fn start(rules: &Rules, layouts: BySide<Layout>) -> Game {
    let mut game = Game::new(rules.clone());
    for side in Side::BOTH {
        game.place(side, layouts[side].clone()).expect("boards are read under these rules");
    }
    game
}

/// One player's way through their move file.
struct Mover<'a> {
    side: Side,
    file: &'a str,
    moves: std::slice::Iter<'a, Move>,
    last: Option<&'a Move>,
    bad_moves: usize,
}

impl Mover<'_> {
    /// Reads the next move, and says whether it could be played.
    fn attempt(
        &mut self,
        game: &mut Game,
        round: usize,
        report: &mut Report,
    ) -> Result<bool, InputFault> {
        let Some(next) = self.moves.next() else {
            let message = format!("{}'s moves ran out in round {round}", self.side);
            let and =
                if game.view().rules().spec().finish_round { " and the round is over" } else { "" };
            let fault = InputFault::new(
                self.file,
                message,
                format_args!("add moves until one fleet is sunk{and}"),
            );
            return Err(InputFault {
                span: self.last.map(|last| Box::new(last.span.clone())),
                ..fault
            });
        };
        self.last = Some(next);
        let cell = next.cell.and_then(|cell| match game.fire(self.side, &[cell]) {
            Ok(_) => Ok(cell),
            Err(MoveError::Shot(ShotError::Repeated(_))) => Err(BadMove::Repeated),
            Err(other) => {
                unreachable!("a cell of the board, on this player's turn, was refused: {other}")
            }
        });
        self.bad_moves += usize::from(cell.is_err());
        if self.bad_moves > MOST_BAD_MOVES {
            let message = format!("{} has made more than 10,000 bad moves", self.side);
            return Err(InputFault::new(self.file, message, "check that it is a move file")
                .at(next.span.clone()));
        }
        let echo = cell.map_or_else(|_| next.typed.clone(), notation);
        report.transcript += &transcript::prompt(&echo);
        if let Err(bad) = cell {
            let rules = game.view().rules();
            report.transcript += &transcript::complaint(rules, bad);
            if matches!(bad, BadMove::OffBoard | BadMove::Repeated) {
                report.notes.push(next.fault(rules, self.file, bad).into_warning());
            }
        }
        report.attempts.push(Attempt { side: self.side, round, echo, cell });
        Ok(cell.is_ok())
    }
}
