//! Hunt and target with parity: searches along evenly spaced diagonals, then follows a hit.

use crate::position::Position;

// Only the order of these matters.
const POSSIBLE: f64 = 1.0;
const IN_PATTERN: f64 = 2.0;
const BESIDE_A_HIT: f64 = 3.0;
const ENDS_A_LINE: f64 = 4.0;

/// By cell, the best reason to shoot it; 0 where no ship fits.
pub(super) fn scores(position: &Position, seed: u64) -> Vec<f64> {
    let grid = position.grid;
    // Ships of one cell would make the pattern every cell, so they are left until last.
    let stride =
        position.afloat().map(|group| group.length).filter(|&length| length > 1).min().unwrap_or(1);
    let in_pattern = |cell: usize| {
        (cell / grid.columns + cell % grid.columns) % stride == (seed % stride as u64) as usize
    };
    let mut scores = vec![0.0_f64; grid.size()];
    for group in position.afloat() {
        for spot in group.spots() {
            let cells: Vec<usize> = grid.cells(spot, group.length).collect();
            let is_hit = |cell: &&usize| position.open[**cell];
            for (index, &cell) in cells.iter().enumerate() {
                let before = cells[..index].iter().rev().take_while(is_hit).count();
                let reason = match before + cells[index + 1..].iter().take_while(is_hit).count() {
                    0 if group.length >= stride && in_pattern(cell) => IN_PATTERN,
                    0 => POSSIBLE,
                    1 => BESIDE_A_HIT,
                    _ => ENDS_A_LINE,
                };
                scores[cell] = scores[cell].max(reason);
            }
        }
    }
    scores
}
