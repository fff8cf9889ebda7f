//! One program on every case: its points, and each reason why it does not have them all.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::Serialize;

use super::scheme::{Override, Scheme};
use super::variations;
use crate::{Breach, CaseMark, Counts, Fault, Finding, Grade, Habit, Leniency, Points};

#[derive(Clone, Debug, Serialize)]
pub struct Sheet<'a> {
    pub points: Points,
    pub out_of: Points,
    /// The costliest first. They add up to the points that are lost.
    pub deductions: Vec<Deduction<'a>>,
    pub breaches: Vec<Breach>,
    #[serde(flatten)]
    pub counts: Counts,
    pub forgiven: BTreeSet<Leniency>,
    #[serde(rename = "cases")]
    pub marks: Vec<CaseMark<'a>>,
}

/// One fault of a program, in however many cases it shows.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Deduction<'a> {
    /// Below 0 where a teacher has raised the mark.
    pub points: Points,
    pub reason: String,
    /// Why it costs less than it would by itself.
    pub note: Option<&'static str>,
    pub fault: Option<Fault>,
    pub habit: Option<Habit>,
    /// What is wrong in the first of the cases, or in the source.
    pub diagnosis: Option<String>,
    pub cases: Vec<&'a str>,
    /// The first mark that shows it, and its place among that mark's findings.
    #[serde(skip)]
    example: Option<(usize, usize)>,
}

impl<'a> Sheet<'a> {
    pub fn new(mut marks: Vec<CaseMark<'a>>, breaches: Vec<Breach>, scheme: &Scheme) -> Sheet<'a> {
        for mark in &mut marks {
            mark.findings.retain(|finding| {
                !finding.habit.as_ref().is_some_and(|habit| scheme.accepts(habit))
            });
            mark.grade = Grade::of(&mark.findings);
        }
        variations::blame(&mut marks);
        let worth = scheme.worth(&Vec::from_iter(marks.iter().map(|mark| mark.category)));
        let lost = marks
            .iter()
            .zip(&worth)
            .map(|(mark, worth)| worth * mark.findings.iter().map(|it| it.lost).sum::<f64>());
        let lost = Vec::from_iter(Points::apportion(lost));
        for ((mark, out_of), lost) in
            marks.iter_mut().zip(Points::apportion(worth.iter().copied())).zip(lost)
        {
            let is_lost = mark.findings.iter().map(|it| it.lost).sum::<f64>() > 1.0 - 1e-9;
            (mark.points, mark.out_of) =
                (if is_lost { Points::default() } else { out_of - lost.min(out_of) }, out_of);
        }
        let mut sheet = Sheet {
            points: scheme.out_of(),
            out_of: scheme.out_of(),
            deductions: Vec::new(),
            breaches,
            counts: marks.iter().map(|mark| mark.grade).collect(),
            forgiven: marks.iter().flat_map(|mark| &mark.forgiven).copied().collect(),
            marks,
        };
        let (habits, facts) =
            sheet.distinct_faults().into_iter().partition(|it| it.habit.is_some());
        sheet.deduct_facts(facts);
        sheet.deduct_habits(habits, scheme);
        sheet.deduct_breaches(scheme);
        sheet.deductions.sort_by_key(|deduction| Reverse(deduction.points));
        sheet
    }

    /// Each with the points that its cases have lost to it.
    fn distinct_faults(&self) -> Vec<Deduction<'a>> {
        let mut faults: Vec<Deduction> = Vec::new();
        for (at, mark) in self.marks.iter().enumerate() {
            // The case's own points are shared out, so that both lists have the same sum.
            let whole: f64 = mark.findings.iter().map(|finding| finding.lost).sum();
            let share = |finding: &Finding| {
                (mark.out_of - mark.points).get() * finding.lost / whole.max(f64::MIN_POSITIVE)
            };
            let costs = Points::apportion(mark.findings.iter().map(share));
            for (index, (finding, cost)) in mark.findings.iter().zip(costs).enumerate() {
                let reason = finding.title();
                let known =
                    faults.iter().position(|fault| fault.reason == reason).unwrap_or_else(|| {
                        faults.push(Deduction {
                            reason,
                            fault: Some(finding.fault),
                            habit: finding.habit.clone(),
                            diagnosis: Some(finding.to_string()),
                            example: Some((at, index)),
                            ..Deduction::default()
                        });
                        faults.len() - 1
                    });
                let fault = &mut faults[known];
                fault.points = fault.points + cost;
                fault.cases.extend(Some(mark.name).filter(|name| fault.cases.last() != Some(name)));
            }
        }
        faults
    }

    fn deduct(&mut self, mut deduction: Deduction<'a>) {
        if deduction.points > self.points {
            (deduction.points, deduction.note) = (self.points, Some("no more points are left"));
        }
        self.points = self.points - deduction.points;
        self.deductions.push(deduction);
    }

    fn deduct_facts(&mut self, facts: Vec<Deduction<'a>>) {
        // One that costs nothing only follows from another, or is in cases that have no points.
        facts
            .into_iter()
            .filter(|fact| {
                fact.points > Points::default() || fact.fault.is_some_and(Fault::is_limit)
            })
            .for_each(|fact| self.deduct(fact));
    }

    fn deduct_habits(&mut self, mut habits: Vec<Deduction<'a>>, scheme: &Scheme) {
        for deduction in &mut habits {
            let mut findings = self.marks.iter().flat_map(|mark| &mark.findings);
            match findings.find(|finding| finding.habit == deduction.habit && !finding.is_unrelated)
            {
                Some(Finding { habit: Some(habit), .. }) => {
                    deduction.points = scheme.cost_of_habit(habit)
                }
                _ => deduction.note = Some("free, as only cases with errors show it"),
            }
        }
        habits.sort_by_key(|habit| Reverse(habit.points));
        let mut left = scheme.cap();
        for mut habit in habits {
            if habit.points > left {
                (habit.points, habit.note) = (left, Some("presentation can cost no more"));
            }
            left = left - habit.points;
            self.deduct(habit);
        }
    }

    fn deduct_breaches(&mut self, scheme: &Scheme) {
        for ban in BTreeSet::from_iter(self.breaches.iter().map(|breach| breach.ban)) {
            let diagnosis =
                Some(Breach::summary(self.breaches.iter().filter(|breach| breach.ban == ban)));
            self.deduct(Deduction {
                points: scheme.cost_of_breach(ban),
                reason: ban.to_string(),
                diagnosis,
                ..Deduction::default()
            });
        }
    }

    /// Sets the points, with one more deduction to account for the change.
    pub fn overrule(&mut self, ruling: &Override) {
        let (points, reason) = ruling.mark();
        self.deductions.push(Deduction {
            points: self.points - points,
            reason,
            ..Deduction::default()
        });
        self.points = points;
    }

    /// The first case that shows `deduction`, and what is wrong there.
    pub fn example(&self, deduction: &Deduction) -> Option<(&CaseMark<'a>, &Finding)> {
        deduction
            .example
            .map(|(mark, finding)| (&self.marks[mark], &self.marks[mark].findings[finding]))
    }
}
