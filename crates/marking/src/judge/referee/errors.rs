//! Marking errors: their class and words, and never the layout around them.
//!
//! While the game is followed, bad moves and errors are only noted. They are paired afterwards,
//! since a program may report a move long before it comes to it.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};

use battleship_classroom::moves::BadMove;
use battleship_core::Side;

use super::error_line::{
    WRONG_CLASS, a, check_class, check_fixed_line, check_own_explanation, fixed_line_habit,
};
use super::script::{Move, Position, Script};
use crate::judge::Leniency;
use crate::judge::scorecard::{Aspect, Blame, Scorecard};
use crate::read::{Meaning, OutputLine};
use crate::{Category, Fault, Finding, Habit};

const LATE: f64 = 0.5;
/// Where the same player does not go on after it.
const NO_RECOVERY: f64 = 0.6;
/// How far ahead of its move an error is looked for.
const MOST_PENDING: usize = 64;

const IN_ITS_TURN: &str = "report a bad move in its own turn, when it is read";

/// A player, and a place in their file.
type MoveId = (Side, usize);

#[derive(Default)]
pub(super) struct Errors<'a> {
    visits: HashMap<MoveId, BadMoveRead<'a>>,
    last_visit: Option<(MoveId, usize)>,
    /// The bad move that has just been shown.
    echoed: Option<MoveId>,
    reports: Vec<Report<'a>>,
}

/// Where in its output the program read a bad move.
struct BadMoveRead<'a> {
    at: Position,
    screen: &'a [OutputLine<'a>],
    lost_turn: Option<Blame>,
}

/// A line that may be an error.
#[derive(Clone, Copy)]
pub(super) struct Report<'a> {
    pub(super) line: &'a OutputLine<'a>,
    pub(super) at: Position,
    screen: &'a [OutputLine<'a>],
    follows: Option<MoveId>,
}

/// The error that each bad move gets, and those that are left over.
pub(super) struct Pairing<'a> {
    paired: HashMap<MoveId, Report<'a>>,
    /// An error of a second class for one move.
    rivals: HashMap<MoveId, &'a OutputLine<'a>>,
    pub(super) spare: Vec<Report<'a>>,
}

impl<'a> Errors<'a> {
    pub(super) fn note(
        &mut self,
        line: &'a OutputLine<'a>,
        at: Position,
        screen: &'a [OutputLine<'a>],
    ) {
        if matches!(line.meaning, Meaning::Error(_) | Meaning::Remark) {
            self.reports.push(Report { line, at, screen, follows: self.echoed });
        }
    }

    pub(super) fn note_all(&mut self, screen: &'a [OutputLine<'a>], at: Position) {
        screen.iter().for_each(|line| self.note(line, at, screen));
    }

    /// `side` has just read a bad move.
    pub(super) fn visit(
        &mut self,
        side: Side,
        at: Position,
        screen: &'a [OutputLine<'a>],
        is_echoed: bool,
    ) {
        let id = (side, at.read[side] - 1);
        self.visits.insert(id, BadMoveRead { at, screen, lost_turn: None });
        (self.last_visit, self.echoed) = (Some((id, at.turn)), is_echoed.then_some(id));
    }

    pub(super) fn forget_echo(&mut self) {
        self.echoed = None;
    }

    pub(super) fn has_visits(&self) -> bool {
        self.last_visit.is_some()
    }

    pub(super) fn has_visit_in(&self, turn: usize) -> bool {
        self.last_visit.is_some_and(|(_, last)| last == turn)
    }

    fn reports_in(&self, turn: usize) -> impl Iterator<Item = &Report<'a>> {
        self.reports
            .iter()
            .rev()
            .take_while(move |it| it.at.turn >= turn)
            .filter(move |it| it.at.turn == turn)
    }

    /// Whether `turn` has had a bad move or an error.
    pub(super) fn are_in(&self, turn: usize) -> bool {
        self.has_visit_in(turn)
            || self.reports_in(turn).any(|it| it.line.meaning != Meaning::Remark)
    }

    /// The bad move of this turn, if the program has answered it.
    pub(super) fn answered<'b>(&self, script: &'b Script<'a>, turn: usize) -> Option<&'b Move<'a>> {
        let ((side, index), _) = self.last_visit.filter(|_| self.has_visit_in(turn))?;
        self.reports_in(turn).next().map(|_| &script.moves[side][index])
    }

    /// The turn passes after the latest bad move.
    pub(super) fn lose_turn(
        &mut self,
        script: &Script<'a>,
        at: Position,
        screen: &[OutputLine],
        card: &mut Scorecard,
    ) -> Blame {
        let (id @ (side, index), _) = self.last_visit.expect("a bad move has been read");
        let (bad, last) = (&script.moves[side][index], &screen[screen.len() - 1]);
        let finding = match (self.answered(script, at.turn), script.unread(at, side).first()) {
            (Some(_), Some(next)) => Finding::new(
                Fault::LostTurn,
                format!("{side} loses the turn after the error for `{};`", bad.typed),
            )
            .hint(format!("an error costs no turn: the same player goes on with `{};`", next.typed))
            .showing(next.line, last),
            _ => missing(bad, last, "the game goes on"),
        };
        let blame = card.add(script.locate(finding, at, screen));
        self.visits.entry(id).and_modify(|visit| visit.lost_turn = Some(blame));
        blame
    }

    /// Gives each bad move the error that follows its echo, or else the likeliest of the others.
    pub(super) fn pair(&self, script: &Script<'a>) -> Pairing<'a> {
        let turn_of =
            |id: MoveId, bad: &Move| self.visits.get(&id).map_or(bad.turn, |visit| visit.at.turn);
        let mut pairing =
            Pairing { paired: HashMap::new(), rivals: HashMap::new(), spare: Vec::new() };
        // A line that names a class has the first claim.
        for is_classed in [true, false] {
            let mut loose = Vec::new();
            for report in
                self.reports.iter().filter(|it| it.line.error_class().is_some() == is_classed)
            {
                let first = report.follows.and_then(|id| pairing.paired.get(&id));
                let is_repeat = first.is_some_and(|first| first.line.text == report.line.text);
                match report.follows.filter(|id| !pairing.paired.contains_key(id)) {
                    Some(id) => drop(pairing.paired.insert(id, *report)),
                    None if is_repeat => {}
                    None => loose.push(*report),
                }
            }
            let bad = script.bad_moves().map(|(side, index, bad)| ((side, index), bad));
            let mut open: VecDeque<_> =
                bad.filter(|(id, _)| !pairing.paired.contains_key(id)).collect();
            for report in loose {
                let (now, class) = (report.at.turn, report.line.error_class());
                while open.front().is_some_and(|&(id, bad)| turn_of(id, bad) + 1 < now) {
                    open.pop_front();
                }
                let fit = |&(id, bad): &(MoveId, &Move)| {
                    let (is_near, is_alike) = (
                        turn_of(id, bad).abs_diff(now) <= 1,
                        bad.error.and_then(OutputLine::error_class) == class,
                    );
                    let is_in_advance =
                        is_classed && report.follows.is_none() && (is_alike || now == 0);
                    (is_near || is_in_advance).then_some((!is_near, !is_alike))
                };
                let fits = open
                    .iter()
                    .take(MOST_PENDING)
                    .enumerate()
                    .filter_map(|(at, it)| Some((fit(it)?, at)));
                match fits.min().and_then(|(_, at)| open.remove(at)) {
                    Some((id, _)) => drop(pairing.paired.insert(id, report)),
                    None if is_classed => pairing.add_spare(report),
                    None => {}
                }
            }
        }
        pairing.pair_late(script);
        pairing
    }

    /// Marks each bad move. `stop` is why the program, which came to `end`, went no further.
    pub(super) fn judge(
        &self,
        script: &Script<'a>,
        pairing: &Pairing<'a>,
        stop: Option<(Blame, Position)>,
        card: &mut Scorecard,
    ) {
        let each = 1.0 / script.bad_moves().count() as f64;
        let mut explained = HashMap::new();
        for (side, index, bad) in script.bad_moves() {
            let (visit, report) =
                (self.visits.get(&(side, index)), pairing.paired.get(&(side, index)));
            let cut_short = stop
                .filter(|(_, end)| visit.is_none_or(|visit| visit.at.turn == end.turn))
                .map(|it| it.0);
            let (Some(report), Some(wanted)) = (report, bad.error) else {
                let unreported = visit.map(|visit| {
                    let finding =
                        missing(bad, &visit.screen[visit.screen.len() - 1], "the game goes on");
                    move |card: &mut Scorecard| {
                        card.add(script.locate(finding, visit.at, visit.screen))
                    }
                });
                if let Some(blame) =
                    cut_short.or_else(|| unreported.map(|add| add(card))).or(card.divergence)
                {
                    card.lose(blame, Aspect::Errors, each);
                }
                continue;
            };
            let place = |finding: Finding| {
                script.locate(finding, visit.map_or(report.at, |visit| visit.at), report.screen)
            };
            let turn = visit.map_or(bad.turn, |visit| visit.at.turn);
            if report.at.turn > turn + 1 {
                let message = format!("the error for `{};` is right, but comes late", bad.typed);
                let finding =
                    Finding::new(Fault::MissingError, message).titled("reports errors late");
                let blame = card.add(place(finding.hint(IN_ITS_TURN).showing(wanted, report.line)));
                card.lose(blame, Aspect::Errors, each * LATE);
            }
            let is_early = report.at.turn < turn;
            if is_early && report.line.error_class() == wanted.error_class() {
                let message = format!("the error for `{};` is right, but comes early", bad.typed);
                let finding = Finding::new(Fault::EarlyError, message).hint(IN_ITS_TURN);
                card.habit(Habit::EarlyErrors, || place(finding.showing(wanted, report.line)));
            }
            // The assignment gives no class to these.
            let is_unlisted = matches!(bad.cell, Err(BadMove::NoComma | BadMove::Unreadable))
                || bad.typed.starts_with('-');
            if let Some(rival) = pairing.rivals.get(&(side, index)) {
                let message = format!("`{};` gets errors of more than one class", bad.typed);
                let blame = card
                    .add(place(Finding::new(Fault::WrongError, message).showing(wanted, rival)));
                card.lose(blame, Aspect::Errors, each * WRONG_CLASS);
            } else if is_unlisted
                && report.line.error_class().is_some_and(|class| {
                    Some(class) != wanted.error_class() && class != Category::Kaboom
                })
            {
                card.forgives(Leniency::OtherError);
            } else if let Some((finding, share)) =
                check_class(&bad.describe(), wanted, report.line, card, &place)
            {
                let blame = card.add(place(finding));
                card.lose(blame, Aspect::Errors, each * share);
            } else if wanted.error_class() == Some(Category::AssertionError) {
                check_fixed_line(wanted, report.line, card, &place);
            } else if !is_early && !is_unlisted {
                check_own_explanation(bad, report.line, &mut explained, card, &place);
            }
            if let Some(blame) = visit.and_then(|visit| visit.lost_turn).or(cut_short) {
                card.lose(blame, Aspect::Errors, each * NO_RECOVERY);
            }
        }
    }
}

impl<'a> Pairing<'a> {
    /// A bad move may get several lines, but not several classes.
    fn add_spare(&mut self, report: Report<'a>) {
        let Some(id) = report.follows else { return self.spare.push(report) };
        let class = report.line.error_class();
        if class != Some(Category::Kaboom)
            && self.paired.get(&id).is_some_and(|first| first.line.error_class() != class)
        {
            self.rivals.insert(id, report.line);
        }
    }

    /// Gives errors that are left over to the earlier bad moves of their class that have none.
    fn pair_late(&mut self, script: &Script<'a>) {
        let mut spare = VecDeque::from(std::mem::take(&mut self.spare));
        for (side, index, bad) in script.bad_moves() {
            let fits = |report: &Report| {
                report.at.turn > bad.turn
                    && report.line.error_class() == bad.error.and_then(OutputLine::error_class)
            };
            if let Entry::Vacant(place) = self.paired.entry((side, index))
                && let Some(report) =
                    spare.iter().take(MOST_PENDING).position(fits).and_then(|at| spare.remove(at))
            {
                place.insert(report);
            }
        }
        self.spare = spare.into();
    }
}

/// Whether `habit` is one of reporting errors, and not of the game around them.
pub(super) fn concerns(habit: &Habit) -> bool {
    matches!(habit, Habit::ErrorNames | Habit::EarlyErrors | Habit::SameExplanation)
        || *habit == fixed_line_habit(Category::AssertionError)
}

/// The finding for a `bad` move that gets no error, where the `outcome` comes instead.
pub(super) fn missing(bad: &Move, printed: &OutputLine, outcome: &str) -> Finding {
    let wanted = bad.error.unwrap_or(bad.line);
    let class = wanted.error_class().unwrap_or(Category::AssertionError);
    let title = match bad.cell {
        Err(BadMove::Repeated) => "gives no error for a repeated shot".into(),
        Err(BadMove::OffBoard) => "gives no error for a shot off the board".into(),
        _ => format!("misses {}", a(class)),
    };
    let message = format!("{}, which needs {}, but {outcome} without it", bad.describe(), a(class));
    Finding::new(Fault::MissingError, message).titled(title).showing(wanted, printed)
}

/// The finding for an `error` that nothing calls for, perhaps after a `good` move.
pub(super) fn needless(error: &OutputLine, good: Option<&Move>, wanted: &OutputLine) -> Finding {
    let class = error.error_class();
    let name = class.map_or("an error".into(), a);
    let message = match good {
        _ if class == Some(Category::IoError) => {
            "all four files are there, but an IOError is printed".into()
        }
        Some(good) => format!("`{};` is a good move, but it gets {name}", good.typed),
        None => format!("nothing is wrong so far, but {name} is printed"),
    };
    let finding = Finding::new(Fault::NeedlessError, message).showing(wanted, error);
    if class == Some(Category::Kaboom) {
        return finding
            .titled(Finding::GIVES_UP)
            .hint("print the exception to standard error to see what went wrong");
    }
    finding
}
