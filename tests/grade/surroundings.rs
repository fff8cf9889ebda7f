//! The folder and the environment in which each case runs.

use std::fs;

use crate::common::Ran;
use crate::{Desk, assert_says};

#[test]
fn each_case_runs_a_fresh_copy_beside_its_own_inputs() {
    let desk = Desk::new("referee", 8);
    let start = "import os, sys
os.chdir(os.path.dirname(os.path.abspath(__file__)))
assert open('title.txt').read() == 'mine' and not os.path.exists('left')
assert not os.path.exists('Battleship.out') or 'old' in open('Battleship.out').read()
open('title.txt', 'w'); open('left', 'w'); open(__file__, 'w')\n";
    let program = start.to_owned() + &desk.read("Assignment4.py");
    for folder in ["class/ada", "class/bo/src"] {
        desk.write(&format!("{folder}/Assignment4.py"), &program);
        for name in [
            "title.txt",
            "Player1.txt",
            "Player2.in",
            "player1.IN",
            "OptionalPlayer1.txt",
            "Battleship.out",
        ] {
            desk.write(&format!("{folder}/{name}"), "mine");
        }
    }
    for command in ["", "-- python {}/Assignment4.py"] {
        assert_eq!(desk.marks(command), [("ada".into(), Some(50.0)), ("bo".into(), Some(50.0))]);
    }
    assert_eq!(desk.read("class/ada/Assignment4.py"), program);
    assert_eq!(fs::read_dir(desk.path("class/ada")).unwrap().count(), 7);
}

#[test]
fn a_file_that_is_named_brings_its_modules_and_nothing_else() {
    let desk = Desk::new("referee", 1);
    desk.plant("parts/game.py", "");
    desk.write("parts/__init__.py", "from . import game");
    desk.write("notes.txt", "");
    desk.write(
        "start.py",
        "import os, parts; os.chdir(os.path.dirname(__file__))
assert not any(os.path.exists(it) for it in ['notes.txt', 'cases', 'ulti' + 'mate.py'])
parts.game.main()",
    );
    for how in ["start.py", "-- python start.py"] {
        assert_says(&desk.grade(&format!("--cases cases {how}")), 0, &["50 of 50"]);
    }
}

#[test]
fn a_program_gets_only_the_variables_that_are_listed_or_passed() {
    let desk = Desk::new("referee", 1);
    desk.write("look.py", "import os; exit(f\"<{os.getenv('TOKEN')} {os.getenv('MODE')}>\")");
    let grade = |options: &str| {
        Ran::of(desk.grading(&format!("--cases cases {options} look.py")).env("TOKEN", "hunter2"))
    };
    assert_says(&grade(""), 1, &["<None None>"]);
    assert_says(&grade("--no-sandbox"), 1, &["<None None>"]);
    assert_says(&grade("--env TOKEN --env MODE=a=b"), 1, &["<hunter2 a=b>"]);
    assert_says(&grade("--env MODE"), 2, &["not set"]);
}

#[test]
fn a_set_has_the_same_order_in_every_run() {
    let desk = Desk::new("referee", 1);
    desk.write("set.py", "exit(''.join(set('abcdefghijklmnopqrstuvwxyz')))");
    let grade =
        |seed| Ran::of(desk.grading("--cases cases set.py").env("PYTHONHASHSEED", seed)).out;
    assert!(grade("1").contains("exited with an error") && grade("1") == grade("2"));
}

#[test]
#[cfg(unix)]
fn a_sleeper_is_not_told_to_look_for_an_endless_loop() {
    let desk = Desk::new("referee", 1);
    for (code, hint) in [
        ("import time; time.sleep(60)", "after 1.5 s on the clock"),
        ("while True: pass", "a loop that never ends"),
    ] {
        desk.write("slow.py", code);
        assert_says(
            &desk.run("grade --cases cases --timeout 0.5 slow.py"),
            1,
            &["ran out of time (0.5 s)", hint],
        );
    }
}
