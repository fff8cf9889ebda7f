//! A review in words, for pipes and screen readers.

use std::fmt;

use battleship_ai::{Performance, Review, ShotReview, Verdict};
use battleship_core::{Side, View};
use battleship_session::words::{self, count, percent};

/// What `battleship review` prints where it cannot draw.
pub struct Summary<'a> {
    /// The game.
    pub view: &'a View,
    /// Its review.
    pub review: &'a Review,
    /// Whether to list every shot, and not only the costliest.
    pub every_shot: bool,
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let view = self.view;
        let rules = words::rules_name(view.rules());
        writeln!(f, "{}, {rules} rules. {}.", words::pairing(view), words::result(view))?;
        if let Some(warning) = words::review_roughness(self.review) {
            writeln!(f, "\nWarning: {warning}")?;
        }
        for side in Side::BOTH {
            if let Some(performance) = &self.review.players[side] {
                self.player(f, side, performance)?;
            }
        }
        if self.review.shots.is_empty() {
            return writeln!(f, "There is no shot to review.");
        }
        writeln!(f, "\n{}", words::measures(self.review))?;
        writeln!(f, "{}", words::UNIFORM)
    }
}

impl Summary<'_> {
    fn player(&self, f: &mut fmt::Formatter<'_>, side: Side, played: &Performance) -> fmt::Result {
        let shots = shots_by(self.review, side);
        let (lost, luck) = (played.shots_lost, words::luck(played.luck_in_shots));
        writeln!(f, "\n{}: {lost:.1} shots lost, luck {luck}", words::title(self.view, side))?;
        writeln!(f, "  {}", words::account(played))?;
        let (hits, expected) = (count(played.hits, "hit"), played.expected_hits);
        let (shots_fired, skill) = (count(played.shots, "shot"), percent(played.skill));
        writeln!(
            f,
            "  {hits} in {shots_fired}, with {expected:.1} expected, and skill {skill} by the odds."
        )?;
        writeln!(f, "  Verdicts: {}.", verdicts(&shots))?;
        if let Some(help) = words::help(self.view.help(side)) {
            writeln!(f, "  Help used: {help}.")?;
        }

        let line = |f: &mut fmt::Formatter<'_>, index: usize| {
            writeln!(f, "    Shot {}: {}", index + 1, words::judgement(shots[index]))
        };
        let costliest = costliest(&shots, played);
        if !costliest.is_empty() {
            writeln!(f, "  Costliest shots:")?;
            costliest.into_iter().try_for_each(|index| line(f, index))?;
        }
        if self.every_shot {
            writeln!(f, "  Every shot:")?;
            (0..shots.len()).try_for_each(|index| line(f, index))?;
        }
        Ok(())
    }
}

/// One player's shots. People count their own shots, so these are shown numbered from 1.
pub(crate) fn shots_by(review: &Review, side: Side) -> Vec<&ShotReview> {
    review.shots.iter().filter(|shot| shot.by == side).collect()
}

/// Where among a player's `shots` the costliest are.
pub(crate) fn costliest(shots: &[&ShotReview], played: &Performance) -> Vec<usize> {
    let place = |&number: &usize| shots.iter().position(|shot| shot.number == number);
    played.costliest.iter().filter_map(place).collect()
}

fn verdicts(shots: &[&ShotReview]) -> String {
    use Verdict::{Best, Blunder, Good, Inaccuracy, Mistake};
    let tally = |verdict: Verdict| {
        let number = shots.iter().filter(|shot| shot.verdict == verdict).count();
        (number > 0).then(|| format!("{verdict} {number}"))
    };
    words::list([Best, Good, Inaccuracy, Mistake, Blunder].into_iter().filter_map(tally))
}
