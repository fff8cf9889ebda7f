//! Turning all that a program did with a case into a mark.

use super::{Ending, RunResult, crash, outputs};
use crate::{Case, CaseMark, Course, Fault, Finding, Grade, Judgement, Points, Strictness};

/// What is lost of the rest of a case for breaking a limit after the output is whole. It is a
/// choice of policy, which `docs/marking.md` states.
const MISBEHAVIOUR: f64 = 0.5;

impl Case {
    pub fn mark(&self, outcome: &RunResult, strictness: Strictness) -> CaseMark<'_> {
        let mut judgement = outputs::judge(self, outcome, strictness);
        self.account_for_ending(outcome, &mut judgement);
        judgement.sort();
        let Judgement { mut findings, forgiven, .. } = judgement;
        findings.iter_mut().for_each(|finding| self.annotate(finding));
        let grade = Grade::of(&findings);
        let is_crash = findings.iter().any(|finding| finding.fault == Fault::Crash);
        let mut stderr = crash::last_words(
            outcome.revealed.as_ref().filter(|_| is_crash).unwrap_or(&outcome.stderr),
        );
        // A program that has diverged from the expected game runs out of input in the end, which is no news.
        if grade != Grade::Failed
            || (!is_crash && stderr.last().is_some_and(|line| line.starts_with("EOFError")))
        {
            stderr.clear();
        }
        CaseMark {
            name: &self.name,
            category: self.category,
            grade,
            findings,
            stderr,
            seconds: outcome.seconds,
            kept: None,
            points: Points::default(),
            out_of: Points::default(),
            variation: self.variation,
            forgiven,
        }
    }

    /// How the program ended is why its output did. An exit status alone is never a fault.
    fn account_for_ending(&self, outcome: &RunResult, judgement: &mut Judgement) {
        let is_stopped =
            matches!(&outcome.ending, Ending::Faulty(finding) if finding.fault.is_limit());
        let stop = judgement.findings.iter().position(|finding| {
            finding.lost > 0.0 && (is_silent_stop(finding) || (is_stopped && finding.ends_output))
        });
        let ending = match (&outcome.ending, stop) {
            (Ending::Faulty(finding), _) => Some(*finding.clone()),
            (Ending::Exited(1..), Some(_)) if !outcome.stderr.trim_ascii().is_empty() => {
                Some(crash::uncaught(&outcome.stderr))
            }
            (_, Some(_)) => outcome.revealed.as_deref().and_then(crash::swallowed),
            _ => None,
        };
        let Some(mut ending) = ending else {
            let stop = stop
                .map(|stop| &mut judgement.findings[stop])
                .filter(|_| self.course() == Course::Ultimate);
            if let Some(stop) =
                stop.filter(|stop| stop.fault == Fault::StopsEarly && outcome.revealed.is_none())
            {
                stop.hint = Some(crash::HOW_TO_SEE.into());
            }
            return;
        };
        // These only follow from the program's being cut short.
        let is_effect =
            |finding: &Finding| finding.is_unfinished() || finding.fault == Fault::FileNotWritten;
        if let Some(stop) = stop {
            // The place where the output stops is the place where the program did.
            let Finding { place, input, excerpt, outputs, screens, lost, .. } =
                judgement.findings.remove(stop);
            let is_placed = !outcome.stdout.is_empty();
            let (place, excerpt) = (place.filter(|_| is_placed), excerpt.filter(|_| is_placed));
            ending = Finding { place, input, excerpt, outputs, screens, lost, ..ending };
        }
        judgement.findings.retain(|finding| !is_effect(finding));
        if stop.is_none() && !judgement.has_diverged {
            ending.lost = MISBEHAVIOUR * (1.0 - judgement.lost());
        }
        judgement.findings.insert(0, ending);
    }
}

fn is_silent_stop(finding: &Finding) -> bool {
    finding.is_unfinished() || finding.title.as_deref() == Some(Finding::GIVES_UP)
}

impl CaseMark<'_> {
    /// Whether the program may have caught an exception, and stopped without showing it.
    pub fn may_hide_crash(&self) -> bool {
        self.findings.iter().any(is_silent_stop)
    }
}
