//! What judging an output gives, and what it may forgive.

use std::collections::BTreeSet;

use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

use crate::Habit;
use crate::fault::{Aspect, Evidence, Fault, Found, Place, Slip};

/// A habit in more places than this is everywhere, and a longer list would not help.
const MOST_PLACES: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Strictness {
    /// Every [`Leniency`] applies.
    Lenient,
    /// Only what no grader could hold a program to is free.
    Strict,
}

/// A difference that is forgiven, because the assignments leave it open.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    thiserror::Error,
    BorshSerialize,
    BorshDeserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum Leniency {
    #[error("the wording after IndexError: and ValueError: is the program's own")]
    Wording,
    #[error("the opening rules are the program's own")]
    OpeningRules,
    #[error("the apostrophe is the other one of ' and ’")]
    Apostrophe,
    #[error("the ending has another number of line ends")]
    Ending,
    #[error("lines end in CRLF")]
    Crlf,
    #[error("the output has the other form, with or without a line end after prompts")]
    OutputForm,
    #[error("a game that cannot be played out ends in the program's own words")]
    OwnEnding,
    #[error("input that could get either of two errors gets the other one")]
    OtherError,
}

impl Leniency {
    /// Whether it holds even when marking is strict.
    fn is_unconditional(self) -> bool {
        matches!(
            self,
            Leniency::Wording | Leniency::OpeningRules | Leniency::OwnEnding | Leniency::OtherError
        )
    }
}

/// All that is wrong with one output, or with one run.
#[derive(Clone, Debug)]
pub(crate) struct Judgement {
    /// In the order in which they showed, each once.
    pub(crate) found: Vec<Found>,
    pub(crate) forgiven: BTreeSet<Leniency>,
    /// The fault with which the program left the expected game. What differs later follows from it.
    pub(crate) divergence: Option<usize>,
    /// The fault with which the output ends too soon. How the run ended may explain it.
    pub(crate) stop: Option<usize>,
    /// Whether the output names a winner or a draw.
    pub(crate) has_result: bool,
    pub(super) strictness: Strictness,
}

impl Judgement {
    pub(crate) fn new(strictness: Strictness) -> Judgement {
        let (found, forgiven) = (Vec::new(), BTreeSet::new());
        Judgement { found, forgiven, divergence: None, stop: None, has_result: false, strictness }
    }

    pub(crate) fn facts(&self) -> impl Iterator<Item = &Found> {
        self.found.iter().filter(|found| found.is_fact())
    }

    /// Call it on finding the difference.
    pub(crate) fn forgives(&mut self, leniency: Leniency) -> bool {
        let is_free = leniency.is_unconditional() || self.strictness == Strictness::Lenient;
        self.forgiven.extend(is_free.then_some(leniency));
        is_free
    }

    /// The first fault that `is_meant`.
    pub(super) fn earlier(&self, is_meant: impl Fn(&Fault) -> bool) -> Option<usize> {
        self.found.iter().position(|found| is_meant(&found.fault))
    }

    /// Records `fault`, or adds to the extent of the same one. It gives its index.
    pub(super) fn add(
        &mut self,
        fault: Fault,
        extent: f64,
        evidence: impl FnOnce() -> Evidence,
    ) -> usize {
        let identity = fault.identity();
        let index = self.earlier(|other| other.identity() == identity).unwrap_or_else(|| {
            self.found.push(Found::new(fault, evidence()));
            self.found.len() - 1
        });
        self.found[index].extent += extent;
        index
    }

    /// Puts a `share` of `aspect` down to the fault at `cause`.
    pub(super) fn blame(&mut self, cause: usize, aspect: Aspect, share: f64) {
        let effects = &mut self.found[cause].effects;
        match effects.iter_mut().find(|effect| effect.0 == aspect) {
            Some(effect) => effect.1 += share,
            None => effects.extend((share > 0.0).then_some((aspect, share))),
        }
    }

    /// Puts a `share` of the game's screens down to the fault at `cause`, and perhaps its end.
    pub(super) fn spoil(&mut self, cause: usize, share: f64, with_end: bool) {
        use Aspect::*;
        for aspect in [Boards, Sunk, Turns, Rounds, Moves, ShipsLeft] {
            self.blame(cause, aspect, share);
        }
        for aspect in [Result, Reveal] {
            self.blame(cause, aspect, f64::from(with_end));
        }
    }

    /// Records a [`place`](Found::place) of `habit`, unless it is known.
    pub(super) fn habit(
        &mut self,
        habit: Habit,
        slip: Slip,
        place: Place,
        evidence: impl FnOnce() -> Evidence,
    ) {
        let known = self.earlier(|fault| fault.habit() == Some(&habit));
        let found = || Found { place, ..Found::new(Fault::Habit(habit, slip), evidence()) };
        let Some(first) = known.map(|index| &mut self.found[index]) else {
            return self.found.push(found());
        };
        let is_new = first.place != place && first.places.iter().all(|it| it.place != place);
        if is_new && first.places.len() < MOST_PLACES {
            first.places.push(found());
        }
    }

    /// Records a habit that has just one place.
    pub(crate) fn plain_habit(&mut self, habit: Habit, evidence: impl FnOnce() -> Evidence) {
        self.add(Fault::Habit(habit, Slip::Plain), 0.0, evidence);
    }
}
