//! How a score moves through a series.

use super::Ratio;
use crate::Stretch;

const STRETCHES: usize = 10;

/// A series in a few stretches of equal length, but for the last.
pub(crate) struct Timeline {
    games_in_each: u64,
    stretches: Vec<Ratio>,
}

impl Timeline {
    /// For about so many games. If there are more, the stretches grow.
    pub(crate) fn new(games: u64) -> Timeline {
        Timeline { games_in_each: 2 * games.div_ceil(2 * STRETCHES as u64), stretches: Vec::new() }
    }

    pub(crate) fn add_pair(&mut self, score: f64) {
        if self.stretches.last().is_none_or(|last| last.units() as u64 == self.games_in_each) {
            if self.stretches.len() == STRETCHES {
                self.stretches = self.stretches.chunks(2).map(|two| two[0] + two[1]).collect();
                self.games_in_each *= 2;
            }
            self.stretches.push(Ratio::default());
        }
        self.stretches.last_mut().into_iter().for_each(|last| last.add_round(2.0 * score, 2.0));
    }

    pub(crate) fn stretches(&self) -> Vec<Stretch> {
        let stretch = |(index, score): (u64, &Ratio)| {
            let before = index * self.games_in_each;
            let (from, to) = (before + 1, before + score.units() as u64);
            Some(Stretch { from, to, score: score.share()? })
        };
        (0..).zip(&self.stretches).filter_map(stretch).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stretches_double_when_a_series_runs_long() {
        let mut timeline = Timeline::new(20);
        (0..11).for_each(|pair| timeline.add_pair(f64::from(pair >= 3)));
        let shown: Vec<_> =
            timeline.stretches().iter().map(|it| (it.from, it.to, it.score.value)).collect();
        assert_eq!(shown[..3], [(1, 4, 0.0), (5, 8, 0.5), (9, 12, 1.0)]);
        assert_eq!(shown[5..], [(21, 22, 1.0)]);
    }
}
