//! The files of a game, and the order in which they can fail.

use std::io;

use battleship_core::text::printable;
use battleship_core::{BySide, Layout, Rules, Side};

use super::transcript::{INVALID_OPERATION, KABOOM, SHIPS_TOUCH};
use crate::board::{Board, Refusal};
use crate::moves::{self, Move};
use crate::ships::ShipsFile;
use crate::{InputFault, MAX_FILE_SIZE};

/// What a file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Board(Side),
    Moves(Side),
    /// A ships file that the user named.
    Ships(Side),
    /// One that lay beside the board, as [`found_ships_name`].
    FoundShips(Side),
}

/// The name of the ships file that is looked for beside a board.
pub fn found_ships_name(side: Side) -> String {
    format!("OptionalPlayer{}.txt", side.number())
}

/// The files of one game. Each is digested as it is added, so only one need be in memory at once.
pub struct Inputs {
    pub(super) rules: Rules,
    pub(super) players: BySide<PlayerFiles>,
    unreadable: Vec<InputFault>,
    too_large: Vec<InputFault>,
    warnings: Vec<InputFault>,
}

#[derive(Default)]
pub(super) struct PlayerFiles {
    board: Option<Result<Board, Vec<InputFault>>>,
    named_ships: Option<ShipsFile>,
    found_ships: Option<ShipsFile>,
    pub(super) moves_name: String,
    pub(super) moves: Vec<Move>,
}

/// Why a game cannot start: the whole transcript, and the causes that it does not spell out.
pub(super) struct Stop {
    pub(super) line: String,
    pub(super) causes: Vec<InputFault>,
}

impl Inputs {
    /// No files yet, for a game under `rules` that [suit it](crate::rules::for_referee).
    pub fn new(rules: &Rules) -> Inputs {
        let (players, unreadable, too_large, warnings) = Default::default();
        Inputs { rules: rules.clone(), players, unreadable, too_large, warnings }
    }

    /// Adds a file, or the reason why it could not be read. Add files in the order of the
    /// arguments, and give at least one byte past the limit of one that is too large.
    pub fn add(&mut self, role: Role, name: &str, contents: Result<&[u8], &io::Error>) {
        match (role, contents) {
            (Role::FoundShips(_), Err(cause)) if cause.kind() == io::ErrorKind::NotFound => {}
            (Role::FoundShips(_), Err(cause)) => {
                self.warnings.push(InputFault::unreadable(name, cause).into_warning())
            }
            (Role::FoundShips(side), Ok(bytes)) => {
                self.players[side].found_ships = Some(ShipsFile::read(&self.rules, name, bytes))
            }
            (_, Err(cause)) => self.unreadable.push(InputFault::unreadable(name, cause)),
            (_, Ok(bytes)) if bytes.len() > MAX_FILE_SIZE => {
                self.too_large.push(InputFault::too_large(name))
            }
            (Role::Ships(side), Ok(bytes)) => {
                self.players[side].named_ships = Some(ShipsFile::read(&self.rules, name, bytes))
            }
            (Role::Board(side), Ok(bytes)) => {
                self.players[side].board = Some(Board::read(&self.rules, name, bytes))
            }
            (Role::Moves(side), Ok(bytes)) => {
                self.players[side].moves_name = printable(name);
                self.players[side].moves = moves::read(&self.rules, bytes);
            }
        }
    }

    /// Both fleets, adding to `warnings` what standard error should say of them.
    pub(super) fn layouts(&self, warnings: &mut Vec<InputFault>) -> Result<BySide<Layout>, Stop> {
        if !self.unreadable.is_empty() {
            let names: Vec<&str> =
                self.unreadable.iter().map(|fault| fault.file.as_str()).collect();
            let line = format!("IOError: input file(s) {} is/are not reachable.", names.join(", "));
            return Err(Stop { line, causes: self.unreadable.clone() });
        }
        if !self.too_large.is_empty() {
            return Err(Stop { line: KABOOM.into(), causes: self.too_large.clone() });
        }
        warnings.extend(self.warnings.iter().cloned());
        BySide::try_from_fn(|side| self.players[side].layout(side, warnings))
    }
}

impl PlayerFiles {
    fn layout(&self, side: Side, warnings: &mut Vec<InputFault>) -> Result<Layout, Stop> {
        let fleet = match (&self.board, &self.named_ships, &self.found_ships) {
            (None, ..) => Err(Refusal::Unreadable(vec![InputFault::new(
                &side.to_string(),
                "there is no board",
                "add one",
            )])),
            (Some(Err(faults)), ..) => Err(Refusal::Unreadable(faults.clone())),
            (Some(Ok(board)), None, Some(found)) => board.fleet_with_found(found),
            (Some(Ok(board)), named, _) => board.fleet(named.as_ref()),
        };
        match fleet {
            Ok(fleet) => {
                warnings.extend(fleet.warnings);
                Ok(fleet.layout)
            }
            Err(Refusal::Illegal(causes)) => Err(Stop { line: INVALID_OPERATION.into(), causes }),
            Err(Refusal::Touching(causes)) => Err(Stop { line: SHIPS_TOUCH.into(), causes }),
            Err(Refusal::Unreadable(causes)) => {
                Err(Stop { line: format!("ValueError: {}.", causes[0]), causes })
            }
        }
    }
}
