//! The back end for Linux, macOS and the BSDs.

use std::fs::{Metadata, OpenOptions};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::Path;
use std::{io, mem, ptr, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use crate::console::setting;

pub(crate) const ALWAYS_TRUE_COLOUR: bool = false;

/// `is_fatal` is called for each request, and says whether to end this process.
pub(crate) fn watch_interrupts(
    mut is_fatal: impl FnMut() -> bool + Send + 'static,
) -> io::Result<()> {
    let hang_up = (!is_ignored(SIGHUP)).then_some(SIGHUP);
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGQUIT].into_iter().chain(hang_up))?;
    thread::Builder::new().name("interrupts".into()).spawn(move || {
        for signal in signals.forever().filter(|_| is_fatal()) {
            let _ = emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

/// `nohup` asks for a signal to be ignored, and a handler would undo that.
#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: `sigaction` is plain data, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

pub(crate) fn lower_thread_priority() {
    // Elsewhere this would slow the whole process.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(5);
}

pub(crate) fn enable_escapes() -> bool {
    true
}

pub(crate) fn shows_unicode() -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(setting);
    locale.is_some_and(|name| name.to_lowercase().replace('-', "").contains("utf8"))
}

pub(crate) fn is_alone_in_console() -> bool {
    false
}

pub(crate) fn private(options: &mut OpenOptions) -> &mut OpenOptions {
    options.mode(0o600)
}

pub(crate) fn is_executable(about: &Metadata) -> bool {
    about.mode() & 0o111 != 0
}

pub(crate) fn executable(options: &mut OpenOptions) -> &mut OpenOptions {
    options.mode(0o777)
}

pub(crate) fn may_be_busy(_: &io::Error) -> bool {
    false
}

pub(crate) fn is_device_name(_: &Path) -> bool {
    false
}

pub(crate) fn allow_open_files(count: u64) {
    let _ = rlimit::increase_nofile_limit(count);
}
