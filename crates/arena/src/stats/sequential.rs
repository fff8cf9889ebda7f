//! A test that may be looked at after every pair.
//!
//! Two gamblers each start with 1 and stake a fixed part of their wealth on every pair: one that
//! the first bot's score will beat 50%, the other that it will fall short of 50% plus the margin. A
//! gambler who is wrong has no expected gain, and so by Ville's inequality ever reaches `1 / alpha`
//! (or `1 / beta`) with a chance of at most `alpha` (or `beta`). That holds however often games are
//! drawn and however the two games of a pair are related, and at any number of games.

use serde::Serialize;

/// The variance of a pair's score between equal bots that never draw. It sets the stake, and so
/// bears on the test's length but not on its errors.
const USUAL_VARIANCE: f64 = 0.125;

/// Decides between H0, that the first bot's expected score is at most 50%, and H1, that it is at
/// least 50% plus the margin.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct SequentialTest {
    /// The most that the score is under H0.
    pub h0_score: f64,
    /// The least that it is under H1.
    pub h1_score: f64,
    /// The greatest chance of deciding for H1 when H0 is true.
    pub alpha: f64,
    /// The greatest chance of deciding for H0 when H1 is true.
    pub beta: f64,
    /// It decides for H1 when this reaches `1 / alpha`.
    pub evidence_for_h1: f64,
    /// It decides for H0 when this reaches `1 / beta`.
    pub evidence_for_h0: f64,
    /// The decision, which never changes once made.
    pub decision: Option<Decision>,
}

/// What a sequential test found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Decision {
    /// H0 is rejected: the first bot is stronger.
    Stronger,
    /// H1 is rejected: it is not stronger by as much as the margin.
    NotStronger,
}

impl SequentialTest {
    /// A test with no games yet. All three numbers lie between 0 and 0.5.
    pub fn new(margin: f64, alpha: f64, beta: f64) -> SequentialTest {
        SequentialTest {
            h0_score: 0.5,
            h1_score: 0.5 + margin,
            alpha,
            beta,
            evidence_for_h1: 1.0,
            evidence_for_h0: 1.0,
            decision: None,
        }
    }

    /// Takes the first bot's score in the next pair, from 0 for two losses to 1 for two wins.
    pub fn add_pair(&mut self, score: f64) {
        if self.decision.is_some() {
            return;
        }
        // About the stake that grows fastest. It is below 2, so that no pair can cost everything.
        let margin = self.h1_score - self.h0_score;
        let stake = margin / (USUAL_VARIANCE + margin * margin);
        self.evidence_for_h1 *= 1.0 + stake * (score - self.h0_score);
        self.evidence_for_h0 *= 1.0 + stake * (self.h1_score - score);
        if self.evidence_for_h1 * self.alpha >= 1.0 {
            self.decision = Some(Decision::Stronger);
        } else if self.evidence_for_h0 * self.beta >= 1.0 {
            self.decision = Some(Decision::NotStronger);
        }
    }
}
