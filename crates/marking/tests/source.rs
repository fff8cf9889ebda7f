//! What is read from a student's Python.

use battleship_marking::{Ban, Course, Source};

fn breaches(source: &str, course: Course) -> Vec<(usize, Ban)> {
    Source::new(source.as_bytes()).breaches(course).iter().map(|it| (it.line, it.ban)).collect()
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
