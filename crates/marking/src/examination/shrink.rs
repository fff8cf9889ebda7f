//! Shrinking, as in property-based testing: try smaller inputs, and go on from the first that still
//! has the fault.

use std::sync::Arc;

use battleship_core::text::decode;
use battleship_core::{BySide, Cell, Side};

use super::lab::Lab;
use crate::case::{Game, RefereeGame, TypedLine, move_file};
use crate::fault::{BoardFault, Fault, Found, Miscount, Moment};
use crate::{Case, Finding, Smallest};

/// The runs that one fault may take. Most are settled by the first two, which follow the evidence.
const MOST_RUNS: usize = 5;
/// How many of a game's rounds or lines are each tried without.
const MOST_SINGLES: usize = 40;

pub(super) async fn smallest(lab: &Lab, case: &Arc<Case>, found: &Found) -> Option<Box<Smallest>> {
    // A run that hangs or floods takes too long to repeat.
    if matches!(found.fault, Fault::Mishap(_)) || !found.is_fact() {
        return None;
    }
    let is_hidden = matches!(&found.fault, Fault::Crash(it) if it.is_hidden);
    let (mut best, mut tried) = (None::<(Arc<Case>, Found)>, Vec::new());
    while tried.len() < MOST_RUNS {
        let (from, shown) = best.as_ref().map_or((case, found), |(case, found)| (case, found));
        let input = |case: &Case| (case.files.clone(), case.stdin.clone());
        let Some(smaller) = smaller(from, shown).find(|it| !tried.contains(&input(it))) else {
            break;
        };
        tried.push(input(&smaller));
        let smaller = Arc::new(smaller);
        let run =
            if is_hidden { lab.run_revealing(&smaller).await } else { lab.run(&smaller).await };
        let Some(run) = run else { break };
        let same = run
            .judgement
            .found
            .into_iter()
            .find(|it| it.fault.identity() == found.fault.identity());
        best = same.map(|same| (smaller, same)).or(best);
    }
    let (case, shown) = best?;
    let text = |(name, bytes): (String, Vec<u8>)| (name, decode(&bytes).into_owned());
    let (input, files) = match &case.game {
        Game::Referee(game) => {
            let moves = |(side, name): (Side, &String)| {
                format!(
                    "{name}: {}",
                    move_file(game.attempts[side].iter().map(|it| it.echo.clone()))
                )
            };
            let files = case.working_files().into_iter().map(text).collect();
            (Side::BOTH.into_iter().zip(&game.names[2..]).map(moves).collect(), files)
        }
        Game::Ultimate(typed) => {
            let lines = Vec::from_iter(typed.iter().map(|line| line.text.as_str())).join("⏎");
            (vec![lines + "⏎"], vec![("input.txt".into(), case.stdin.clone())])
        }
    };
    Some(Box::new(Smallest {
        input,
        diagnosis: Finding::new(&case, &shown, 0.0).to_string(),
        arguments: case.arguments.clone(),
        files,
        kept: if lab.keeps { lab.keep(&case).await } else { None },
    }))
}

/// The smaller cases to try, the boldest first.
fn smaller<'a>(case: &'a Case, found: &'a Found) -> Box<dyn Iterator<Item = Case> + 'a> {
    match (&case.game, found.evidence.moment) {
        (Game::Referee(game), moment) if game.is_finished || game.is_fragment => {
            Box::new(fewer_rounds(case, game, found, moment))
        }
        (Game::Ultimate(typed), Moment::Line { read: read @ 1.., .. }) => {
            Box::new(fewer_lines(case, &typed[..read]))
        }
        _ => Box::new(std::iter::empty()),
    }
}

/// One player's shot, with any bad moves before it.
struct Turn {
    typed: Vec<String>,
    cell: Cell,
    /// From 0.
    round: usize,
}

fn fewer_rounds<'a>(
    case: &'a Case,
    game: &'a RefereeGame,
    found: &Found,
    moment: Moment,
) -> impl Iterator<Item = Case> + 'a {
    let turns = BySide::from_fn(|side| {
        let turns = game.attempts[side].split_inclusive(|it| it.cell.is_ok()).filter_map(|moves| {
            Some(Turn {
                cell: moves.last()?.cell.ok()?,
                round: moves.last()?.round - 1,
                typed: moves.iter().map(|it| it.echo.clone()).collect(),
            })
        });
        Vec::from_iter(turns)
    });
    let count = turns.one.last().map_or(0, |turn| turn.round + 1);
    let keeping = |is_kept: &dyn Fn(Side, usize) -> bool| {
        BySide::from_fn(|side| {
            Vec::from_iter((0..turns[side].len()).filter(|&it| is_kept(side, it)))
        })
    };
    let plans = match (moment, &game.fleets) {
        (Moment::End { .. }, Some(fleets)) => {
            // The game must still be played out, so only misses can go, as many for each player.
            let is_miss = |side: Side, turn: &Turn| {
                turn.round + 1 < count && fleets[!side].ship_at(turn.cell).is_none()
            };
            let misses = BySide::from_fn(|side| {
                Vec::from_iter((0..turns[side].len()).filter(|&it| is_miss(side, &turns[side][it])))
            });
            let spare = misses.one.len().min(misses.two.len());
            vec![keeping(&|side, turn| !misses[side][..spare].contains(&turn))]
        }
        _ => {
            let last = if let Moment::Turn { turn, due, .. } = moment {
                game.round(turn, Some(due)) - 1
            } else {
                0
            };
            let is_suspect = |&round: &usize| {
                turns
                    .one
                    .iter()
                    .chain(&turns.two)
                    .any(|it| it.round == round && bears_on(&found.fault, it.cell))
            };
            let plans =
                subsets(last.min(count), is_suspect).into_iter().map(|before: Vec<usize>| {
                    // A round or two more let the fault's own frame be drawn whole.
                    Vec::from_iter(before.into_iter().chain((last..count).take(2)))
                });
            plans
                .map(|rounds| keeping(&|side, turn| rounds.contains(&turns[side][turn].round)))
                .collect()
        }
    };
    let whole = turns.one.len() + turns.two.len();
    let is_fragment = !matches!(moment, Moment::End { .. });
    plans
        .into_iter()
        .filter(move |plan: &BySide<Vec<usize>>| plan.one.len() + plan.two.len() < whole)
        .map(move |plan| {
            let mut smaller = case.with_moves(|side| {
                plan[side].iter().flat_map(|&it| turns[side][it].typed.clone()).collect()
            });
            if let Game::Referee(game) = &mut smaller.game {
                game.is_fragment = is_fragment && !game.is_finished;
            }
            smaller
        })
}

/// Whether a shot at `cell` is part of the evidence of `fault`.
fn bears_on(fault: &Fault, cell: Cell) -> bool {
    match fault {
        Fault::Sinking {
            how: Miscount::Early { ship, .. } | Miscount::Late { ship, .. }, ..
        } => ship.covers(cell),
        Fault::Boards(BoardFault::Mark(mark, _) | BoardFault::Moved { from: mark, .. }) => {
            mark.cell == cell
        }
        Fault::MissingError { moves, .. } => {
            moves[0].typed == battleship_classroom::moves::notation(cell)
        }
        _ => false,
    }
}

/// Which of `count` rounds to keep: the suspects, those and the latest, all, the later half, and
/// all but one.
fn subsets(count: usize, is_suspect: impl Fn(&usize) -> bool) -> Vec<Vec<usize>> {
    let suspects_from =
        |from: usize| (0..count).filter(|it| *it >= from || is_suspect(it)).collect();
    let singles = (0..count).take(MOST_SINGLES).filter(|it| !is_suspect(it));
    let singles = singles.map(|gone| (0..count).filter(|&it| it != gone).collect());
    [count, count.saturating_sub(1), 0, count / 2]
        .map(suspects_from)
        .into_iter()
        .chain(singles)
        .collect()
}

/// The lines up to the fault, without a run of them. Only those are tried in which every line that
/// is left means what it did.
fn fewer_lines<'a>(case: &'a Case, typed: &'a [TypedLine]) -> impl Iterator<Item = Case> + 'a {
    let (lines, last) = (Vec::from_iter(case.stdin.lines()), typed.len() - 1);
    // A gap can close only between two lines that answer the same prompt of the same player.
    let is_alike =
        |a: usize, b: usize| (typed[a].prompt, typed[a].by) == (typed[b].prompt, typed[b].by);
    let ends = (0..=last).rev().take(MOST_SINGLES);
    let gaps = ends.flat_map(|end| {
        (0..end).take(MOST_SINGLES * 4).filter(move |&it| is_alike(it, end)).map(move |it| it..end)
    });
    let mut gaps = Vec::from_iter(gaps);
    gaps.sort_by_key(|gap| std::cmp::Reverse(gap.len()));
    gaps.truncate(MOST_SINGLES);
    // If the boldest fails, the input is at least cut off after the fault.
    gaps.insert(gaps.len().min(2), 0..0);
    gaps.into_iter().filter_map(move |gap| {
        let kept = Vec::from_iter((0..=last).filter(|it| !gap.contains(it)));
        let smaller = (kept.len() < lines.len())
            .then(|| case.with_lines(kept.iter().map(|&it| lines[it])))?;
        let Game::Ultimate(new) = &smaller.game else { return None };
        kept.iter().map(|&it| &typed[it]).eq(new).then_some(smaller)
    })
}
