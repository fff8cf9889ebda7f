//! What is read from a student's Python.

use battleship_marking::{Ban, Course, PythonProgram, Source, Template};

fn breaches(source: &str, course: Course) -> Vec<(usize, Ban)> {
    Source::new(source.as_bytes())
        .breaches(course, None, &[])
        .iter()
        .map(|it| (it.line, it.ban))
        .collect()
}

const TEMPLATE: &str = "def print_hit():\n    print('Hit!')\n    f.write('Hit!')\ntry:\n";

#[test]
fn only_code_breaks_a_ban() {
    let source =
        "import sys\n# input()\ns = 'input()'\nx.input()\nprint(f'{input()}')\ny = input (\n'a')\n";
    assert_eq!(breaches(source, Course::Referee), [(5, Ban::Input), (6, Ban::Input)]);
    assert_eq!(breaches("def input(name): pass\ninput('a')", Course::Referee), []);
    assert_eq!(
        breaches("\u{feff}x = 1\r\ny = (\r\nz = input()\r\n", Course::Referee),
        [(3, Ban::Input)]
    );
}

#[test]
fn the_template_is_not_the_students() {
    let own = "    from copy import copy\n    a = input()\n    b = input('')\n    c = input('> ')\n    print(a)\n";
    let marked = format!(
        "import os\n{TEMPLATE}    # DO_NOT_EDIT_ANYTHING_ABOVE_THIS_LINE\n{own}    # DO_NOT_EDIT_ANYTHING_BELOW_THIS_LINE\nexcept:\n    print(1)\n"
    );
    assert_eq!(
        breaches(&marked, Course::Ultimate),
        [(7, Ban::Import), (10, Ban::Prompt), (11, Ban::Print)]
    );
    let unmarked = format!("{TEMPLATE}{own}except:\n    f.close()\n");
    assert_eq!(
        breaches(&unmarked, Course::Ultimate),
        [(5, Ban::Import), (8, Ban::Prompt), (9, Ban::Print)]
    );
}

#[test]
fn a_ban_holds_under_any_name() {
    for (source, course, ban) in [
        ("p = print", Course::Ultimate, Ban::Print),
        ("list(map(print, rows))", Course::Ultimate, Ban::Print),
        ("def show(p=print): p(1)", Course::Ultimate, Ban::Print),
        ("p = print; print = None", Course::Ultimate, Ban::Print),
        ("w = f.write", Course::Ultimate, Ban::Print),
        ("out = sys.stdout", Course::Ultimate, Ban::Print),
        ("__builtins__.print(1)", Course::Ultimate, Ban::Print),
        ("getattr(__builtins__, 'print')(1)", Course::Ultimate, Ban::Print),
        ("vars(__builtins__)['pr' 'int'](1)", Course::Ultimate, Ban::Print),
        ("exec('print(1)')", Course::Ultimate, Ban::Print),
        ("ｐｒｉｎｔ(1)", Course::Ultimate, Ban::Print),
        ("load = __import__", Course::Ultimate, Ban::Import),
        ("ask = input; ask('> ')", Course::Ultimate, Ban::Prompt),
        ("ask = input", Course::Referee, Ban::Input),
        ("input = input()", Course::Referee, Ban::Input),
        ("from builtins import input as ask", Course::Referee, Ban::Input),
        ("input()\ndef input(): pass", Course::Referee, Ban::Input),
    ] {
        assert_eq!(breaches(source, course), [(1, ban)], "{source}");
    }
    let method = "class Board:\n def print(self):\n  print(1)\n show = print";
    assert_eq!(breaches(method, Course::Ultimate), [(3, Ban::Print)]);
    assert_eq!(breaches("ask = input; ask()", Course::Ultimate), []);
}

#[test]
fn a_variable_may_be_called_input() {
    for source in [
        "input = open(name)\nrows = input.readlines()",
        "def read(input): return input.split()",
        "with open(name) as input: rows = list(input)",
        "rows = [input.strip() for input in files]",
        "def read(): return input[0]\nfor input in files: read()",
    ] {
        assert_eq!(breaches(source, Course::Referee), [], "{source}");
    }
}

#[test]
fn an_edit_to_a_template_that_is_given_is_a_breach() {
    let [above, below] =
        ["ABOVE", "BELOW"].map(|it| format!("    # DO_NOT_EDIT_ANYTHING_{it}_THIS_LINE\n"));
    let given =
        format!("FILE_OUTPUT_FLAG = False\n{TEMPLATE}{above}{below}except:\n    f.close()\n");
    let template = Template::new(given.as_bytes()).unwrap();
    let solved = given.replace(&above, &format!("{above}    print_hit()\n"));
    let found = |source: &str| {
        let breaches =
            Source::new(source.as_bytes()).breaches(Course::Ultimate, Some(&template), &[]);
        Vec::from_iter(breaches.iter().map(|it| (it.line, it.ban)))
    };
    for unchanged in [
        solved.clone(),
        solved.replace('\n', "  # mine\r\n\r\n").replace('\'', "\"").replace("    ", "\t"),
        solved.replace("False", "True"),
        solved.replace(&above, "").replace(&below, ""),
    ] {
        assert_eq!(found(&unchanged), [], "{unchanged}");
    }
    let moved = solved.replace(&above, &format!("    print(1)\n{above}"));
    for (edited, wanted) in [
        (format!("import os\n{solved}"), &[(1, Ban::Import), (1, Ban::Template)][..]),
        (solved.replace("f.write('Hit!')", "pass"), &[(4, Ban::Template)]),
        (moved, &[(6, Ban::Print), (6, Ban::Template)]),
        (format!("{solved}x = 1\n"), &[(11, Ban::Template)]),
    ] {
        assert_eq!(found(&edited), wanted, "{edited}");
    }
    assert!(Template::new(TEMPLATE.as_bytes()).is_err());
}

#[test]
fn the_program_is_told_from_the_other_files_or_not_at_all() {
    const GAME: &str = "open(sys.argv[1]); open('Battleship.out')";
    const OTHER_GAME: &str = "open(sys.argv[2]); open('Battleship.out')";
    let find = |files: &[(&str, &str)]| {
        let files = files.iter().map(|(path, text)| (*path, text.as_bytes()));
        PythonProgram::find(files, Some(Course::Referee)).ok().map(|it| it.path)
    };
    for (files, program) in [
        (&[("a.py", ""), ("notes.txt", "")][..], Some("a.py")),
        (&[("a.py", GAME), ("ASSIGNMENT4 (2).py", OTHER_GAME)], Some("ASSIGNMENT4 (2).py")),
        (&[("a.py", ""), ("src/Assignment4.py", GAME)], Some("src/Assignment4.py")),
        (&[("a.py", GAME), ("Assignment4.py", "")], Some("a.py")),
        (&[("a.py", GAME), ("Assignment4.py", "def f(:")], Some("Assignment4.py")),
        (&[("a.py", GAME), ("copy/Assignment4.py", GAME)], Some("copy/Assignment4.py")),
        (&[("a.py", GAME), ("old/Assignment4.py", OTHER_GAME)], None),
        (&[("test.py", GAME), ("helper.py", "")], Some("test.py")),
        (&[("a.py", GAME), ("test.py", "import unittest # argv, Battleship.out")], Some("a.py")),
        (&[("Assignment4.py", GAME), ("old/Assignment4.py", OTHER_GAME)], Some("Assignment4.py")),
        (&[("a/game.py", GAME), ("b/game.py", GAME)], Some("a/game.py")),
        (&[("game.py", GAME), ("run.py", "from game import main")], Some("run.py")),
        (&[("game.py", GAME), ("test_game.py", "import game"), ("quiz.py", "")], Some("game.py")),
        (&[("lib/game.py", GAME), ("run.py", "import lib.game")], Some("run.py")),
        (&[("a/Assignment4.py", GAME), ("b/c/Assignment4.py", OTHER_GAME)], None),
        (&[("Assignment4.py", GAME), ("Assignment4-1.py", OTHER_GAME)], None),
        (&[("v1.py", GAME), ("v2.py", OTHER_GAME)], None),
        (&[("a.py", ""), ("b.py", "")], None),
        (&[("Assignment4.py.txt", GAME)], None),
    ] {
        assert_eq!(find(files).as_deref(), program, "{files:?}");
    }
}

#[test]
fn a_source_of_any_depth_is_read() {
    for source in ["(".repeat(100_000), "1+".repeat(200_000) + "1", "-".repeat(100_000) + "1"] {
        assert_eq!(breaches(&format!("input()\nx = {source}"), Course::Referee), [(1, Ban::Input)]);
    }
}

#[test]
fn the_course_is_told_from_the_words() {
    let course = |source: &str| Source::new(source.as_bytes()).course();
    assert_eq!(course("open(sys.argv[1]); open('Battleship.out'); input()"), Some(Course::Referee));
    assert_eq!(course("ships = ['Cruiser']; line = input()"), Some(Course::Ultimate));
    assert_eq!(course("print('hello')"), None);
}
