//! `battleship play` through pipes: the plain game, saves and external bots.

mod common;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use battleship_classroom::board;
use battleship_core::{Ending, ForfeitCause, Game, Layout, Rules, Side, Target};
use common::{BINARY, Ran, project};
use tempfile::TempDir;

/// A data folder of its own, which is also where the program runs.
struct Home(TempDir);

impl Home {
    fn new() -> Home {
        Home(TempDir::new().unwrap())
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn spawn(&self, args: &[&str]) -> Child {
        let mut command = Command::new(BINARY);
        command.arg("play").args(args).current_dir(self.path());
        command.env("BATTLESHIP_DATA_DIR", self.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    fn play(&self, args: &[&str], input: &str) -> Ran {
        finish(self.spawn(args), input)
    }

    /// The saves, oldest first.
    fn files(&self) -> Vec<PathBuf> {
        let files = fs::read_dir(self.path().join("games")).into_iter().flatten();
        let mut files: Vec<PathBuf> = files.map(|file| file.unwrap().path()).collect();
        files.retain(|path| !path.ends_with(".lock"));
        files.sort();
        files
    }

    fn games(&self) -> Vec<Game> {
        self.files()
            .iter()
            .map(|path| Game::from_record(&fs::read(path).unwrap()).unwrap())
            .collect()
    }

    #[track_caller]
    fn game(&self) -> Game {
        let mut games = self.games();
        assert_eq!(games.len(), 1);
        games.remove(0)
    }
}

fn finish(mut child: Child, input: &str) -> Ran {
    // The program may rightly stop before it has read everything.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

/// Types `input`, and waits for the program to say `wanted`.
fn converse(child: &mut Child, input: &str, wanted: &str) {
    child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
    let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains(wanted)), "it never said {wanted}");
}

#[track_caller]
fn says(text: &str, wanted: &[&str]) {
    wanted.iter().fold(text, |rest, phrase| {
        rest.split_once(phrase).unwrap_or_else(|| panic!("no `{phrase}` in order in:\n{text}")).1
    });
}

fn cells(game: &Game, side: Side) -> Vec<String> {
    game.view().target(side).shots().iter().map(|shot| shot.at.to_string()).collect()
}

/// Resumes the one save until it ends, shooting in reading order.
fn shoot_in_order(home: &Home, extra: &[&str]) -> Game {
    loop {
        let game = home.game();
        let Some(turn) = game.view().turn() else { return game };
        let unshot: Vec<String> =
            game.view().target(turn.side).unshot().map(String::from).collect();
        let is_volley = game.view().rules().name() == Some("salvo");
        let input = if is_volley { unshot[..turn.shots].join(" ") } else { unshot.join("\n") };
        let ran = home.play(&[&["--resume"], extra].concat(), &input);
        assert_eq!(ran.code, Some(0), "{}", ran.err);
    }
}

#[test]
fn every_rule_set_is_played_to_its_end() {
    for rules in Rules::names() {
        let home = Home::new();
        home.play(&["--bot", "hunter", "--rules", rules, "--seed", "1"], "shuffle\nready\n");
        let game = shoot_in_order(&home, &[]);
        assert_eq!(game.view().rules().name(), Some(rules));
        assert!(matches!(game.view().ending(), Some(Ending::FleetSunk { .. } | Ending::Draw)));
    }
}

#[test]
fn a_seed_gives_one_game_with_or_without_a_break() {
    let (whole, broken) = (Home::new(), Home::new());
    let args = ["--bot", "random", "--seed", "7"];
    whole.play(&args, "shuffle\nready\na1\nb2\nc3\nd4\n");
    broken.play(&args, "shuffle\nready\na1\nb2\n");
    broken.play(&["--resume"], "c3\nd4\n");
    assert_eq!(cells(&whole.game(), Side::Two).len(), 4);
    assert_eq!(whole.game(), broken.game());
}

#[test]
fn the_first_release_s_save_resumes_and_is_not_changed() {
    let (home, save) = (Home::new(), project("tests/fixtures/release-1/save.json"));
    let before = fs::read(&save).unwrap();
    let ran = home.play(&["--resume", save.to_str().unwrap()], "mine\nj10\n");
    says(&ran.out, &["Ada v density", "Carrier A1 to E1", "Ada fired: J10", "density fired"]);
    let game = home.game();
    assert_eq!(cells(&game, Side::One), ["E5", "F6", "G7", "C3", "H4", "B8", "J10"]);
    assert_eq!((game.view().help(Side::One).hints, game.view().help(Side::One).undos), (1, 1));
    assert_eq!(fs::read(&save).unwrap(), before);
}

#[test]
fn a_killed_game_has_lost_no_move() {
    let home = Home::new();
    let mut child = home.spawn(&["--bot", "hunter"]);
    converse(&mut child, "shuffle\nready\ne5\n", "hunter fired");
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(home.game().view().events().len(), 2);
}

#[test]
fn two_copies_of_one_game_both_keep_their_moves() {
    let home = Home::new();
    home.play(&["--bot", "random"], "shuffle\nready\n");
    let mut copies = [home.spawn(&["--resume"]), home.spawn(&["--resume"])];
    copies.iter_mut().for_each(|copy| converse(copy, "", "Your shot?"));
    let rows = ["A1\nB1\nC1\nD1\n", "A2\nB2\nC2\nD2\n"];
    std::thread::scope(|scope| {
        for (copy, row) in copies.into_iter().zip(rows) {
            scope.spawn(move || assert_eq!(finish(copy, row).code, Some(0)));
        }
    });
    let mut saved: Vec<String> =
        home.games().iter().map(|game| cells(game, Side::One).join("\n") + "\n").collect();
    saved.sort();
    assert_eq!(saved, rows);
}

#[test]
fn a_damaged_or_newer_save_is_explained_and_left_as_it_is() {
    let good = fs::read_to_string(project("tests/fixtures/release-1/save.json")).unwrap();
    let newer = good.replace(r#""version":1"#, r#""version":3"#);
    for (text, cause) in
        [(&good[..300], "damaged"), (&newer, "newer battleship"), ("", "not a game record")]
    {
        let home = Home::new();
        fs::create_dir(home.path().join("games")).unwrap();
        fs::write(home.path().join("games/1.json"), text).unwrap();
        let ran = home.play(&["--resume"], "");
        assert_eq!(ran.code, Some(1));
        says(&ran.err, &["1.json", cause]);
        says(
            &home.play(&[], "games\nresume 1\nnew\n1\n1\nshuffle\n").out,
            &[cause, cause, "saved"],
        );
        assert_eq!(fs::read_to_string(&home.files()[0]).unwrap(), text);
    }
}

#[test]
fn a_folder_that_cannot_be_written_is_a_warning_and_then_an_error() {
    let home = Home::new();
    fs::write(home.path().join("games"), "").unwrap();
    let ran = home.play(&["--bot", "random"], "shuffle\nready\ne5\n");
    says(&ran.out, &["Warning: cannot save", "You fired: E5"]);
    assert_eq!((ran.code, ran.err.contains("cannot save")), (Some(1), true));
}

#[test]
fn the_menu_counts_wins_and_mean_shots() {
    let home = Home::new();
    for misses in [0, 1] {
        home.play(&[], "new\neasy\nclassic\nshuffle\nready\n");
        let ships = home.games().last().unwrap().layout(Side::Two).unwrap().cells();
        let rules = Rules::classic();
        let water = rules.cells().filter(|&cell| !ships.contains(cell)).take(misses);
        let shots: String = water.chain(ships.iter()).map(|cell| format!("{cell}\n")).collect();
        says(
            &home.play(&[], &format!("resume\n{shots}review\n")).out,
            &["You won in", " shots lost, luck "],
        );
    }
    home.play(&["--bot", "random"], "shuffle\nready\nhint\nresign\nyes\n");
    let line = "random (Easy), classic: 3 games, 2 won, 0 drawn, 1 with help. Mean shots to sink the fleet: 17.5.";
    says(&home.play(&[], "stats\n").out, &[line]);
}

#[test]
fn friends_hand_over_whenever_ships_were_shown() {
    let input = "shuffle\nready\n\nshuffle\nready\n\na1\nundo\nmine\nb2\n\n";
    let ran = Home::new().play(&["--name", "Ada", "--friend", "Bo"], input);
    let wipe = "\n".repeat(100);
    let (to_bo, to_ada) = (format!("keyboard to Bo.{wipe}"), format!("keyboard to Ada.{wipe}"));
    says(&ran.out, &[&to_bo, &to_ada, "Ada fired: A1", "no undo", "Bo fired: B2", &to_ada]);
}

#[test]
fn assist_explains_impossible_answers_and_plays_to_the_end() {
    let (home, rules) = (Home::new(), Rules::classic());
    let (layout, mut target) = (Layout::random(&rules, 3).unwrap(), Target::new(&rules));
    let answers =
        layout.cells().iter().map(|cell| target.fire(&layout, cell).unwrap().notation(&rules));
    let answers = answers.collect::<Vec<_>>().join("\n");
    let input =
        format!("sunk carrier\nmiss\nundo\na1 hit\na2 miss\nb1 miss\nundo\nundo\nundo\n{answers}");
    let said = [
        "E5 21%. No square is likelier",
        "takes 5 hits",
        "not noted",
        "B1 cannot be a miss",
        "You won in 17 shots",
    ];
    says(&home.play(&["--assist"], &input).out, &said);
    assert_eq!(home.game().view().target(Side::One), &target);
}

#[test]
fn assist_needs_a_name_only_where_several_fit() {
    for (rules, input, said) in [
        ("russian", "e5 hit\ne6 sunk", &["E6 Destroyer sunk"][..]),
        ("russian", "e5 hit\ne6 sunk destroyer", &["taken to have 2 cells"]),
        ("hasbro", "b7 hit carrier\nboard\nb8 carrier", &["Row B: B7", "B8 hit Carrier, or"]),
        ("classic", "e5 hit\ne6 hit\ne7 sunk", &["Say which ship sank at E7"]),
        ("german", "e5 hit\ne6 sunk", &["E6 sunk"]),
        ("hasbro", "e5 hit patrol boat\ne6 sunk", &["E5 Patrol Boat hit", "E6 Patrol Boat sunk"]),
    ] {
        says(&Home::new().play(&["--assist", "--rules", rules], input).out, said);
    }
}

#[test]
fn an_unnamed_sinking_is_not_put_down_to_one_of_two_alike() {
    let edits = "sinkings unnamed\nready";
    let ran = Home::new().play(&[], &format!("new\nhunter\nown\n{edits}\nshuffle\nready\nfleet\n"));
    says(
        &ran.out,
        &["4, Cruiser or Submarine of 3, Cruiser or", "4, Cruiser of 3, Submarine of 3"],
    );
}

#[test]
fn rules_of_one_s_own_are_typed_at_the_menu() {
    let home = Home::new();
    let edits = "like german\nboard 4 4\nready\nboard 9 12\nship cruiser 4 0\nship Tug Boat 1 2\n\
                 touching corners\nsinkings loud\nvolley 3\nready";
    let ran = home.play(&[], &format!("new\nhunter\nown\n{edits}\nshuffle\nready\na1 b2 c3\n"));
    says(&ran.out, &["cannot fit", "Choose from: by-class", "You fired: A1"]);
    assert_eq!(
        battleship_session::own_rules::describe(home.game().view().rules().spec()),
        "9 rows by 12 columns. Battleship of 5; 3 × Destroyer of 3; 4 × Submarine of 2; \
         2 × Tug Boat of 1. Ships may meet only at corners. A sinking does not name its ship. \
         A volley has 3 shots."
    );
}

#[test]
fn a_battle_of_ships_board_is_loaded_under_its_own_rules_only() {
    let (home, layout) = (Home::new(), Layout::random(&Rules::battle_of_ships(), 1).unwrap());
    fs::write(home.path().join("my board.txt"), board::write(&layout)).unwrap();
    says(
        &home.play(&["--bot", "random"], "load my board.txt\n").out,
        &["does not suit the classic"],
    );
    home.play(&["--bot", "random", "--board", "my board.txt"], "ready\n");
    assert_eq!(home.game().layout(Side::One).unwrap().cells(), layout.cells());
}

#[test]
fn control_characters_are_shown_and_not_obeyed() {
    let ran =
        Home::new().play(&["--bot", "random", "--name", "\x1b[2J"], "\x1b]0;x\x07\nload \x1b[H\n");
    says(&ran.out, &[r"\u{1b}[2J v random", r"\u{1b}]0;x", r"\u{1b}[H"]);
    assert!(!ran.out.contains(['\x1b', '\x07']));
}

#[test]
fn bad_usage_and_endless_lines_are_refused() {
    let home = Home::new();
    for args in [
        &["--bot", "random", "--assist"][..],
        &["--external", "'"],
        &["--name", " "],
        &["--hidden"],
        &["--hidden", "--bot", "random"],
        &["--hidden", "--resume"],
        &["--rules", "chess"],
    ] {
        assert_eq!(home.play(args, "").code, Some(2), "{args:?}");
    }
    says(&home.play(&["--resume"], "").err, &["no unfinished game"]);
    says(&home.play(&[], &"x".repeat(5000)).err, &["at most 4096 bytes"]);
}

#[test]
fn an_external_bot_plays_and_resumes_only_when_its_command_is_given_again() {
    let home = Home::new();
    let script = format!(
        "import subprocess; open('started', 'w'); subprocess.run([{BINARY:?}, 'bot', 'hunter'])"
    );
    fs::write(home.path().join("bot.py"), script).unwrap();
    let external = ["--external", "python3 bot.py"];
    says(
        &home.play(&external, "shuffle\nready\na1\nb2\nundo\nc3\n").out,
        &["Took back B2", "python3 bot.py fired"],
    );

    fs::remove_file(home.path().join("started")).unwrap();
    says(&home.play(&["--resume"], "").err, &["give its command again"]);
    says(&home.play(&[], "resume\n").out, &["give its command again"]);
    assert!(!home.path().join("started").exists());
    let game = shoot_in_order(&home, &external);
    assert!(matches!(game.view().ending(), Some(Ending::FleetSunk { .. })));
}

#[test]
fn an_external_bot_that_fails_in_play_forfeits_and_one_that_never_starts_is_an_error() {
    let home = Home::new();
    let ran = home.play(&["--external", "./absent"], "shuffle\nready\n");
    assert_eq!((ran.code, home.files().len()), (Some(1), 0));
    says(&ran.err, &["cannot play"]);

    let script = format!(
        "import subprocess; subprocess.run([{BINARY:?}, 'bot', 'random'], input=input().encode())"
    );
    fs::write(home.path().join("bot.py"), script).unwrap();
    says(&home.play(&["--external", "python3 bot.py"], "shuffle\nready\na1\n").out, &["forfeited"]);
    let game = home.game();
    let Some(Ending::Forfeit { winner, forfeit }) = game.view().ending() else {
        panic!("{game:?}")
    };
    assert_eq!((*winner, forfeit.cause), (Side::One, ForfeitCause::Crash));
}

#[test]
fn lines_may_end_in_lf_crlf_or_cr() {
    let said = ["\n", "\r\n", "\r"].map(|end| {
        let home = Home::new();
        let input = ["shuffle", "ready", "", "a1", "b2"].join(end);
        let out = home.play(&["--bot", "hunter", "--seed", "1"], &input).out;
        assert_eq!(cells(&home.game(), Side::One), ["A1", "B2"]);
        out.split_once("The game is saved").unwrap().0.to_owned()
    });
    assert_eq!([&said[1], &said[2]], [&said[0]; 2]);

    let home = Home::new();
    let mut child = home.spawn(&["--bot", "hunter"]);
    converse(&mut child, "shuffle\rready\re5\r", "hunter fired");
    assert_eq!(finish(child, "").code, Some(0));
}

#[test]
fn each_rematch_has_its_own_save_and_seed_and_the_other_first_to_shoot() {
    let external = format!("\"{BINARY}\" bot hunter");
    for opponent in [["--bot", "hunter"], ["--external", &external]] {
        let home = Home::new();
        let args = [&opponent[..], &["--name", "Ada", "--rules", "russian"]].concat();
        let ran = home.play(&args, &["shuffle\nready\nresign\nyes\n"; 3].join("rematch\n"));
        says(&ran.out, &["saved in", "Rematch", "fired", "saved in", "First to shoot: Ada"]);
        let games = home.games();
        let firsts: Vec<Side> = games.iter().map(|game| game.view().first()).collect();
        assert_eq!(firsts, [Side::One, Side::Two, Side::One]);
        for game in &games[1..] {
            assert_eq!(game.view().rules().name(), Some("russian"));
            assert_eq!(game.view().ending(), games[0].view().ending());
            assert_ne!(game.layout(Side::One), games[0].layout(Side::One));
        }
    }
}

#[test]
fn friends_with_hidden_fleets_hand_over_only_to_place() {
    let placing = "shuffle\nready\n\nshuffle\nready\n\n";
    let from_menu = format!("new\nhidden\n1\n{placing}");
    for (args, placing) in [(&["--friend", "--hidden"][..], placing), (&[], &from_menu)] {
        let home = Home::new();
        // Whoever placed last shoots first, with no hand-over to wipe their ships.
        let out = home.play(&[args, &["--second"]].concat(), &format!("{placing}mine\na1\n")).out;
        let wipe = "\n".repeat(100);
        says(&out, &[&format!("to Player 2.{wipe}"), &format!("may look.{wipe}")]);
        let battle = out.rsplit(&wipe).next().unwrap();
        says(battle, &["Player 2's waters", "Player 2 fired: A1", "Player 1's shot?"]);
        let resumed = home.play(&["--resume"], "mine\nboard\nb2\n").out;
        says(&resumed, &["1's waters", "A1", "2's waters", "1 fired: B2", "Player 2's shot?"]);
        for text in [battle, &resumed] {
            assert!(!text.contains("Carrier") && !text.contains("Press Enter"), "{text}");
        }
    }
}

#[test]
fn the_menu_lists_the_bots_first() {
    says(
        &Home::new().play(&[], "new\n").out,
        &["1. Easy", "5. Master", "6. Friend", "7. Assist", "8. Hidden"],
    );
}

#[test]
fn the_last_turn_of_a_sunk_fleet_is_announced() {
    let layout = Layout::random(&Rules::battle_of_ships(), 1).unwrap();
    let lines = |layout: &Layout, times: usize| -> String {
        layout.cells().iter().map(|cell| format!("{cell}\n").repeat(times)).collect()
    };
    let home = Home::new();
    fs::write(home.path().join("board.txt"), board::write(&layout)).unwrap();
    let input = format!("ready\n\nload board.txt\nready\n\n{}", lines(&layout, 2));
    let said = "Player 2's fleet has sunk. One last shot: a hit draws the game.\nPlayer 2's shot?";
    says(&home.play(&["--friend", "--board", "board.txt"], &input).out, &[said, "A draw"]);

    let home = Home::new();
    home.play(&["--bot", "random", "--rules", "battle-of-ships"], "shuffle\nready\n");
    let ran = home.play(&["--resume"], &lines(home.game().layout(Side::Two).unwrap(), 1));
    says(&ran.out, &["random's fleet has sunk. One last shot", "random fired", "You won"]);
}

#[test]
fn master_remembers_a_person_by_name_until_told_to_forget() {
    let home = Home::new();
    let fleet = "a1 right\na3 right\na5 right\na7 right\na9 right\nready\n";
    let game = |name: &str, moves: &str| {
        let out = home
            .play(&["--bot", "master", "--name", name, "--seed", "1"], &format!("{fleet}{moves}"))
            .out;
        out.lines()
            .filter(|line| line.starts_with("nemesis fired"))
            .map(String::from)
            .collect::<Vec<_>>()
    };
    let shots = "j1\nj2\nj3\nj4\nj5\n";
    let as_a_stranger = game("Ada", shots);
    assert_eq!(game("Ada", shots), as_a_stranger, "an unfinished game taught it");
    (0..3).for_each(|_| drop(game("Ada", "j1\nresign\nyes\n")));
    let knowing = game("ada", shots);
    assert!(knowing.len() == 5 && knowing.iter().all(|line| !line.contains("miss")), "{knowing:?}");
    assert_eq!(game("Bo", shots), as_a_stranger);

    let menu = |name: &str, input: &str| home.play(&["--name", name], input).out;
    assert!(menu("Bo", "habits\nforget\n").contains("Master knows nothing of you"));
    let told = menu("Ada", "habits\nforget\nyes\n");
    assert!(
        told.contains("Under classic, 3 games. You use fleets again: in 2 of 3 games"),
        "{told}"
    );
    assert_eq!(game("Ada", shots), as_a_stranger);
    assert_eq!(menu("Ada", "games\n").matches("v nemesis (Master)").count(), 8);
}

#[test]
fn a_costly_position_is_practised_until_a_good_shot_is_found_and_counts_towards_progress() {
    let home = Home::new();
    let moves = "shuffle\nready\na1\nresign\nyes\npractice\nk1\nj10\ne5\n";
    let out = home.play(&["--bot", "random", "--seed", "1"], moves).out;
    for said in
        ["A1 lost 0.", "K1 is off the board", "Try again.", "Well found.", "the last position"]
    {
        assert!(out.contains(said), "{out}");
    }
    assert!(home.play(&[], "progress\n").out.contains("Finish a game of 15 shots"));
    let shots = String::from_iter((1..=8).map(|row| format!("a{row}\nj{row}\n")));
    home.play(
        &["--bot", "random", "--seed", "1"],
        &format!("shuffle\nready\n{shots}resign\nyes\n"),
    );
    let out = home.play(&[], "progress\n").out;
    assert!(out.contains("Over 1 game you lost") && out.contains("commonest fault"), "{out}");
    assert!(home.play(&["--name", "Bo"], "progress\n").out.contains("Finish a game"));
}

#[test]
fn a_fleet_is_suggested_and_rated_while_placing_and_after_the_game() {
    let lagoon = common::project("examples/lagoon.toml");
    let options = ["--bot", "random", "--seed", "1", "--rules", lagoon.to_str().unwrap()];
    let out =
        Home::new().play(&options, "rate\nsuggest\nrate\nready\na1\nresign\nyes\nfleets\n").out;
    let said = Vec::from_iter(out.lines().filter(|line| line.contains("This fleet lasts")));
    assert!(out.contains("Place every ship first") && said.len() == 4, "{out}");
    assert!(said[0] == said[1] && said[2] == format!("You: {}", said[0]), "{out}");
}
