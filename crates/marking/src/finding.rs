//! A fault as a report has it: priced, worded, and with what experiments have found out.

use std::fmt;
use std::sync::Arc;

use battleship_classroom::referee::OUTPUT_NAME;
use battleship_core::Side;
use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Serialize, Serializer};

use crate::case::Game;
use crate::fault::{Found, Moment};
use crate::judge::Judgement;
use crate::price::{self, Gravity};
use crate::{Case, Excerpt, FaultKind, Habit, KeptFolder, Pointer, Screens, words};

/// All its text is printable, but for the files of `smallest`.
#[derive(Clone, Debug, Serialize, BorshSerialize, BorshDeserialize)]
pub struct Finding {
    pub fault: FaultKind,
    /// A few words for it.
    #[serde(skip)]
    pub title: String,
    /// Where in the game, such as `round 38, Player 2's move`.
    pub place: Option<String>,
    pub message: String,
    /// The rule that is broken, or what else is known.
    pub hint: Option<String>,
    /// The input that led there.
    pub input: Vec<String>,
    /// The outputs that have the fault.
    pub outputs: Vec<String>,
    #[serde(flatten)]
    pub excerpt: Option<Excerpt>,
    /// Set if it is a matter of presentation, and not a wrong fact.
    pub habit: Option<Habit>,
    pub source: Option<Pointer>,
    pub smallest: Option<Box<Smallest>>,
    /// The other places that have the same habit, or the other faults that are charged with this
    /// one. Only the example of a deduction has them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub elsewhere: Vec<Finding>,
    /// How many moves or lines of its case, good or bad, have been read when it shows.
    #[serde(skip)]
    pub step: Option<usize>,
    #[serde(skip)]
    pub(crate) screens: Option<Arc<Screens>>,
    /// The same for all findings with one cause, in any marking by one release.
    #[serde(skip)]
    pub cause: String,
    /// The share of the case that it costs. A habit's is 0, as it is charged once for all cases.
    #[serde(skip)]
    pub(crate) lost: f64,
    #[serde(skip)]
    pub(crate) gravity: Gravity,
    /// Whether it is the one by which a report shows its cause.
    #[serde(skip)]
    pub(crate) is_example: bool,
    /// See [`Found::is_incidental`].
    #[serde(skip)]
    pub(crate) is_incidental: bool,
}

/// The smallest input that was found to give a program the same fault.
#[derive(Clone, Debug, Serialize, BorshSerialize, BorshDeserialize)]
pub struct Smallest {
    /// Its moves or its lines, as a report shows them.
    pub input: Vec<String>,
    /// What goes wrong on it.
    pub diagnosis: String,
    pub arguments: Vec<String>,
    /// The name and the text of each. That of Ultimate is its standard input.
    #[serde(serialize_with = "as_map")]
    pub files: Vec<(String, String)>,
    pub kept: Option<KeptFolder>,
}

fn as_map<S: Serializer>(files: &[(String, String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(files.iter().map(|(name, text)| (name, text)))
}

fn step(case: &Case, moment: Moment) -> Option<usize> {
    match (moment, &case.game) {
        (Moment::Start | Moment::Title, _) => Some(0),
        (Moment::Turn { read, .. }, _) => Some(Side::BOTH.iter().map(|&side| read[side]).sum()),
        (Moment::End { .. }, Game::Referee(game)) => {
            Some(Side::BOTH.iter().map(|&side| game.attempts[side].len()).sum())
        }
        (Moment::Line { read, .. }, _) => Some(read),
        (Moment::End { .. } | Moment::Whole, _) => None,
    }
}

impl Finding {
    pub(crate) fn new(case: &Case, found: &Found, lost: f64) -> Finding {
        let words::Words { title, place, message, hint, input } = words::of(case, found);
        Finding {
            fault: found.fault.kind(),
            title,
            place,
            message,
            hint,
            input,
            outputs: found.outputs.iter().copied().map(String::from).collect(),
            excerpt: found.evidence.excerpt(),
            habit: found.fault.habit().cloned(),
            source: None,
            smallest: None,
            elsewhere: Vec::new(),
            step: step(case, found.evidence.moment),
            screens: found.evidence.screens.clone(),
            cause: format!("{:?}", found.cause()),
            lost,
            gravity: price::gravity(case, found),
            is_example: false,
            is_incidental: found.is_incidental,
        }
    }

    /// Those of a `judgement`, the worst first.
    pub(crate) fn all(case: &Case, judgement: &Judgement) -> Vec<Finding> {
        let all = judgement.found.iter().zip(price::losses(case, &judgement.found));
        let mut all = Vec::from_iter(all.map(|(found, lost)| {
            let others = found.places.iter().filter(|it| it.place.screen == found.place.screen);
            Finding {
                elsewhere: others.map(|it| Finding::new(case, it, 0.0)).collect(),
                ..Finding::new(case, found, lost)
            }
        }));
        all.sort_by(Finding::by_rank);
        all
    }

    /// Wrong facts, the costliest first, and then habits.
    pub(crate) fn by_rank(&self, other: &Finding) -> std::cmp::Ordering {
        let rank = |it: &Finding| (it.habit.is_some(), it.fault == FaultKind::WhiteSpace);
        rank(self).cmp(&rank(other)).then(other.lost.total_cmp(&self.lost))
    }

    /// What to show side by side: the whole screens, or else the one line.
    pub fn comparison(&self) -> Option<Screens> {
        let screens = self.screens.as_deref().filter(|_| self.fault != FaultKind::WhiteSpace);
        let line = |text: &str| vec![vec![(text.to_owned(), false)]];
        let lines =
            |it: &Excerpt| Screens { expected: line(&it.expected), actual: line(&it.actual) };
        screens.cloned().or_else(|| self.excerpt.as_ref().map(lines))
    }
}

/// One line.
impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A fault of both outputs, or of the only one, needs no label.
        if self.outputs == [OUTPUT_NAME] {
            write!(f, "in {OUTPUT_NAME}, ")?;
        }
        if let Some(place) = &self.place {
            write!(f, "{place}: ")?;
        }
        f.write_str(&self.message)
    }
}
