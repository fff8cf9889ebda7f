//! Each way that a program can misbehave, with real processes.

use std::io::Read;
use std::net::{TcpListener, TcpStream};
use std::time::Duration;

use battleship_runner::{LIMITS_MEMORY, Limits, Program, Run, Verdict, find_python};

const LONG: Duration = Duration::from_secs(60);
const PRELUDE: &str = "import os, subprocess, sys, time
out, err = sys.stdout.buffer, sys.stderr.buffer
def start(code, **how): return subprocess.Popen([sys.executable, '-S', '-c', code], **how)";
const COPY: &str = "while part := os.read(0, 9999): out.write(part)";

fn python(script: &str) -> Program {
    let script = format!("{PRELUDE}\n{script}");
    Program::new([find_python().unwrap().as_os_str(), "-Suc".as_ref(), script.as_ref()])
}

fn limits() -> Limits {
    Limits { time: LONG, ..Limits::default() }
}

fn run(script: &str) -> Run {
    python(script).run(b"", &limits())
}

/// A port that a child calls, and whose connection closes when that child dies.
struct Lifeline(TcpListener);

impl Lifeline {
    fn new() -> Lifeline {
        Lifeline(TcpListener::bind("127.0.0.1:0").unwrap())
    }

    /// Code that starts such a child, `how` it says, and waits until it has called.
    fn child(&self, how: &str) -> String {
        let port = self.0.local_addr().unwrap().port();
        let code = format!(
            "import socket, time; s = socket.create_connection(('127.0.0.1', {port})); \
             print(flush=True); time.sleep(600)"
        );
        format!("start({code:?}, stdout=subprocess.PIPE, {how}).stdout.readline()")
    }

    fn assert_cut(&self) {
        let mut line: TcpStream = self.0.accept().unwrap().0;
        line.set_read_timeout(Some(LONG)).unwrap();
        let end = line.read(&mut [0]).map_err(|error| error.kind());
        assert!(matches!(end, Ok(0) | Err(std::io::ErrorKind::ConnectionReset)), "{end:?}");
    }
}

#[test]
fn a_run_has_its_folder_environment_status_and_both_outputs() {
    let folder = tempfile::Builder::new().prefix("Öğrenci İşleri").tempdir().unwrap();
    std::fs::write(folder.path().join("note"), "it’s ğ ").unwrap();
    let script = "print(open('note').read() + input(), end=''); err.write(os.environ['WORD'].encode()); sys.exit(3)";
    let run = python(script).in_folder(folder.path()).env("WORD", "oops").run(b"input", &limits());
    assert_eq!(run.verdict, Verdict::Exited(3));
    assert_eq!((&run.stdout[..], &run.stderr[..]), ("it’s ğ input".as_bytes(), &b"oops"[..]));
}

#[test]
fn input_and_output_larger_than_a_pipe_do_not_deadlock() {
    let input = vec![b'x'; 1 << 20];
    let run = python(COPY).run(&input, &limits());
    assert_eq!((run.verdict, run.stdout == input), (Verdict::Exited(0), true));
}

#[test]
fn parallel_runs_do_not_disturb_each_other() {
    std::thread::scope(|scope| {
        for thread in 0..8 {
            scope.spawn(move || {
                for round in 0..8 {
                    let input = format!("{thread} {round}").into_bytes();
                    let run = python(COPY).run(&input, &limits());
                    assert_eq!((run.verdict, run.stdout), (Verdict::Exited(0), input));
                }
            });
        }
    });
}

#[test]
fn a_missing_program_or_an_empty_command_fails_to_start() {
    let verdict = Program::new(["./no-such-program"]).run(b"", &limits()).verdict;
    assert_eq!(verdict.to_string(), "could not be started: `./no-such-program` was not found");
    let verdict = Program::new([""; 0]).run(b"", &limits()).verdict;
    assert!(matches!(verdict, Verdict::FailedToStart(_)));
}

#[test]
fn a_hang_times_out_even_with_its_outputs_closed() {
    let limits = Limits { time: Duration::from_secs(1), ..limits() };
    for script in ["time.sleep(60)", "os.close(1); os.close(2); time.sleep(60)"] {
        let run = python(script).run(b"unread", &limits);
        assert_eq!((run.verdict, run.ignored_input), (Verdict::TimedOut, true));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn time_is_the_processors_with_a_longer_limit_on_the_clock() {
    let verdict = |script: &str| {
        python(script).run(b"", &Limits { time: Duration::from_secs(1), ..limits() }).verdict
    };
    assert_eq!(verdict("time.sleep(1.5)"), Verdict::Exited(0));
    assert_eq!(verdict("while True: pass"), Verdict::OutOfProcessorTime);
    assert_eq!(
        verdict("while True: start('sum(range(10**6))').wait()"),
        Verdict::OutOfProcessorTime
    );
}

#[test]
#[cfg(target_os = "linux")]
fn time_spent_waiting_for_a_busy_processor_does_not_count() {
    const ONE_CORE: &str = "os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])";
    let hog = python(&format!("{ONE_CORE}; print(); input()\nwhile True: pass"));
    let mut hogs = Vec::from_iter((0..8).map(|_| hog.converse(&limits()).unwrap()));
    for hog in &mut hogs {
        hog.receive(Some(LONG)).unwrap();
        hog.send(b"");
        hog.flush();
    }
    let limits = Limits { time: Duration::from_millis(400), ..limits() };
    let run =
        python(&format!("{ONE_CORE}\nwhile time.process_time() < 0.3: pass")).run(b"", &limits);
    assert_eq!(run.verdict, Verdict::Exited(0));
}

#[test]
fn floods_are_named_and_capped() {
    let out = run("while True: out.write(b'y' * 9999)");
    assert_eq!((out.verdict, out.stdout.len()), (Verdict::FloodedOutput, limits().output));
    let log = run("while True: err.write(b'y' * 9999)");
    assert_eq!((log.verdict, log.stderr.len()), (Verdict::FloodedLog, limits().log_kept));
    let folder = tempfile::tempdir().unwrap();
    let script = "import signal
if os.name == 'posix': signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
file = open('file', 'wb', 0)
while True: file.write(b'y' * 99)";
    let run = python(script).in_folder(folder.path()).run(b"", &Limits { file: 4096, ..limits() });
    assert_eq!(run.verdict, Verdict::FloodedFile);
}

#[test]
fn a_signal_is_named() {
    let run =
        run("os.kill(os.getpid(), 11) if os.name == 'posix' else os._exit(0xC0000005 - 2**32)");
    let name = if cfg!(windows) { "an access violation (0xC0000005)" } else { "SIGSEGV" };
    assert_eq!(run.verdict.to_string(), format!("was ended by {name}"));
}

#[test]
fn unread_input_is_noticed_whatever_its_size() {
    for size in [1, 1 << 20] {
        assert_eq!(python("").run(&vec![b'x'; size], &limits()).verdict, Verdict::IgnoredInput);
    }
    assert_eq!(python("os.read(0, 1)").run(b"one\ntwo\n", &limits()).verdict, Verdict::Exited(0));
}

#[test]
#[cfg_attr(not(any(target_os = "linux", windows)), ignore = "this system has no such limits")]
fn memory_and_processes_are_counted_over_all_children() {
    let eaters = python(
        "for _ in range(3): child = start('import time; a = b\"x\" * 2**26; time.sleep(60)')\nchild.wait()",
    );
    let verdict = eaters.run(b"", &Limits { memory: 150 << 20, ..limits() }).verdict;
    assert_eq!(verdict, Verdict::OutOfMemory);
    let breeder =
        python("for _ in range(6): child = start('import time; time.sleep(60)')\nchild.wait()");
    let verdict = breeder.run(b"", &Limits { processes: 5, ..limits() }).verdict;
    assert_eq!(verdict, Verdict::TooManyProcesses);
}

#[test]
#[cfg(target_os = "linux")]
fn pages_that_forks_share_are_counted_once() {
    let script = "import multiprocessing
table = b'x' * 2**27
with multiprocessing.get_context('fork').Pool(4) as pool: pool.map(time.sleep, [0.5] * 4)";
    let run = python(script).run(b"", &Limits { memory: 256 << 20, ..limits() });
    assert_eq!(run.verdict, Verdict::Exited(0));
}

#[test]
fn java_is_told_of_the_limit_and_its_notice_is_no_part_of_the_log() {
    let script =
        "print('Picked up JAVA_TOOL_OPTIONS:', os.environ['JAVA_TOOL_OPTIONS'], file=sys.stderr)
err.write(os.environ['JAVA_TOOL_OPTIONS'].split()[0].encode())";
    let run = python(script).run(b"", &Limits { memory: 400 << 20, ..limits() });
    assert_eq!(run.stderr, b"-XX:ErgoHeapSizeLimit=314572800");
}

#[test]
fn children_are_killed_even_in_another_session_with_no_environment() {
    let away = "start_new_session=True, stderr=subprocess.DEVNULL, \
        env={k: v for k, v in os.environ.items() if os.name == 'nt'}";
    for how in ["", away].into_iter().take(1 + usize::from(LIMITS_MEMORY)) {
        let lifeline = Lifeline::new();
        let verdict = if LIMITS_MEMORY { Verdict::LeftChildren } else { Verdict::Exited(0) };
        assert_eq!(run(&lifeline.child(how)).verdict, verdict, "{how}");
        lifeline.assert_cut();
    }
}

#[test]
fn a_conversation_goes_line_by_line_and_ends_with_its_input() {
    let mut talk = python(&format!("err.write(b'ready')\n{COPY}")).converse(&limits()).unwrap();
    talk.send(b"one");
    talk.send(b"two");
    assert_eq!(talk.receive(Some(LONG)).unwrap(), b"one");
    assert_eq!(talk.receive(None).unwrap(), b"two");
    assert_eq!(talk.finish(LONG), Verdict::Exited(0));
    assert_eq!(talk.take_log(), b"ready");
}

#[test]
fn a_conversation_names_what_went_wrong() {
    let failure = |script: &str, time: Duration| {
        let mut talk = python(script).converse(&Limits { output: 1000, ..limits() }).unwrap();
        talk.send(&vec![b'x'; 1 << 20]);
        talk.receive(Some(time)).unwrap_err()
    };
    assert_eq!(failure("time.sleep(60)", Duration::from_millis(50)), Verdict::TimedOut);
    assert_eq!(
        failure("start('import time; time.sleep(60)'); sys.exit(4)", LONG),
        Verdict::Exited(4)
    );
    assert_eq!(failure("while True: out.write(b'y' * 999)", LONG), Verdict::FloodedOutput);
    assert_eq!(failure("while True: err.write(b'y' * 9999)", LONG), Verdict::FloodedLog);
}

#[test]
fn dropping_a_conversation_leaves_nothing() {
    let lifeline = Lifeline::new();
    let script = format!("{}; print(); time.sleep(600)", lifeline.child(""));
    let mut talk = python(&script).converse(&limits()).unwrap();
    talk.receive(Some(LONG)).unwrap();
    drop(talk);
    lifeline.assert_cut();
}
