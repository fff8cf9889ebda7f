//! Seccomp filters for the system calls that reach past a program without opening a file.

use std::collections::BTreeMap;
use std::io;
use std::os::fd::{FromRawFd, OwnedFd, RawFd};

use libc::c_long;
use seccompiler::SeccompCmpOp::{self, Eq, Gt, Lt, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter,
    SeccompRule, sock_filter,
};

use crate::sandbox::SandboxError;

/// Calls since Linux 5.1 have one number on every processor, and `libc` lacks these.
pub(super) const FCHMODAT2: c_long = 452;
const SETXATTRAT: c_long = 463;
const REMOVEXATTRAT: c_long = 466;
const FILE_SETATTR: c_long = 469;
/// `libc` lacks this command of `fcntl` too.
const F_SETOWN_EX: i32 = 15;
/// x86-64 has each call again from this number, for programs with 32-bit pointers.
const X32: u32 = 0x4000_0000;

/// These are always refused.
const REFUSED: &[c_long] = &[
    // The network, and the sockets of other programs. `io_uring` can make one without `socket`.
    libc::SYS_socket,
    libc::SYS_bind,
    libc::SYS_connect,
    libc::SYS_io_uring_setup,
    // The user's keys, and what processes share by number.
    libc::SYS_add_key,
    libc::SYS_keyctl,
    libc::SYS_request_key,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    libc::SYS_msgctl,
    libc::SYS_msgget,
    libc::SYS_msgrcv,
    libc::SYS_msgsnd,
    libc::SYS_semctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_shmget,
    // A listener of the program's own could let through what ours intercepts.
    libc::SYS_seccomp,
];

/// These are refused unless their first argument is 0, which means the caller itself.
const ONLY_ON_ITSELF: [c_long; 4] = [
    libc::SYS_sched_setaffinity,
    libc::SYS_sched_setattr,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setscheduler,
];

/// These are refused where Landlock does not confine signals.
const SIGNALS: [c_long; 5] = [
    libc::SYS_tkill,
    libc::SYS_tgkill,
    libc::SYS_rt_sigqueueinfo,
    libc::SYS_rt_tgsigqueueinfo,
    libc::SYS_pidfd_send_signal,
];

/// These change a file's mode, owner, dates or attributes, which Landlock does not see. A refusal
/// would stop a program that copies a file, so they seem to succeed.
const INTERCEPTED: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    FCHMODAT2,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    SETXATTRAT,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    REMOVEXATTRAT,
    FILE_SETATTR,
];
#[cfg(target_arch = "x86_64")]
const INTERCEPTED_OLD: &[c_long] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const INTERCEPTED_OLD: &[c_long] = &[];

/// A test of the low half of one argument.
type Test = (u8, SeccompCmpOp, u32);
type Rules = BTreeMap<i64, Vec<SeccompRule>>;

#[derive(Debug)]
pub(super) struct Filters {
    refusing: BpfProgram,
    intercepting: BpfProgram,
    /// The same calls, for where nobody can listen: they do nothing.
    ignoring: BpfProgram,
}

impl Filters {
    pub(super) fn new(are_signals_confined: bool) -> Result<Filters, SandboxError> {
        let build = || {
            let intercepted = always(INTERCEPTED.iter().chain(INTERCEPTED_OLD));
            let refusal = libc::SECCOMP_RET_ERRNO | libc::EACCES as u32;
            Ok(Filters {
                refusing: compile(refusals(are_signals_confined)?, refusal)?,
                intercepting: compile(intercepted.clone(), libc::SECCOMP_RET_USER_NOTIF)?,
                ignoring: compile(intercepted, libc::SECCOMP_RET_ERRNO)?,
            })
        };
        let filters = build().map_err(|cause: BackendError| {
            SandboxError(format!("a sandbox needs seccomp for this processor: {cause}"))
        })?;
        // A filter binds only the thread that takes it.
        match std::thread::scope(|scope| scope.spawn(|| filters.refuse()).join()) {
            Ok(Ok(())) => Ok(filters),
            _ => Err(SandboxError("a sandbox needs seccomp to be on".into())),
        }
    }

    /// Has the calls that reach outside refused, to this thread and its children.
    pub(super) fn refuse(&self) -> io::Result<()> {
        install(&self.refusing, 0).map(drop)
    }

    /// Has changes to files' metadata wait for an answer from the listener. There is none where a
    /// container already listens to this process.
    #[allow(unsafe_code)]
    pub(super) fn intercept(&self) -> io::Result<Option<OwnedFd>> {
        match install(&self.intercepting, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER) {
            // SAFETY: with that flag the call gives a new descriptor.
            Ok(listener) => Ok(Some(unsafe { OwnedFd::from_raw_fd(listener) })),
            Err(_) => install(&self.ignoring, 0).map(|_| None),
        }
    }
}

fn always<'a>(calls: impl IntoIterator<Item = &'a c_long>) -> Rules {
    calls.into_iter().map(|&call| (call, Vec::new())).collect()
}

fn refusals(are_signals_confined: bool) -> Result<Rules, BackendError> {
    const SOCKET_TYPE: SeccompCmpOp = MaskedEq(0xf);
    /// The requests of terminals and pipes. Others can set the flags of a file that is open to read.
    const TERMINAL: [u32; 2] = [0x5400, 0x54ff];
    const IOPRIO_WHO_PROCESS: u32 = 1;
    let locks = libc::RLIMIT_LOCKS as _;
    // A call is refused if any of its rows has tests that all hold.
    let mut rows: Vec<(c_long, Vec<Test>)> = vec![
        // Unlike a pair of streams, a pair of datagram sockets can send to any address.
        (libc::SYS_socketpair, vec![(0, Ne, libc::AF_UNIX as _)]),
        (libc::SYS_socketpair, vec![(1, SOCKET_TYPE, libc::SOCK_DGRAM as _)]),
        (libc::SYS_socketpair, vec![(1, SOCKET_TYPE, libc::SOCK_RAW as _)]),
        (libc::SYS_ioctl, vec![(1, Lt, TERMINAL[0])]),
        (libc::SYS_ioctl, vec![(1, Gt, TERMINAL[1])]),
        (libc::SYS_prlimit64, vec![(0, Ne, 0)]),
        // The limit on locks is the tag by which a program's processes are found.
        (libc::SYS_prlimit64, vec![(1, Eq, locks)]),
        (libc::SYS_setrlimit, vec![(0, Eq, locks)]),
        (libc::SYS_setpriority, vec![(0, Ne, libc::PRIO_PROCESS as _)]),
        (libc::SYS_setpriority, vec![(1, Ne, 0)]),
        (libc::SYS_ioprio_set, vec![(0, Ne, IOPRIO_WHO_PROCESS)]),
        (libc::SYS_ioprio_set, vec![(1, Ne, 0)]),
    ];
    rows.extend(ONLY_ON_ITSELF.map(|call| (call, vec![(0, Ne, 0)])));
    let mut rules = always(REFUSED);
    if !are_signals_confined {
        rules.extend(always(&SIGNALS));
        rows.push((libc::SYS_kill, vec![(0, Ne, 0)]));
        // The owner of a descriptor gets its signals.
        rows.extend(
            [libc::F_SETOWN, F_SETOWN_EX].map(|it| (libc::SYS_fcntl, vec![(1, Eq, it as _)])),
        );
    }
    for (call, tests) in rows {
        let conditions = tests.into_iter().map(|(argument, operator, value)| {
            SeccompCondition::new(argument, SeccompCmpArgLen::Dword, operator, value.into())
        });
        rules
            .entry(call)
            .or_default()
            .push(SeccompRule::new(conditions.collect::<Result<_, _>>()?)?);
    }
    Ok(rules)
}

/// A program that gives the kernel's `verdict` for what `rules` match, and allows the rest.
fn compile(rules: Rules, verdict: u32) -> Result<BpfProgram, BackendError> {
    // `seccompiler` has no verdict for a listener, so each is put in the place of another.
    const STAND_IN: SeccompAction = SeccompAction::Log;
    let step = |code: u32, jf: u8, k: u32| sock_filter { code: code as u16, jt: 0, jf, k };
    let refuse_x32 = [
        step(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0),
        step(libc::BPF_JMP | libc::BPF_JGE, 1, X32),
        step(libc::BPF_RET, 0, libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32),
    ];
    let processor = std::env::consts::ARCH.try_into()?;
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, STAND_IN, processor)?;
    let (stand_in, meant) =
        (step(libc::BPF_RET, 0, STAND_IN.into()), step(libc::BPF_RET, 0, verdict));
    let steps = BpfProgram::try_from(filter)?.into_iter();
    Ok(refuse_x32
        .into_iter()
        .chain(steps.map(|it| if it == stand_in { meant.clone() } else { it }))
        .collect())
}

/// This also gives up gaining privileges, which seccomp and Landlock both ask for.
#[allow(unsafe_code)]
fn install(filter: &BpfProgram, flags: libc::c_ulong) -> io::Result<RawFd> {
    rustix::thread::set_no_new_privs(true)?;
    let program =
        libc::sock_fprog { len: filter.len() as u16, filter: filter.as_ptr().cast_mut().cast() };
    // SAFETY: both types of step have the kernel's layout, and the kernel only reads them.
    let result = unsafe {
        libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &raw const program)
    };
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result as RawFd) }
}
