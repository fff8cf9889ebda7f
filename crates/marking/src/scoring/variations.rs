//! A fault that plain games do not show is put down to what is unusual in its case.

use crate::{CaseMark, Category, Fault, Finding};

/// What is lost of a case at least, for failing at the one thing that it tries.
const LEAST_LOST: f64 = 0.5;

pub(super) fn blame(marks: &mut [CaseMark]) {
    let is_plain = |mark: &&CaseMark| mark.category == Category::Play && mark.variation.is_none();
    let plain: Vec<Finding> =
        marks.iter().filter(is_plain).flat_map(|mark| mark.findings.clone()).collect();
    let has_plain = marks.iter().any(|mark| is_plain(&mark));
    for mark in marks {
        let Some(variation) = mark.variation else { continue };
        let lost: f64 = mark.findings.iter().map(|finding| finding.lost).sum();
        let mut shortfall = (LEAST_LOST - lost).max(0.0);
        for finding in mark.findings.iter_mut().filter(|finding| finding.habit.is_none()) {
            let gives_up =
                matches!(finding.fault, Fault::Crash | Fault::NeedlessError | Fault::Move);
            if has_plain && !plain.iter().any(|other| other.is_like(finding)) {
                finding.title = Some(variation.title().into());
                finding.lost += std::mem::take(&mut shortfall);
            } else if has_plain || !gives_up || mark.category == Category::Play {
                continue;
            }
            if finding.fault != Fault::Sinking {
                finding.hint = Some(variation.advice().into());
            }
        }
    }
}
