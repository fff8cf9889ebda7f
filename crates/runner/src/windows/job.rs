//! The system calls for Job Objects, which hold a process and all of its descendants.

#![allow(unsafe_code)]

use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::process::Child;
use std::time::Duration;
use std::{io, ptr};

use windows_sys::Win32::Foundation::{HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::System::Diagnostics::ToolHelp::{
    CreateToolhelp32Snapshot, TH32CS_SNAPTHREAD, THREADENTRY32, Thread32First, Thread32Next,
};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_ACTIVE_PROCESS,
    JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION, JOB_OBJECT_LIMIT_JOB_MEMORY,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectBasicAccountingInformation,
    JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation, QueryInformationJobObject,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    OpenProcess, OpenThread, PROCESS_QUERY_LIMITED_INFORMATION, PROCESS_VM_READ, ResumeThread,
    THREAD_SUSPEND_RESUME,
};

const MOST_MEMBERS: usize = 1024;

/// Its processes end when it is dropped, and when this process ends in any way.
pub(super) struct Job(OwnedHandle);

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for a full job.
#[repr(C)]
struct Members {
    assigned: u32,
    listed: u32,
    ids: [usize; MOST_MEMBERS],
}

impl Job {
    /// A job with at most so many `processes` and bytes of `memory` claimed, in which a crash opens no
    /// dialogue box.
    pub(super) fn new(processes: usize, memory: u64) -> io::Result<Job> {
        // SAFETY: both pointers may be null, and the handle is new.
        let job = unsafe { own(CreateJobObjectW(ptr::null(), ptr::null())) }?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.ActiveProcessLimit = processes.min(MOST_MEMBERS) as u32;
        limits.JobMemoryLimit = memory.min(1 << 46) as usize;
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_JOB_MEMORY
            | JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
            | JOB_OBJECT_LIMIT_ACTIVE_PROCESS;
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: the handle is open, and `limits` is of the class and the size that are given.
        check(unsafe {
            SetInformationJobObject(job.as_raw_handle(), class, (&raw const limits).cast(), size)
        })?;
        Ok(Job(job))
    }

    pub(super) fn add(&self, child: &Child) -> io::Result<()> {
        // SAFETY: both handles are open.
        check(unsafe { AssignProcessToJobObject(self.0.as_raw_handle(), child.as_raw_handle()) })
    }

    /// The number of each process that has not yet exited.
    pub(super) fn members(&self) -> Vec<u32> {
        let mut list = Members { assigned: 0, listed: 0, ids: [0; MOST_MEMBERS] };
        let (class, size) = (JobObjectBasicProcessIdList, size_of_val(&list) as u32);
        let (job, place) = (self.0.as_raw_handle(), (&raw mut list).cast());
        // SAFETY: the handle is open, and `list` is of the class and the size that are given.
        unsafe { QueryInformationJobObject(job, class, place, size, ptr::null_mut()) };
        list.ids.iter().take(list.listed as usize).map(|&id| id as u32).collect()
    }

    /// Of all its processes, living or not.
    pub(super) fn processor_time(&self) -> Duration {
        let mut totals = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let (class, size) = (JobObjectBasicAccountingInformation, size_of_val(&totals) as u32);
        let (job, place) = (self.0.as_raw_handle(), (&raw mut totals).cast());
        // SAFETY: the handle is open, and `totals` is of the class and the size that are given.
        unsafe { QueryInformationJobObject(job, class, place, size, ptr::null_mut()) };
        Duration::from_nanos(100 * (totals.TotalUserTime + totals.TotalKernelTime).unsigned_abs())
    }

    pub(super) fn terminate(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
    }
}

/// Lets a process run that was started suspended. `std` does not give out its one thread's handle.
pub(super) fn resume(child: &Child) -> io::Result<()> {
    let mut entry =
        THREADENTRY32 { dwSize: size_of::<THREADENTRY32>() as u32, ..Default::default() };
    // SAFETY: each handle is new when it is owned and open when it is used, and `entry` has its size.
    unsafe {
        let threads = own(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0))?;
        let mut has_entry = Thread32First(threads.as_raw_handle(), &mut entry);
        let mut resumed = Err(io::Error::other("its thread cannot be found"));
        // A virus scanner may have added a thread of its own.
        while has_entry != 0 {
            if entry.th32OwnerProcessID == child.id()
                && let Ok(thread) = own(OpenThread(THREAD_SUSPEND_RESUME, 0, entry.th32ThreadID))
                && ResumeThread(thread.as_raw_handle()) != u32::MAX
            {
                resumed = Ok(());
            }
            has_entry = Thread32Next(threads.as_raw_handle(), &mut entry);
        }
        resumed
    }
}

/// The bytes that a process has to itself, at most. Its working set includes shared libraries, and
/// its private memory includes pages that it has never touched.
pub(super) fn memory(id: u32) -> Option<u64> {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let (rights, size) =
        (PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_READ, size_of_val(&counters));
    // SAFETY: the handle is new, and `counters` is of the size that is given.
    unsafe {
        let process = own(OpenProcess(rights, 0, id)).ok()?;
        check(K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size as u32)).ok()?;
    }
    Some(counters.WorkingSetSize.min(counters.PagefileUsage) as u64)
}

/// # Safety
///
/// `handle` must be what a call that opens one has just returned.
unsafe fn own(handle: HANDLE) -> io::Result<OwnedHandle> {
    if handle.is_null() || handle == INVALID_HANDLE_VALUE {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: it is open, and nobody else has it.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

fn check(success: i32) -> io::Result<()> {
    if success == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
