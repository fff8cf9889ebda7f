//! The referee's time beside starting the program, and its time and memory on the largest files.

#![allow(clippy::print_stdout)]

mod common;

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use battleship_classroom::{MAX_FILE_SIZE, board, moves};
use battleship_core::{Cell, Layout, Rules};
use common::{BINARY, fastest, time};

const FILES: [&str; 4] = ["Player1.txt", "Player2.txt", "Player1.in", "Player2.in"];

fn main() {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let folder = folder.path();
    write_longest_game(folder);
    let run = |args: &[&str]| {
        time(|| {
            assert!(
                Command::new(BINARY)
                    .args(args)
                    .current_dir(folder)
                    .stdout(Stdio::null())
                    .status()
                    .expect("it runs")
                    .success()
            )
        })
    };
    // Taken in turn, so that a busy moment falls on both alike.
    let (mut version, mut game): (Vec<_>, Vec<_>) =
        (0..501).map(|_| (run(&["--version"]), run(&FILES))).unzip();
    assert!(
        fs::read_to_string(folder.join("Battleship.out"))
            .expect("a transcript")
            .contains("Round : 100\t")
    );
    version.sort();
    game.sort();
    let (version, game) = (version[250], game[250]);
    println!(
        "100 rounds: {game:.2?}; --version: {version:.2?}; ratio {:.2} (target 2)",
        game.div_duration_f64(version)
    );

    println!("\n{:<34}{:>10}{:>10}{:>12}", "files", "4 MiB", "16 MiB", "peak");
    for (name, files, filler) in [
        ("boards, then blank lines", &FILES[..2], &b"\n"[..]),
        ("boards, then empty rows", &FILES[..2], b";;;;;;;;;\n"),
        ("boards, then one endless row", &FILES[..2], b"P;"),
        ("moves, then empty moves", &FILES[2..], b";"),
        ("moves, then one wrapped move", &FILES[2..], b"\xff\xff\n"),
        ("all four, then bytes of no text", &FILES[..], b"\xff"),
    ] {
        let [(quarter, _), (whole, peak)] = [MAX_FILE_SIZE / 4, MAX_FILE_SIZE].map(|size| {
            write_longest_game(folder);
            files.iter().for_each(|file| pad(&folder.join(file), filler, size));
            let mut peak = 0;
            (fastest(2, || peak = peak_kib(folder)), peak)
        });
        println!("{name:<34}{quarter:>10.0?}{whole:>10.0?}{:>8} MiB", peak / 1024);
    }
}

/// Both players shoot all the water first.
fn write_longest_game(folder: &Path) {
    let rules = Rules::battle_of_ships();
    let layout = Layout::random(&rules, 1).expect("a named rule set");
    let mut cells: Vec<Cell> = rules.cells().collect();
    cells.sort_by_key(|&cell| layout.ship_at(cell).is_some());
    let moves: String = cells.into_iter().map(|cell| moves::notation(cell) + ";").collect();
    let board = board::write(&layout);
    for (name, text) in FILES.into_iter().zip([&board, &board, &moves, &moves]) {
        fs::write(folder.join(name), text).expect("a scratch file");
    }
}

fn pad(path: &Path, filler: &[u8], size: usize) {
    let mut bytes = fs::read(path).expect("a scratch file");
    bytes.extend(filler.iter().cycle().take(size - bytes.len()));
    fs::write(path, bytes).expect("a scratch file");
}

/// The referee's peak resident memory, as GNU time reports it.
fn peak_kib(folder: &Path) -> u64 {
    let mut command = Command::new("time");
    let output = command
        .args(["-f", "%M", BINARY])
        .args(FILES)
        .current_dir(folder)
        .output()
        .expect("GNU time is installed");
    let report = String::from_utf8_lossy(&output.stderr);
    report.lines().last().and_then(|line| line.parse().ok()).expect("GNU time ends with the peak")
}
