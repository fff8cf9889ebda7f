//! What screens draw on: a buffer, the terminal's abilities, and the places that take clicks.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, BorderType, Padding, Paragraph, Widget, Wrap};

use super::input::Spot;
use super::look::{ACCENT, Colours, Look, MUTED};

pub(crate) struct Canvas<'a> {
    buffer: &'a mut Buffer,
    pub(crate) look: Look,
    spots: Vec<(Rect, Spot)>,
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(buffer: &'a mut Buffer, look: Look) -> Canvas<'a> {
        Canvas { buffer, look, spots: Vec::new() }
    }

    pub(crate) fn finish(self) -> Vec<(Rect, Spot)> {
        self.look.apply(self.buffer);
        self.spots
    }

    pub(crate) fn area(&self) -> Rect {
        self.buffer.area
    }

    pub(crate) fn render(&mut self, area: Rect, widget: impl Widget) {
        widget.render(area.intersection(self.area()), self.buffer);
    }

    pub(crate) fn paragraph<'t>(&mut self, area: Rect, text: impl Into<Text<'t>>) {
        self.render(area, Paragraph::new(text).wrap(Wrap { trim: false }));
    }

    /// Draws as many of `lines` as fit, from the top.
    pub(crate) fn lines<'t>(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'t>>) {
        area.rows().zip(lines).for_each(|(row, line)| self.render(row, line));
    }

    pub(crate) fn fill(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area, style);
    }

    pub(crate) fn put(&mut self, x: u16, y: u16, symbol: char, style: Style) {
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            cell.set_char(symbol).set_style(style);
        }
    }

    /// Paints the upper and lower halves of one character.
    pub(crate) fn halves(&mut self, x: u16, y: u16, upper: Color, lower: Color) {
        let symbol = if upper == lower { ' ' } else { '▄' };
        self.put(x, y, symbol, Style::new().fg(lower).bg(upper));
    }

    pub(crate) fn spot(&mut self, area: Rect, spot: Spot) {
        self.spots.push((area, spot));
    }

    /// Makes all that is drawn so far deaf to the mouse, as under a dialog.
    pub(crate) fn cover(&mut self) {
        self.spots.clear();
    }

    /// Text on a coloured ground, or in reverse where there is no colour.
    pub(crate) fn highlight(&self, text: Color, ground: Color) -> Style {
        match self.look.colours {
            Colours::None => Style::new().reversed(),
            Colours::Indexed | Colours::True => Style::new().fg(text).bg(ground),
        }
    }

    /// Draws a titled box, and returns the room inside.
    pub(crate) fn panel(&mut self, area: Rect, title: &str, is_active: bool) -> Rect {
        let block = frame(title, is_active).padding(Padding::horizontal(1));
        let inside = block.inner(area);
        self.render(area, block);
        inside
    }
}

/// The active frame is heavier as well as brighter.
pub(crate) fn frame(title: &str, is_active: bool) -> Block<'static> {
    let (kind, colour) =
        if is_active { (BorderType::Thick, ACCENT) } else { (BorderType::Rounded, MUTED) };
    let title = Span::from(format!(" {title} ")).fg(Color::Reset).bold();
    Block::bordered().border_type(kind).border_style(colour).title(title)
}

/// A rectangle of at most this size in the middle of `area`.
pub(crate) fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// The first `rows` rows of `area`, and the rest.
pub(crate) fn split_top(area: Rect, rows: u16) -> (Rect, Rect) {
    let rows = rows.min(area.height);
    (Rect { height: rows, ..area }, Rect { y: area.y + rows, height: area.height - rows, ..area })
}

/// The first `columns` columns of `area`, and the rest after a `gap`.
pub(crate) fn split_left(area: Rect, columns: u16, gap: u16) -> (Rect, Rect) {
    let taken = (columns + gap).min(area.width);
    let rest = Rect { x: area.x + taken, width: area.width - taken, ..area };
    (Rect { width: columns.min(area.width), ..area }, rest)
}

/// Packs `pieces` into lines of `width`, with `gap` spaces between them.
pub(crate) fn flow<'t>(
    pieces: impl IntoIterator<Item = Line<'t>>,
    gap: usize,
    width: u16,
) -> Vec<Line<'t>> {
    let mut lines: Vec<Line<'t>> = Vec::new();
    for piece in pieces {
        match lines.last_mut().filter(|line| line.width() + gap + piece.width() <= width.into()) {
            Some(line) => {
                line.push_span(" ".repeat(gap));
                line.extend(piece.spans);
            }
            None => lines.push(piece),
        }
    }
    lines
}

/// `text` in lines of `width`, broken at spaces.
pub(crate) fn wrap(text: &str, width: u16) -> Vec<Line<'static>> {
    let words = text.split_whitespace().flat_map(|word| {
        let letters: Vec<char> = word.chars().collect();
        letters
            .chunks(width.max(1).into())
            .map(|part| Line::from(String::from_iter(part)))
            .collect::<Vec<_>>()
    });
    flow(words, 1, width)
}

/// `text` cut or padded to exactly `width` columns.
pub(crate) fn fit(text: &str, width: usize) -> String {
    let columns = |text: &str| Span::from(text).width();
    let mut kept: String = text.chars().take(4 * width + 1).collect();
    if columns(&kept) > width {
        while kept.pop().is_some() && columns(&kept) >= width {}
        kept.push('…');
    }
    let padding = " ".repeat(width.saturating_sub(columns(&kept)));
    kept + &padding
}
