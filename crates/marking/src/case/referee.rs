//! A case of Battle of Ships, and the cases that are made from it for experiments.

use std::io::ErrorKind;

use battleship_classroom::moves::{self, BadMove, notation};
use battleship_classroom::referee::{
    self, Attempt, Form, Inputs, OUTPUT_NAME, Role, SHIPS_TOUCH, found_ships_name,
};
use battleship_classroom::{board, ships};
use battleship_core::text::{decode, printable};
use battleship_core::{BySide, Cell, Ending, Layout, Rules, Side};

use super::{ARGUMENTS, Case, Expected, Files, Game, usual_arguments};
use crate::layouts::Moved;
use crate::read::OutputLine;
use crate::read::referee::read;
use crate::{Category, Variation};

pub(crate) struct RefereeGame {
    /// The four arguments, printable.
    pub(crate) names: [String; 4],
    /// There are none if a file stops the game from starting.
    pub(crate) fleets: Option<BySide<Layout>>,
    /// Each player's moves that are read, good or bad.
    pub(crate) attempts: BySide<Vec<Attempt>>,
    /// Who fires each shot.
    shooters: Vec<Side>,
    pub(crate) is_finished: bool,
    pub(crate) is_draw: bool,
    /// Whether its moves have been cut short on purpose, so that only they are judged.
    pub(crate) is_fragment: bool,
}

impl RefereeGame {
    /// The round of the move that `due` makes after so many `shots`, or else of the last of those.
    pub(crate) fn round(&self, shots: usize, due: Option<Side>) -> usize {
        referee::round(&Vec::from_iter(self.shooters.iter().copied().take(shots).chain(due)))
    }
}

fn contents<'a>(files: &'a Files, name: &str) -> Option<&'a [u8]> {
    files.iter().find(|file| file.0 == name).map(|file| &file.1[..])
}

impl Case {
    /// A case of Battle of Ships. Without a `Battleship.out` in `folder`, the engine supplies it.
    /// The `rules` are those of a [`Version`](crate::Version).
    pub fn referee(rules: &Rules, name: String, arguments: [String; 4], folder: &Files) -> Case {
        let (mut inputs, mut files) = (Inputs::new(rules), Files::new());
        let ships = Side::BOTH.map(|side| (Role::FoundShips(side), found_ships_name(side)));
        for (role, name) in ARGUMENTS.into_iter().zip(arguments.clone()).chain(ships) {
            inputs.add(role, &name, contents(folder, &name).ok_or(&ErrorKind::NotFound.into()));
            files.extend(contents(folder, &name).map(|bytes| (name, bytes.to_vec())));
        }
        let report = inputs.play(Form::Graders);
        let layout = |side: Side| report.game.as_ref()?.layout(side).cloned();
        let of =
            |side: Side| report.attempts.iter().filter(|it| it.side == side).cloned().collect();
        let game = RefereeGame {
            names: arguments.each_ref().map(|name| printable(name)),
            fleets: BySide::try_from_fn(|side| layout(side).ok_or(())).ok(),
            attempts: BySide::from_fn(of),
            shooters: report
                .attempts
                .iter()
                .filter(|it| it.cell.is_ok())
                .map(|it| it.side)
                .collect(),
            is_finished: report.is_finished(),
            is_draw: report
                .game
                .as_ref()
                .is_some_and(|it| it.view().ending() == Some(&Ending::Draw)),
            is_fragment: false,
        };
        let mut case = Case {
            name,
            category: Category::Play,
            warning: None,
            files,
            arguments: arguments.into(),
            stdin: String::new(),
            rules: rules.clone(),
            game: Game::Referee(Box::new(game)),
            expected: Expected::new(&report.transcript),
            given: None,
        };
        case.expect(contents(folder, OUTPUT_NAME));
        let is_odd =
            case.arguments != usual_arguments() || case.is_wrapped() || case.is_free_form();
        let good = if is_odd { Category::FileHandling } else { Category::Play };
        case.category = match error_class(rules, case.expected.facts()) {
            _ if case.expected.facts().trim_end() == SHIPS_TOUCH => Category::AssertionError,
            // The assignment gives a bad board no class, so it is among "any other" errors.
            Some(class) if report.game.is_none() && class != Category::IoError => Category::Kaboom,
            class => class.unwrap_or(good),
        };
        case
    }

    /// All that goes into a program's folder. The assignment lets it read the files of ships, so
    /// any that the case lacks are made from its boards.
    pub fn working_files(&self) -> Files {
        let mut files = self.files.clone();
        for side in Side::BOTH.into_iter().filter(|_| matches!(self.game, Game::Referee(_))) {
            let (name, board) = (found_ships_name(side), self.file(Role::Board(side)));
            let fleet = || match &self.game {
                Game::Referee(game) if let Some(fleets) = &game.fleets => {
                    Some(fleets[side].clone())
                }
                _ => board::read_layout(&self.rules, "", board).ok(),
            };
            if contents(&files, &name).is_none() {
                files.extend(fleet().map(|fleet| (name, ships::write(&fleet).trim_end().into())));
            }
        }
        files
    }

    fn argument(&self, role: Role) -> &str {
        &self.arguments[ARGUMENTS.iter().position(|&it| it == role).unwrap_or_default()]
    }

    /// Empty if it is missing.
    fn file(&self, role: Role) -> &[u8] {
        contents(&self.files, self.argument(role)).unwrap_or_default()
    }

    fn is_wrapped(&self) -> bool {
        Side::BOTH.iter().any(|&side| self.file(Role::Moves(side)).trim_ascii().contains(&b'\n'))
    }

    /// Whether a file is written in a way that we read, but the assignment does not show.
    fn is_free_form(&self) -> bool {
        Side::BOTH.into_iter().any(|side| {
            let [board, moves] =
                [Role::Board(side), Role::Moves(side)].map(|it| self.file(it).trim_ascii_end());
            let is_usual = |byte: &u8| byte.is_ascii_uppercase() || b";\r\n".contains(byte);
            !board.iter().all(is_usual)
                || !moves.iter().all(|it| is_usual(it) || it.is_ascii_digit() || *it == b',')
                || !moves.ends_with(b";")
                || moves.windows(2).any(|it| it == b";0")
        })
    }

    /// The same case with other contents for these files.
    fn with_files(&self, changes: impl IntoIterator<Item = (Role, String)>) -> Case {
        let mut files = self.files.clone();
        for (role, text) in changes {
            let ships =
                if let Role::Board(side) = role { found_ships_name(side) } else { String::new() };
            // A program may care how lines end, so that must not change with the rest.
            let old = decode(self.file(role));
            let text = if old.contains("\r\n") { text.replace('\n', "\r\n") } else { text };
            let text = text + &old[old.trim_end_matches(['\r', '\n']).len()..];
            files.retain(|(name, _)| name != self.argument(role) && *name != ships);
            files.push((self.argument(role).into(), text.into()));
        }
        Case::referee(
            &self.rules,
            self.name.clone(),
            ARGUMENTS.map(|role| self.argument(role).into()),
            &files,
        )
    }

    pub(crate) fn with_moves(&self, moves: impl Fn(Side) -> Vec<String>) -> Case {
        self.with_files(Side::BOTH.map(|side| (Role::Moves(side), move_file(moves(side)))))
    }
}

pub(crate) fn move_file(moves: impl IntoIterator<Item = String>) -> String {
    moves.into_iter().map(|typed| typed + ";").collect()
}

/// That of the error which ends `transcript`, or else of its first.
fn error_class(rules: &Rules, transcript: &str) -> Option<Category> {
    if !transcript.contains("Error") && !transcript.contains("kaBOOM") {
        return None;
    }
    let lines = read(rules, transcript);
    let last = lines.iter().rev().nth(1).and_then(OutputLine::error_class);
    last.or_else(|| lines.iter().find_map(OutputLine::error_class))
}

pub(super) fn is_of_other_rules(rules: &Rules, given: &str) -> bool {
    let Some((_, rest)) = given.split_once("Grid Size: ") else { return false };
    let frame = rest.split("Enter your move").next().unwrap_or_default();
    let size = format!("{}x{}", rules.rows(), rules.columns());
    frame.split_whitespace().next() != Some(&size)
        || rules.spec().fleet.iter().any(|it| !frame.contains(&it.name))
}

/// The `expected` output, with the apostrophes and the ending of a `given` one.
pub(super) fn in_form_of(expected: &str, given: &str) -> String {
    let text = expected.trim_end().to_owned() + &given[given.trim_end().len()..];
    if given.contains("1’s") { text.replace("'s", "’s") } else { text }
}

pub(super) fn without(case: &Case, game: &RefereeGame, variation: Variation) -> Option<Case> {
    let fleets = game.fleets.as_ref().filter(|_| game.is_finished)?;
    let moves = BySide::from_fn(|side| moves::read(&case.rules, case.file(Role::Moves(side))));
    let keeping = |is_kept: &dyn Fn(Side, usize) -> bool| {
        let kept = |side: Side| {
            let all = moves[side].iter().enumerate();
            Vec::from_iter(all.filter(|it| is_kept(side, it.0)).map(|it| it.1.typed.clone()))
        };
        Side::BOTH.iter().any(|&it| kept(it).len() < moves[it].len()).then(|| case.with_moves(kept))
    };
    let clean = |fleet: &dyn Fn(Side) -> Layout, cell: &dyn Fn(Side, Cell) -> Cell| {
        let files = Side::BOTH.map(|side| {
            let shots =
                moves[side].iter().filter_map(|it| Some(notation(cell(!side, it.cell.ok()?))));
            [
                (Role::Board(side), board::write(&fleet(side)).trim_end().into()),
                (Role::Moves(side), move_file(shots)),
            ]
        });
        case.with_files(files.concat())
    };
    let as_they_are = || clean(&|side| fleets[side].clone(), &|_, cell| cell);
    let has_spare_cells = |side: &Side| {
        let board = decode(case.file(Role::Board(*side)));
        board.lines().filter(|row| row.matches(';').count() == case.rules.columns()).count()
            == case.rules.rows()
    };
    match variation {
        Variation::OtherNames => (case.arguments != usual_arguments()).then(|| {
            let usual = |name: &String| case.arguments.iter().position(|it| it == name);
            let renamed = case.files.iter().map(|(name, bytes)| {
                (
                    usual(name).map_or(name.clone(), |at| usual_arguments()[at].clone()),
                    bytes.clone(),
                )
            });
            Case::referee(&case.rules, case.name.clone(), usual_arguments(), &renamed.collect())
        }),
        Variation::WrappedMoves => case.is_wrapped().then(|| {
            case.with_moves(|side| moves[side].iter().map(|it| it.typed.clone()).collect())
        }),
        Variation::BadInput => {
            keeping(&|side, index| game.attempts[side].get(index).is_none_or(|it| it.cell.is_ok()))
        }
        Variation::FreeForm => case.is_free_form().then(as_they_are),
        Variation::ElevenCells => Side::BOTH.iter().any(has_spare_cells).then(as_they_are),
        Variation::SpareMoves => keeping(&|side, index| index < game.attempts[side].len()),
        _ if variation.is_of_layout() => {
            let moved =
                BySide::try_from_fn(|it| Moved::without(variation, &fleets[it]).ok_or(())).ok()?;
            (!moved.one.is_same() || !moved.two.is_same()).then(|| {
                clean(&|side| moved[side].fleet.clone(), &|side, cell| moved[side].cell(cell))
            })
        }
        _ => None,
    }
}

pub(super) fn with_bad_moves(case: &Case, game: &RefereeGame, bad: &RefereeGame) -> Option<Case> {
    let moves = |side: Side| {
        let good = &game.attempts[side];
        let (mut moves, mut shots) = (Vec::new(), good.iter().map(|it| it.echo.clone()));
        for attempt in &bad.attempts[side] {
            match attempt.cell {
                // The last shot ends the game, so it waits until every bad move is made.
                Ok(_) if shots.len() > 1 => moves.extend(shots.next()),
                Ok(_) => {}
                Err(BadMove::Repeated) => moves.extend(good.first().map(|it| it.echo.clone())),
                Err(_) => moves.push(attempt.echo.clone()),
            }
        }
        moves.into_iter().chain(shots).collect()
    };
    bad.is_finished.then(|| case.with_moves(moves))
}
