//! What one reply shows, and how it is put.

use battleship_classroom::ultimate::Prompt;
use battleship_core::Side;

use super::align::Exchange;
use super::{Judge, evidence};
use crate::Habit;
use crate::fault::{Aspect, BoardFault, Fault, Part, Place, ScreenSort, Slip, WrongMark};
use crate::judge::Leniency;
use crate::judge::boards::{LOOK_AHEAD, WrongBoards};
use crate::judge::presentation::Screen;
use crate::read::replies::Reply;
use crate::read::{Meaning, OutputLine, player};

impl<'a> Judge<'a> {
    /// Judges the boards, the ships left and whose turn it is, and then the presentation.
    pub(super) fn judge_screen(&mut self, exchange: Exchange<'a>) {
        let Exchange { wanted, printed, .. } = exchange;
        self.judge_boards(exchange);
        let theirs = printed.ships_left();
        let is_wrong = |ours: &(_, u64)| theirs.map_or(!wanted.is_refusal(), |it| it.1 != ours.1);
        if let Some((line, _)) = wanted.ships_left().filter(is_wrong) {
            let lists =
                self.wanted.iter().filter(|reply| reply.asks == Some(Prompt::Place)).count();
            let shown = theirs.map_or(printed.last(), |it| it.0);
            let fault =
                if theirs.is_some() { Fault::ShipsLeft } else { Fault::Missing(Part::ShipsLeft) };
            self.add(fault, 1.0 / lists as f64, exchange, (line, shown));
        }
        let named = |reply: Reply<'a>| match reply.asks {
            Some(Prompt::Yield(_)) => Some((reply.last(), player(reply.last().text)?)),
            _ => reply.turn(),
        };
        if let Some((ours, theirs)) = named(wanted).zip(named(printed)).filter(|(a, b)| a.1 != b.1)
        {
            self.add(Fault::NamesOther(ours.1), self.each, exchange, (ours.0, theirs.0));
        }
        self.present(exchange);
    }

    fn judge_boards(&mut self, exchange: Exchange<'a>) {
        let (Exchange { wanted, printed, .. }, typed) = (exchange, self.typed);
        let (ours, theirs) = (wanted.grids(), printed.grids());
        let showing = |wanted, printed| move || evidence(typed, exchange).showing(wanted, printed);
        let row = printed.lines.iter().find(|line| matches!(line.meaning, Meaning::Row(_)));
        if let Some(row) = row.filter(|_| theirs.len() > ours.len()) {
            let place = Place { screen: self.sort(exchange), ..Place::default() };
            self.judgement.habit(
                Habit::ExtraBoards,
                Slip::Plain,
                place,
                showing(wanted.last(), row),
            );
        }
        let Some(ours) = ours.last() else { return };
        let Some(theirs) = theirs.last() else {
            let evidence = showing(wanted.first(), printed.first());
            let fault = |part: &str| Fault::Habit(Habit::Missing(part.into()), Slip::Plain);
            let fault = match printed.winner() {
                _ if wanted.is_refusal() => fault("boards-after-a-bad-line"),
                Some(_) => fault("final-boards"),
                None => Fault::Missing(Part::Boards),
            };
            self.judgement.add(fault, self.each_drawing, evidence);
            return;
        };
        if theirs.is_stacked && theirs.misshapen_row().is_none() {
            self.judgement.plain_habit(Habit::StackedBoards, || evidence(typed, exchange));
        }
        let Some(wrong) = WrongBoards::find(&ours.marks, theirs) else { return };
        let (line, extent) = (self.line(exchange), self.each_drawing * wrong.extent());
        // What is drawn wrongly stays so, and a strike that is called wrongly is marked so.
        let is_behind = |it: &Fault| {
            matches!(it, Fault::Boards(_) | Fault::NotCleared | Fault::WrongCall { .. })
        };
        if let Some(cause) = self.judgement.earlier(is_behind) {
            return match self.judgement.found[cause].fault {
                Fault::Boards(_) => self.judgement.found[cause].extent += extent,
                _ => self.judgement.blame(cause, Aspect::Boards, extent),
            };
        }
        let is_own = |mark: &WrongMark| line.is_some_and(|line| line.viewer == mark.owner);
        let is_redo = line.is_some_and(|it| it.prompt == Prompt::Confirm && it.by == it.viewer);
        let is_placing = line.is_some_and(|line| line.prompt == Prompt::Place);
        let plainly = |mark| Fault::Boards(BoardFault::Mark(mark, Vec::new()));
        let later = self.exchanges[exchange.read..].iter().take(LOOK_AHEAD).rev();
        let later = later.filter_map(|it| it.wanted.marks().zip(it.printed.marks())).next();
        let by_marks = || wrong.fault("#", if is_placing { "#" } else { "!O" }, plainly);
        let fault = match wrong.arrangement(later).unwrap_or_else(by_marks) {
            Fault::ShipShown(mark) if is_own(&mark) && is_redo => Fault::NotCleared,
            Fault::ShipShown(mark) if is_own(&mark) => plainly(mark),
            fault => fault,
        };
        self.judgement.add(fault, extent, || wrong.show(evidence(typed, exchange), ours));
    }

    fn sort(&self, exchange: Exchange) -> ScreenSort {
        ScreenSort::Turn(self.line(exchange).map_or(Side::One, |line| line.viewer))
    }

    fn present(&mut self, exchange: Exchange<'a>) {
        let (Exchange { wanted, printed, .. }, typed) = (exchange, self.typed);
        let has_message = |reply: Reply| reply.mistakes().next().is_some();
        // A vague or a needless message has been named as such.
        let is_vague = has_message(wanted) && printed.first().meaning == Meaning::Remark;
        if is_vague || (has_message(printed) && !wanted.is_refusal()) {
            return self.style.skip();
        }
        // A line with several mistakes may get a message for each.
        let line = self.line(exchange);
        let mut checks = Vec::from_iter(line.iter().flat_map(|line| line.fails.clone()));
        let is_fair = |line: &&OutputLine| matches!(line.meaning, Meaning::Mistake(check, _) if checks.extract_if(.., |it| *it == check).count() > 0);
        let spare = printed.lines.iter().take_while(is_fair).count().saturating_sub(1);
        if spare > 0 && self.judgement.forgives(Leniency::OtherError) {
            self.style.skip();
        }
        // Where boards are left out after a bad line, so is all that goes with them.
        let is_brief = wanted.is_refusal()
            && printed.turn().is_none()
            && !printed.lines.iter().any(|line| line.meaning.is_drawing());
        let is_kept = |line: &OutputLine| !(is_brief && matches!(line.meaning, Meaning::Turn(..)));
        let screen = Screen {
            wanted: &Vec::from_iter(wanted.lines.iter().copied().filter(is_kept)),
            printed: &printed.lines[spare..],
            sort: self.sort(exchange),
            evidence: &|| evidence(typed, exchange),
        };
        self.style.check(screen, &mut self.judgement);
    }
}
