//! When two faults are the same one, and when they are charged as one.

use std::mem::{Discriminant, discriminant};

use battleship_classroom::moves::BadMove;
use battleship_classroom::ultimate::Prompt;

use super::{Fault, FaultKind, Found, Part, Subject};
use crate::read::Check;
use crate::{Category, Habit, Variation};

/// What stays the same when a fault shows again, in another turn or another game.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Identity(Discriminant<Fault>, Detail);

/// What tells two faults of one sort apart.
#[derive(Clone, Debug, PartialEq)]
enum Detail {
    None,
    Line(Option<String>, Option<(String, usize)>),
    Mishap(FaultKind),
    Habit(Habit),
    Part(Part),
    Class(Option<Category>),
    Move(BadMove),
    Subject(Discriminant<Subject>),
    Check(Check),
    Prompt(Discriminant<Prompt>),
}

/// Faults with one cause are listed and charged once, in however many cases they show.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cause {
    Fault(Identity),
    /// Crashes with this class of exception, on whichever lines.
    Crash(Option<String>),
    /// All that a control has put down to this variation.
    Variation(Variation),
    /// The crashes, if they are put down to bad input.
    CrashOnBadInput,
    /// Whatever is wrong with this output alone.
    Output(&'static str),
}

impl Fault {
    pub(crate) fn identity(&self) -> Identity {
        let detail = match self {
            Fault::Crash(it) => Detail::Line(it.class.clone(), it.place.clone()),
            Fault::Mishap(_) => Detail::Mishap(self.kind()),
            Fault::Habit(habit, _) => Detail::Habit(habit.clone()),
            Fault::Sinking { is_final: true, .. } => Detail::Part(Part::FinalBoards),
            Fault::Missing(part) => Detail::Part(*part),
            Fault::MissingError { moves, .. } => Detail::Move(moves[0].why),
            Fault::WrongClass { subject: Subject::Move(bad), .. } => Detail::Move(bad.why),
            Fault::NeedlessError(class, _) => {
                Detail::Class(class.filter(|it| matches!(it, Category::Kaboom | Category::IoError)))
            }
            Fault::NotRefused(subject) => Detail::Subject(discriminant(subject)),
            Fault::NoMessage { check, .. }
            | Fault::WrongMessage { wanted: check, .. }
            | Fault::RefusesGoodLine(check) => Detail::Check(*check),
            Fault::TakesJunk(prompt) => Detail::Prompt(discriminant(prompt)),
            _ => Detail::None,
        };
        Identity(discriminant(self), detail)
    }
}

impl Found {
    pub(crate) fn cause(&self) -> Cause {
        let of_sort = |detail| Cause::Fault(Identity(discriminant(&self.fault), detail));
        match (&self.fault, self.condition) {
            _ if self.shortfall.is_some() => Cause::Output(self.outputs[0]),
            (Fault::Crash(_), Some(Variation::BadInput)) => Cause::CrashOnBadInput,
            (_, Some(variation)) => Cause::Variation(variation),
            (Fault::Crash(exception), None) => Cause::Crash(exception.class.clone()),
            (Fault::MissingError { moves, .. }, _) => of_sort(Detail::Class(Some(moves[0].class))),
            (Fault::WrongClass { .. } | Fault::Sinking { .. }, _) => of_sort(Detail::None),
            (fault, _) => Cause::Fault(fault.identity()),
        }
    }
}
