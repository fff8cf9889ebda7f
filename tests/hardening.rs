//! What holds for every command: closed pipes, full disks, unwritable folders, limits, shared flags
//! and fields, and the files of earlier releases.

#![cfg(target_os = "linux")]

mod common;

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use battleship_core::{Class, Ending, Game, Rules, Side, Sinkings, Touching, TurnRule};
use common::{BINARY, Ran, project};
use serde_json::json;
use tempfile::TempDir;

const GAME: &str = "Player1.txt Player2.txt Player1.in Player2.in";
const START: &str = r#"{"type":"start","protocol":1,"rules":{"rows":2,"columns":2,"fleet":[{"name":"Tug","length":1}]}}"#;

/// A folder with the examples and a few more inputs, where lines of shell are run.
struct Desk(TempDir);

impl Desk {
    fn new() -> Desk {
        let desk = Desk(TempDir::new().unwrap());
        let examples = fs::read_dir(project("examples")).unwrap().map(|file| file.unwrap().path());
        let record = project("tests/fixtures/release-1/record.json");
        for file in examples.filter(|file| file.is_file()).chain([record]) {
            fs::copy(&file, desk.0.path().join(file.file_name().unwrap())).unwrap();
        }
        desk.write("bad.txt", "C;x\n");
        desk.write("start.jsonl", START);
        desk.write("refuse.sh", r#"while read line; do echo '{"refuse":"no"}'; done"#);
        desk.write("play.in", "shuffle\nready\ne5\n");
        desk
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.0.path().join(name)).ok()
    }

    /// `battleship` with these arguments, after the shell commands in `setting`. A hang is ended.
    fn command(&self, setting: &str, arguments: &str) -> Command {
        let script = format!("{setting}\nexec timeout -s KILL 120 \"$0\" {arguments}");
        let mut command = Command::new("sh");
        command.args(["-c", &script, BINARY]).current_dir(&self.0).stdin(Stdio::null());
        command.env("BATTLESHIP_DATA_DIR", "data");
        command
    }

    fn run(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command("", arguments))
    }

    /// Everything that prints, with the status that it has earned.
    fn every_command(&self) -> Vec<(&'static str, i32)> {
        assert_ran(&self.run("cases cases --game referee --count 1"), 0, "");
        vec![
            ("--help", 0),
            (GAME, 0),
            ("bad.txt bad.txt bad.txt bad.txt", 1),
            ("ultimate < ultimate.in", 0),
            ("check Player1.txt", 0),
            ("check bad.txt", 1),
            ("check bad.txt --json", 1),
            ("cases more --game ultimate --count 1", 0),
            ("grade --cases cases -- true", 1),
            ("grade --cases cases --json -- true", 1),
            ("play --bot hunter < play.in", 0),
            ("review record.json", 0),
            ("solve --rules lagoon.toml", 0),
            ("simulate --bot hunter -n 2", 0),
            ("arena new python", 0),
            ("arena check true", 1),
            ("arena check true --json", 1),
            ("arena match hunter random -n 2", 0),
            ("arena match hunter 'sh refuse.sh' -n 2", 1),
            ("arena solitaire 'sh refuse.sh' --seed 1 --replay 1", 1),
            ("bot random < start.jsonl", 0),
            ("generate man", 0),
        ]
    }
}

#[track_caller]
fn assert_ran(ran: &Ran, code: i32, message: &str) {
    assert!(ran.code == Some(code) && ran.err.contains(message), "{:?}: {}", ran.code, ran.err);
}

fn closed_pipe() -> io::PipeWriter {
    io::pipe().unwrap().1
}

#[test]
fn a_closed_pipe_is_quiet_and_changes_no_verdict() {
    let desk = Desk::new();
    for (arguments, code) in desk.every_command() {
        let ran = Ran::of(desk.command("", arguments).stdout(closed_pipe()));
        assert!(ran.code == Some(code) && !ran.err.contains("pipe"), "{arguments}: {}", ran.err);
    }
}

#[test]
fn a_full_standard_output_is_an_error() {
    let desk = Desk::new();
    let full = || File::create("/dev/full").unwrap();
    for (arguments, _) in desk.every_command().into_iter().chain([("serve --listen 0", 0)]) {
        let ran = Ran::of(desk.command("", arguments).stdout(full()));
        assert!(ran.code == Some(1) && ran.err.contains("No space"), "{arguments}: {}", ran.err);
    }
    assert_ran(&Ran::of(desk.command("", "check bad.txt").stdout(full()).stderr(full())), 1, "");
}

/// Every way to write under `$TO`.
fn writers() -> [String; 10] {
    [
        &format!("{GAME} --out $TO/out"),
        &format!("{GAME} --out /dev/null --record $TO/record"),
        "ultimate --transcript $TO/transcript < ultimate.in",
        "cases $TO/cases --game referee",
        "grade --cases cases --junit $TO/junit -- true",
        "play --bot hunter < play.in",
        "serve --listen 0",
        "arena new rust $TO/bot",
        "arena match hunter random -n 2 --save $TO",
        "arena match hunter true -n 2 --logs $TO",
    ]
    .map(String::from)
}

/// With its signal ignored, a limit on file size acts like a full disk.
const NO_ROOM: &str = "trap '' XFSZ; ulimit -f 0";

#[test]
fn a_full_disk_or_an_unwritable_folder_is_an_error_that_says_so() {
    let desk = Desk::new();
    assert_ran(&desk.run("cases cases --game referee --count 1"), 0, "");
    fs::create_dir(desk.0.path().join("full")).unwrap();
    // Not even the superuser can make a file in /proc.
    for (setting, folder) in [(NO_ROOM, "full"), ("", "/proc")] {
        for arguments in writers() {
            let mut command = desk.command(setting, &arguments);
            let ran = Ran::of(command.env("TO", folder).env("BATTLESHIP_DATA_DIR", folder));
            let is_told = ran.code == Some(1) && ran.err.contains("error: cannot ");
            assert!(is_told, "{arguments} in {folder}: {}", ran.err);
        }
    }
    assert_ran(
        &Ran::of(&mut desk.command(NO_ROOM, "cases again --game referee")),
        1,
        "cannot write",
    );
    assert_ran(&desk.run("cases again --game referee --count 1"), 0, "");
}

#[test]
fn a_full_disk_leaves_a_file_as_it_was_or_absent() {
    let desk = Desk::new();
    let referee = format!("{GAME} --out /dev/null --record game.json");
    // Part of the record fits.
    let cramped = || Ran::of(&mut desk.command("trap '' XFSZ; ulimit -f 1", &referee));
    assert_ran(&cramped(), 1, "cannot write game.json");
    assert_eq!(desk.read("game.json"), None);
    let earlier = desk.read("record.json").unwrap()[..40].to_owned();
    desk.write("game.json", &earlier);
    assert_ran(&cramped(), 1, "cannot write game.json");
    assert_eq!(desk.read("game.json").unwrap(), earlier);

    assert_ran(&desk.run(&referee), 0, "");
    let record = desk.read("game.json").unwrap();
    Game::from_record(record.as_bytes()).unwrap();
    desk.write("game.json", record.repeat(2));
    assert_ran(&desk.run(&referee), 0, "");
    assert_eq!(desk.read("game.json").unwrap(), record);
}

#[test]
fn a_game_that_could_not_be_saved_is_saved_on_leaving() {
    let desk = Desk::new();
    desk.write("data", "a file where the folder should be");
    let mut command = desk.command("", "play --bot hunter");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.as_ref().unwrap().write_all(b"shuffle\nready\nresign\nyes\n").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.starts_with("Game over")));
    fs::remove_file(desk.0.path().join("data")).unwrap();
    assert!(child.wait().unwrap().success());
    let last = lines.last().unwrap();
    let save = desk.read(last.strip_prefix("The game is saved in ").unwrap()).unwrap();
    let ending = Ending::Resigned { winner: Side::Two };
    assert_eq!(Game::from_record(save.as_bytes()).unwrap().view().ending(), Some(&ending));
}

#[test]
fn leaving_a_friend_hides_the_ships_on_show() {
    let desk = Desk::new();
    desk.write("play.in", "shuffle\nquit\n");
    let out = desk.run("play --friend < play.in").out;
    let (before, after) = out.split_once(&"\n".repeat(100)).unwrap();
    assert!(before.contains("Placed: Carrier") && !after.contains("Carrier"), "{out}");
}

#[test]
fn input_of_the_largest_size_is_taken_and_a_byte_more_is_not() {
    let desk = Desk::new();
    let text = |name| desk.read(name).unwrap();
    // A line's end does not count.
    for (arguments, clean, limit, message, end) in [
        ("solve --rules input", text("lagoon.toml"), 64 << 10, "64 KiB", ""),
        ("review input", text("record.json"), 1 << 20, "1 MiB", ""),
        ("ultimate --intro input < ultimate.in", String::new(), 1 << 20, "1 MiB", ""),
        ("bot random < input", START.into(), 1 << 20, "1 MiB", "\n"),
        ("play < input", "games".into(), 4096, "4096 bytes", "\n"),
    ] {
        for (size, code, message) in [(limit, 0, ""), (limit + 1, 1, message)] {
            desk.write("input", clean.clone() + &" ".repeat(size - clean.len()) + end);
            assert_ran(&desk.run(arguments), code, message);
        }
        let endless = arguments.replace("input", "/dev/zero");
        assert_ran(&Ran::of(&mut desk.command("ulimit -v 1048576", &endless)), 1, message);
    }
}

#[test]
fn rules_may_reach_their_limits_and_not_pass_them() {
    let desk = Desk::new();
    for (side, ships, name, code, message) in [
        (26, 40, 32, 0, ""),
        (2, 1, 1, 0, ""),
        (27, 40, 32, 1, "2 to 26"),
        (1, 1, 1, 1, "2 to 26"),
        (26, 41, 32, 1, "1 to 40"),
        (26, 40, 33, 1, "1 to 32"),
    ] {
        let fleet = format!("[{{name = '{}', length = 1, count = {ships}}}]", "x".repeat(name));
        desk.write("r.toml", format!("rows = {side}\ncolumns = {side}\nfleet = {fleet}"));
        assert_ran(&desk.run("simulate --bot random -n 1 --rules r.toml"), code, message);
    }
}

#[test]
fn options_may_reach_their_limits_and_not_pass_them() {
    let desk = Desk::new();
    let check = |limit: u64, arguments: &dyn Fn(u64) -> String| {
        assert_ran(&desk.run(&arguments(limit)), 0, "");
        assert_ran(&desk.run(&arguments(limit + 1)), 2, &limit.to_string());
    };
    check(40, &|n| format!("play --name {}", "é".repeat(n as usize)));
    check(64, &|n| format!("arena solitaire -n 1 {}", "random ".repeat(n as usize)));
    check(256, &|n| format!("arena solitaire random -n 1 -j {n}"));
    check(256, &|n| format!("simulate --bot random -n 1 -j {n}"));
    check(1_000_000_000, &|n| format!("arena match density random --until-decided -n {n}"));
    check(2016 * 1_000_000_000, &|n| format!("arena match hunter random --seed 1 --replay {n}"));
}

#[test]
fn many_jobs_are_run_or_refused_in_words() {
    let desk = Desk::new();
    let many = "arena solitaire 'sh refuse.sh' -j 20 -n 20";
    let ran = Ran::of(&mut desk.command("ulimit -S -n 64", many));
    assert!(ran.out.contains("refused the rules"), "{}", ran.err);
    for arguments in ["arena solitaire random -j 2", "simulate --bot random -j 2"] {
        // No thread can have a stack this large.
        let mut command = desk.command("ulimit -v 1048576", arguments);
        let ran = Ran::of(command.env("RUST_MIN_STACK", (600 << 20).to_string()));
        assert_ran(&ran, 1, "cannot start threads");
    }
}

#[test]
fn mistakes_are_named() {
    let desk = Desk::new();
    desk.write("crlf.sh", "#!/bin/sh\r\n");
    for (setting, arguments, code, message) in [
        ("", "sovle --help", 2, "the nearest command is `solve`"),
        ("", "--json solve", 2, "as in `battleship solve --json`"),
        ("", "arena check refuse.sh", 1, "put its interpreter or ./ before it"),
        ("chmod +x crlf.sh", "arena check ./crlf.sh", 1, "must not end in CRLF"),
        ("mkdir sub", "ultimate --transcript x --record sub/../x", 1, "two outputs have that name"),
        ("mkfifo pipe", "serve --listen 0 --db pipe", 1, "it is not a file"),
    ] {
        assert_ran(&Ran::of(&mut desk.command(setting, arguments)), code, message);
    }
}

#[test]
fn reports_tell_their_rules_alike() {
    let desk = Desk::new();
    let lagoon = Rules::from_toml(desk.read("lagoon.toml").unwrap().as_bytes()).unwrap();
    for (option, rules) in [("Ultimate", Rules::ultimate()), ("lagoon.toml", lagoon)] {
        let arena = format!("arena solitaire hard -n 1 --save {option}.games");
        let commands = ["solve", "simulate --bot hard -n 1", &arena]
            .map(|command| format!("{command} --rules {option}"));
        for command in commands.into_iter().chain([format!("review {option}.games/*")]) {
            let report = desk.run(&format!("{command} --json")).json();
            assert_eq!(report["rules"], json!(rules.spec()), "{command}");
            assert_eq!(report.get("rules_name"), Some(&json!(rules.name())), "{command}");
        }
    }
}

#[test]
fn a_bot_behind_the_protocol_takes_the_prior_that_simulate_does() {
    let desk = Desk::new();
    let shots = |prior: &str| {
        let bot = format!("\"'$0' bot density --prior {prior}\" --move-ms 0");
        let arena = desk.run(&format!("arena solitaire {bot} -n 8 --seed 1 --json")).json();
        let simulate = format!("simulate --bot density --prior {prior} -n 8 --seed 1 --json");
        let mean = desk.run(&simulate).json()["mean"].take();
        assert_eq!(arena["bots"][0]["mean_shots"]["value"], mean);
        mean
    };
    assert_ne!(shots("uniform"), shots("human"));
}

fn first_release(name: &str) -> Vec<u8> {
    fs::read(project("tests/fixtures/release-1").join(name)).unwrap()
}

#[test]
fn a_rules_file_of_the_first_release_opens_whole() {
    let rules = Rules::from_toml(&first_release("rules.toml")).unwrap();
    let spec = rules.spec();
    assert_eq!((spec.rows, spec.columns, spec.finish_round), (7, 8, false));
    assert_eq!(
        (spec.touching, spec.sinkings, spec.turn),
        (Touching::Never, Sinkings::ByClass, TurnRule::AgainOnHit)
    );
    assert_eq!(spec.fleet, [Class::new("Ferry", 4, 1), Class::new("Fishing Boat", 2, 3)]);
}

#[test]
fn a_record_of_the_first_release_opens_whole() {
    let game = Game::from_record(&first_release("record.json")).unwrap();
    let view = game.view();
    assert_eq!((view.rules(), view.first()), (&Rules::ultimate(), Side::One));
    assert_eq!(view.ending(), Some(&Ending::FleetSunk { winner: Side::One }));
    let story = |side: Side| {
        let ships = game.layout(side).unwrap().to_named().into_iter();
        let ships = ships.map(|ship| format!("{} {} {:?}", ship.name, ship.at, ship.direction));
        let shots = view.target(side).shots().iter();
        let shots = shots.map(|shot| format!("{} {:?}", shot.at, shot.outcome.kind()));
        let player = view.player(side);
        let (ships, shots) = (Vec::from_iter(ships).join(", "), Vec::from_iter(shots).join(", "));
        format!("{}, {:?}. {ships}. {shots}.", player.name(), player.kind())
    };
    assert_eq!(
        story(Side::One),
        "Player 1, Human. Carrier A1 Right, Battleship A3 Down, Cruiser D5 Right, Submarine I2 Down, \
         Destroyer G9 Right. A1 Miss, J3 Hit, J4 Hit, J5 Hit, J6 Hit, J7 Hit, B2 Hit, C2 Hit, D2 Hit, \
         E2 Hit, C6 Hit, C7 Hit, C8 Hit, E9 Hit, F9 Hit, G9 Hit, F5 Hit, G5 Hit."
    );
    assert_eq!(
        story(Side::Two),
        "Player 2, Human. Carrier J3 Down, Battleship B2 Right, Cruiser C6 Down, Submarine E9 Right, \
         Destroyer F5 Right. A1 Hit, B1 Hit, B2 Miss."
    );
}
