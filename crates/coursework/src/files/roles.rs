//! Which of a student's files is which. Nothing is guessed: where a file could be two things, the
//! student is asked. Only their own choices last, so a mended file is judged afresh.

use battleship_classroom::check::Kind;
use battleship_classroom::file_name::FileName;
use battleship_core::{Rules, Side};
use battleship_marking::is_python;
use serde::{Deserialize, Serialize};
use serde_with::As;
use serde_with::base64::Base64;
use ts_rs::TS;

use crate::NamedFile;

#[derive(Deserialize, TS)]
pub(super) struct Upload {
    pub(super) name: String,
    /// In Base64, since the page must not guess at a file's encoding.
    #[serde(deserialize_with = "As::<Base64>::deserialize")]
    #[ts(type = "string")]
    pub(super) contents: Vec<u8>,
    /// What the student says that it is.
    slot: Option<Slot>,
    /// Whether the student has set it aside.
    #[serde(default)]
    unused: bool,
    /// A file that has just been added replaces an older one that it is a copy of.
    #[serde(default)]
    new: bool,
}

impl From<&NamedFile> for Upload {
    fn from(file: &NamedFile) -> Upload {
        let NamedFile { name, contents } = file.clone();
        Upload { name, contents, slot: None, unused: false, new: false }
    }
}

impl Upload {
    /// Whether it is a rules file that is in use.
    pub(super) fn is_rules(&self) -> bool {
        !self.unused
            && self
                .slot
                .map_or_else(|| FileName::new(&self.name).is_of_rules(), |it| it == Slot::Rules)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Slot {
    Input {
        kind: Kind,
        side: Side,
    },
    /// What the student's own program wrote.
    Output,
    Rules,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(super) enum Remark {
    /// The file at this place in the list takes over from it, and from what was chosen for it.
    Replaced {
        by: usize,
    },
    Note {
        text: String,
    },
    Question {
        text: String,
    },
}

impl Remark {
    pub(super) fn is_question(&self) -> bool {
        matches!(self, Remark::Question { .. })
    }
}

const NO_MARKING: &str = "This is a program, and this page runs none. To have it marked, use the \
    workbench on your course's Battleship site, or the command `battleship grade`.";

/// What speaks for a file's role, before it is weighed against the other files.
#[derive(Clone, Copy, PartialEq)]
enum Claim {
    ReplacedBy(usize),
    SetAside,
    Foreign,
    Chosen(Slot),
    Named(Slot),
    /// What it holds is plain, but not whose it is.
    Ownerless(Kind),
    /// Its name says one thing, and what it holds another.
    Misnamed,
    Unknown,
}

/// The slot of each file, and what to say of it.
pub(super) fn assign(rules: &Rules, files: &[Upload]) -> Vec<(Option<Slot>, Option<Remark>)> {
    let names: Vec<FileName> = files.iter().map(|file| FileName::new(&file.name)).collect();
    let claims: Vec<Claim> =
        (0..files.len()).map(|index| claim(rules, files, &names, index)).collect();
    let holder = |claim: Claim, apart_from: usize| {
        let index =
            (0..claims.len()).find(|&other| other != apart_from && claims[other] == claim)?;
        Some(&files[index].name)
    };
    let note = |text: String| Some(Remark::Note { text });
    let ask = |text: String| (None, Some(Remark::Question { text }));
    let settle = |(index, &claim): (usize, &Claim)| match claim {
        Claim::ReplacedBy(by) => (None, Some(Remark::Replaced { by })),
        Claim::SetAside => (None, None),
        Claim::Foreign if is_python(&files[index].name) => (None, note(NO_MARKING.into())),
        Claim::Foreign => (None, note("The referee reads no such file.".into())),
        Claim::Unknown => ask("This looks like none of the referee's files. What is it?".into()),
        Claim::Misnamed => ask("It is named as moves, but holds a board. What is it?".into()),
        Claim::Named(slot) if let Some(other) = holder(Claim::Chosen(slot), index) => {
            (None, note(format!("You chose {other} instead.")))
        }
        Claim::Chosen(slot) | Claim::Named(slot) => match holder(claim, index) {
            Some(other) => ask(format!("{other} is also {}. Which is right?", describe(slot))),
            None if matches!(claim, Claim::Named(Slot::Input { .. }))
                && names[index].player().is_none() =>
            {
                (Some(slot), note("Only the digit in its name says whose it is.".into()))
            }
            None => (Some(slot), None),
        },
        Claim::Ownerless(kind) => {
            let is_free = |slot: &Slot| {
                !claims.contains(&Claim::Chosen(*slot)) && !claims.contains(&Claim::Named(*slot))
            };
            let free: Vec<Slot> = Side::BOTH
                .into_iter()
                .map(|side| Slot::Input { kind, side })
                .filter(is_free)
                .collect();
            match free[..] {
                [slot] if holder(claim, index).is_none() => (
                    Some(slot),
                    note("Its name does not say whose it is, but only this place was left.".into()),
                ),
                _ => ask(format!("Its name does not say whose {} it holds. Whose?", noun(kind))),
            }
        }
    };
    claims.iter().enumerate().map(settle).collect()
}

fn claim(rules: &Rules, files: &[Upload], names: &[FileName], index: usize) -> Claim {
    let (file, name) = (&files[index], &names[index]);
    if let Some(successor) = (0..files.len()).find(|&new| older(files, names, new) == Some(index)) {
        return Claim::ReplacedBy(successor);
    }
    let choices = older(files, names, index).map_or(file, |old| &files[old]);
    let side = name.player().or_else(|| {
        let is_paired = names.iter().any(|other| name.pairs_with(other));
        name.likely_player().filter(|_| is_paired && !name.is_versioned())
    });
    match (choices.slot, Kind::recognise(rules, &file.name, &file.contents), side) {
        _ if choices.unused => Claim::SetAside,
        (Some(slot), ..) => Claim::Chosen(slot),
        _ if name.is_of_output() => Claim::Named(Slot::Output),
        _ if name.is_of_rules() => Claim::Named(Slot::Rules),
        _ if name.is_foreign() => Claim::Foreign,
        (_, Some(Kind::Board), _) if name.is_of_moves() => Claim::Misnamed,
        (_, Some(kind), Some(side)) => Claim::Named(Slot::Input { kind, side }),
        (_, Some(kind), None) => Claim::Ownerless(kind),
        (_, None, _) => Claim::Unknown,
    }
}

/// The file that the one at `index` replaces: of just its name, or else the one in use that it is
/// a copy of.
fn older(files: &[Upload], names: &[FileName], index: usize) -> Option<usize> {
    let is_version =
        |&old: &usize| files[index].new && !files[old].new && names[old] == names[index];
    let versions: Vec<usize> = (0..files.len()).filter(is_version).collect();
    let namesake = versions.iter().find(|&&old| files[old].name == files[index].name);
    let in_use: Vec<&usize> = versions.iter().filter(|&&old| !files[old].unused).collect();
    namesake.or(in_use.first().copied().filter(|_| in_use.len() == 1)).copied()
}

fn describe(slot: Slot) -> String {
    match slot {
        Slot::Input { kind, side } => format!("{side}'s {}", noun(kind)),
        Slot::Output => "your output".into(),
        Slot::Rules => "the rules".into(),
    }
}

fn noun(kind: Kind) -> &'static str {
    match kind {
        Kind::Board => "board",
        Kind::Moves => "moves",
        Kind::Ships => "ships",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BOARD: &str = ";;;;;;;;;\n;;;;;;;;;\n;;;;;;;;;\n";

    fn file(name: &str, text: &str) -> Upload {
        Upload { name: name.into(), contents: text.into(), slot: None, unused: false, new: false }
    }

    fn roles(files: &[Upload]) -> Vec<String> {
        let tell = |role| match role {
            (Some(slot), _) => describe(slot),
            (None, Some(Remark::Question { .. })) => "asks".into(),
            (None, Some(Remark::Replaced { .. })) => "replaced".into(),
            (None, _) => "unused".into(),
        };
        assign(&Rules::battle_of_ships(), files).into_iter().map(tell).collect()
    }

    #[test]
    fn a_number_before_the_name_does_not_swap_the_players() {
        for prefix in ["b2200100_", "2022_", "BBM103_", "hw2-"] {
            let files = [1, 2].map(|side| file(&format!("{prefix}Player{side}.txt"), BOARD));
            assert_eq!(roles(&files), ["Player 1's board", "Player 2's board"]);
        }
        let numbered = [file("board2.txt", BOARD), file("board1.txt", BOARD)];
        assert_eq!(roles(&numbered), ["Player 2's board", "Player 1's board"]);
        assert!(
            assign(&Rules::battle_of_ships(), &numbered).iter().all(|(_, remark)| remark.is_some())
        );
    }

    #[test]
    fn a_doubt_is_a_question() {
        for names in [
            ["north.txt", "south.txt"],
            ["v2_north.txt", "south.txt"],
            ["Player1.txt", "old_Player1.txt"],
            ["board_v1.txt", "board_v2.txt"],
            ["hw1_board.txt", "hw2_board.txt"],
            ["Player1.in", "Player2.in.txt"],
        ] {
            assert_eq!(roles(&names.map(|name| file(name, BOARD))), ["asks"; 2], "{names:?}");
        }
        assert_eq!(roles(&[file("notes.txt", "to do")]), ["asks"]);
    }

    #[test]
    fn a_faulty_file_keeps_its_kind_and_a_program_has_none() {
        let files = [
            file("Player1.in.txt", "5 E 10 G"),
            file("Player1.txt", ""),
            file("Assignment4.py", BOARD),
            file("Battleship.out.txt", BOARD),
        ];
        assert_eq!(
            roles(&files),
            ["Player 1's moves", "Player 1's board", "unused", "your output"]
        );
    }

    #[test]
    fn a_mended_copy_replaces_its_original_in_the_place_chosen_for_that() {
        let slot = Some(Slot::Input { kind: Kind::Board, side: Side::One });
        let files = [
            file("north.txt", BOARD),
            Upload { slot, ..file("south.txt", BOARD) },
            Upload { new: true, ..file("south (1).txt", BOARD) },
        ];
        assert_eq!(roles(&files), ["Player 2's board", "replaced", "Player 1's board"]);
    }
}
