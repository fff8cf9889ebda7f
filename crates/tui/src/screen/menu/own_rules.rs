//! Choosing rules of one's own: a row for each thing that can be changed.

use std::ops::RangeInclusive;

use battleship_core::{Class, Rules, RulesError, RulesSpec, TurnRule};
use battleship_session::own_rules::{self, FINISH_ROUND, SINKINGS, Switch, TOUCHING, TURN};
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::screen::canvas::{Canvas, fit};
use crate::screen::input::{Input, Spot, shifted};
use crate::screen::look::{ACCENT, MUTED};
use crate::screen::widgets::chrome::{Key, Status};
use crate::screen::widgets::list::List;

const LABEL_WIDTH: usize = 18;
const VALUE_WIDTH: usize = 42;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Rows,
    Columns,
    Touching,
    Sinkings,
    Turn,
    Volley,
    LastRound,
    Length(usize),
    Count(usize),
}

pub(super) struct RulesEditor {
    spec: RulesSpec,
    /// What `spec` comes to.
    rules: Result<Rules, RulesError>,
    chosen: usize,
}

impl RulesEditor {
    pub(super) fn new(rules: &Rules) -> RulesEditor {
        RulesEditor { spec: rules.spec().clone(), rules: Ok(rules.clone()), chosen: 0 }
    }

    pub(super) fn rules(&self) -> Option<&Rules> {
        self.rules.as_ref().ok()
    }

    fn rows(&self) -> Vec<Row> {
        let turn = if self.spec.turn == TurnRule::Salvo { Row::Volley } else { Row::LastRound };
        let fleet =
            (0..self.spec.fleet.len()).flat_map(|class| [Row::Length(class), Row::Count(class)]);
        let switches = [Row::Rows, Row::Columns, Row::Touching, Row::Sinkings, Row::Turn, turn];
        switches.into_iter().chain(fleet).collect()
    }

    pub(super) fn handle(&mut self, input: Input) {
        let (rows, before) = (self.rows(), self.spec.clone());
        match (input, input.letter(), rows[self.chosen]) {
            (Input::Click(Spot::Item { row, .. }), ..) => self.chosen = row,
            (_, Some('a'), _) if self.spec.fleet.len() < Rules::MAX_SHIPS => {
                self.spec.fleet.push(Class::new(own_rules::spare_name(&self.spec), 2, 1));
                self.chosen = rows.len();
            }
            (_, Some('x'), Row::Length(class) | Row::Count(class)) => {
                self.spec.fleet.remove(class);
            }
            (.., row) => {
                let (down, right) = input.step().unwrap_or_default();
                self.chosen = shifted(self.chosen, down, rows.len());
                self.change(row, right);
            }
        }
        self.chosen = shifted(self.chosen, 0, self.rows().len());
        if self.spec != before {
            self.rules = Rules::new(self.spec.clone());
        }
    }

    fn change(&mut self, row: Row, by: isize) {
        let spec = &mut self.spec;
        let step = |number: usize, range: RangeInclusive<usize>| {
            number.saturating_add_signed(by).clamp(*range.start(), *range.end())
        };
        match row {
            Row::Rows => spec.rows = step(spec.rows, Rules::SIDES),
            Row::Columns => spec.columns = step(spec.columns, Rules::SIDES),
            Row::Touching => spec.touching = cycled(TOUCHING, spec.touching, by),
            Row::Sinkings => spec.sinkings = cycled(SINKINGS, spec.sinkings, by),
            Row::Turn => own_rules::set_turn(spec, cycled(TURN, spec.turn, by)),
            Row::Volley => {
                let shots = spec.volley.unwrap_or(0).saturating_add_signed(by);
                spec.volley = (shots > 0).then_some(shots);
            }
            Row::LastRound => spec.finish_round = cycled(FINISH_ROUND, spec.finish_round, by),
            Row::Length(class) => {
                spec.fleet[class].length = step(spec.fleet[class].length, 1..=*Rules::SIDES.end());
            }
            Row::Count(class) => {
                spec.fleet[class].count = step(spec.fleet[class].count, 1..=Rules::MAX_SHIPS);
            }
        }
    }

    fn text(&self, row: Row) -> (&str, String) {
        let spec = &self.spec;
        let count = battleship_session::words::count;
        match row {
            Row::Rows => ("Rows", spec.rows.to_string()),
            Row::Columns => ("Columns", spec.columns.to_string()),
            Row::Touching => ("Touching", own_rules::meaning(TOUCHING, spec.touching).into()),
            Row::Sinkings => ("Sinkings", own_rules::meaning(SINKINGS, spec.sinkings).into()),
            Row::Turn => ("Turn", own_rules::meaning(TURN, spec.turn).into()),
            Row::Volley => ("Volley", own_rules::volley(spec)),
            Row::LastRound => ("End", own_rules::meaning(FINISH_ROUND, spec.finish_round).into()),
            Row::Length(class) => {
                (&spec.fleet[class].name, count(spec.fleet[class].length, "cell"))
            }
            Row::Count(class) => ("", count(spec.fleet[class].count, "ship")),
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, area: Rect) {
        let inside = canvas.panel(area, "Rules of your own", true);
        let room = usize::from(inside.width).saturating_sub(2 + 4);
        let label_width = room.saturating_sub(VALUE_WIDTH).clamp(11, LABEL_WIDTH);
        let value_width = room.saturating_sub(label_width).min(VALUE_WIDTH);
        let line = |row: Row| {
            let (label, value) = self.text(row);
            let (label, value) = (fit(label, label_width).fg(MUTED), fit(&value, value_width));
            Line::from(vec![label, "◂ ".fg(ACCENT), value.into(), " ▸".fg(ACCENT)])
        };
        let rows = self.rows().into_iter().map(line).collect();
        List { id: 0, rows, chosen: Some(self.chosen), is_active: true }.draw(canvas, inside);
        let y = inside.y + (self.chosen % usize::from(inside.height.max(1))) as u16;
        let left = inside.x + 2 + label_width as u16;
        canvas.spot(Rect::new(left, y, 2, 1), Spot::Key(KeyCode::Left));
        canvas.spot(Rect::new(left + 2 + value_width as u16, y, 2, 1), Spot::Key(KeyCode::Right));
    }

    pub(super) fn foot(&self) -> (Status, Vec<Key>) {
        let keys = vec![
            Key::group("↓↑", "choose"),
            Key::group("←→", "change"),
            Key::letter('a', "add a ship"),
            Key::letter('x', "remove it"),
            Key::new(KeyCode::Enter, "start"),
            Key::new(KeyCode::Esc, "back"),
        ];
        (self.rules.as_ref().map_or_else(Status::bad, |_| Status::good("The fleet fits.")), keys)
    }
}

fn cycled<T: Copy + PartialEq>(switch: &Switch<T>, value: T, by: isize) -> T {
    let now = switch.iter().position(|&(known, ..)| known == value).unwrap_or(0);
    switch[(now as isize + by).rem_euclid(switch.len() as isize) as usize].0
}
