//! The parts of an output of Ultimate Battleships: the rules, and then a reply to each line typed.

use battleship_classroom::ultimate::Prompt;
use battleship_core::Side;

use super::grid::{Grid, Marks};
use super::line::OutputLine;
use super::meaning::{Check, Meaning};

/// All that is printed between one line of input and the next.
#[derive(Clone, Copy)]
pub(crate) struct Reply<'a> {
    pub(crate) lines: &'a [OutputLine<'a>],
    /// What it waits for. The last one waits for nothing.
    pub(crate) asks: Option<Prompt>,
}

/// The first screen, and each reply after it. There is always one, with the end of the output.
pub(crate) fn replies<'a>(lines: &'a [OutputLine<'a>]) -> Vec<Reply<'a>> {
    let (mut replies, mut start) = (Vec::new(), first_screen(lines));
    let mut has_rows = false;
    for (at, line) in lines.iter().enumerate().skip(start) {
        let next =
            || lines[at + 1..].iter().map(|line| line.meaning).find(|meaning| !meaning.is_own());
        has_rows |= matches!(line.meaning, Meaning::Row(_));
        let asks = match line.meaning {
            Meaning::Prompt(prompt) => Some(prompt),
            // The program has left its prompt out.
            Meaning::Turn(_, prompt)
                if has_rows
                    && matches!(
                        next(),
                        Some(Meaning::Row(_) | Meaning::Call { .. } | Meaning::Mistake(..))
                    ) =>
            {
                Some(prompt)
            }
            Meaning::End => None,
            _ => continue,
        };
        replies.push(Reply { lines: &lines[start..=at], asks });
        (start, has_rows) = (at + 1, false);
    }
    replies
}

/// Where the opening rules end. They may show boards of their own, so the last before the first
/// list of ships are taken.
fn first_screen(lines: &[OutputLine]) -> usize {
    let is_row = |line: &OutputLine| matches!(line.meaning, Meaning::Row(_));
    let is_top = |line: &OutputLine| matches!(line.meaning, Meaning::Row(row) if row.index() == 0);
    let is_play = |&at: &usize| match lines[at].meaning {
        Meaning::ShipsLeft(_) | Meaning::Turn(..) => true,
        // One of the rules may read like a prompt in the program's own words.
        Meaning::Prompt(Prompt::Place) => {
            lines[at].text.starts_with("Enter")
                || lines[at.saturating_sub(5)..at].iter().any(is_row)
        }
        _ => false,
    };
    let Some(play) = (0..lines.len()).find(is_play) else {
        return lines.iter().position(is_row).unwrap_or(lines.len() - 1);
    };
    let rules = &lines[..play];
    let top = rules.iter().rposition(is_top).or_else(|| rules.iter().position(is_row));
    let is_label = |line: &&OutputLine| line.meaning.is_drawing() && !is_row(line);
    top.map_or(play, |top| top - rules[..top].iter().rev().take_while(is_label).count())
}

impl<'a> Reply<'a> {
    fn all<T>(
        self,
        read: impl Fn(Meaning) -> Option<T>,
    ) -> impl Iterator<Item = (&'a OutputLine<'a>, T)> {
        self.lines.iter().filter_map(move |line| Some((line, read(line.meaning)?)))
    }

    pub(crate) fn mistakes(self) -> impl Iterator<Item = (&'a OutputLine<'a>, Check)> {
        self.all(
            |meaning| if let Meaning::Mistake(check, _) = meaning { Some(check) } else { None },
        )
    }

    /// Whether it calls the strike a hit.
    pub(crate) fn call(self) -> Option<(&'a OutputLine<'a>, bool)> {
        self.all(|meaning| if let Meaning::Call { is_hit } = meaning { Some(is_hit) } else { None })
            .next()
    }

    pub(crate) fn ships_left(self) -> Option<(&'a OutputLine<'a>, u64)> {
        self.all(|meaning| if let Meaning::ShipsLeft(ships) = meaning { Some(ships) } else { None })
            .last()
    }

    pub(crate) fn turn(self) -> Option<(&'a OutputLine<'a>, Side)> {
        self.all(|meaning| if let Meaning::Turn(side, _) = meaning { Some(side) } else { None })
            .last()
    }

    pub(crate) fn winner(self) -> Option<(&'a OutputLine<'a>, Side)> {
        self.all(|meaning| if let Meaning::Result(winner) = meaning { winner } else { None }).next()
    }

    pub(crate) fn grids(self) -> Vec<Grid<'a>> {
        Grid::all(self.lines)
    }

    /// Those of the last boards that it draws.
    pub(crate) fn marks(self) -> Option<Marks> {
        Some(self.grids().pop()?.marks)
    }

    pub(crate) fn first(self) -> &'a OutputLine<'a> {
        &self.lines[0]
    }

    pub(crate) fn last(self) -> &'a OutputLine<'a> {
        &self.lines[self.lines.len() - 1]
    }

    /// Whether, as an expected reply, it turns the line down: with a message, or the prompt alone.
    pub(crate) fn is_refusal(self) -> bool {
        self.mistakes().next().is_some() || (self.lines.len() == 1 && self.asks.is_some())
    }
}
