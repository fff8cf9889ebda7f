//! The time that `battleship review` takes, in runs of the baseline.

#![allow(clippy::print_stdout)]

mod common;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use battleship_ai::{Prior, Strategy};
use battleship_core::{BySide, Game, Layout, Player, PlayerKind, Rules, Side};
use common::{BINARY, baseline_run, fastest, project, time};

fn main() {
    let Some(run) = baseline_run() else { return };
    let folder = tempfile::tempdir().expect("a scratch folder");
    let record = folder.path().join("game.json");
    println!("one run of the baseline: {run:.2?}");

    let mut is_met = true;
    for seed in 1..=5 {
        fs::write(&record, game(Rules::classic(), seed).to_record())
            .expect("the record is written");
        is_met &= measure(&format!("classic, seed {seed}"), &record, run) <= 2.0;
    }
    let mut referee = Command::new(BINARY);
    let inputs = project("../shared/data/referee/player2-wins");
    referee.args(
        ["Player1.txt", "Player2.txt", "Player1.in", "Player2.in"].map(|name| inputs.join(name)),
    );
    let refereed = referee.arg("--record").arg(&record).current_dir(&folder).output();
    assert!(refereed.expect("it runs").status.success());
    is_met &= measure("battle-of-ships", &record, run) <= 10.0;
    let german = Rules::named("german").expect("a named set");
    fs::write(&record, game(german, 1).to_record()).expect("the record is written");
    measure("german", &record, run);
    let largest = "rows = 26\ncolumns = 26\nturn = 'salvo'\n".to_owned()
        + &[2, 3, 4, 5]
            .map(|n| format!("[[fleet]]\nname = 'L{n}'\nlength = {n}\ncount = 10\n"))
            .concat();
    let largest = Rules::from_toml(largest.as_bytes()).expect("the fleet fits");
    let played = time(|| fs::write(&record, game(largest, 1).to_record()));
    println!("26x26 salvo with 40 ships, played in {played:.2?}");
    measure("its review", &record, run);
    assert!(is_met, "a review took longer than its target");
}

/// A game as `play` saves it: a middling person, played by `hunter`, against `admiral`.
fn game(rules: Rules, seed: u64) -> Game {
    let players = BySide {
        one: Player::new("You", PlayerKind::Human),
        two: Player::new("admiral", PlayerKind::Bot),
    };
    let minds =
        BySide { one: (Strategy::Hunter, Prior::Uniform), two: (Strategy::Admiral, Prior::Human) };
    let mut game = Game::between(rules.clone(), players, Side::One);
    for side in Side::BOTH {
        let layout = Layout::random(&rules, 2 * seed + u64::from(side.number()));
        game.place(side, layout.expect("the fleet fits")).expect("it is not yet placed");
    }
    while let Some(turn) = game.view().turn() {
        let (strategy, prior) = minds[turn.side];
        let cells = strategy.choose(game.view().target(turn.side), turn.shots, seed, prior);
        game.fire(turn.side, &cells).expect("a bot's shot is legal");
    }
    game
}

/// Prints the cost of reviewing `record`, and returns it in runs.
fn measure(name: &str, record: &Path, run: Duration) -> f64 {
    let game =
        Game::from_record(&fs::read(record).expect("it was written")).expect("it is a record");
    let shots: usize = game.view().events().iter().map(|event| event.shots.len()).sum();
    let time = fastest(3, || {
        let output = Command::new(BINARY).args(["review", "--json"]).arg(record).output();
        let json: serde_json::Value =
            serde_json::from_slice(&output.expect("it runs").stdout).expect("it prints JSON");
        assert_eq!(json["shots"].as_array().map(Vec::len), Some(shots));
    });
    let runs = time.div_duration_f64(run);
    println!("{name}: {shots} shots in {time:.2?}, {runs:.2} runs");
    runs
}
