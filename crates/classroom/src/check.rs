//! Every fault in a board, ships or move file, without playing a game.

use std::io;

use battleship_core::text::{decode, printable};
use battleship_core::{CellSet, Layout, Rules, TurnRule};
use serde::{Deserialize, Serialize};

use crate::board::{self, Board, Fleet, Refusal};
use crate::file_name::FileName;
use crate::moves::{self, BadMove};
use crate::ships::{self, ShipsFile};
use crate::source::lines;
use crate::{InputFault, MAX_FILE_SIZE, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Board,
    Ships,
    Moves,
}

impl Kind {
    /// Goes by what a file holds, and by its name only if that does not tell.
    pub fn recognise(rules: &Rules, name: &str, bytes: &[u8]) -> Option<Kind> {
        let start = &bytes[..bytes.len().min(1 << 16)];
        let (text, name) = (decode(start), FileName::new(name));
        if board::resembles(rules, &text) {
            Some(Kind::Board)
        } else if ships::resembles(&text) {
            Some(Kind::Ships)
        } else if name.is_of_moves()
            || moves::read(rules, start).iter().any(|read| read.cell.is_ok())
        {
            Some(Kind::Moves)
        } else if name.is_of_ships() {
            Some(Kind::Ships)
        } else {
            name.is_of_board().then_some(Kind::Board)
        }
    }

    /// Like [`Kind::recognise`], for a file that must be something.
    pub fn guess(rules: &Rules, name: &str, bytes: &[u8]) -> Kind {
        Kind::recognise(rules, name, bytes).unwrap_or(Kind::Board)
    }
}

/// What was found in one file.
#[derive(Clone, Debug)]
pub struct Findings {
    pub file: String,
    /// `None` if it could not be read.
    pub kind: Option<Kind>,
    /// In the order of the file. A board's include those that it shows in its ships file.
    pub faults: Vec<InputFault>,
    /// The fleet of a good board.
    pub layout: Option<Layout>,
    /// The good moves of a move file, or the ships that a ships file lists.
    pub count: usize,
}

impl Findings {
    fn new(file: &str, kind: Option<Kind>, mut faults: Vec<InputFault>) -> Findings {
        let file = printable(file);
        faults.sort_by_key(|fault| {
            (fault.file != file, fault.span.as_ref().map(|span| (span.line, span.column)))
        });
        Findings { file, kind, faults, layout: None, count: 0 }
    }

    pub fn unreadable(file: &str, cause: &io::Error) -> Findings {
        Findings::new(file, None, vec![InputFault::unreadable(file, cause)])
    }

    /// Whether there is no error, though there may be warnings.
    pub fn is_good(&self) -> bool {
        !self.faults.iter().any(InputFault::is_error)
    }
}

/// The ships file that goes with a board.
#[derive(Clone, Copy)]
pub enum Companion<'a> {
    None,
    Named(&'a ShipsFile),
    Found(&'a ShipsFile),
}

pub fn board(rules: &Rules, file: &str, bytes: &[u8], ships: Companion) -> Findings {
    let fleet = Board::read(rules, file, bytes).and_then(|board| {
        let fleet = match ships {
            Companion::None => board.fleet(None),
            Companion::Named(ships) => board.fleet(Some(ships)),
            Companion::Found(ships) => board.fleet_with_found(ships),
        };
        fleet.map_err(Refusal::into_faults)
    });
    match fleet {
        Ok(Fleet { layout, mut warnings, .. }) => {
            warnings.extend(unusual_form(file, bytes, &layout));
            Findings { layout: Some(layout), ..Findings::new(file, Some(Kind::Board), warnings) }
        }
        Err(faults) => Findings::new(file, Some(Kind::Board), faults),
    }
}

/// A warning if a good board is not written as the assignment shows, since a program need read no other.
fn unusual_form(file: &str, bytes: &[u8], layout: &Layout) -> Option<InputFault> {
    let (text, usual) = (decode(bytes), board::write(layout));
    let warning = |help: &str| {
        let message = "this is not the assignment's form, so a right program may fail on it";
        InputFault::new(file, message, help).into_warning()
    };
    let rows = usual.lines().map(Some).chain(std::iter::repeat(None));
    let mut pairs = (1..).zip(lines(text.trim_end_matches(['\r', '\n'])).zip(rows));
    match pairs.find(|&(_, (line, row))| Some(line) != row) {
        Some((number, (line, row))) => {
            let help = row.map_or("delete what follows the last row".into(), |row| {
                format!("write only the rows, with capitals and `;`, so that this line is `{row}`")
            });
            Some(warning(&help).at(Span::within(number, line, line)))
        }
        None => {
            (text.as_bytes() != bytes).then(|| warning("save it as UTF-8, with no byte-order mark"))
        }
    }
}

pub fn ships(ships: &ShipsFile) -> Findings {
    let findings = Findings::new(ships.name(), Some(Kind::Ships), ships.faults().to_vec());
    Findings { count: ships.entries().len(), ..findings }
}

/// Like [`ships`], for a file that goes with none of the boards being checked.
pub fn stray_ships(file: &ShipsFile) -> Findings {
    let stray = InputFault::new(
        file.name(),
        "it was compared with no board",
        "check it with its board alone",
    );
    let mut findings = ships(file);
    findings.faults.push(stray.into_warning());
    findings
}

pub fn moves(rules: &Rules, file: &str, bytes: &[u8]) -> Findings {
    if bytes.len() > MAX_FILE_SIZE {
        return Findings::new(file, Some(Kind::Moves), vec![InputFault::too_large(file)]);
    }
    let mut faults = moves::spoilt_columns(file, bytes);
    if !faults.is_empty() {
        return Findings::new(file, Some(Kind::Moves), faults);
    }
    let (all, mut shot) = (moves::read(rules, bytes), CellSet::default());
    for read in &all {
        match read.cell {
            Ok(cell) if shot.insert(cell) => {}
            Ok(_) => faults.push(read.fault(rules, file, BadMove::Repeated)),
            Err(bad) => faults.push(read.fault(rules, file, bad)),
        }
    }
    if let Some(last) = all.get(moves::most_moves(rules) - 1) {
        let stop = InputFault::new(
            file,
            "no game reads past this move, and nor did the check",
            "shorten the file",
        );
        faults.push(stop.at(last.span.clone()).into_warning());
    }
    // Where a hit shoots again, a player may lose before their first move.
    let fewest = match rules.spec().turn {
        TurnRule::OneShot => rules.fleet_cells() - usize::from(!rules.spec().finish_round),
        _ => 0,
    };
    if shot.is_empty() && faults.is_empty() {
        faults.push(InputFault::new(
            file,
            "the file has no moves",
            format_args!(
                "write moves like `{}`",
                moves::examples(rules).map(|it| it + ";").concat()
            ),
        ));
    } else if shot.len() < fewest && faults.is_empty() {
        let message = format!(
            "every game lasts {fewest} rounds or more, and there are moves for {}",
            shot.len()
        );
        faults.push(InputFault::new(file, message, "add moves").into_warning());
    }
    Findings { count: shot.len(), ..Findings::new(file, Some(Kind::Moves), faults) }
}
