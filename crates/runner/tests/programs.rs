//! Each way that a program can misbehave, with real processes.

use std::time::Duration;

use battleship_runner::{Limits, Program, Run, Verdict};

const LONG: Duration = Duration::from_secs(60);

fn shell(script: &str) -> Program {
    Program::new(["sh", "-c", script])
}

fn limits() -> Limits {
    Limits { time: LONG, ..Limits::default() }
}

fn run(script: &str) -> Run {
    shell(script).run(b"", &limits())
}

#[cfg(target_os = "linux")]
fn assert_gone(pids: &[u8]) {
    let pids = str::from_utf8(pids).unwrap();
    assert!(!pids.trim().is_empty());
    for pid in pids.split_whitespace() {
        let stat = std::fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
        assert!(stat.is_empty() || stat.contains(") Z ") || stat.contains(") X "), "{stat}");
    }
}

#[test]
fn a_run_has_its_folder_environment_status_and_both_outputs() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("note"), "here ").unwrap();
    let program = shell("cat note -; echo $WORD >&2; exit 3").in_folder(folder.path());
    let run = program.env("WORD", "oops").run(b"input", &limits());
    assert_eq!(run.verdict, Verdict::Exited(3));
    assert_eq!((&run.stdout[..], &run.stderr[..]), (&b"here input"[..], &b"oops\n"[..]));
}

#[test]
fn input_and_output_larger_than_a_pipe_do_not_deadlock() {
    let input = vec![b'x'; 1 << 20];
    let run = Program::new(["cat"]).run(&input, &limits());
    assert_eq!((run.verdict, run.stdout == input), (Verdict::Exited(0), true));
}

#[test]
fn parallel_runs_do_not_disturb_each_other() {
    std::thread::scope(|scope| {
        for thread in 0..8 {
            scope.spawn(move || {
                for round in 0..20 {
                    let input = format!("{thread} {round}").into_bytes();
                    let run = Program::new(["cat"]).run(&input, &limits());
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
    let limits = Limits { time: Duration::from_millis(100), ..limits() };
    for script in ["sleep 60", "exec >&- 2>&-; sleep 60"] {
        let run = shell(script).run(b"unread", &limits);
        assert_eq!((run.verdict, run.ignored_input), (Verdict::TimedOut, true));
    }
}

#[test]
fn floods_are_named_and_capped() {
    let out = run("yes");
    assert_eq!((out.verdict, out.stdout.len()), (Verdict::FloodedOutput, limits().output));
    let log = run("yes >&2");
    assert_eq!((log.verdict, log.stderr.len()), (Verdict::FloodedLog, limits().log_kept));
    let folder = tempfile::tempdir().unwrap();
    let writer = shell("exec yes > file").in_folder(folder.path());
    assert_eq!(writer.run(b"", &Limits { file: 4096, ..limits() }).verdict, Verdict::FloodedFile);
}

#[test]
fn a_signal_is_named() {
    assert_eq!(run("kill -SEGV $$").verdict.to_string(), "was ended by SIGSEGV");
}

#[test]
fn unread_input_is_noticed_whatever_its_size() {
    for size in [1, 1 << 20] {
        assert_eq!(shell("true").run(&vec![b'x'; size], &limits()).verdict, Verdict::IgnoredInput);
    }
    assert_eq!(shell("read line").run(b"one\ntwo\n", &limits()).verdict, Verdict::Exited(0));
}

#[test]
#[cfg(target_os = "linux")]
fn memory_and_processes_are_counted_over_all_children() {
    let eater = shell("head -c 300000000 /dev/zero | (tail -c 300000000; true) | sleep 60");
    assert_eq!(
        eater.run(b"", &Limits { memory: 50 << 20, ..limits() }).verdict,
        Verdict::OutOfMemory
    );
    let breeder = shell("for i in 1 2 3 4 5 6; do sleep 60 & done; wait");
    let verdict = breeder.run(b"", &Limits { processes: 5, ..limits() }).verdict;
    assert_eq!(verdict, Verdict::TooManyProcesses);
}

#[test]
#[cfg(target_os = "linux")]
fn children_are_killed_even_in_another_session_with_no_environment() {
    for child in ["sleep 60", "setsid sleep 60", "env -i setsid sleep 60 >/dev/null 2>&1"] {
        let run = run(&format!("{child} & echo $!"));
        assert_eq!(run.verdict, Verdict::LeftChildren, "{child}");
        assert_gone(&run.stdout);
    }
}

#[test]
fn a_conversation_goes_line_by_line_and_ends_with_its_input() {
    let mut talk = shell("echo ready >&2; exec cat").converse(&limits()).unwrap();
    talk.send(b"one");
    talk.send(b"two");
    assert_eq!(talk.receive(Some(LONG)).unwrap(), b"one");
    assert_eq!(talk.receive(None).unwrap(), b"two");
    assert_eq!(talk.finish(LONG), Verdict::Exited(0));
    assert_eq!(talk.take_log(), b"ready\n");
}

#[test]
fn a_conversation_names_what_went_wrong() {
    let failure = |script: &str, time: Duration| {
        let mut talk = shell(script).converse(&Limits { output: 1000, ..limits() }).unwrap();
        talk.send(&vec![b'x'; 1 << 20]);
        talk.receive(Some(time)).unwrap_err()
    };
    assert_eq!(failure("sleep 60", Duration::from_millis(50)), Verdict::TimedOut);
    assert_eq!(failure("sleep 60 & exit 4", LONG), Verdict::Exited(4));
    assert_eq!(failure("cat /dev/zero", LONG), Verdict::FloodedOutput);
    assert_eq!(failure("yes >&2", LONG), Verdict::FloodedLog);
}

#[test]
#[cfg(target_os = "linux")]
fn dropping_a_conversation_leaves_nothing() {
    let mut talk = shell("setsid sleep 60 & echo $$ $!; wait").converse(&limits()).unwrap();
    let pids = talk.receive(Some(LONG)).unwrap();
    drop(talk);
    assert_gone(&pids);
}
