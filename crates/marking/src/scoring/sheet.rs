//! One program on every case: its points, and each reason why it does not have them all.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::{AUTOMATIC_PARTS, Inspection, Part, PartMark, Scheme};
use crate::{
    CaseMark, Category, Counts, FaultKind, Finding, Grade, Habit, Leniency, Pointer, Points,
};

#[derive(Clone, Debug, Serialize)]
pub struct Sheet {
    pub points: Points,
    /// Of the parts that are marked so far.
    pub out_of: Points,
    /// What the parts are worth that a person has yet to mark.
    pub to_come: Points,
    pub parts: Vec<PartMark>,
    /// The costliest first, and then lateness and the teacher's changes. With what the manual parts
    /// lose, they add up to the points that are lost.
    pub deductions: Vec<Deduction>,
    #[serde(flatten)]
    pub inspection: Inspection,
    /// When, if the scheme has a due time and that is known.
    pub handed_in: Option<String>,
    pub days_late: Option<u32>,
    /// The teacher's, on the whole.
    pub remark: Option<String>,
    #[serde(flatten)]
    pub counts: Counts,
    pub forgiven: BTreeSet<Leniency>,
    #[serde(rename = "cases")]
    pub marks: Vec<CaseMark>,
}

/// One fault of a program, in however many cases it shows.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Deduction {
    /// Below 0 where a teacher has raised the mark.
    pub points: Points,
    pub reason: String,
    /// Why it costs less than it would by itself.
    pub note: Option<&'static str>,
    pub fault: Option<FaultKind>,
    pub habit: Option<Habit>,
    /// What is wrong in the first of the cases, or in the source.
    pub diagnosis: Option<String>,
    /// The line of the program, for that case.
    pub source: Option<Pointer>,
    /// That of the example comes first.
    pub cases: Vec<String>,
    /// How much of `points` no case has lost: all of a habit's, and what brings a fault up to the
    /// least that it may cost.
    #[serde(skip)]
    pub(crate) apart: Points,
    /// The mark that has its example, and its place among that mark's findings.
    #[serde(skip)]
    pub(super) example: Option<(usize, usize)>,
}

impl Sheet {
    /// What the cases give. [`Sheet::complete`] adds the rest.
    pub fn new(mut marks: Vec<CaseMark>, scheme: &Scheme) -> Sheet {
        for mark in &mut marks {
            mark.findings.retain(|finding| {
                !finding.habit.as_ref().is_some_and(|habit| scheme.accepts(habit))
            });
            mark.grade = Grade::of(&mark.findings);
        }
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
            points: scheme.automatic_out_of(),
            out_of: scheme.automatic_out_of(),
            to_come: Points::default(),
            parts: Vec::new(),
            deductions: Vec::new(),
            inspection: Inspection::default(),
            handed_in: None,
            days_late: None,
            remark: None,
            counts: marks.iter().map(|mark| mark.grade).collect(),
            forgiven: marks.iter().flat_map(|mark| &mark.forgiven).copied().collect(),
            marks,
        };
        let (habits, facts) =
            sheet.distinct_faults().into_iter().partition(|it| it.habit.is_some());
        let left = sheet.deduct_facts(facts, scheme);
        sheet.deduct_habits(habits, scheme);
        sheet.add_automatic_parts(&left);
        sheet.sort_deductions();
        sheet
    }

    /// Each with the points that its cases have lost to it.
    fn distinct_faults(&self) -> Vec<Deduction> {
        let mut faults: Vec<Deduction> = Vec::new();
        for (at, mark) in self.marks.iter().enumerate() {
            // The case's own points are shared out, so that both lists have the same sum.
            let whole: f64 = mark.findings.iter().map(|finding| finding.lost).sum();
            let share = |finding: &Finding| {
                (mark.out_of - mark.points).get() * finding.lost / whole.max(f64::MIN_POSITIVE)
            };
            let costs = Points::apportion(mark.findings.iter().map(share));
            for (index, (finding, cost)) in mark.findings.iter().zip(costs).enumerate() {
                let is_same =
                    |it: &Deduction| self.example(it).is_some_and(|it| it.1.cause == finding.cause);
                let known = faults.iter().position(is_same).unwrap_or(faults.len());
                if known == faults.len() {
                    faults.push(Deduction { example: Some((at, index)), ..Deduction::default() });
                }
                let fault = &mut faults[known];
                fault.points = fault.points + cost;
                fault.cases.extend((!fault.cases.contains(&mark.name)).then(|| mark.name.clone()));
                if finding.is_example {
                    fault.cases.sort_by_key(|name| *name != mark.name);
                    fault.reason = finding.title.clone();
                    (fault.fault, fault.habit) = (Some(finding.fault), finding.habit.clone());
                    (fault.diagnosis, fault.source) =
                        (Some(finding.to_string()), finding.source.clone());
                    fault.example = Some((at, index));
                }
            }
        }
        faults
    }

    /// Adds `deduction`, whose cases have `lost` some of its points already.
    pub(super) fn deduct(&mut self, mut deduction: Deduction, lost: Points) {
        if deduction.points > self.points {
            (deduction.points, deduction.note) = (self.points, Some("no more points are left"));
        }
        self.points = self.points - deduction.points;
        self.deductions.push(Deduction { apart: deduction.points - lost, ..deduction });
    }

    /// A fault costs what its cases have lost to it, or the least for its gravity if that is more.
    /// The difference comes out of what is left of its category, which can lose no more than it is worth.
    /// It gives what each category is left with.
    fn deduct_facts(
        &mut self,
        mut facts: Vec<Deduction>,
        scheme: &Scheme,
    ) -> BTreeMap<Category, Points> {
        let mut left: BTreeMap<Category, Points> = BTreeMap::new();
        for mark in &self.marks {
            let left = left.entry(mark.category).or_default();
            *left = *left + mark.points;
        }
        facts.sort_by_key(|fact| Reverse(fact.points));
        for fact in facts {
            let Some((mark, example)) = self.example(&fact) else { continue };
            let has_points =
                |it: &CaseMark| it.out_of > Points::default() && fact.cases.contains(&it.name);
            if !self.marks.iter().any(has_points) {
                continue;
            }
            let (lost, earned) = (fact.points, left.values().copied().sum::<Points>());
            let least = scheme.least_cost(example.gravity, earned + lost);
            let left = left
                .entry(if example.is_incidental { Category::Play } else { mark.category })
                .or_default();
            let more = (least - lost).clamp(Points::default(), *left);
            *left = *left - more;
            self.deduct(Deduction { points: lost + more, ..fact }, lost);
        }
        left
    }

    fn deduct_habits(&mut self, mut habits: Vec<Deduction>, scheme: &Scheme) {
        for deduction in &mut habits {
            let mut findings = self.marks.iter().flat_map(|mark| &mark.findings);
            match findings
                .find(|finding| finding.habit == deduction.habit && !finding.is_incidental)
            {
                Some(Finding { habit: Some(habit), .. }) => {
                    deduction.points = scheme.cost_of_habit(habit, self.points)
                }
                _ => deduction.note = Some("free, as only cases with errors show it"),
            }
        }
        habits.sort_by_key(|habit| Reverse(habit.points));
        let mut left = scheme.cap(self.points);
        for mut habit in habits {
            if habit.points > left {
                (habit.points, habit.note) = (left, Some("presentation can cost no more"));
            }
            left = left - habit.points;
            self.deduct(habit, Points::default());
        }
    }

    /// Shares the points among the automatic parts, in proportion to what wrong facts have `left` of
    /// each. A habit costs a percentage, so each part bears its share.
    fn add_automatic_parts(&mut self, left: &BTreeMap<Category, Points>) {
        let (points, all) = (self.points.get(), left.values().copied().sum::<Points>().get());
        let shares = [false, true].map(|is_of_errors| {
            let own = left.iter().filter(|it| it.0.is_of_errors() == is_of_errors);
            points * own.map(|it| it.1.get()).sum::<f64>() / all.max(f64::MIN_POSITIVE)
        });
        for (is_of_errors, points) in [false, true].into_iter().zip(Points::apportion(shares)) {
            let cases = self.marks.iter().filter(|it| it.category.is_of_errors() == is_of_errors);
            let name = AUTOMATIC_PARTS[usize::from(is_of_errors)].into();
            let part = Part { name, out_of: cases.map(|it| it.out_of).sum(), is_manual: false };
            if part.out_of > Points::default() {
                self.parts.push(PartMark { part, points: Some(points), comment: None });
            }
        }
    }

    pub(super) fn sort_deductions(&mut self) {
        self.deductions.sort_by_key(|deduction| Reverse(deduction.points));
    }

    /// The case by which `deduction` is shown, and what is wrong there.
    pub fn example(&self, deduction: &Deduction) -> Option<(&CaseMark, &Finding)> {
        deduction
            .example
            .map(|(mark, finding)| (&self.marks[mark], &self.marks[mark].findings[finding]))
    }
}
