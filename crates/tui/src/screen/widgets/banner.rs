//! Large letters, and the picture above the menu.

use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;

use crate::screen::canvas::{Canvas, centred};
use crate::screen::look::{DEEP, FIRE, FOAM, GOLD, HEAT_2, HEAT_3, HULL, HULL_SHADE, SWELL};

/// The rows that the picture takes.
pub(crate) const HEIGHT: u16 = 7;

const SHIP: [&str; 10] = [
    "            |!!           ",
    "            |             ",
    "           ###  ::        ",
    "          #o#o# ::        ",
    "  ---##   #####::::  ##-- ",
    "    #### ########### ###  ",
    "::::::::::::::::::::::::::",
    " ::::o::o::o::o::o::o:::: ",
    "  ::::::::::::::::::::::: ",
    "   :::::::::::::::::::::  ",
];

/// A capital in five rows of pixels. Only those that banners use are here.
fn glyph(letter: char) -> [&'static str; 5] {
    match letter {
        'A' => [" ## ", "#  #", "####", "#  #", "#  #"],
        'B' => ["### ", "#  #", "### ", "#  #", "### "],
        'C' => [" ###", "#   ", "#   ", "#   ", " ###"],
        'D' => ["### ", "#  #", "#  #", "#  #", "### "],
        'E' => ["####", "#   ", "### ", "#   ", "####"],
        'F' => ["####", "#   ", "### ", "#   ", "#   "],
        'H' => ["#  #", "#  #", "####", "#  #", "#  #"],
        'I' => ["###", " # ", " # ", " # ", "###"],
        'L' => ["#  ", "#  ", "#  ", "#  ", "###"],
        'O' => [" ## ", "#  #", "#  #", "#  #", " ## "],
        'P' => ["### ", "#  #", "### ", "#   ", "#   "],
        'R' => ["### ", "#  #", "### ", "# # ", "#  #"],
        'S' => [" ###", "#   ", " ## ", "   #", "### "],
        'T' => ["###", " # ", " # ", " # ", " # "],
        'V' => ["#   #", "#   #", "#   #", " # # ", "  #  "],
        'W' => ["#   #", "#   #", "# # #", "## ##", "#   #"],
        'Y' => ["#   #", " # # ", "  #  ", "  #  ", "  #  "],
        _ => [" "; 5],
    }
}

fn lettering(word: &str) -> Vec<String> {
    let row = |row: usize| word.chars().map(|letter| glyph(letter)[row]).collect::<Vec<_>>();
    (0..5).map(|number| row(number).join(" ")).collect()
}

/// The character at a place in a picture, unless it is blank or outside.
fn pixel(picture: &[impl AsRef<str>], x: i32, y: i32) -> Option<u8> {
    let row = picture.get(usize::try_from(y).ok()?)?.as_ref().as_bytes();
    row.get(usize::try_from(x).ok()?).copied().filter(|&symbol| symbol != b' ')
}

/// `word` in three rows of large letters, or in one of plain ones where they cannot be drawn.
pub(crate) fn word(canvas: &mut Canvas<'_>, area: Rect, word: &str, colour: Color) {
    let letters = lettering(word);
    let width = letters[0].len() as u16;
    if !canvas.look.unicode || area.height < 3 || area.width < width {
        let spaced = word.chars().map(String::from).collect::<Vec<_>>().join(" ");
        let line = Line::from(spaced).fg(colour).bold().centered();
        return canvas.render(centred(area, area.width, 1), line);
    }
    let area = centred(area, width, 3);
    for at in area.positions() {
        let (x, y) = (i32::from(at.x - area.x), 2 * i32::from(at.y - area.y));
        let symbol = match (pixel(&letters, x, y - 1), pixel(&letters, x, y)) {
            (Some(_), Some(_)) => '█',
            (Some(_), None) => '▀',
            (None, Some(_)) => '▄',
            (None, None) => ' ',
        };
        canvas.put(at.x, at.y, symbol, colour.into());
    }
}

/// The game's name beside a ship at sea.
pub(crate) fn picture(canvas: &mut Canvas<'_>, area: Rect) {
    let letters = lettering("BATTLESHIP");
    let ship_left = letters[0].len() as i32 + 4;
    let width = ship_left + SHIP[0].len() as i32;
    if !canvas.look.can_paint() || area.height < HEIGHT || i32::from(area.width) < width {
        return word(canvas, area, "BATTLESHIP", Color::Reset);
    }
    let colour = |x: i32, y: i32| {
        let depth = y - 11 + i32::from(x.rem_euclid(9) < 3);
        match (depth, pixel(&letters, x, y - 3), pixel(&SHIP, x - ship_left, y - 1)) {
            (2.., ..) => SWELL,
            (1, ..) => HEAT_2,
            (0, ..) => HEAT_3,
            (_, Some(_), _) => FOAM,
            (.., Some(b'o')) => GOLD,
            (.., Some(b'!')) => FIRE,
            (.., Some(b':')) => HULL_SHADE,
            (.., Some(_)) => HULL,
            (.., None) => DEEP,
        }
    };
    let left = i32::from(area.x) + (i32::from(area.width) - width) / 2;
    for at in area.positions() {
        let (x, y) = (i32::from(at.x) - left, 2 * i32::from(at.y - area.y));
        canvas.halves(at.x, at.y, colour(x, y), colour(x, y + 1));
    }
}
