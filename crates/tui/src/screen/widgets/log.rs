//! The shots so far, the latest at the bottom.

use battleship_core::{Outcome, Shot, Side, View};
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use crate::screen::canvas::{Canvas, fit, flow};
use crate::screen::look::{BAD, GOOD, MUTED};
use crate::words;

/// Draws the log as `viewer` feels it, without its `hidden` latest events.
pub(crate) fn draw(canvas: &mut Canvas<'_>, area: Rect, view: &View, viewer: Side, hidden: usize) {
    let title = if hidden == 0 { "Log".into() } else { format!("Log ({hidden} later: PgDn)") };
    let inside = canvas.panel(area, &title, false);
    let name_width = |side: Side| Span::from(view.player(side).name()).width().min(12);
    let name_width = name_width(Side::One).max(name_width(Side::Two));
    let indent = 4 + name_width + 2;

    let events = view.events().iter().enumerate().rev().skip(hidden);
    let lines = events.flat_map(|(index, event)| {
        let colour = if event.by == viewer { GOOD } else { BAD };
        let piece = |&shot: &Shot| {
            let style = match shot.outcome {
                Outcome::Miss => Style::new(),
                Outcome::Hit => Style::new().fg(colour),
                Outcome::Sunk(_) => Style::new().fg(colour).bold(),
            };
            Line::from(Span::styled(words::shot(view.rules(), shot), style))
        };
        let width = inside.width.saturating_sub(indent as u16);
        let mut lines = flow(event.shots.iter().map(piece), 2, width);
        let name = fit(view.player(event.by).name(), name_width);
        let mut head = format!("{:>3} {name}  ", index + 1);
        for line in &mut lines {
            line.spans.insert(0, std::mem::replace(&mut head, " ".repeat(indent)).fg(MUTED));
        }
        lines.into_iter().rev()
    });
    let mut shown: Vec<Line<'_>> = lines.take(inside.height.into()).collect();
    if view.events().is_empty() {
        shown.push(Line::from("No shot has been fired.").fg(MUTED));
    }
    canvas.lines(inside, shown.into_iter().rev());
}
