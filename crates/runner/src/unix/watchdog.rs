//! Ending the programs after this process has been killed outright.
//!
//! The kernel's own signal on a parent's death reaches only a direct child, and comes when the
//! thread that started it ends. So a small shell waits on a pipe from us, and acts when it closes.

use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::{ChildStdin, Command, Stdio};
use std::sync::{Arc, LazyLock};

use super::{ProcessTree, members};

static WATCHDOG: LazyLock<Option<ChildStdin>> = LazyLock::new(|| {
    let script = format!(
        r#"while read -r line; do groups=$line; done
        [ -n "$groups" ] || exit
        kill -s KILL -- $groups
        for round in 1 2 3; do kill -s KILL $({}); done"#,
        members::script_to_list_all()
    );
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", &script]).env_remove("groups").current_dir("/");
    // A signal to our group must not reach it.
    shell.process_group(0).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    shell.spawn().ok()?.stdin
});

/// `living` takes the place of those that were given before.
pub(crate) fn kill_when_we_die(living: &[Arc<ProcessTree>]) {
    let groups = living.iter().map(|tree| format!("-{} ", tree.leader.as_raw_pid()));
    if let Some(mut watchdog) = WATCHDOG.as_ref() {
        let _ = watchdog.write_all((String::from_iter(groups) + "\n").as_bytes());
    }
}
