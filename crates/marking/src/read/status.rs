//! Reading a line of Battle of Ships that marks which ships of a class are sunk.

use battleship_core::{BySide, Class};

use super::meaning::{ShipMarks, Status};
use super::row::DECORATION;
use super::wording::{letters, nearest};

/// The most words of a line that are read: two names, and a mark for each ship of both fleets.
const MOST_WORDS: usize = 120;

fn is_gap(character: char) -> bool {
    character.is_whitespace() || DECORATION.contains(character)
}

impl ShipMarks {
    fn push(&mut self, is_sunk: bool) {
        self.is_scattered |= is_sunk && self.sunk < self.marks;
        self.sunk += usize::from(is_sunk);
        self.marks += 1;
    }
}

fn status(class: usize, boards: &[ShipMarks]) -> Status {
    let [one, two] = [0, 1].map(|board| boards.get(board).copied().filter(|it| it.marks > 0));
    Status { class, ship_marks: BySide { one, two } }
}

/// One with just the name and marks that it should have. A name may hold anything, such as the `-` of
/// `U-Boat` or the word `Error`, so this is tried before a line is taken for anything else.
pub(super) fn exactly(fleet: &[Class], text: &str) -> Option<Status> {
    let marks = |text: &str| {
        let mut marks = ShipMarks::default();
        for mark in text.chars().filter(|it| !it.is_whitespace()) {
            marks.push("-X".find(mark)? == 1);
        }
        (marks.marks > 0).then_some(marks)
    };
    fleet.iter().enumerate().find_map(|(index, class)| {
        let boards = text.strip_prefix(&class.name)?.splitn(2, &class.name).map(marks);
        Some(status(index, &boards.collect::<Option<Vec<_>>>()?))
    })
}

/// One whose name may be misspelt or cut short, and whose marks may be a program's own.
pub(super) fn loosely(
    fleet: &[Class],
    text: &str,
    usual_mark: impl Fn(char) -> char,
) -> Option<Status> {
    let (mut names, mut boards) = (Vec::<String>::new(), Vec::<ShipMarks>::new());
    for word in text.split(is_gap).filter(|word| !word.is_empty()).take(MOST_WORDS) {
        let is_of_name =
            |class: &Class| class.name.split(is_gap).any(|it| it.eq_ignore_ascii_case(word));
        let is_name = word.len() > 1 && fleet.iter().any(is_of_name);
        // A name and its marks may have no space between them.
        for character in word.chars() {
            let mark = usual_mark(character);
            if !is_name
                && (mark == '-'
                    || matches!(character, 'x' | 'X' | '*')
                    || (mark == 'O' && word.len() == 1))
            {
                boards.last_mut()?.push(mark == 'X');
            } else {
                if boards.last().is_none_or(|marks| marks.marks > 0) {
                    names.push(String::new());
                    boards.push(ShipMarks::default());
                }
                names.last_mut()?.push(character.to_ascii_lowercase());
            }
        }
    }
    let first = names.first().filter(|_| boards[0].marks > 0)?;
    let known = Vec::from_iter(fleet.iter().map(|class| letters(&class.name)));
    let shortened = || known.iter().position(|name| first.len() > 3 && name.starts_with(first));
    let class = nearest(first, known.iter().map(String::as_str).zip(0..))
        .map(|it| it.1)
        .or_else(shortened)?;
    Some(status(class, &boards))
}
