//! The shots so far, the latest at the bottom.

use battleship_core::{BySide, Event, Outcome, Shot, Side, TurnRule, View};
use battleship_session::{Viewer, words};
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use crate::screen::canvas::{Canvas, fit, flow, split_left};
use crate::screen::look::{BAD, GOOD, MUTED};

pub(crate) struct Log<'a> {
    pub(crate) view: &'a View,
    /// Whose hits are good news.
    pub(crate) viewer: Viewer,
    /// How many of the latest events are scrolled out of sight.
    pub(crate) hidden: usize,
}

impl Log<'_> {
    /// Across both boards, each player's shots go under the board that they fell on, the first of
    /// which is `divide` wide. Volleys need the whole width.
    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, divide: u16) {
        let (left, right) = split_left(area, divide, 2);
        if self.view.is_solitaire() {
            self.panel(canvas, area, Some(Side::One));
        } else if right.width < 30 || self.view.rules().spec().turn == TurnRule::Salvo {
            self.panel(canvas, area, None);
        } else {
            let first = self.viewer.side().unwrap_or(Side::One);
            self.panel(canvas, left, Some(first));
            self.panel(canvas, right, Some(!first));
        }
    }

    fn panel(&self, canvas: &mut Canvas<'_>, area: Rect, only: Option<Side>) {
        let view = self.view;
        let title = only.map_or("Log".into(), |side| format!("{} shots", words::whose(view, side)));
        let title = if self.hidden == 0 { title } else { format!("{title} (PgDn for later)") };
        let inside = canvas.panel(area, &title, false);
        let width = |side: Side| Span::from(view.player(side).name()).width().min(12);
        let name_width = width(Side::One).max(width(Side::Two));

        let mut fired = BySide::<usize>::default();
        let mut lines = Vec::new();
        for event in &view.events()[..view.events().len().saturating_sub(self.hidden)] {
            fired[event.by] += 1;
            let name = match only {
                None => fit(view.player(event.by).name(), name_width) + " ",
                Some(side) if side == event.by => String::new(),
                Some(_) => continue,
            };
            lines.extend(self.entry(
                event,
                format!("{:>3} {name} ", fired[event.by]),
                inside.width,
            ));
        }
        let earlier = lines.len().saturating_sub(inside.height.into());
        canvas.lines(inside, lines.into_iter().skip(earlier));
    }

    fn entry(&self, event: &Event, mut head: String, width: u16) -> Vec<Line<'static>> {
        let colour = if self.viewer.sides().any(|side| side == event.by) { GOOD } else { BAD };
        let piece = |&shot: &Shot| {
            let style = match shot.outcome {
                Outcome::Miss => Style::new(),
                Outcome::Hit(_) => Style::new().fg(colour),
                Outcome::Sunk(_) => Style::new().fg(colour).bold(),
            };
            Line::from(Span::styled(words::shot(self.view.rules(), shot), style))
        };
        let indent = Span::from(head.as_str()).width();
        let mut lines = flow(event.shots.iter().map(piece), 2, width.saturating_sub(indent as u16));
        for line in &mut lines {
            line.spans.insert(0, std::mem::replace(&mut head, " ".repeat(indent)).fg(MUTED));
        }
        lines
    }
}
