//! Judging transcripts of Battle of Ships.
//!
//! [`align`] finds the move of each frame, and [`pairing`] the error of each bad move. The rest
//! name the faults.

mod align;
mod boards;
mod ending;
mod errors;
mod pairing;
mod refusal;
mod script;
mod turns;

use battleship_core::{BySide, Layout, Rules, Side};

use super::presentation::{Style, wording_habit};
use super::{Judgement, Leniency, as_plain_text, first_difference};
use crate::case::{Expected, RefereeGame};
use crate::fault::{Evidence, FaultKind, Moment, Place, Slip};
use crate::read::frames::{Frame, Transcript};
use crate::read::referee::read;
use align::{Step, align};
use pairing::Pairing;
use script::Script;

/// An aligned transcript, and the faults that have been named in it so far.
struct Judge<'a> {
    script: &'a Script<'a>,
    fleets: Option<&'a BySide<Layout>>,
    /// The same game as a program must present it, and the first frame of each of its turns.
    styled: &'a Transcript<'a>,
    styled_turns: Vec<&'a Frame<'a>>,
    printed: &'a Transcript<'a>,
    steps: &'a [Step<'a>],
    pairing: Pairing<'a>,
    style: Style<'a>,
    judgement: Judgement,
    /// For each bad move.
    has_lost_turn: Vec<bool>,
    /// The classes of each fleet whose sunk ships have been miscounted.
    miscounted: Vec<(Side, usize)>,
}

pub(crate) fn judge(
    rules: &Rules,
    game: &RefereeGame,
    expected: &Expected,
    mut output: String,
    mut judgement: Judgement,
) -> Judgement {
    even_out_ending(rules, &expected.text, &mut output, &mut judgement);
    let (mut wanted, mut printed) = (read(rules, expected.facts()), read(rules, &output));
    let mut styled = (expected.facts() != expected.text).then(|| read(rules, &expected.text));
    let (wanted, printed) = (Transcript::new(&mut wanted), Transcript::new(&mut printed));
    let styled = styled.as_mut().map(|lines| Transcript::new(lines));
    let styled = styled.as_ref().unwrap_or(&wanted);
    let refusal = wanted.last_line().filter(|line| line.error_class().is_some());
    if let Some(refusal) = refusal.filter(|_| !game.is_fragment) {
        refusal::judge(rules, &game.names, refusal, &wanted, &printed, &mut judgement);
        return judgement;
    }
    let script =
        Script::new(rules, &wanted).filter(|it| game.is_fragment || it.finale().result().is_some());
    let Some(script) = &script else {
        as_plain_text(wanted.lines, printed.lines, &mut judgement);
        return judgement;
    };

    judgement.has_result = printed.frames.iter().any(|frame| frame.result().is_some());
    let steps = &align(script, &printed);
    let mut judge = Judge {
        script,
        fleets: game.fleets.as_ref(),
        styled,
        styled_turns: script::turns(styled),
        printed: &printed,
        steps,
        pairing: Pairing::new(script, printed.opening, steps),
        style: Style::new(styled.lines),
        judgement,
        has_lost_turn: vec![false; script.bad.len()],
        miscounted: Vec::new(),
    };
    if !steps.is_empty() {
        judge.judge_opening();
    }
    (0..steps.len())
        .filter(|&it| steps[it].act != align::Act::End)
        .for_each(|it| judge.judge_step(it));
    judge.judge_ending();
    judge.judge_errors(judge.end());
    judge.judge_spare_error();

    let (mut judgement, has_errors) = (judge.judgement, !script.bad.is_empty());
    // Reading leniently must not let a game with no errors pass with other text.
    if !has_errors
        && judgement.found.iter().all(|found| found.fault.kind() == FaultKind::WhiteSpace)
        && let Some((ours, theirs)) = first_difference(styled.lines, printed.lines)
    {
        let evidence = || Evidence::at(Moment::Whole).showing(ours, theirs);
        judgement.habit(
            wording_habit(ours.text, theirs.text),
            Slip::Wording,
            Place::default(),
            evidence,
        );
    }
    for found in &mut judgement.found {
        found.is_incidental =
            has_errors && found.fault.habit().is_some_and(|it| !errors::concerns(it));
    }
    judgement
}

/// The handout ends with no line end and the graders' files with two. Printing the former gives
/// one. A last line that is cut short says nothing, and goes.
fn even_out_ending(rules: &Rules, expected: &str, output: &mut String, judgement: &mut Judgement) {
    let ends = |text: &str| text.len() - text.trim_end_matches('\n').len();
    let (wanted, printed) = (ends(expected), ends(output));
    let last = output.trim_end_matches('\n').rsplit('\n').next().unwrap_or_default();
    let is_start_of = |line: &str| line.len() > last.len() && line.starts_with(last);
    if printed == 0
        && !expected.lines().any(|line| line == last)
        && expected.lines().any(is_start_of)
    {
        output.truncate(output.len() - last.len());
    } else if rules
        .spec()
        .fleet
        .last()
        .and_then(|it| it.name.split(' ').next())
        .is_some_and(|it| last.contains(it))
        && wanted != printed
        && printed <= 2
        && judgement.forgives(Leniency::Ending)
    {
        output.truncate(output.len() - printed);
        output.extend(std::iter::repeat_n('\n', wanted));
    }
}
