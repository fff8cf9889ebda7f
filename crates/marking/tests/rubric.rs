//! The parts of a mark that no case decides.

use std::collections::BTreeMap;

use battleship_marking::book::{GradeBook, Identity, Written};
use battleship_marking::class::Row;
use battleship_marking::hand_in::{Extent, Listing};
use battleship_marking::{Course, Entries, Inspection, Metrics, PythonProgram, Scheme, Sheet};

const LATE: &str = "[late]\ndue = '2030-03-30 23:00'\nzone = 'Europe/Berlin'\n";
const SIGNED: &str = "# Ada King b2210001\nx = 1\n";

fn scheme(toml: &str) -> Scheme {
    Scheme::from_toml(Course::Referee, toml.as_bytes()).unwrap()
}

fn entries(scheme: &Scheme, csv: &str) -> Result<Entries, String> {
    let (book, ada) = (GradeBook::read(csv.as_bytes()).unwrap(), Identity::called("ada", &[]));
    let mut entries =
        book.entries(&[&ada], &Written::default(), scheme).map_err(|it| it.to_string())?;
    scheme.add_rulings(&[&ada], &mut entries, |_| true).unwrap();
    Ok(entries.remove(0))
}

/// That of a student who loses nothing on the cases, and has a row in the book `csv`.
fn sheet(toml: &str, csv: &str) -> Sheet {
    let scheme = scheme(toml);
    Sheet::new(Vec::new(), &scheme).complete(
        Inspection::default(),
        &entries(&scheme, csv).unwrap(),
        &scheme,
    )
}

fn handed_in(toml: &str, time: &str) -> Sheet {
    sheet(toml, &format!("student;handed in\nada;{time}"))
}

/// `files` are paths, of which the first is the program's. One with `big` in it is over 3 MB.
fn inspect(scheme: &Scheme, extent: Extent, files: &[&str], source: &str) -> Inspection {
    let size = |path: &str| (3 << 20) + u64::from(path.contains("big"));
    let sizes = BTreeMap::from_iter(files.iter().map(|path| (path.to_string(), size(path))));
    let program = PythonProgram::at(files.iter().map(|path| (*path, source.as_bytes())), files[0]);
    Inspection::new(
        &Listing::new(extent, "ada", &sizes, files[0]),
        program.ok().as_ref(),
        None,
        scheme,
    )
}

fn faults(extent: Extent, files: &[&str], source: &str) -> String {
    inspect(&scheme(""), extent, files, source).hand_in.free_faults().join("; ")
}

fn metrics(course: Course, source: &str) -> Metrics {
    let scheme = Scheme::new(course);
    let inspection = inspect(&scheme, Extent::Some, &["a.py"], source);
    let sheet = Sheet::new(Vec::new(), &scheme).complete(inspection, &Entries::default(), &scheme);
    Row::new("ada", &sheet).metrics.unwrap()
}

#[test]
fn the_whole_scheme_has_100_points_and_examples_that_work() {
    for (course, points) in Course::ALL.into_iter().zip([&[30, 20, 5, 5, 5, 15, 20][..], &[45, 55]])
    {
        let file = Scheme::whole_file(course);
        let whole = Scheme::from_toml(course, file.as_bytes()).unwrap();
        assert_eq!(Vec::from_iter(whole.parts().iter().map(|it| it.out_of.get() as u32)), points);
        assert!(whole.late_rules().is_empty());

        let is_example = |line: &&str| line.starts_with('[') || line.split(' ').nth(1) == Some("=");
        let lines = file.lines().map(|it| it.strip_prefix("# ").filter(is_example).unwrap_or(it));
        let all = Scheme::from_toml(course, Vec::from_iter(lines).join("\n").as_bytes()).unwrap();
        assert_eq!((all.adjustments.len(), all.overrides.len(), all.late_rules().len()), (1, 1, 3));
        assert_eq!(all.ban_rules().len(), whole.ban_rules().len() + 2);
    }
}

#[test]
fn a_scheme_is_told_to_students_and_survives_being_published() {
    let toml = "manual = { style = 4, essay = 6 }\nbans = { input = 1, f-string = 0 }\n\
        [hand_in]\nreport = ''\nleave_out = []\nno_folder = false\nmegabytes = 0\ncosts.author = 2.5\n";
    let scheme = scheme(&format!("{toml}{LATE}percent_per_day = 10\nlast_day = 2"));
    let published = serde_json::from_str(&serde_json::to_string(&scheme).unwrap()).unwrap();
    for scheme in [scheme, published] {
        assert_eq!(Vec::from_iter(scheme.manual_parts().map(|it| it.name)), ["style", "essay"]);
        assert_eq!(
            [scheme.hand_in_rules(), scheme.ban_rules(), scheme.late_rules()].concat(),
            [
                "Call your program `Assignment4.py`.",
                "Hand in all your code as one Python file.",
                "Write your name and student number in a comment in your program. Breaking this rule costs 2.5 points.",
                "Do not use `input()`. Breaking this rule costs 1 point.",
                "Do not use an f-string.",
                "The work is due on Saturday 30 March 2030 at 23:00 (Europe/Berlin time).",
                "Each day late costs 10% of the points that you earn. A part of a day counts as a day.",
                "Work that is more than 2 days late earns no points.",
            ]
        );
    }
}

#[test]
fn a_faulty_rubric_is_refused_with_the_place() {
    for (toml, cause) in [
        ("points.naming = 5", "under [manual]"),
        ("manual.naming = -1", "`naming` in [manual] must be from 0"),
        ("manual.naming = 0", "has no points"),
        ("manual.Total = 5", "a column of the grade book"),
        ("manual.Exceptions = 5", "another part"),
        ("manual.'=1' = 5", "start with a letter"),
        ("bans.goto = 1", "it has input, assert, "),
        ("\nhand_in.costs.pdf = 1", "line 2: unknown variant `pdf`"),
        ("hand_in.costs.report = -1", "`report` in [hand_in.costs]"),
        ("late = { due = '2030-01-31 23:00', last_day = 0 }", "needs the `zone`"),
        ("late = { due = 2030-01-31, zone = 'UTC', last_day = 0 }", "not a date with a time"),
        ("late = { due = '2030-01-31 23:00', zone = 'Ankara', last_day = 0 }", "no time zone"),
        ("late = { due = 2030-01-31T23:00:00Z }", "either `percent_per_day`"),
        ("late = { due = 2030-01-31T23:00:00Z, percent_per_day = 101 }", "from 0 to 100"),
        ("adjustment = [{ student = 'a', points = -51, reason = 'b' }]", "from -50 to 50"),
        ("adjustment = [{ student = 'a', points = 1, reason = ' ' }]", "needs a reason"),
    ] {
        let error = Scheme::from_toml(Course::Referee, toml.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{toml}: {error}");
    }
}

#[test]
fn an_empty_cell_is_not_a_zero() {
    let manual = "manual = { style = 4, essay = 6 }\n";
    let waiting = sheet(manual, "student;Style;essay\nada; 3,5\u{a0};");
    assert_eq!((waiting.final_points(), &*waiting.score()), (None, "53.5 of 54 points so far"));
    assert!(waiting.still_to_come().unwrap().ends_with("up to 6 points for essay."));
    assert_eq!(sheet(manual, "student;style;essay\nada;3,5;0").score(), "53.5 of 60 points");
    let set = format!("{manual}override = [{{ student = 'ada', points = 58, reason = 'Oral' }}]");
    assert_eq!(sheet(&set, "student\nada").score(), "58 of 60 points");
}

#[test]
fn adjustments_add_up_within_the_range_of_marks() {
    let toml = "adjustment = [{ student = 'ada', points = 2, reason = 'Helped' }]";
    for (typed, points) in [("−5", 47.0), ("'-2,5", 49.5), ("+1", 50.0), ("-50", 2.0)] {
        let sheet =
            sheet(toml, &format!("student;adjustment points;adjustment reason\nada;{typed};Why"));
        assert_eq!((sheet.points.get(), sheet.deductions.len()), (points, 2), "{typed}");
    }
}

#[test]
fn a_wrong_entry_is_named_by_its_row_and_column() {
    let scheme = scheme(&format!("manual.style = 4\n{LATE}last_day = 1"));
    for (titles, cells, cause) in [
        ("style", "4.01", "row 3 (ada), column `style`: `4.01` is not a number from 0 to 4"),
        ("style", "-1", "from 0 to 4"),
        ("style", "3/4", "`3/4` is not"),
        ("style", "nan", "`nan` is not"),
        ("style,style comment", "3,5", "column `style comment`: `5` is a number"),
        ("style,Style", "3,2", "`2` differs from `3`"),
        ("adjustment points", "-1", "column `adjustment reason`: an adjustment needs a reason"),
        ("adjustment reason", "Why", "column `adjustment points`: it is empty"),
        ("extension days", "1.5", "whole number of days"),
        ("handed in", "2030-03-31", "not a date with a time"),
        ("handed in", "30.03.30 10:00", "not a date with a time"),
        ("handed in", "4/3/2030 10:00", "the day or the month first"),
        ("handed in", "2030-03-31 02:30", "the clocks change"),
        ("style,extension days", "x,y", "2 entries are wrong"),
    ] {
        let error = entries(&scheme, &format!("student,{titles}\nbo\nada,{cells}")).unwrap_err();
        assert!(error.contains(cause), "{cells}: {error}");
    }
}

#[test]
fn a_time_is_read_as_each_source_writes_it() {
    for time in [
        "2030-03-29 23:10",
        "2030-03-29T22:10:59Z",
        "2030-03-29T15:10:32.365935-07:00",
        "2030-03-30 01:10 +03:00",
        "2030-03-29 22:10:00 UTC",
        "Friday, 29 March 2030, 11:10 PM",
        "\"Friday, March 29, 2030, 11:10\u{202f}PM\"",
        "29 Mart 2030, Cuma, 23:10",
        "Cuma, 29 Mart 2030, 11:10 ÖS",
        "29.03.2030 23:10",
        "3/29/2030 11:10:00 PM",
    ] {
        let sheet = handed_in(&format!("{LATE}last_day = 0"), time);
        assert_eq!(sheet.handed_in.as_deref(), Some("2030-03-29 23:10 +01:00"), "{time}");
    }
}

#[test]
fn each_day_that_has_begun_is_charged() {
    let percent = format!("{LATE}percent_per_day = 10\nlast_day = 2");
    // The clocks go forward in the first night.
    for (time, points) in [
        ("2030-03-30 23:00:59", 50.0),
        ("2030-03-30 23:01", 45.0),
        ("2030-03-31 23:00", 45.0),
        ("2030-03-31 23:01", 40.0),
        ("2030-04-01 23:01", 0.0),
    ] {
        assert_eq!(handed_in(&percent, time).points.get(), points, "{time}");
    }
    let points = format!("{LATE}points_per_day = 20");
    assert_eq!(handed_in(&points, "2030-04-01 10:00").points.get(), 10.0);
    assert_eq!(handed_in(&points, "2030-04-09 10:00").points.get(), 0.0);
    let book = "student,handed in,extension days,essay\nada,2030-04-02 10:00,2,10";
    assert_eq!(sheet(&format!("manual.essay = 20\n{percent}"), book).points.get(), 54.0);
}

#[test]
fn a_whole_hand_in_is_held_to_every_check() {
    let (program, report) = ("Assignment4.py", "Assignment4.pdf");
    for (files, said) in [
        (&[program, report][..], ""),
        (&["a.zip/Assignment4.py", report], ""),
        (&["hw.zip/hw/Assignment4.py", "hw.zip/hw/Assignment4.pdf"], ""),
        (&["ada/Assignment4.py", "ada/Assignment4.pdf"], ""),
        (&["Ada_1_assignsubmission_file/Assignment4.py", report], ""),
        (&["hw.zip/src/Assignment4.py", report], "src/Assignment4.py must not be inside a folder"),
        (&[program, "doc/Assignment4.pdf"], "doc/Assignment4.pdf must not be inside a folder"),
        (&["assignment4.py", report], "the program is called assignment4.py, not Assignment4.py"),
        (&[program, "Report.PDF"], "there is no Assignment4.pdf, only Report.PDF"),
        (&[program, "rest.rar"], "there is no Assignment4.pdf, unless it is inside rest.rar"),
        (
            &[program, report, "old.py"],
            "the program must be one Python file, but comes with old.py",
        ),
        (&[program, report, "big.png"], "big.png must not be over 3 MB"),
        (&[program, report, "battleship.out"], "battleship.out must not be handed in"),
        (&["Main.java", report], ""),
    ] {
        assert_eq!(faults(Extent::Whole, files, SIGNED), said, "{files:?}");
    }
}

#[test]
fn only_what_is_known_of_a_hand_in_is_said_or_charged() {
    let files = ["hw.py", "Player1.txt", "other.py", "big.png"];
    let name = "the program is called hw.py, not Assignment4.py";
    assert_eq!(faults(Extent::Renamed, &files, SIGNED), "");
    assert_eq!(faults(Extent::Some, &files, SIGNED), name);
    assert!(
        faults(Extent::Some, &files, &format!("{SIGNED}import other")).ends_with("with other.py")
    );
    let hand_in = inspect(
        &scheme("hand_in.costs = { program = 1, report = 9 }"),
        Extent::Beside,
        &files,
        SIGNED,
    )
    .hand_in;
    let charged = Vec::from_iter(hand_in.faults.iter().map(|it| (&*it.message, it.cost.get())));
    assert_eq!(charged, [(name, 1.0), ("there is no Assignment4.pdf beside hw.py", 0.0)]);
    assert_eq!(hand_in.unchecked.len(), 3);
}

#[test]
fn a_name_and_number_count_in_any_comment() {
    for (source, is_signed) in [
        ("x = 1  # Çağla Öz 2210001", true),
        ("'''\nAda King\n2210001\n'''", true),
        ("x = 1\n\"Ada King 21-000-1\"", true),
        ("# Ada King, 2030", false),
        ("# 2210001", false),
        ("# the rows are 1,2,3,4,5,6", false),
        ("name = 'Ada King 2210001'", false),
    ] {
        assert_eq!(
            faults(Extent::Some, &["Assignment4.py"], source).is_empty(),
            is_signed,
            "{source}"
        );
    }
}

#[test]
fn a_construct_is_banned_only_by_name_and_never_in_the_template() {
    let found = |course: Course, bans: &str, source: &str| {
        let scheme = Scheme::from_toml(course, format!("bans = {{ {bans} }}").as_bytes()).unwrap();
        let breaches = inspect(&scheme, Extent::Some, &["a.py"], source).breaches;
        Vec::from_iter(breaches.iter().map(|it| (it.line, serde_json::to_value(it.ban).unwrap())))
    };
    for (name, source) in [
        ("class", "class A: pass"),
        ("lambda", "f = lambda: 1"),
        ("comprehension", "[a for a in b]"),
        ("dict", "a = dict(b=1)"),
        ("dict", "a = {b: 1 for b in c}"),
        ("set", "a = {1}"),
        ("generator", "sum(a for a in b)"),
        ("global", "global a"),
        ("f-string", "a = f'{b}'"),
        ("while", "exec('while a: pass')"),
    ] {
        assert_eq!(found(Course::Referee, &format!("{name} = 0"), source), [(1, name.into())]);
        assert_eq!(found(Course::Referee, "try = 0", source), []);
    }
    assert_eq!(found(Course::Referee, "set = 0, class = 0", "def set(): 'class'\nset()"), []);
    let marked = "def print_hit(): pass\ntry:\n  # DO_NOT_EDIT_ANYTHING_ABOVE\n  def own(): pass\n  \
        # DO_NOT_EDIT_ANYTHING_BELOW\nexcept:\n  f.close()\n";
    for source in [marked, &marked.replace("DO_NOT", "")] {
        assert_eq!(found(Course::Ultimate, "def = 0, try = 0", source), [(4, "def".into())]);
    }
    assert_eq!(metrics(Course::Ultimate, marked).code_lines, 1);
}

#[test]
fn the_evidence_counts_lines_of_code() {
    let block = |name: &str| {
        format!(
            "def {name}(n):\n    '''Sums.'''\n    total = 0\n\n    for _ in n:\n        \
             if total:  # why\n            total += 1\n    return total\n"
        )
    };
    let table = String::from_iter((0..12).map(|row| format!("row{row} = {row}\n")));
    let wanted = Metrics {
        code_lines: 25,
        functions: 2,
        longest_function: 6,
        outside_percent: 52,
        repeated_percent: 24,
        one_letter_names: 2,
        comment_percent: 15,
    };
    let source = format!("{}{}{table}x = '# no comment'\n", block("first"), block("second"));
    assert_eq!(metrics(Course::Referee, &source), wanted);
}
