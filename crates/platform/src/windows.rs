//! The back end for Windows 10 and later.

use std::fs::{Metadata, OpenOptions};
use std::io;
use std::path::{self, Component, Path, Prefix};

use windows_sys::Win32::Foundation::{
    ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION, STATUS_CONTROL_C_EXIT,
};
use windows_sys::Win32::System::Console::GetConsoleProcessList;
use windows_sys::Win32::System::Threading::{
    GetCurrentThread, SetThreadPriority, THREAD_PRIORITY_BELOW_NORMAL,
};

pub(crate) const ALWAYS_TRUE_COLOUR: bool = true;

/// `is_fatal` is called for each request, and says whether to end this process.
pub(crate) fn watch_interrupts(
    mut is_fatal: impl FnMut() -> bool + Send + 'static,
) -> io::Result<()> {
    let handler = move || {
        if is_fatal() {
            std::process::exit(STATUS_CONTROL_C_EXIT);
        }
    };
    ctrlc::set_handler(handler).map_err(io::Error::other)
}

#[allow(unsafe_code)]
pub(crate) fn lower_thread_priority() {
    // SAFETY: the handle of the current thread is always valid.
    unsafe { SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL) };
}

pub(crate) fn enable_escapes() -> bool {
    // Git Bash's terminal is no console, but obeys them.
    anstyle_query::windows::enable_ansi_colors() == Some(true)
        || crate::console::setting("TERM").is_some()
}

/// The console is written to in UTF-16, whatever its code page.
pub(crate) fn shows_unicode() -> bool {
    true
}

#[allow(unsafe_code)]
pub(crate) fn is_alone_in_console() -> bool {
    let mut ids = [0; 2];
    // SAFETY: the length that is given is the buffer's.
    unsafe { GetConsoleProcessList(ids.as_mut_ptr(), ids.len() as u32) == 1 }
}

/// A new file takes its folder's rights, and a user's own folders are private.
pub(crate) fn private(options: &mut OpenOptions) -> &mut OpenOptions {
    options
}

pub(crate) fn may_be_busy(error: &io::Error) -> bool {
    let code = error.raw_os_error().map(i32::cast_unsigned);
    matches!(code, Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION))
}

pub(crate) fn is_executable(_: &Metadata) -> bool {
    false
}

pub(crate) fn executable(options: &mut OpenOptions) -> &mut OpenOptions {
    options
}

pub(crate) fn is_device_name(path: &Path) -> bool {
    path::absolute(path).is_ok_and(|path| match path.components().next() {
        Some(Component::Prefix(prefix)) => matches!(prefix.kind(), Prefix::DeviceNS(_)),
        _ => false,
    })
}

pub(crate) fn allow_open_files(_: u64) {}
