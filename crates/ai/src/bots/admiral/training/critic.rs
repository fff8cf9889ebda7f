//! Telling skill from luck in a game that has been played.
//!
//! The critic is a network that guesses the misses still to come after each outcome of a shot. The
//! outcome's guess less the average guess is luck, which averages zero however wrong the critic is.

use super::super::network::Network;
use super::play::Decision;

/// The critic's outputs are misses, divided by this.
pub(super) const SCALE: f32 = 10.0;
/// How much of what followed a position is believed over the critic's guess for it, at each shot.
/// Less gives less noise, and more of the critic's errors.
const TRUST: f32 = 0.88;

/// What one shot seems to have led to.
#[derive(Clone, Copy)]
pub(super) struct Judgement {
    /// The misses from this shot on, given its outcome.
    pub(super) misses: f32,
    /// How many more than the position deserved, whatever the outcome.
    pub(super) excess: f32,
}

/// Judges each decision of a game. Also returns the game's misses less luck, which is unbiased.
pub(super) fn judge(critic: &Network, decisions: &[Decision]) -> (Vec<Judgement>, f32) {
    // For each future not yet claimed: its misses as believed, and as played less luck.
    let mut futures: Vec<(f32, f32)> = Vec::new();
    let judge = |decision: &Decision| {
        let forecast = |(option, chances): (usize, [f32; 3])| {
            let hidden = critic.hidden(&decision.options[option].0);
            let after = [0, 1, 2].map(|outcome| SCALE * critic.output(&hidden, outcome));
            (after, after.iter().zip(chances).map(|(misses, chance)| misses * chance).sum::<f32>())
        };
        let ((after, expected), (_, deserved)) =
            (forecast(decision.taken), forecast(decision.usual));
        let (miss, share) = (f32::from(decision.outcome == 0), 1.0 / decision.futures as f32);
        let (misses, played) = futures
            .drain(futures.len() - decision.futures..)
            .fold((miss, miss), |sum, future| (sum.0 + share * future.0, sum.1 + share * future.1));
        let luck = after[decision.outcome] - expected;
        let excess = misses - luck - deserved;
        futures.push((deserved + TRUST * excess, played - luck));
        Judgement { misses, excess }
    };
    let judgements = decisions.iter().map(judge).collect();
    (judgements, futures[0].1)
}
