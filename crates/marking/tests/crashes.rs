//! The headline of a crash is its exception, in any language.

mod common;

use battleship_marking::generate::Recipe;
use battleship_marking::{Course, RunResult};

#[test]
fn the_exception_is_found_among_the_frames() {
    let case = Recipe::new(Course::Referee, 1).case(0).into();
    for (log, exception) in [
        (
            "Traceback (most recent call last):\n  File \"/a.py\", line 7, in <module>\n    x[3]\n\
             IndexError: list index out of range\n",
            "IndexError: list index out of range (line 7)",
        ),
        (
            "Exception in thread \"main\" java.lang.ArithmeticException: / by zero\n\
             \tat Main.play(Main.java:9)\n\tat Main.main(Main.java:3)\n",
            "java.lang.ArithmeticException: / by zero",
        ),
        (
            "/a.js:1\nfoo();\n^\n\nReferenceError: foo is not defined\n    at Object.<anonymous> \
             (/a.js:1:1)\n\nNode.js v20.1.0\n",
            "ReferenceError: foo is not defined",
        ),
    ] {
        let run = |_: &_| RunResult { status: 1, stderr: log.into(), ..RunResult::default() };
        let mark = &common::examine(std::slice::from_ref(&case), run)[0];
        assert_eq!(mark.findings[0].to_string(), format!("the program crashed: {exception}"));
    }
}
