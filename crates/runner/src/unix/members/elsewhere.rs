//! Outside Linux, a process tree is known only by its process group.

use std::time::Duration;

use rustix::process::Pid;

#[derive(Clone, Copy)]
pub(super) struct TreeTag;

impl TreeTag {
    pub(super) fn new() -> TreeTag {
        TreeTag
    }

    pub(super) fn wear(self) {}
}

pub(super) fn script_to_list_all() -> String {
    ":".into()
}

pub(super) struct Member {
    pub(super) pid: Pid,
    pub(super) processor_time: Duration,
}

pub(super) fn list(_: Pid, _: TreeTag) -> Vec<Member> {
    Vec::new()
}

pub(super) fn time_queued(_: &Member) -> Duration {
    Duration::ZERO
}

pub(super) fn memory(_: &[Member], _: u64) -> u64 {
    0
}
