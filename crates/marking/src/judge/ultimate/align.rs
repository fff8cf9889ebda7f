//! Which line of input each reply answers, and whether the program played that line.

use battleship_classroom::ultimate::Prompt;

use crate::case::TypedLine;
use crate::read::replies::Reply;
use crate::read::{Meaning, OutputLine};

/// How many replies are compared to tell whether a program has read a line without answering it,
/// and how many of them must agree. Two may agree by chance, as hits follow one another.
const LOOK_AHEAD: usize = 12;
const LEAST_AGREED: usize = 3;
/// The longest run of bad lines that is looked through.
const MOST_UNANSWERED: usize = 96;

/// A line of input, and the reply to it as it should be and as it is.
#[derive(Clone, Copy)]
pub(super) struct Exchange<'a> {
    /// How many lines have been read. The first screen answers none.
    pub(super) read: usize,
    pub(super) wanted: Reply<'a>,
    pub(super) printed: Reply<'a>,
    /// The reply that came before.
    pub(super) previous: Option<Reply<'a>>,
    /// Set where the program reads on after a bad line with no prompt, to how many lines of
    /// `printed` are for this one. The rest are for later ones.
    pub(super) unprompted: Option<usize>,
}

pub(super) fn align<'a>(
    typed: &[TypedLine],
    wanted: &[Reply<'a>],
    printed: &[Reply<'a>],
) -> Vec<Exchange<'a>> {
    let mut exchanges: Vec<Exchange> = Vec::new();
    for (at, mut reply) in printed.iter().copied().enumerate() {
        let (read, previous) = (exchanges.len(), at.checked_sub(1).map(|it| printed[it]));
        let rest = &wanted[read.min(wanted.len())..];
        let fails = read.checked_sub(1).and_then(|it| typed.get(it)).map_or(0, |it| it.fails.len());
        let unanswered = unanswered(rest, &printed[at..], fails);
        for (index, &wanted) in rest.iter().enumerate().take(unanswered + 1) {
            let is_message = |it: &OutputLine| matches!(it.meaning, Meaning::Mistake(..));
            let message = reply
                .lines
                .iter()
                .position(is_message)
                .filter(|_| wanted.mistakes().next().is_some());
            let unprompted = (index < unanswered).then(|| message.map_or(0, |at| at + 1));
            exchanges.push(Exchange {
                read: read + index,
                wanted,
                printed: reply,
                previous,
                unprompted,
            });
            reply.lines = &reply.lines[unprompted.unwrap_or(0)..];
        }
    }
    exchanges
}

/// How many bad lines the program reads past before the first of `printed` ends. The first of them
/// `fails` so many checks.
fn unanswered(wanted: &[Reply], printed: &[Reply], fails: usize) -> usize {
    let refusals = wanted.iter().take_while(|it| it.is_refusal()).take(MOST_UNANSWERED).count();
    let state = |it: &Reply| (it.asks, it.call().map(|it| it.1), it.ships_left().map(|it| it.1));
    let agreement = |wanted: &[Reply]| {
        wanted
            .iter()
            .zip(printed)
            .take(LOOK_AHEAD)
            .take_while(|(a, b)| state(a) == state(b))
            .count()
    };
    // A program that takes a bad line for a good one gives the lines after it messages.
    let is_followed_by_messages = || {
        let mut next = wanted.iter().skip(refusals).zip(printed).skip(1).take(refusals);
        next.any(|(ours, theirs)| theirs.is_refusal() && !ours.is_refusal())
    };
    let messages = printed[0].mistakes().count();
    if refusals > 0
        && agreement(wanted) == 0
        && agreement(&wanted[refusals..]) >= LEAST_AGREED
        && !is_followed_by_messages()
    {
        refusals
    } else if (fails.max(1) + 1..=refusals).contains(&messages) {
        // More messages than one line can get are for as many lines.
        messages - 1
    } else {
        0
    }
}

impl Exchange<'_> {
    /// Whether the program placed the ship or made the strike, by a vote of the witnesses that its
    /// reply has. The rules break a tie.
    pub(super) fn is_played(&self, line: &TypedLine) -> bool {
        let (now, before) = (self.printed, self.previous.unwrap_or(self.printed));
        let list = |reply: Reply| reply.ships_left().map(|it| it.1);
        let has_moved_on = !is_same_question(now.asks, Some(line.prompt));
        let witnesses = [
            Some(now.mistakes().next().is_none()),
            now.marks().zip(before.marks()).map(|(now, before)| now != before),
            match line.prompt {
                Prompt::Strike => Some(now.call().is_some()),
                _ => list(now).zip(list(before)).map(|(now, before)| now != before),
            },
            has_moved_on.then_some(true),
        ];
        let votes = witnesses.into_iter().flatten().map(|it| if it { 2 } else { -2 }).sum::<i32>();
        votes + if line.is_refused { -1 } else { 1 } > 0
    }

    /// Whether the reply has all the facts that it should.
    pub(super) fn agrees(&self) -> bool {
        let facts = |reply: Reply| {
            let check = reply.mistakes().next().map(|it| it.1);
            (check, reply.call().map(|it| it.1), reply.turn().map(|it| it.1), reply.asks)
        };
        facts(self.wanted) == facts(self.printed)
    }
}

/// Whether both wait for the same sort of line.
pub(super) fn is_same_question(a: Option<Prompt>, b: Option<Prompt>) -> bool {
    a.as_ref().map(std::mem::discriminant) == b.as_ref().map(std::mem::discriminant)
}
