//! Which lines of a file are the board's rows.

use battleship_core::Rules;
use battleship_core::text::counted;

use super::line::{BoardLine, Kind};
use crate::InputFault;
use crate::fault::MOST_FAULTS;
use crate::source::lines;
use crate::text::spelt;

/// The lines of a file, sorted into what stands above the grid and what may be its rows.
pub(super) struct Sheet<'a> {
    pub(super) rules: &'a Rules,
    pub(super) header: Option<BoardLine<'a>>,
    pub(super) titles: Vec<BoardLine<'a>>,
    pub(super) rows: Vec<BoardLine<'a>>,
    /// Rows that were counted but not kept, since they cannot change the verdict.
    omitted: usize,
    /// Whether a row has shown that the grid has begun, so that no title can follow.
    begun: bool,
}

impl<'a> Sheet<'a> {
    fn under(header: Option<BoardLine<'a>>, rules: &'a Rules) -> Sheet<'a> {
        Sheet { rules, header, titles: Vec::new(), rows: Vec::new(), omitted: 0, begun: false }
    }

    pub(super) fn read(rules: &'a Rules, text: &'a str) -> Sheet<'a> {
        let mut sheet = Sheet::under(None, rules);
        for line in
            (1..).zip(lines(text)).filter_map(|(number, line)| BoardLine::read(rules, number, line))
        {
            let is_text = line.kind == Kind::Text || (line.label.is_some() && !line.is_numbered());
            match line.kind {
                Kind::Header(_) if sheet.header.is_none() || !sheet.begun => {
                    sheet = Sheet::under(Some(line), rules);
                }
                // A header marks row 1, so what looks like a row under it is one, typos and all.
                _ if sheet.header.is_some() && line.is_like_a_row() => sheet.add_row(line),
                _ if is_text && !sheet.begun => sheet.add_title(line),
                _ => sheet.add_row(line),
            }
        }
        sheet
    }

    /// Empty rows above a title are above the grid too.
    fn add_title(&mut self, line: BoardLine<'a>) {
        self.rows.clear();
        self.omitted = 0;
        if self.titles.len() < MOST_FAULTS {
            self.titles.push(line);
        }
    }

    fn add_row(&mut self, line: BoardLine<'a>) {
        self.begun |= !is_filler(&line) || (self.header.is_some() && !line.is_stub());
        let height = self.rules.rows();
        // Of a long run of empty rows, only the two ends can be part of a board.
        let run = self.rows.iter().rev().take(4 * height).take_while(|row| is_filler(row)).count();
        if is_filler(&line) && run == 4 * height {
            self.rows.remove(self.rows.len() - 2 * height);
            self.omitted += 1;
        }
        if self.rows.len() < MOST_FAULTS {
            self.rows.push(line);
        } else {
            self.omitted += 1;
        }
    }

    /// The board's rows. Lines of a few separators are blank, unless they could as well be short rows.
    pub(super) fn grid(&self, file: &str) -> Result<Vec<BoardLine<'a>>, InputFault> {
        let height = self.rules.rows();
        let without_stubs: Vec<BoardLine> =
            self.rows.iter().copied().filter(|row| !row.is_stub()).collect();
        let (sparse, full) = (self.trim(&without_stubs), self.trim(&self.rows));
        let ship_rows = |rows: &[BoardLine]| -> Vec<bool> {
            rows.iter().map(|row| row.kind == Kind::Ships).collect()
        };
        if full.len() == height && (sparse.len() != height || ship_rows(full) != ship_rows(sparse))
        {
            Ok(full.to_vec())
        } else if sparse.len() == height && self.rows.len() < MOST_FAULTS {
            Ok(sparse.to_vec())
        } else {
            Err(self.miscount(file, sparse))
        }
    }

    /// Drops the empty rows that are surely not part of the board.
    fn trim<'r>(&self, mut rows: &'r [BoardLine<'a>]) -> &'r [BoardLine<'a>] {
        let height = self.rules.rows();
        let above = rows.iter().take_while(|row| is_filler(row)).count();
        let is_numbered = rows.get(above).is_some_and(|row| row.label == Some(1));
        let ends_with_ships = rows.last().is_some_and(|row| row.kind == Kind::Ships);
        if is_numbered {
            rows = &rows[above..];
        } else if self.header.is_none() && !self.titles.is_empty() && ends_with_ships {
            rows = &rows[above.min(rows.len().saturating_sub(height))..];
        }
        let starts_with_ships = rows.first().is_some_and(|row| row.kind != Kind::Water);
        let first_is_known = is_numbered || self.header.is_some() || starts_with_ships;
        match rows.split_at_checked(height) {
            Some((board, rest))
                if first_is_known && rest.iter().all(|row| row.kind == Kind::Water) =>
            {
                board
            }
            _ => rows,
        }
    }

    fn miscount(&self, file: &str, rows: &[BoardLine]) -> InputFault {
        let (count, height) = (rows.len() + self.omitted, self.rules.rows());
        let (tall, wide) = (spelt(height), spelt(self.rules.columns()));
        let message = format!("the board has {}, not {tall}", counted(count, "row"));
        let surplus = rows.get(height..).unwrap_or_default();
        let (help, line) = match surplus.iter().find(|row| row.kind != Kind::Water) {
            Some(row) => {
                (format!("delete the lines that are not among the {tall} rows"), Some(row))
            }
            None if count > height => (
                format!(
                    "it starts and ends with empty rows, so nobody can tell which {tall} are meant: \
                 delete the others, or number the rows"
                ),
                surplus.first(),
            ),
            None => {
                let water = ";".repeat(self.rules.columns() - 1);
                (
                    format!(
                        "write {tall} lines of {wide} cells, with `{water}` for a row of water"
                    ),
                    rows.last(),
                )
            }
        };
        let fault = InputFault::new(file, message, help);
        InputFault { span: line.or(self.titles.last()).map(|line| Box::new(line.span())), ..fault }
    }

    /// A warning if the first of the `rows` might only be a spacer under the title.
    pub(super) fn spacer(&self, file: &str, rows: &[BoardLine]) -> Option<InputFault> {
        let first = rows.first().filter(|row| is_filler(row))?;
        (self.header.is_none() && !self.titles.is_empty()).then(|| {
            let message = format!(
                "line {} was read as row 1, though it is empty and under a title",
                first.number
            );
            let help = "if it is only a spacer, delete it and add the missing last row";
            InputFault::new(file, message, help).at(first.span()).into_warning()
        })
    }
}

/// An empty row with no number, as spreadsheets leave around a table.
fn is_filler(row: &BoardLine) -> bool {
    row.kind == Kind::Water && row.label.is_none()
}
