//! The rest of a mark, once the cases have given theirs: manual parts, bans, the hand-in, lateness
//! and the teacher's own changes, in that order.

use std::collections::BTreeSet;

use battleship_core::text::counted;
use serde::Serialize;

use super::{Deduction, Entries, Part, Scheme, Sheet};
use crate::hand_in::{HandIn, Listing};
use crate::{Breach, FileMetrics, Points, PythonProgram, Template};

/// What a student's files show, without being run.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Inspection {
    pub breaches: Vec<Breach>,
    pub hand_in: HandIn,
    /// The program's own file, and then its modules.
    #[serde(skip)]
    pub code: Vec<FileMetrics>,
}

impl Inspection {
    /// There is no `program` if it is in another language.
    pub fn new(
        listing: &Listing,
        program: Option<&PythonProgram>,
        template: Option<&Template>,
        scheme: &Scheme,
    ) -> Inspection {
        let (course, banned) = (scheme.course, Vec::from_iter(scheme.constructs.keys().copied()));
        Inspection {
            breaches: program.map_or(Vec::new(), |it| it.breaches(course, template, &banned)),
            hand_in: scheme.hand_in.check(listing, program),
            code: program.map_or(Vec::new(), |it| it.metrics(course, template)),
        }
    }
}

/// What a student has for one part.
#[derive(Clone, Debug, Serialize)]
pub struct PartMark {
    #[serde(flatten)]
    pub part: Part,
    /// `None` until a person has marked it.
    pub points: Option<Points>,
    pub comment: Option<String>,
}

impl PartMark {
    /// Such as `4 of 5`.
    pub fn score(&self) -> String {
        match self.points {
            Some(points) => format!("{points} of {}", self.part.out_of),
            None => format!("not marked yet, out of {}", self.part.out_of),
        }
    }
}

impl Sheet {
    /// Adds all that the cases do not decide.
    pub fn complete(mut self, inspection: Inspection, entries: &Entries, scheme: &Scheme) -> Sheet {
        self.inspection = inspection;
        self.remark.clone_from(&entries.remark);
        self.add_manual_parts(entries, scheme);
        self.deduct_breaches(scheme);
        self.deduct_hand_in();
        self.sort_deductions();
        self.deduct_lateness(entries, scheme);
        for (points, reason) in &entries.adjustments {
            self.adjust(*points, reason);
        }
        if let Some((points, reason)) = &entries.overridden {
            (self.out_of, self.to_come) = (scheme.out_of(), Points::default());
            self.charge(self.points - *points, reason.clone(), None);
        }
        self
    }

    fn add_manual_parts(&mut self, entries: &Entries, scheme: &Scheme) {
        for part in scheme.manual_parts() {
            let mark = entries.manual.get(&part.name).cloned().unwrap_or_default();
            match mark.points {
                Some(points) => {
                    (self.points, self.out_of) = (self.points + points, self.out_of + part.out_of)
                }
                None => self.to_come = self.to_come + part.out_of,
            }
            self.parts.push(PartMark { part, points: mark.points, comment: mark.comment });
        }
    }

    fn charge(&mut self, points: Points, reason: String, diagnosis: Option<String>) {
        self.deduct(
            Deduction { points, reason, diagnosis, ..Deduction::default() },
            Points::default(),
        );
    }

    fn deduct_breaches(&mut self, scheme: &Scheme) {
        for ban in BTreeSet::from_iter(self.inspection.breaches.iter().map(|breach| breach.ban)) {
            let places =
                Breach::summary(self.inspection.breaches.iter().filter(|it| it.ban == ban));
            self.charge(scheme.cost_of_breach(ban), ban.to_string(), Some(places));
        }
    }

    fn deduct_hand_in(&mut self) {
        for fault in self.inspection.hand_in.faults.clone() {
            if fault.cost > Points::default() {
                self.charge(fault.cost, fault.check.failure().into(), Some(fault.message));
            }
        }
    }

    fn deduct_lateness(&mut self, entries: &Entries, scheme: &Scheme) {
        let Some((late, time)) = scheme.late.as_ref().zip(entries.handed_in.as_ref()) else {
            return;
        };
        let days = time.days_late.saturating_sub(entries.extension);
        (self.handed_in, self.days_late) = (Some(time.text.clone()), Some(days));
        if days > 0 {
            let after = if late.is_too_late(days) { ", which is after the last day" } else { "" };
            let reason = format!("handed in {} late{after}: {}", counted(days, "day"), time.text);
            self.charge(late.cost(days, self.points), reason, None);
        }
    }

    /// Moodle refuses a grade above its maximum, so no mark goes there.
    fn adjust(&mut self, points: Points, reason: &str) {
        let room = self.out_of - self.points;
        let deduction = Deduction {
            points: Points::default() - points.min(room),
            reason: format!("adjusted by the teacher: {reason}"),
            note: (points > room).then_some(match self.final_points() {
                Some(_) => "no more points can be had",
                None => "the rest waits for the parts to come",
            }),
            ..Deduction::default()
        };
        self.deduct(deduction, Points::default());
    }

    /// The mark, unless a part is still to come.
    pub fn final_points(&self) -> Option<Points> {
        (self.to_come == Points::default()).then_some(self.points)
    }

    /// Such as `43.5 of 50 points`.
    pub fn score(&self) -> String {
        let so_far = if self.final_points().is_some() { "" } else { " so far" };
        format!("{} of {} points{so_far}", self.points, self.out_of)
    }

    /// What a person has yet to mark, in a sentence.
    pub fn still_to_come(&self) -> Option<String> {
        let parts = self.parts.iter().filter(|it| it.points.is_none()).map(|it| &*it.part.name);
        let (points, parts) =
            (counted(self.to_come.get(), "point"), Vec::from_iter(parts).join(", "));
        let sentence = format!("Still to come, from a person: up to {points} for {parts}.");
        self.final_points().is_none().then_some(sentence)
    }

    /// Every part, if a person marks any. Otherwise the deductions say it all.
    pub fn rubric(&self) -> &[PartMark] {
        if self.parts.iter().any(|it| it.part.is_manual) { &self.parts } else { &[] }
    }
}
