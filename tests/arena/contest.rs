//! `battleship arena contest`.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::common::{self, Ran};
use crate::{Arena, lasting};

/// Only Linux has a sandbox.
const SANDBOX: &str = if cfg!(target_os = "linux") { "" } else { "--no-sandbox" };

impl Arena {
    /// One with a Python starter for each of `names`.
    fn with_entries(names: &[&str]) -> Arena {
        let arena = Arena::new();
        names.iter().for_each(|name| arena.enter(name, "python"));
        arena
    }

    fn enter(&self, name: &str, language: &str) {
        let ran = common::run(self.path(), &["arena", "new", language, &format!("entries/{name}")]);
        assert_eq!(ran.code, Some(0));
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path().join(name).parent().unwrap()).unwrap();
        fs::write(self.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    fn edit(&self, name: &str, from: &str, to: &str) {
        assert!(self.read(name).contains(from));
        self.write(name, self.read(name).replacen(from, to, 1));
    }

    fn zip(&self, name: &str, files: &[(&str, &str)]) {
        let mut zip = zip::ZipWriter::new(fs::File::create(self.path().join(name)).unwrap());
        for (name, text) in files {
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        zip.finish().unwrap();
    }

    fn contest(&self, options: &str) -> Ran {
        self.run("contest", &["entries"], &format!("{options} {SANDBOX}"))
    }

    fn results(&self, options: &str) -> Value {
        self.report("contest", &["entries"], &format!("{options} {SANDBOX}"))
    }

    fn journals(&self) -> Vec<PathBuf> {
        let files = self.files("out/state", "").into_iter();
        files.filter(|path| path.extension().is_some_and(|it| it == "jsonl")).collect()
    }
}

fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|it| it[key].clone()).collect()
}

#[test]
#[cfg_attr(windows, ignore = "Wine has only Python")]
fn entries_in_four_languages_are_built_and_play() {
    let arena = Arena::new();
    ["python", "javascript", "java", "rust"].iter().for_each(|it| arena.enter(it, it));
    arena.edit("entries/rust/Cargo.toml", "\"bot\"", "\"renamed\"");
    let results = arena.results("--out out --games 2");
    assert_eq!(results["failed"], json!([]));
    assert_eq!(column(&results["bots"], "games"), json!([6, 6, 6, 6]));
    assert_eq!(results["forfeits"], json!([]));
    assert_eq!(fs::read_dir(arena.path().join("entries/java")).unwrap().count(), 1);
}

#[test]
fn an_entry_has_its_own_files_as_a_folder_or_a_zip_file() {
    let arena = Arena::with_entries(&["ada", "bo"]);
    let reading = arena
        .read("entries/ada/bot.py")
        .replace("import sys", "import sys\nopen('data/weights.gz').close()");
    arena.write("entries/ada/bot.py", &reading);
    arena.write("entries/ada/data/weights.gz", "");
    fs::rename(arena.path().join("entries/bo/bot.py"), arena.path().join("entries/bo/my bot.py"))
        .unwrap();
    arena.write("entries/bo/command.txt", "\u{feff}python3 \"my bot.py\"\r\n\r\n");
    arena.zip(
        "entries/cy.zip",
        &[("cy-v2/bot.py", &reading), ("cy-v2/data/weights.gz", ""), ("__MACOSX/cy-v2/bot.py", "")],
    );
    arena.write("entries/README.md", "");
    let results = arena.results("--out entries/out --games 2 --with density");
    assert_eq!(results["failed"], json!([]));
    assert_eq!(column(&results["bots"], "name"), json!(["ada", "bo", "cy", "density"]));
    assert_eq!(lasting(arena.results("--out entries/out")), lasting(results));
}

#[test]
fn an_entry_that_fails_is_reported_and_the_rest_play_on() {
    let arena = Arena::with_entries(&["ada", "bo", "built", "picky", "two"]);
    arena.zip("entries/clash.zip", &[("bot.py", ""), ("data", ""), ("data/weights", "")]);
    arena.write("entries/built/build.txt", "no-such-compiler bot.py");
    arena.write("entries/crash/bot.py", "1 / 0");
    arena.write("entries/empty/notes.md", "");
    arena.write("entries/loose.py", "");
    arena.edit("entries/picky/bot.py", "if any(", "if not any(");
    arena.write("entries/torn.zip", "PK");
    arena.write("entries/two/bot.mjs", "");
    let results = arena.results("--out out --games 2");
    assert_eq!((&results["games"], &results["stop"]), (&json!(2), &json!("finished")));
    let expected = [
        ("built", "build", "no-such-compiler"),
        ("clash", "read", "data/weights cannot be copied"),
        ("crash", "check", "exited with status 1"),
        (
            "empty",
            "read",
            "it has none of command.txt, bot.py, bot.mjs, Bot.java, Cargo.toml: it holds notes.md",
        ),
        ("loose.py", "read", "neither a folder nor a zip file"),
        ("picky", "check", "refused the rules"),
        ("torn", "read", "cannot be unpacked"),
        ("two", "read", "it has bot.py and bot.mjs"),
    ];
    assert_eq!(results["failed"].as_array().unwrap().len(), expected.len());
    for (failure, (name, stage, reason)) in
        results["failed"].as_array().unwrap().iter().zip(expected)
    {
        assert_eq!((&failure["name"], &failure["stage"]), (&json!(name), &json!(stage)));
        assert!(failure["reason"].as_str().unwrap().contains(reason), "{failure}");
    }
    let log = results["failed"][2]["log"].to_string();
    assert!(log.contains("ZeroDivisionError") && !log.contains("battleship-entry"), "{log}");
    assert_eq!(arena.read("out/ranking.csv").lines().count(), 1 + 2 + expected.len());
}

#[test]
fn an_entry_cannot_dodge_an_opponent_by_refusing_the_rules() {
    let arena = Arena::with_entries(&["ada", "shy"]);
    arena.edit("entries/shy/bot.py", "if any(", "if message.get('opponent') == 'ada' or any(");
    let results = arena.results("--out out --games 4");
    assert_eq!(column(&results["bots"], "wins"), json!([4, 0]));
    assert_eq!(results["bots"][1]["forfeits"], json!({"refusal": 4}));
}

#[test]
fn a_stopped_contest_and_a_late_entry_end_as_one_run_would() {
    let arena = Arena::with_entries(&["ada", "cy"]);
    arena.results("--out out --games 6 --seed 5 --with hunter");
    // As a kill leaves them: one journal ends in half a line, and one has not begun.
    let journals = arena.journals();
    let [torn, gone, whole] = &journals[..] else { panic!("{journals:?}") };
    let (before, untouched) = (fs::read(torn).unwrap(), fs::read(whole).unwrap());
    let kept = before.iter().position(|&byte| byte == b'\n').unwrap() + 1;
    fs::write(torn, &before[..kept + 50]).unwrap();
    fs::remove_file(gone).unwrap();
    arena.enter("bo", "python");

    let resumed = arena.results("--out out");
    // A journal has each move's time, so games that were played again would differ.
    assert_eq!(
        (&fs::read(torn).unwrap()[..kept], fs::read(whole).unwrap()),
        (&before[..kept], untouched)
    );
    assert_eq!(resumed["games"], 36);
    assert_eq!(
        lasting(resumed),
        lasting(arena.results("--out whole --games 6 --seed 5 --with hunter -j 1"))
    );
}

#[test]
fn a_changed_entry_plays_again_and_more_games_are_added() {
    let arena = Arena::with_entries(&["ada", "bo", "cy"]);
    arena.results("--out out --games 2");
    arena.edit("entries/bo/bot.py", "return 0", "return len(misses) + len(sunk)");
    let ran = arena.contest("--out out");
    assert!(ran.err.contains("bo has changed") && !ran.err.contains("ada"), "{}", ran.err);
    assert_eq!(arena.journals().len(), 5);
    assert_eq!(arena.results("--out out --games 4")["games"], 12);
}

#[test]
fn a_series_that_was_cut_short_begins_again() {
    let arena = Arena::with_entries(&["ada"]);
    arena.results("--out out --games 4 --seed 2 --with nemesis");
    let longer = arena.results("--out out --games 8");
    assert_eq!(
        lasting(longer),
        lasting(arena.results("--out whole --games 8 --seed 2 --with nemesis"))
    );
}

#[test]
fn what_cargo_has_built_is_no_part_of_an_entry() {
    let arena = Arena::with_entries(&["ada/inner"]);
    let bot =
        arena.read("entries/ada/inner/bot.py") + "import os\nassert not os.path.exists('target')\n";
    let files = [
        ("inner/bot.py", &*bot),
        ("inner/command.txt", "python3 bot.py"),
        ("inner/Cargo.toml", ""),
        ("inner/target/big", ""),
    ];
    files.iter().for_each(|(name, text)| arena.write(&format!("entries/ada/{name}"), text));
    arena.zip("entries/bo.zip", &files);
    assert_eq!(arena.results("--out out --games 2")["failed"], json!([]));
}

#[test]
fn an_entry_that_lacks_what_it_had_before_sits_out_and_loses_nothing() {
    let arena = Arena::with_entries(&["ada", "bo"]);
    arena.edit("entries/ada/bot.py", "import sys", "import os, sys\nos.environ['LEVEL']");
    arena.results("--out out --games 2 --env LEVEL=3 --memory 512");
    arena.enter("cy", "python");
    let without = arena.results("--out out");
    assert_eq!(
        (column(&without["failed"], "name"), &without["games"]),
        (json!(["ada"]), &json!(2))
    );
    let with = arena.results("--out out --env LEVEL=3");
    assert_eq!((&with["games"], &with["forfeits"]), (&json!(6), &json!([])));
}

#[test]
fn what_would_spoil_a_contest_is_refused() {
    let arena = Arena::with_entries(&["ada", "bo"]);
    arena.results("--out out --games 2");
    arena.write("work/index.html", "mine");
    let refuses = |options: &str, cause: &str| {
        let ran = arena.contest(options);
        assert!(ran.code == Some(1) && ran.err.contains(cause), "{options}: {}", ran.err);
    };
    refuses("--out out --rules russian", "began with another --rules");
    refuses("--out out --seed 1", "began with another --seed");
    refuses("--out out --move-ms 1000", "began with another --move-ms");
    refuses("--out out --replay 3", "there is no game 3");
    refuses("--out work", "is no contest");
    assert_eq!(arena.read("work/index.html"), "mine");
    let lock = fs::File::open(arena.path().join("out/state/lock")).unwrap();
    lock.lock().unwrap();
    refuses("--out out", "in use by another run");
    drop(lock);
    arena.write("entries/ada.zip", "");
    refuses("--out out", "two bots are called ada");
}

#[test]
fn the_json_has_a_matchs_fields_and_games_are_saved_and_replayed() {
    let arena = Arena::with_entries(&["=ada", "bo"]);
    let results = arena.results("--out out --games 2 --with random --seed 987654321 --save games");
    let of_match = arena.report("match", &["random", "hunter", "density"], "--games 2");
    let has_fields = |ours: &Value, theirs: &Value| {
        theirs.as_object().unwrap().keys().all(|key| ours.get(key).is_some())
    };
    assert!(
        has_fields(&results, &of_match) && has_fields(&results["bots"][0], &of_match["bots"][0])
    );
    assert!(arena.read("out/ranking.csv").contains(",'=ada,4,"));
    assert!(!arena.read("out/index.html").contains("987654321"));

    let saved = crate::saved_games(&arena);
    arena.contest("--out out --replay 1 --games 4");
    let ran = arena.contest("--out out --replay 6 --save again");
    let again =
        battleship_core::Game::from_record(&fs::read(&arena.files("again", "game-")[0]).unwrap());
    assert!(ran.out.contains("bo > {\"type\":\"start\""), "{}", ran.out);
    assert_eq!((saved.len(), again.unwrap().to_record()), (6, saved[5].to_record()));
}

#[test]
#[cfg(target_os = "linux")]
fn an_entry_can_read_no_other_nor_the_seed_nor_the_results() {
    let arena = Arena::with_entries(&["ada", "bo", "nosy"]);
    let paths = ["entries/ada/bot.py", "out/state/contest.json"].map(|it| arena.path().join(it));
    arena.write(
        "entries/nosy/paths.txt",
        paths.each_ref().map(|it| it.to_str().unwrap()).join("\n"),
    );
    arena.write(
        "entries/nosy/nosy.py",
        fs::read(common::project("tests/fixtures/bots/nosy.py")).unwrap(),
    );
    // What a command names is not opened to it either.
    arena.write("entries/nosy/command.txt", format!("python3 nosy.py {}", paths[0].display()));
    std::os::unix::fs::symlink(&paths[0], arena.path().join("entries/nosy/memory")).unwrap();
    let log = |options: &str| {
        let mut command = std::process::Command::new(common::BINARY);
        command.args(
            "arena contest entries --games 2 --seed 987654321 --move-ms 0 --logs logs".split(' '),
        );
        let ran =
            Ran::of(command.args(options.split(' ')).env("SECRET", "1").current_dir(arena.path()));
        assert_eq!(ran.code, Some(0), "{}", ran.err);
        arena.read("logs/3-nosy.log")
    };
    let guarded = log("--out out");
    assert_eq!(
        Vec::from_iter(guarded.lines().filter(|line| !line.starts_with("=="))),
        ["tried"; 2]
    );
    let open = log("--out open --no-sandbox");
    assert!(
        ["A Battleship bot", "is_seed_given", "--seed", "changed"]
            .iter()
            .all(|it| open.contains(it)),
        "{open}"
    );
}

#[test]
fn a_contest_of_version_0_4_goes_on_and_plays_no_game_again() {
    let (arena, stored) = (Arena::new(), common::project("tests/fixtures/release-4/contest"));
    arena.write("entries/ada/bot.py", fs::read(stored.join("entries/ada/bot.py")).unwrap());
    for file in fs::read_dir(stored.join("out/state")).unwrap().map(Result::unwrap) {
        let name = format!("out/state/{}", file.file_name().display());
        arena.write(&name, fs::read(file.path()).unwrap());
    }
    let journals = || Vec::from_iter(arena.journals().iter().map(|it| fs::read(it).unwrap()));
    let before = journals();
    assert_eq!(arena.results("--out out --games 4")["games_in_all"], 12);
    let after = journals();
    assert_eq!((before.len(), after.len()), (3, 3));
    for (before, after) in before.iter().zip(&after) {
        assert!(after.starts_with(before) && after.len() > before.len());
    }
}
