//! All that a program did with a case: its outputs, and how it ended.

mod crash;
mod mishap;
mod outputs;

pub(crate) use crash::{Exception, last_words};
pub use mishap::Mishap;

use crate::case::Game;
use crate::fault::{Evidence, Fault, Found, Moment};
use crate::judge::Judgement;
use crate::{Case, KeptFolder, Strictness};

/// What a program did with a case.
#[derive(Default)]
pub struct RunResult {
    pub status: i32,
    pub mishap: Option<Mishap>,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    /// The file of [`Course::output_name`](crate::Course::output_name), if there is one.
    pub file: Option<Vec<u8>>,
    /// The names of any other files that it made.
    pub other_files: Vec<String>,
    pub seconds: f64,
    pub kept: Option<KeptFolder>,
}

impl Case {
    /// Judges a run, which may be of a program's [revealing](crate::Source::revealing) copy.
    pub(crate) fn judge_run(
        &self,
        run: &RunResult,
        is_revealing: bool,
        strictness: Strictness,
    ) -> Judgement {
        let mut judgement = outputs::judge(self, run, strictness);
        let is_stopped = judgement.stop.is_some();
        let crash = match run.status {
            _ if is_revealing => Exception::hidden(&run.stderr).filter(|_| is_stopped),
            // An exit status alone is never a fault.
            0 => None,
            _ => Exception::uncaught(&run.stderr, is_stopped),
        };
        let (mishap, crash) = (run.mishap.clone().map(Fault::Mishap), crash.map(Fault::Crash));
        // A program that crashes at its start never reads its input.
        let ending = if run.mishap == Some(Mishap::IgnoredInput) {
            crash.or(mishap)
        } else {
            mishap.or(crash)
        };
        if let Some(fault) = ending {
            self.account_for(fault, run, &mut judgement);
        }
        judgement
    }

    /// How the program ended is why its output did.
    fn account_for(&self, ending: Fault, run: &RunResult, judgement: &mut Judgement) {
        // A program that has left the expected game runs out of input before its end, which is no news.
        let is_out_of_input = (judgement.divergence.is_some() && !judgement.has_result)
            || match (&self.game, &ending) {
                (Game::Referee(game), _) => game.is_fragment,
                (_, Fault::Crash(it)) => it.class.as_deref() == Some("EOFError"),
                _ => false,
            };
        match judgement.stop {
            Some(stop) => {
                let found = &mut judgement.found[stop];
                if matches!(found.fault, Fault::NoOutput) || run.stdout.is_empty() {
                    found.evidence = Evidence::default();
                }
                (found.fault, found.extent) = (ending, 0.0);
            }
            None if is_out_of_input => {}
            None => judgement.found.push(Found::new(ending, Evidence::at(Moment::Whole))),
        }
        // These only follow from the program's being cut short. They come after any other.
        judgement.found.retain(|it| {
            let is_cut = it.shortfall.is_some() && it.fault.is_stop();
            !is_cut && !matches!(it.fault, Fault::FileNotWritten { .. })
        });
    }
}
