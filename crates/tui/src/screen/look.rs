//! The palette, and what becomes of a drawing on a terminal with fewer colours or characters.
//!
//! Boards and bars paint their own background. Everything else is the terminal's own colours, or a
//! middle tone that reads on both light and dark.

use battleship_platform::console;
use ratatui::buffer::Buffer;
use ratatui::style::Color;

/// Each colour, with its stand-in among the 256.
macro_rules! palette {
    ($($name:ident = $rgb:literal, $index:literal;)*) => {
        $(pub(super) const $name: Color = Color::from_u32($rgb);)*
        const STAND_INS: &[(Color, u8)] = &[$(($name, $index)),*];
    };
}

palette! {
    ACCENT = 0x2b8fd9, 32;
    MUTED = 0x7d8896, 244;
    GOOD = 0x2a9d62, 35;
    WARNING = 0xc97f0a, 172;
    BAD = 0xe5484d, 167;
    DEEP = 0x0b1f38, 233;
    SEA = 0x10304f, 235;
    SWELL = 0x143959, 236;
    RIPPLE = 0x6f9bc4, 74;
    FOAM = 0xcfe6f7, 189;
    WHITE = 0xffffff, 231;
    INK = 0x0d1520, 16;
    HULL = 0xa9b6c4, 250;
    HULL_SHADE = 0x8493a5, 246;
    FIRE = 0xe8512f, 202;
    WRECK = 0x7c2630, 88;
    GOLD = 0xffd24a, 221;
    ALLOWED = 0x5fd38d, 78;
    MARKED = 0xc9a0f5, 183;
    HEAT_1 = 0x173f66, 23;
    HEAT_2 = 0x1a5279, 24;
    HEAT_3 = 0x1b6888, 30;
    HEAT_4 = 0x1d8093, 31;
    HEAT_5 = 0x2fa3a0, 37;
    HEAT_6 = 0x5cc7ac, 79;
    HEAT_7 = 0xa5ebc5, 158;
}

/// The background and text colours for odds on a board whose highest are `best`.
pub(super) fn heat(odds: f64, best: f64) -> (Color, Color) {
    const RAMP: [Color; 7] = [HEAT_1, HEAT_2, HEAT_3, HEAT_4, HEAT_5, HEAT_6, HEAT_7];
    // An even board needs its differences stretched, and one with a peak needs its low odds
    // raised. The constants were chosen by eye.
    let contrast = (0.35 / best).clamp(0.55, 1.8);
    let level = (((odds / best).powf(contrast) * 6.4) as usize).min(RAMP.len() - 1);
    (RAMP[level], if level < 4 { FOAM } else { INK })
}

/// What the terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub(super) colours: Colours,
    pub(super) unicode: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Colours {
    None,
    Indexed,
    True,
}

impl Look {
    /// What the terminal is known to show, less colour under `NO_COLOR`, and Unicode if `ascii`.
    pub fn detect(ascii: bool) -> Look {
        let colours = match std::env::var_os("NO_COLOR") {
            Some(value) if !value.is_empty() => Colours::None,
            _ if console::shows_true_colour() => Colours::True,
            _ => Colours::Indexed,
        };
        Look { colours, unicode: console::shows_unicode() && !ascii }
    }

    /// Whether shapes can be painted in coloured half blocks.
    pub(super) fn can_paint(self) -> bool {
        self.unicode && self.colours != Colours::None
    }

    /// Takes out of a finished drawing all that the terminal cannot show.
    pub(super) fn apply(self, buffer: &mut Buffer) {
        for cell in &mut buffer.content {
            (cell.fg, cell.bg) = (self.colour(cell.fg), self.colour(cell.bg));
            if !self.unicode && !cell.symbol().is_ascii() {
                cell.set_char(cell.symbol().chars().next().map_or('?', ascii));
            }
        }
    }

    fn colour(self, colour: Color) -> Color {
        let stand_in = || STAND_INS.iter().find(|(exact, _)| *exact == colour);
        match self.colours {
            Colours::True => colour,
            Colours::Indexed => stand_in().map_or(colour, |&(_, index)| Color::Indexed(index)),
            Colours::None => Color::Reset,
        }
    }
}

fn ascii(symbol: char) -> char {
    match symbol {
        '─' => '-',
        '━' | '■' => '=',
        '│' | '┃' => '|',
        '\u{2500}'..='\u{257f}' => '+',
        '█' => '#',
        '·' | '░' | '…' => '.',
        '○' => 'o',
        '×' => 'x',
        '←' | '◂' => '<',
        '→' | '▸' => '>',
        '↑' | '▴' => '^',
        '↓' | '▾' => 'v',
        other if other.is_ascii() => other,
        _ => '?',
    }
}
