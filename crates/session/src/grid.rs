//! Reads a position that is given as a picture: rows of marks, and the ships that have sunk.

use battleship_core::text::excerpt;
use battleship_core::{Cell, Outcome, Rules, Shot, SunkShip};

use crate::words::{count, list};

/// The most that the text of a grid may hold.
pub const MAX_SIZE: usize = 64 << 10;

const MARKS: &str = "use - or . for a cell that was not shot, O for a miss and X for a hit";

/// One line that has a row of the board.
struct Row<'a> {
    line: usize,
    heading: &'a str,
    marks: Vec<Option<Outcome>>,
}

/// Editors turn hyphens into dashes, and *Ultimate Battleships* marks a hit with `!`.
fn mark(character: char) -> Option<Option<Outcome>> {
    match character {
        '-' | '.' | '_' | '·' | '–' | '—' | '−' => Some(None),
        'O' | 'o' | '0' | '○' => Some(Some(Outcome::Miss)),
        'X' | 'x' | '!' | '×' => Some(Some(Outcome::Hit(None))),
        _ => None,
    }
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '|' | '"' | '\u{feff}')
}

/// A row's number, or if rows are `lettered` its letter, and the rest of the line.
fn split_heading(text: &str, columns: usize, lettered: bool) -> (&str, &str) {
    let cells = |text: &str| text.chars().filter(|&it| !is_gap(it)).count();
    let digits = text.len() - text.trim_start_matches(|it: char| it.is_ascii_digit()).len();
    let (heading, rest) = match text.chars().next() {
        _ if cells(text) <= columns && (digits == 0 || text.starts_with('0')) => ("", text),
        Some(letter) if letter.is_ascii_alphabetic() && (lettered || mark(letter).is_none()) => {
            text.split_at(1)
        }
        _ => text.split_at(digits),
    };
    // A number may have a stop after it, and may come again at the end of its row.
    let rest = rest.strip_suffix(heading).filter(|rest| cells(rest) >= columns).unwrap_or(rest);
    let bare = rest
        .strip_prefix(['.', ':', ')'])
        .filter(|bare| !heading.is_empty() && cells(bare) >= columns);
    (heading, bare.unwrap_or(rest))
}

/// `None` for a title, a line of headings, a border or anything else that is not mostly marks.
fn read_row(
    line: usize,
    text: &str,
    columns: usize,
    lettered: bool,
) -> Result<Option<Row<'_>>, String> {
    let (heading, rest) = split_heading(text.trim_matches(is_gap), columns, lettered);
    let cells = Vec::from_iter(rest.chars().filter(|&it| !is_gap(it)));
    let marks = Vec::from_iter(cells.iter().filter_map(|&it| mark(it)));
    let is_rule = cells.len() > columns + 1 && rest.chars().all(|it| "-_".contains(it));
    let is_border = heading.is_empty()
        && (is_rule
            || rest.matches('+').count() > 1
            || rest.contains("--|--") && cells.len() != columns);
    let own_ships = cells.iter().filter(|&&it| it == '#').count();
    if is_border || 2 * (marks.len() + own_ships) <= cells.len() {
        return Ok(None);
    }
    let problem = match cells.iter().find(|&&it| mark(it).is_none()) {
        _ if marks.len() + own_ships >= 2 * columns => {
            "there are two boards side by side, so cut out the one that was shot at".into()
        }
        Some('#') => {
            "`#` is no mark: give the board as the shooter sees it, with X on sunk ships too".into()
        }
        Some(other) => {
            format!("`{}` is no mark: {MARKS}, and show no ship", excerpt(&other.to_string()))
        }
        None if marks.len() == columns => return Ok(Some(Row { line, heading, marks })),
        None => format!("the row has {}, but the board has {columns}", count(marks.len(), "cell")),
    };
    Err(format!("line {line}: {problem}"))
}

/// The marks of a grid. Its rows may have numbers, or letters as Hasbro's board has. With neither, it
/// is taken to lie as these rules are drawn.
pub fn read_marks(rules: &Rules, text: &str) -> Result<Vec<Shot>, String> {
    if text.len() > MAX_SIZE {
        return Err(format!("a grid may hold at most {} KiB", MAX_SIZE >> 10));
    }
    let text = text.replace("\r\n", "\n").replace('…', "...");
    let lines = || (1..).zip(text.split(['\n', '\r']));
    let read = |columns: usize, lettered: bool| -> Result<Vec<Row<'_>>, String> {
        lines()
            .filter_map(|(line, text)| read_row(line, text, columns, lettered).transpose())
            .collect()
    };
    let has_letters = |rows: &Vec<Row<'_>>| {
        rows.first().is_some_and(|row| row.heading.starts_with(char::is_alphabetic))
    };
    let rows = read(rules.rows(), true)
        .ok()
        .filter(has_letters)
        .map_or_else(|| read(rules.columns(), false), Ok)?;
    let is_bare = rows.iter().all(|row| row.heading.is_empty());
    let is_turned = has_letters(&rows) || is_bare && rules.is_drawn_turned();
    let (height, width) =
        if is_turned { (rules.columns(), rules.rows()) } else { (rules.rows(), rules.columns()) };
    if rows.len() != height || rows[0].marks.len() != width {
        let found = count(rows.len(), "row");
        return Err(format!(
            "the grid has {found}, but the board has {height} of {width} cells: {MARKS}"
        ));
    }
    let mut shots = Vec::new();
    for (down, Row { line, heading, marks }) in rows.iter().enumerate() {
        let due =
            if is_turned { char::from(b'A' + down as u8).into() } else { (down + 1).to_string() };
        if !is_bare && !heading.trim_start_matches('0').eq_ignore_ascii_case(&due) {
            return Err(format!("line {line}: this row should have the heading {due}"));
        }
        for (across, mark) in marks.iter().enumerate() {
            let at = if is_turned { rules.cell(across, down) } else { rules.cell(down, across) };
            shots.extend(at.zip(*mark).map(|(at, outcome)| Shot::new(at, outcome)));
        }
    }
    Ok(shots)
}

/// Reads `cruiser`, `cruiser=C4`, `cruiser=C3-C5`, `C4` or `C3-C5`.
pub fn read_ship(rules: &Rules, text: &str) -> Result<SunkShip, String> {
    let cells = |text: &str| -> Result<SunkShip, String> {
        let cell = |text: &str| text.parse::<Cell>().map_err(|error| error.to_string());
        let (at, to) = text.split_once(['-', '–']).map_or((text, None), |(at, to)| (at, Some(to)));
        Ok(SunkShip { class: None, at: Some(cell(at)?), to: to.map(cell).transpose()? })
    };
    let class = |name: &str| {
        rules.class_named(name).map(Some).ok_or_else(|| {
            let known = list(rules.classes().map(|(_, class)| class.slug()));
            format!("the fleet has no ship called `{}`, only {known}", excerpt(name))
        })
    };
    match (class(text), text.rsplit_once('=')) {
        (Ok(class), _) => Ok(SunkShip { class, ..SunkShip::default() }),
        (_, Some((name, place))) => Ok(SunkShip { class: class(name)?, ..cells(place)? }),
        (Err(unknown), None) => cells(text).map_err(|_| unknown),
    }
}
