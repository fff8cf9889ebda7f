//! Safe exploitation: games that were won pay for those that risky play may lose.
//!
//! Whatever the opponent does, risky games can lose only a few more than they win. An opponent who throws
//! games to draw the bot on gets back fewer than it threw. The constants were chosen by hand.

/// The games that are played safely at first, when there is nothing yet to exploit.
const OPENING: u64 = 2;
/// The losses that may be risked from the start, and for each game played, so as to try again now and then.
const ALLOWANCE: f64 = 2.5;
const FOR_EACH_GAME: f64 = 0.007;
/// The share of a risky win that may be risked again, and that of a lead in the safe games.
const OF_RISKY_WIN: f64 = 0.75;
const OF_SAFE_LEAD: f64 = 0.2;
/// The most safe games that follow a run of risky losses.
const LONGEST_REST: u32 = 16;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Budget {
    games: u64,
    /// Wins less losses.
    safe_lead: f64,
    /// Risky losses, less the share of risky wins.
    spent: f64,
    losses_in_a_row: u32,
    /// The safe games that are still due after those.
    rest: u32,
}

impl Budget {
    pub(super) fn add(&mut self, was_safe: bool, won: bool) {
        (self.games, self.rest) = (self.games + 1, self.rest.saturating_sub(1));
        if was_safe {
            self.safe_lead += if won { 1.0 } else { -1.0 };
        } else if won {
            (self.spent, self.losses_in_a_row) = (self.spent - OF_RISKY_WIN, 0);
        } else {
            // One loss may be luck. After that the rest doubles.
            self.rest = (2_u32.saturating_pow(self.losses_in_a_row) - 1).min(LONGEST_REST);
            (self.spent, self.losses_in_a_row) = (self.spent + 1.0, self.losses_in_a_row + 1);
        }
    }

    pub(super) fn allows_risk(&self) -> bool {
        let earned = FOR_EACH_GAME * self.games as f64 + OF_SAFE_LEAD * self.safe_lead.max(0.0);
        self.games >= OPENING && self.rest == 0 && self.spent < ALLOWANCE + earned
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The risky games won and lost in 300, where safe games are won and lost in turn.
    fn risked(wins: impl Fn(usize) -> bool) -> (usize, usize) {
        let (mut budget, mut safe, mut risky) = (Budget::default(), 0, Vec::new());
        for _ in 0..300 {
            if budget.allows_risk() {
                risky.push(wins(risky.len()));
                budget.add(false, risky[risky.len() - 1]);
            } else {
                safe += 1;
                budget.add(true, safe % 2 == 0);
            }
        }
        let won = risky.iter().filter(|&&won| won).count();
        (won, risky.len() - won)
    }

    #[test]
    fn a_habit_that_is_always_punished_costs_five_games() {
        assert_eq!(risked(|_| false), (0, 5));
    }

    #[test]
    fn thrown_games_are_never_all_won_back() {
        for (won, lost) in [risked(|game| game < 40), risked(|game| game < 3 || game % 5 == 0)] {
            assert!(lost as f64 <= 0.75 * won as f64 + 6.0, "{won} {lost}");
        }
    }

    #[test]
    fn a_habit_that_wins_is_kept() {
        assert_eq!(risked(|game| game % 5 != 0), (238, 60));
    }
}
