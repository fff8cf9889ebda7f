//! Ways of presenting the game that differ from the assignment's. Each is charged only once.

use std::fmt;
use std::str::FromStr;

use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

/// Its name is what a marking scheme accepts it by.
#[derive(
    Clone,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    BorshSerialize,
    BorshDeserialize,
)]
#[serde(into = "String", try_from = "String")]
pub enum Habit {
    Spacing,
    TrailingSpace,
    BlankLines,
    Capitals,
    Punctuation,
    /// Other words in place of this one, or of those from it on.
    Wording(String),
    ExtraLine,
    /// Such as the `title`.
    Missing(String),
    LineOrder,
    ExtraBoards,
    StackedBoards,
    BoardSymbols,
    Colours,
    SunkOrder,
    ErrorNames,
    EarlyErrors,
    SameExplanation,
}

/// Each habit that takes no word, with its name and what a report says of it.
const PLAIN: [(Habit, &str, &str); 15] = [
    (Habit::Spacing, "spacing", "wrong spaces or tabs"),
    (Habit::TrailingSpace, "trailing-space", "wrong white space at the end of a line"),
    (Habit::BlankLines, "blank-lines", "too many or too few line ends"),
    (Habit::Capitals, "capitals", "wrong capital letters"),
    (Habit::Punctuation, "punctuation", "wrong punctuation"),
    (Habit::ExtraLine, "extra-line", "prints extra lines"),
    (Habit::LineOrder, "line-order", "prints lines in another order"),
    (Habit::ExtraBoards, "extra-boards", "shows extra boards"),
    (Habit::StackedBoards, "stacked-boards", "shows one board under the other"),
    (Habit::BoardSymbols, "board-symbols", "draws the boards with other symbols"),
    (Habit::Colours, "colours", "prints colours or other escape codes"),
    (Habit::SunkOrder, "sunk-order", "does not mark sunk ships from the left"),
    (Habit::ErrorNames, "error-names", "misspells the names of errors"),
    (Habit::EarlyErrors, "early-errors", "reports errors early"),
    (Habit::SameExplanation, "same-explanation", "errors lack their own explanations"),
];

/// All that can be missing.
const PARTS: [&str; 10] = [
    "title",
    "captions",
    "column-labels",
    "final-heading",
    "final-boards",
    "turn-line",
    "prompt",
    "thanks",
    "prompt-after-a-bad-line",
    "boards-after-a-bad-line",
];

impl Habit {
    pub(crate) fn is_white_space(&self) -> bool {
        matches!(self, Habit::Spacing | Habit::TrailingSpace | Habit::BlankLines)
    }

    fn name_and_title(&self) -> (String, String) {
        match self {
            Habit::Wording(word) => {
                let title = match word.as_str() {
                    "ioerror" => "wrong wording of the IOError line".into(),
                    "kaboom" => "wrong wording of the kaBOOM line".into(),
                    "assertionerror" => "wrong wording of the AssertionError line".into(),
                    _ => format!("wrong wording near `{word}`"),
                };
                (format!("wording-{word}"), title)
            }
            Habit::Missing(part) => {
                debug_assert!(PARTS.contains(&part.as_str()));
                (format!("missing-{part}"), format!("leaves out the {}", part.replace('-', " ")))
            }
            _ => {
                let (_, name, title) =
                    PLAIN.into_iter().find(|it| it.0 == *self).expect("all others are listed");
                (name.into(), title.into())
            }
        }
    }

    pub(crate) fn title(&self) -> String {
        self.name_and_title().1
    }
}

impl fmt::Display for Habit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name_and_title().0)
    }
}

impl FromStr for Habit {
    type Err = String;

    fn from_str(name: &str) -> Result<Habit, String> {
        match name.split_once('-') {
            Some(("wording", word)) => Ok(Habit::Wording(word.into())),
            Some(("missing", part)) if PARTS.contains(&part) => Ok(Habit::Missing(part.into())),
            Some(("missing", part)) => {
                Err(format!("`{part}` is no part: the parts are {}", PARTS.join(", ")))
            }
            _ => PLAIN.into_iter().find(|it| it.1 == name).map(|it| it.0).ok_or_else(|| {
                let names = PLAIN.map(|it| it.1).join(", ");
                format!(
                    "`{name}` is no habit: the habits are {names}, wording-WORD and missing-PART"
                )
            }),
        }
    }
}

impl From<Habit> for String {
    fn from(habit: Habit) -> String {
        habit.to_string()
    }
}

impl TryFrom<String> for Habit {
    type Error = String;

    fn try_from(name: String) -> Result<Habit, String> {
        name.parse()
    }
}
