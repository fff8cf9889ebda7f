//! Ships files, whose lines such as `B1:6,B;right;` say how touching cells are grouped.

use battleship_core::text::{decode, excerpt, printable};
use battleship_core::{Direction, Layout, PlaceError, Rules, Setup, Ship};

use crate::fault::MOST_FAULTS;
use crate::letters::{class_of, last_column, letter_of, ship_letters};
use crate::moves::notation;
use crate::source::{SEPARATORS, from_one, integer, is_padding, letter, lines, unpad};
use crate::{InputFault, MAX_FILE_SIZE, Span};

/// The ships that a file lists, and what is wrong with its other lines.
#[derive(Clone, Debug)]
pub struct ShipsFile {
    name: String,
    entries: Vec<(Ship, Span)>,
    faults: Vec<InputFault>,
}

impl ShipsFile {
    pub fn read(rules: &Rules, name: &str, bytes: &[u8]) -> ShipsFile {
        let mut file = ShipsFile { name: printable(name), entries: Vec::new(), faults: Vec::new() };
        if bytes.len() > MAX_FILE_SIZE {
            file.faults.push(InputFault::too_large(name));
            return file;
        }
        let text = decode(bytes);
        let mut setup = Setup::new(rules);
        let filled = (1..).zip(lines(&text)).filter(|(_, line)| fields(line).next().is_some());
        let first_entry = filled.clone().find(|(_, line)| is_entry(line)).map(|(number, _)| number);
        for (number, line) in filled {
            let span = |part: &str| Span::within(number, line, part);
            let fault = match parse(rules, line) {
                _ if Some(number) < first_entry => {
                    let title = InputFault::new(
                        name,
                        "this line was skipped as a title",
                        "delete it if it is one",
                    );
                    title.at(span(line)).into_warning()
                }
                Ok(ship) if file.entries.iter().any(|entry| entry.0 == ship) => continue,
                Ok(ship) => match setup.place(ship) {
                    // Ships that touch are the board's fault.
                    Ok(()) | Err(PlaceError::Touches(..)) => {
                        file.entries.push((ship, span(line)));
                        continue;
                    }
                    Err(cause) => {
                        InputFault::new(name, cause, "list each ship once, by its top-left cell")
                            .at(span(line))
                    }
                },
                Err((part, expected)) => {
                    let message = format!("`{}` is not {expected}", excerpt(part));
                    InputFault::new(name, message, "write a ship like `B1:6,B;right;`")
                        .at(span(part))
                }
            };
            // Titles alone must not use up the room, or the errors after them would be lost.
            if fault.is_error() || file.faults.len() < MOST_FAULTS / 2 {
                file.faults.push(fault);
            }
            if file.faults.len() == MOST_FAULTS {
                break;
            }
        }
        file
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn entries(&self) -> &[(Ship, Span)] {
        &self.entries
    }

    /// What is wrong with the file on its own, whatever the board.
    pub fn faults(&self) -> &[InputFault] {
        &self.faults
    }
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c == ':' || SEPARATORS.contains(&c) || is_padding(c))
        .filter(|field| !field.is_empty())
}

fn direction(word: &str) -> Option<Direction> {
    let is = |name: &str| word.eq_ignore_ascii_case(name);
    is("right").then_some(Direction::Right).or(is("down").then_some(Direction::Down))
}

/// Whether a line is meant to list a ship, well or badly, and so is no title.
fn is_entry(line: &str) -> bool {
    let has_place =
        line.split_once(':').is_some_and(|(_, rest)| rest.contains(|c: char| c.is_ascii_digit()));
    let mut words = line.split(|c: char| !c.is_ascii_alphabetic());
    let is_label = |field: &str| field.len() <= 3 && field.ends_with(|c: char| c.is_ascii_digit());
    has_place
        || words.any(|word| direction(word).is_some())
        || (fields(line).next().is_some_and(is_label) && fields(line).nth(2).is_some())
}

pub(crate) fn resembles(text: &str) -> bool {
    lines(text)
        .any(|line| line.contains(':') && fields(line).any(|field| direction(field).is_some()))
}

/// The ship on a line, or else the part in question and what was expected there.
fn parse<'a>(rules: &Rules, line: &'a str) -> Result<Ship, (&'a str, String)> {
    let [label, row, column, way] = fields(line).take(5).collect::<Vec<_>>()[..] else {
        return Err((unpad(line), "a ship, a row, a column and a direction".into()));
    };
    let class = class_of(rules, label.trim_end_matches(|c: char| c.is_ascii_digit()));
    let class = class
        .ok_or_else(|| (label, format!("a ship: {}, and a number", ship_letters(rules, "or"))))?;
    let row = integer(row)
        .and_then(from_one)
        .filter(|&at| at < rules.rows())
        .ok_or_else(|| (row, format!("a row from 1 to {}", rules.rows())))?;
    let at = letter(column)
        .and_then(|at| rules.cell(row, at))
        .ok_or_else(|| (column, format!("a column from A to {}", last_column(rules))))?;
    Ok(Ship::new(
        rules,
        class,
        at,
        direction(way).ok_or_else(|| (way, "`right` or `down`".into()))?,
    ))
}

/// The line for the `number`th ship of its class.
pub(crate) fn line(rules: &Rules, ship: Ship, number: usize) -> String {
    format!(
        "{}{number}:{};{};",
        letter_of(rules, ship.class()),
        notation(ship.at()),
        ship.direction()
    )
}

/// The ships file for a layout. Like the course's, it lists the classes that have several ships,
/// but every class if none has.
pub fn write(layout: &Layout) -> String {
    let is_listed = |ships: &&[Ship]| {
        ships.len() > 1 || layout.ships().len() == layout.rules().classes().count()
    };
    let classes = layout.ships().chunk_by(|a, b| a.class() == b.class()).filter(is_listed);
    let numbered = classes.flat_map(|ships| (1..).zip(ships));
    numbered.map(|(number, &ship)| line(layout.rules(), ship, number) + "\n").collect()
}
