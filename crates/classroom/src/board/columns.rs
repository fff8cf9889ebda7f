//! Which cells of the rows are the board's columns.

use battleship_core::Rules;
use battleship_core::text::{counted, excerpt};

use super::line::{BoardLine, Kind};
use crate::InputFault;
use crate::letters::{class_of, ship_letters};
use crate::text::spelt;

/// The widest row that can be understood has an empty column at one end.
fn widest(rules: &Rules) -> usize {
    rules.columns() + 1
}

/// Every fault in the cells and numbers of `rows`, and any doubt about their widths.
pub(super) fn faults(rules: &Rules, file: &str, rows: &[BoardLine]) -> Vec<InputFault> {
    let (width, widest) = (rules.columns(), widest(rules));
    let clipped = |row: &BoardLine| row.cell_count().min(widest);
    let votes = |count: usize| rows.iter().filter(|row| clipped(row) == count).count();
    let usual = if votes(widest) > votes(width) { widest } else { width };
    let is_numbered = 2 * rows.iter().filter(|row| row.label.is_some()).count() > rows.len();
    let mut faults = Vec::new();
    for (number, row) in (1..).zip(rows) {
        if let Kind::Header(_) = row.kind {
            faults.push(
                InputFault::new(file, "this is a second header", "keep one board in a file")
                    .at(row.span()),
            );
            continue;
        }
        if row.kind == Kind::Text && row.width < width / 2 {
            let help = "separate cells with `;`, and put any title above the board";
            faults.push(
                InputFault::new(file, "this line is not a row of cells", help).at(row.span()),
            );
            continue;
        }
        faults.extend(typos(rules, file, row));
        if row.label != is_numbered.then_some(number) {
            let (message, help) = if is_numbered {
                (
                    format!("this is row {number}, but it is not numbered so"),
                    format!("number the rows from 1 to {}", rules.rows()),
                )
            } else {
                ("this row starts with a number".into(), "number every row or none".into())
            };
            faults.push(InputFault::new(file, message, help).at(row.span()));
        } else if clipped(row) != usual {
            let count = row.cell_count();
            let message = format!("this row has {}, not {usual}", counted(count, "cell"));
            let change = if count < usual { "add" } else { "remove" };
            let help = format!(
                "{change} {} `;` where its ships then stand in the right columns",
                count.abs_diff(usual)
            );
            faults.push(InputFault::new(file, message, help).at(row.span()));
        } else if let Some(cell) = row.cells().skip(widest).find(|cell| row.is_ship(cell)) {
            faults.push(beyond_the_edge(rules, file, row, cell));
        }
    }
    faults
}

pub(super) fn typos<'a>(
    rules: &'a Rules,
    file: &'a str,
    row: &'a BoardLine,
) -> impl Iterator<Item = InputFault> + 'a {
    row.typos().take(widest(rules)).map(move |typo| {
        let help = match typo {
            _ if typo.contains(['\0', char::REPLACEMENT_CHARACTER]) => {
                "save the file as UTF-8 text"
            }
            _ if typo.chars().all(|c| {
                c.is_whitespace() || class_of(rules, c.encode_utf8(&mut [0; 4])).is_some()
            }) =>
            {
                "put a `;` between cells"
            }
            _ => &format!("a cell is empty or one of {}", ship_letters(rules, "and")),
        };
        InputFault::new(file, format_args!("`{}` is not a cell", excerpt(typo)), help)
            .at(row.span_of(typo))
    })
}

fn beyond_the_edge(rules: &Rules, file: &str, row: &BoardLine, cell: &str) -> InputFault {
    let width = rules.columns();
    let help = format!(
        "keep the ships within {} columns, with at most one empty column before them",
        spelt(width)
    );
    let last = if width == 10 { "tenth" } else { "last" };
    InputFault::new(file, format_args!("this ship cell is beyond the {last} column"), help)
        .at(row.span_of(cell))
}

/// A warning for a row of ships that is longer than the rest, though only by empty cells.
pub(super) fn ragged(file: &str, rows: &[BoardLine]) -> Option<InputFault> {
    let shortest = rows.iter().map(BoardLine::cell_count).min()?;
    let row = rows.iter().find(|row| row.kind == Kind::Ships && row.cell_count() > shortest)?;
    let message = "this row has more cells than others, and its last empty ones were dropped";
    let help = "if the extra `;` stands before a ship, remove it";
    Some(InputFault::new(file, message, help).at(row.span()).into_warning())
}

/// The places in a faultless row where column A may be: one, or two if nothing decides.
pub(super) fn offsets(
    rules: &Rules,
    file: &str,
    header: Option<&BoardLine>,
    rows: &[BoardLine],
) -> Result<Vec<usize>, InputFault> {
    let ship_in = |column: usize| {
        rows.iter()
            .find_map(|row| Some((row, row.cells().nth(column).filter(|cell| row.is_ship(cell))?)))
    };
    let by_header = header.and_then(|header| by_header(rules, header, &rows[0]));
    // A table that was pasted further right would otherwise be read with its ships shifted.
    if let Some(offset) =
        by_header.filter(|&offset| offset > 1 && (0..offset).all(|at| ship_in(at).is_none()))
    {
        return Ok(vec![offset]);
    }
    match (ship_in(0), ship_in(rules.columns())) {
        _ if rows[0].cell_count() == rules.columns() => Ok(vec![0]),
        (Some(_), Some((row, cell))) => Err(beyond_the_edge(rules, file, row, cell)),
        (Some(_), None) => Ok(vec![0]),
        (None, Some(_)) => Ok(vec![1]),
        (None, None) => {
            Ok(by_header.filter(|&offset| offset <= 1).map_or(vec![0, 1], |offset| vec![offset]))
        }
    }
}

/// Where a header puts column A, if it lines up with the rows.
fn by_header(rules: &Rules, header: &BoardLine, row: &BoardLine) -> Option<usize> {
    let Kind::Header(start) = header.kind else { return None };
    let label = row.width - row.cell_count();
    let lines_up = header.width.min(label + widest(rules)) == row.width.min(label + widest(rules));
    start.checked_sub(label).filter(|_| lines_up)
}
