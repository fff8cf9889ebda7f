//! Given one seed and one fleet, a built-in bot fires the same shots in every front end.

use std::fs;
use std::path::Path;

use battleship_ai::{Prior, Simulation, Strategy, simulation_layout};
use battleship_core::{BySide, Game, Layout, Player, PlayerKind, Rules, Shot, Side};
use serde_json::{Value, json};

use crate::client::{Server, Stop, cell};
use crate::common::{run, run_with_input};

const SEED: u64 = 2026;

fn fleet() -> Layout {
    simulation_layout(&Rules::classic(), SEED, 0).unwrap()
}

fn shots_in_only_record(folder: &Path, side: Side) -> Vec<Shot> {
    let files = fs::read_dir(folder).unwrap().map(|file| file.unwrap().path());
    let records: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|e| e == "json")).collect();
    let [record] = &records[..] else { panic!("{records:?}") };
    Game::from_record(&fs::read(record).unwrap()).unwrap().view().target(side).shots().to_vec()
}

fn in_the_arena(bot: Strategy) -> Vec<Shot> {
    let (folder, seed) = (tempfile::tempdir().unwrap(), SEED.to_string());
    run(
        &folder,
        &["arena", "solitaire", bot.name(), "-n", "1", "--seed", &seed, "--save", "games"],
    );
    shots_in_only_record(&folder.path().join("games"), Side::One)
}

/// The person shoots in reading order, which is slower than any of these bots.
fn in_the_terminal(bot: Strategy) -> Vec<Shot> {
    let one = Player::new("Ada", PlayerKind::Human);
    let players = BySide { one, two: Player::new(bot.name(), PlayerKind::Bot) };
    let mut game = Game::between(Rules::classic(), players, Side::Two);
    game.place(Side::One, fleet()).unwrap();
    let mut save: Value = serde_json::from_str(&game.to_record()).unwrap();
    save["play"] = json!({"seed": SEED});
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("start"), save.to_string()).unwrap();
    let moves: String = (0..100).map(|index| cell(index) + "\n").collect();
    run_with_input(&folder, &["play", "--resume", "start"], moves.as_bytes());
    shots_in_only_record(&folder.path().join("data/games"), Side::Two)
}

/// The server is killed in the middle, which must not change a shot.
async fn on_the_server(bot: Strategy) -> Vec<Shot> {
    let mut server = Server::start();
    let seat = server.create(&json!({"computer": bot.name(), "first": "two"}));
    server.stop(Stop::Service);
    let database = rusqlite::Connection::open(server.database()).unwrap();
    database.execute("UPDATE games SET seed = ?", [SEED as i64]).unwrap();
    drop(database);
    server.start_again();

    let mut socket = server.sit(&seat).await;
    socket.send(json!({"type": "place", "ships": fleet().to_named()})).await;
    for turn in 0..100 {
        let state = socket.until(|s| s["played"] == 2 * turn + 1 || s["ending"].is_object()).await;
        if state["ending"].is_object() {
            break;
        }
        if turn == 10 {
            server.stop(Stop::Kill);
            server.start_again();
            socket = server.sit(&seat).await;
        }
        socket.fire(2 * turn + 2, &[&cell(turn)]).await;
    }
    let record = server.request(&format!("/api/games/{}/record", seat.id), &[], None);
    Game::from_record(record.body().as_bytes()).unwrap().view().target(Side::Two).shots().to_vec()
}

#[tokio::test]
async fn every_front_end_has_the_shots_of_a_simulation() {
    for bot in [Strategy::Hunter, Strategy::Density, Strategy::Admiral] {
        let simulated = |prior| {
            let game = Simulation::new(Rules::classic(), bot, SEED).prior(prior).play(0);
            game.unwrap().shots().to_vec()
        };
        // Against a person, a bot expects a fleet placed as people place theirs.
        assert_eq!(in_the_arena(bot), simulated(Prior::Uniform), "{bot} in the arena");
        assert_eq!(in_the_terminal(bot), simulated(Prior::Human), "{bot} in the terminal");
        assert_eq!(on_the_server(bot).await, simulated(Prior::Human), "{bot} on the server");
    }
}
