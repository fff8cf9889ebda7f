//! All that marking needs besides a program, in a form that a site can publish.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Case, Scheme, Strictness, Template};

/// It is written and read by one version, so its form is no promise.
#[derive(Serialize, Deserialize)]
pub struct Exam {
    pub cases: Vec<Arc<Case>>,
    pub scheme: Scheme,
    pub template: Option<Template>,
    pub strictness: Strictness,
    pub allowance: Allowance,
}

impl Exam {
    /// What is odd about its cases' expected outputs.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let warning = |case: &Arc<Case>| {
            Some(format!("the expected output of {} {}", case.name, case.warning.as_ref()?))
        };
        self.cases.iter().filter_map(warning)
    }
}

/// What a program may use on one case. Sizes are in bytes.
#[derive(Clone, Copy, Serialize, Deserialize, TS)]
pub struct Allowance {
    pub seconds: f64,
    pub memory: u64,
    /// Standard output, and the course's output file.
    pub output: usize,
    /// Standard error.
    pub log: usize,
    /// Any other file.
    pub file: u64,
}

impl Default for Allowance {
    fn default() -> Allowance {
        Allowance { seconds: 10.0, memory: 1 << 30, output: 4 << 20, log: 4 << 20, file: 64 << 20 }
    }
}
