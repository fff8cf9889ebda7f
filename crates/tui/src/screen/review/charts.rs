//! Shots lost and luck over the game.

use battleship_ai::ShotReview;
use battleship_session::words;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style, Stylize};
use ratatui::symbols::Marker;
use ratatui::text::Line;
use ratatui::widgets::{Axis, Chart, Dataset, GraphType};

use crate::screen::canvas::{Canvas, split_left, split_top};
use crate::screen::input::Spot;
use crate::screen::look::{ACCENT, MUTED, WARNING};

/// One running figure, a value for each shot.
struct Series {
    title: String,
    values: Vec<f64>,
    bounds: [f64; 2],
    label: fn(f64) -> String,
    colour: Color,
}

/// Draws both charts for one player, with the shot at `step` marked.
pub(super) fn draw(canvas: &mut Canvas<'_>, area: Rect, shots: &[&ShotReview], step: usize) {
    let (left, right) = split_left(area, area.width / 2, 0);
    let running = |sum: &mut f64, shot: &&ShotReview| {
        *sum += shot.shots_lost;
        Some(*sum)
    };
    let values: Vec<f64> = shots.iter().scan(0.0, running).collect();
    let title = format!("Shots lost so far {:.1}", values[step]);
    let bounds = [0.0, values[values.len() - 1].ceil().max(1.0)];
    Series { title, values, bounds, label: |shots| shots.to_string(), colour: ACCENT }
        .draw(canvas, left, step);

    let values: Vec<f64> = shots.iter().map(|shot| shot.luck_in_shots).collect();
    let reach = values.iter().map(|luck| luck.abs().ceil()).fold(1.0, f64::max);
    let title = format!("Luck so far {}", words::luck(values[step]));
    let label = |shots: f64| format!("{shots:+}");
    Series { title, values, bounds: [-reach, reach], label, colour: WARNING }
        .draw(canvas, right, step);
}

impl Series {
    fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, step: usize) {
        let inside = canvas.panel(area, &self.title, false);
        let [low, high] = self.bounds.map(self.label);
        let (labels, plot) = split_left(inside, high.len().max(low.len()) as u16, 1);
        if plot.is_empty() {
            return;
        }
        for (label, row) in [(high, 0), (low, labels.height - 1)] {
            canvas.render(split_top(labels, row).1, Line::from(label).fg(MUTED).right_aligned());
        }
        if self.bounds[0] < 0.0 {
            let zero = "·".repeat(plot.width.into());
            canvas.render(split_top(plot, plot.height / 2).1, Line::from(zero).fg(MUTED));
        }

        let last = (self.values.len() - 1).max(1) as f64;
        let points: Vec<(f64, f64)> =
            (0..).map(f64::from).zip(self.values.iter().copied()).collect();
        let marker = if canvas.look.unicode { Marker::Braille } else { Marker::Custom('*') };
        let line = Dataset::default().marker(marker).graph_type(GraphType::Line);
        let chart = Chart::new(vec![line.style(self.colour).data(&points)]);
        let [across, up] = [[0.0, last], self.bounds].map(|bounds| Axis::default().bounds(bounds));
        canvas.render(plot, chart.x_axis(across).y_axis(up));

        let columns = f64::from(plot.width - 1).max(1.0);
        let now = plot.x + (step as f64 / last * columns).round() as u16;
        canvas.put(now, area.bottom() - 1, '▴', Style::new().fg(Color::Reset).bold());
        for (place, column) in plot.columns().enumerate() {
            let row = (place as f64 / columns * last).round() as usize;
            canvas.spot(column, Spot::Item { list: 0, row });
        }
    }
}
