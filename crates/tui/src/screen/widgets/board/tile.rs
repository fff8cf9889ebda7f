//! The cells of a board. Each state has its own characters, so colour only adds to them.

use battleship_core::{Cell, CellSet, Outcome, Ship};
use battleship_session::naming;
use battleship_session::{orientation, words};
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::contents::Board;
use super::hull::Hull;
use super::scale::Scale;
use super::window::Window;
use crate::screen::canvas::Canvas;
use crate::screen::input::Spot;
use crate::screen::look::{self, *};

struct Tile {
    water: Color,
    hull: Option<Hull>,
    text: String,
    ink: Color,
    /// The characters on either side of the text.
    brackets: Option<(char, char)>,
    is_cursor: bool,
}

pub(super) struct Tiles<'a> {
    board: &'a Board<'a>,
    scale: Scale,
    letters: Vec<char>,
    wrecks: Vec<Ship>,
    /// Water that must be empty, since ships may not touch.
    clear: CellSet,
    best_odds: f64,
}

impl<'a> Tiles<'a> {
    pub(super) fn new(board: &'a Board<'a>, scale: Scale) -> Tiles<'a> {
        let wrecks = board.target.wrecks();
        let placed = board.ships.iter().filter(|_| board.ghost.is_some());
        let mut clear = CellSet::default();
        clear.extend(
            wrecks.iter().chain(placed).flat_map(|ship| ship.clearance(board.target.rules())),
        );
        let odds = board.target.unshot().filter_map(|cell| board.heat_at(cell));
        let letters = naming::letters(board.target.rules());
        Tiles {
            board,
            scale,
            letters,
            wrecks,
            clear,
            best_odds: odds.fold(f64::MIN_POSITIVE, f64::max),
        }
    }

    /// What lies on `cell`, before any cursor or mark.
    fn content(&self, cell: Cell) -> Tile {
        let Board { target, ships, ghost, .. } = *self.board;
        let heat = self.board.heat_at(cell);
        let mut water = if (cell.row() + cell.column()).is_multiple_of(2) { SEA } else { SWELL };
        let seen = ships.iter().position(|ship| ship.covers(cell));
        let ship = seen.map(|index| ships[index]);
        let wreck = ship.filter(|ship| ship.cells().all(|part| target.is_shot(part)));
        let wreck = wreck.or(self.wrecks.iter().copied().find(|wreck| wreck.covers(cell)));
        let hull =
            |ship: Option<Ship>, colour: Color| Some(Hull::new(target.rules(), cell, ship, colour));
        let odds = heat.filter(|&odds| odds > 0.0);
        let ghost = ghost.filter(|(ghost, _)| ghost.covers(cell));
        let (hull, text, ink) = match (ghost, target.outcome_at(cell), ship, odds) {
            (Some((ghost, true)), ..) => (hull(Some(ghost), ALLOWED), "+".into(), INK),
            (Some((ghost, false)), ..) => (hull(Some(ghost), BAD), "!".into(), WHITE),
            (_, Some(Outcome::Miss), ..) => (None, "○".into(), FOAM),
            (_, Some(Outcome::Hit(named)), ..) if wreck.is_none() => {
                // The letter alone would be a part of one's own ship that is whole.
                let letter = named.map(|class| format!("x{}", self.letters[class.index()]));
                (hull(ship, FIRE), letter.unwrap_or("X".into()), WHITE)
            }
            (_, Some(_), ..) => (hull(wreck, WRECK), "#".into(), FOAM),
            (_, None, Some(ship), _) => {
                // Two shades tell ships apart where they touch.
                let shade =
                    if seen.is_some_and(|index| index % 2 == 0) { HULL } else { HULL_SHADE };
                (hull(Some(ship), shade), self.letters[ship.class().index()].into(), INK)
            }
            (_, None, None, Some(odds)) => {
                let ink;
                (water, ink) = look::heat(odds, self.best_odds);
                let percent = words::percent(odds);
                let is_tight = self.scale == Scale::SMALL || percent.len() > 3;
                let text = if is_tight {
                    format!("{:>2}", percent.replace('%', ""))
                } else {
                    format!("{percent:>3}")
                };
                (None, text, ink)
            }
            _ if heat.is_some() || self.clear.contains(cell) => (None, "-".into(), RIPPLE),
            _ => (None, "·".into(), RIPPLE),
        };
        Tile { water, hull, text, ink, brackets: None, is_cursor: false }
    }

    fn tile(&self, cell: Cell) -> Tile {
        let (board, mut tile) = (self.board, self.content(cell));
        if board.last.contains(&cell) {
            tile.brackets = Some(('(', ')'));
        }
        if board.spoken_of.contains(&cell) {
            tile.brackets = Some(('{', '}'));
        }
        if board.best.contains(&cell) {
            match tile.text.as_str() {
                "·" => (tile.text, tile.ink) = ("*".into(), GOLD),
                _ => tile.brackets = Some(('*', '*')),
            }
        }
        if board.marked.contains(&cell) {
            tile = Tile { water: MARKED, text: "+".into(), ink: INK, brackets: None, ..tile };
        }
        if board.cursor == Some(cell) && board.ghost.is_none() {
            // A ship under the cursor keeps its colour, so that a hit is seen as it lands.
            let ink = if tile.hull.is_some() { tile.ink } else { INK };
            tile = Tile { water: GOLD, ink, brackets: Some(('[', ']')), is_cursor: true, ..tile };
        }
        tile
    }

    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, window: &Window) {
        let (Scale { width, height }, Window { rows, columns, area }) = (self.scale, window);
        let (can_paint, spare) = (canvas.look.can_paint(), self.scale.spare_row());
        // Two for each character: its upper and lower half.
        let mut pixels = vec![[DEEP; 2]; area.area() as usize];
        let mut tiles = Vec::new();
        let is_in_sight =
            |cell: &Cell| rows.contains(&cell.row()) && columns.contains(&cell.column());
        let rules = self.board.target.rules();
        for place in rules.cells().filter(is_in_sight) {
            let x = (place.column() - columns.start) as u16 * width;
            let y = (place.row() - rows.start) as u16 * height;
            let cell = orientation::transpose(rules, place);
            let tile = self.tile(cell);
            for at in Rect::new(0, 0, width, 2 * height).positions() {
                let hull = tile.hull.filter(|hull| hull.covers(at, self.scale, can_paint));
                let half = usize::from(2 * y + at.y + spare);
                let index = half / 2 * usize::from(area.width) + usize::from(x + at.x);
                pixels[index][half % 2] = hull.map_or(tile.water, |hull| hull.colour);
            }
            tiles.push((cell, tile, Rect::new(area.x + x, area.y + y + spare, width, height)));
        }
        for (at, [upper, lower]) in area.positions().zip(pixels) {
            canvas.halves(at.x, at.y, upper, if can_paint { lower } else { upper });
        }
        for (cell, tile, place) in tiles {
            self.write(canvas, &tile, place);
            if self.board.cursor.is_some() {
                canvas.spot(place, Spot::Cell(cell));
            }
        }
    }

    fn write(&self, canvas: &mut Canvas<'_>, tile: &Tile, area: Rect) {
        let (middle, row) = (area.x + area.width / 2, area.y + (area.height - 1) / 2);
        let mut style = Style::new().fg(tile.ink);
        if let Some(hull) = tile.hull {
            hull.trim(canvas, area, row, tile.ink);
            style = style.bg(hull.colour).bold();
        }
        // A small cell has no room for both brackets around two digits, or for any around three.
        let bare = if self.scale == Scale::SMALL { tile.text.trim() } else { &tile.text };
        let text = match (tile.brackets, area.width - bare.chars().count() as u16) {
            (Some((open, close)), 2..) => format!("{open}{bare}{close}"),
            (Some(('[', _)), 1) => format!(">{bare}"),
            (Some((open, _)), 1) => format!("{open}{bare}"),
            _ => tile.text.clone(),
        };
        let start = middle - (text.chars().count() as u16 - 1) / 2;
        for (x, symbol) in (start..).zip(text.chars()) {
            let is_lit = tile.is_cursor && (tile.hull.is_none() || x != middle);
            canvas.put(
                x,
                row,
                symbol,
                if is_lit { canvas.highlight(INK, GOLD).bold() } else { style },
            );
        }
    }
}
