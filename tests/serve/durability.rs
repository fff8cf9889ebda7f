use std::fs;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use battleship_core::Game;
use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::client::{Duel, Seat, Server, Stop, cell, plain_fleet};
use crate::common::project;

/// Fires as fast as the server answers, and keeps the events that it acknowledged.
async fn play_until_cut_off(duel: &mut Duel, acknowledged: &mut Vec<Value>, total: &AtomicUsize) {
    for turn in 0..180 {
        let shooter = &mut duel.sockets[turn % 2];
        shooter.fire(turn + 1, &[&cell(turn / 2)]).await;
        while shooter.state["played"] != turn + 1 {
            if shooter.next().await.is_none() {
                return;
            }
        }
        acknowledged.push(shooter.state["events"].as_array().unwrap().last().unwrap().clone());
        total.fetch_add(1, Ordering::Relaxed);
    }
}

#[tokio::test]
async fn every_acknowledged_shot_outlives_a_kill_under_load() {
    let mut server = Server::start();
    let mut duels = Vec::new();
    for _ in 0..40 {
        duels.push(server.duel(json!({}), [&plain_fleet(); 2]).await);
    }
    let total = AtomicUsize::new(0);
    let kill = async {
        while total.load(Ordering::Relaxed) < 1500 {
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
        server.stop(Stop::Kill);
        // Time to read what was sent. Under Wine, a socket may never learn that its server has gone.
        tokio::time::sleep(Duration::from_secs(5)).await;
    };
    let mut acknowledged = vec![Vec::new(); duels.len()];
    let games = duels.iter_mut().zip(&mut acknowledged);
    tokio::select! {
        _ = join_all(games.map(|(duel, shots)| play_until_cut_off(duel, shots, &total))) => {}
        () = kill => {}
    }
    assert!((1500..40 * 180).contains(&total.into_inner()), "the kill missed the load");

    server.start_again();
    for (duel, acknowledged) in duels.iter().zip(acknowledged) {
        let socket = server.sit(&duel.seats[1]).await;
        let stored = socket.state["events"].as_array().unwrap();
        assert!(stored.starts_with(&acknowledged) && stored.len() <= acknowledged.len() + 1);
    }
}

#[tokio::test]
async fn the_clock_stops_while_the_server_is_down_and_does_not_start_over() {
    let mut server = Server::start();
    let duel = server.duel(json!({"turn_seconds": 600}), [&plain_fleet(); 2]).await;
    let left = async |server: &Server| {
        let socket = server.sit(&duel.seats[0]).await;
        socket.state["turn"]["milliseconds_left"].as_u64().unwrap()
    };
    tokio::time::sleep(Duration::from_secs(2)).await;
    let stopping = Instant::now();
    let before = left(&server).await;
    server.stop(Stop::Service);
    let stopping = stopping.elapsed();
    tokio::time::sleep(Duration::from_secs(2)).await;
    let starting = Instant::now();
    server.start_again();
    let after = left(&server).await;
    let up = (stopping + starting.elapsed()).as_millis() as u64 + 5;
    assert!(before <= 598_000 && (before - up..=before).contains(&after), "{before} {after} {up}");
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_full_disk_refuses_moves_and_harms_nothing() {
    use rustix::process::{Resource, Rlimit, prlimit};

    let mut server = Server::start();
    let mut duel = server.duel(json!({}), [&plain_fleet(); 2]).await;
    duel.fire(&["A1"]).await;
    let pid = Some(server.pid());
    let room = |current| prlimit(pid, Resource::Fsize, Rlimit { current, maximum: None }).unwrap();
    room(Some(4096));
    let shot = json!({"type": "fire", "number": 2, "cells": ["B2"]});
    assert_eq!(duel.sockets[1].refused(shot).await, "not-saved");
    assert_eq!(server.ask("new-game", &json!({})).0, 507);
    assert_eq!(server.connect(&duel.id, None, 0).await.state["played"], 1);
    assert_eq!(server.log().matches("cannot save").count(), 1, "{}", server.log());

    room(None);
    duel.fire(&["C3"]).await;
    server.stop(Stop::Kill);
    server.start_again();
    let state = server.sit(&duel.seats[0]).await.state;
    assert_eq!(
        (&state["played"], &state["events"][1]["shots"][0]["at"]),
        (&json!(2), &json!("C3"))
    );
}

/// A server on a copy of the database that a release wrote.
fn serve_database_of(release: u8) -> Server {
    let folder = tempfile::tempdir().unwrap();
    let fixture = project(&format!("tests/fixtures/release-{release}/server.sqlite"));
    fs::copy(fixture, folder.path().join("games.sqlite")).unwrap();
    Server::start_in(folder, &[])
}

/// 0.1.0 wrote this database, and every later release must open it. It is never to be remade.
#[tokio::test]
async fn the_database_of_release_1_opens_whole() {
    let server = serve_database_of(1);
    let seat = |id: &str, token: &str| Seat { id: id.into(), token: token.into() };

    let finished = server.sit(&seat("wgooz7ojpazp", "lt3phf5yx6fmuw5rdan7q5sauygxivh4")).await;
    assert_eq!(finished.welcome["you"], "two");
    assert_eq!(finished.state["ending"]["to_player"]["one"]["detail"], "You sank the whole fleet.");
    assert_eq!(finished.state["players"]["one"]["name"], "Zoë");
    let record = server.request("/api/games/wgooz7ojpazp/record", &[], None);
    assert_eq!(Game::from_record(record.body().as_bytes()).unwrap().view().events().len(), 33);
    let rematch = finished.state["rematch"].as_str().unwrap();
    assert_eq!(server.ask("summary", &json!({"id": rematch})).1["players"]["two"]["name"], "Guest");

    let mut salvo = server.sit(&seat("xtnfz3yzbtpj", "6k5y4rkf7v3ncbheuoakfrvbo3gsjvhs")).await;
    assert_eq!(salvo.state["played"], 2);
    assert_eq!(salvo.state["events"][0]["shots"][1]["ship"], "Destroyer");
    assert!(
        (500_000..600_000).contains(&salvo.state["turn"]["milliseconds_left"].as_u64().unwrap())
    );
    salvo.fire(3, &["A2", "B2", "C2", "D2", "E2"]).await;
    assert_eq!(salvo.until(|state| state["played"] == 3).await["turn"]["shots"], 3);

    let mut computer = server.sit(&seat("giynyfyppzwl", "qvt5z5djj5bltumf36xtsp2nbp6xfmvx")).await;
    assert_eq!(computer.state["players"]["one"]["hints"], 1);
    computer.fire(3, &["J10"]).await;
    computer.until(|state| state["played"] == 4).await;

    let invitation = json!({"id": "vzolwn4jkn73", "invitation": "77m6dev47lre2t7l"});
    assert_eq!(server.ask("join", &invitation).0, 200);
}

/// The same for 0.2.0.
#[tokio::test]
async fn the_database_of_release_2_opens_whole() {
    let server = serve_database_of(2);

    let against_master = server.ask("summary", &json!({"id": "sf2yeimgyhjc"})).1;
    assert_eq!(against_master["ending"]["to_player"]["one"]["detail"], "You resigned.");
    let player = json!({"player": "a secret that only this browser knows"});
    assert_eq!(server.ask("tendencies", &player).1["tendencies"].as_array().unwrap().len(), 1);

    let seat = Seat { id: "dxgvzzjy4tzz".into(), token: "nb22kouv76o7eq5vfuible7pbalgmq46".into() };
    let mut shared = server.sit(&seat).await;
    assert_eq!(shared.welcome["plays"], json!(["one", "two"]));
    shared.fire(2, &["J10"]).await;
    assert_eq!(shared.until(|state| state["played"] == 2).await["players"]["two"]["name"], "Grace");
}

/// The same for 0.4.0.
#[tokio::test]
async fn the_database_of_release_4_opens_whole() {
    let server = serve_database_of(4);
    let first = server.ask("summary", &json!({"id": "rusdvti5hbcv"})).1;
    assert_eq!((&first["played"], &first["rematch"]), (&json!(1), &json!("tzhublwpnmpz")));
    let seat = Seat { id: "tzhublwpnmpz".into(), token: "2kpuelf5ugjpjleod2kf2dayqdrcagp4".into() };
    assert_eq!(server.sit(&seat).await.state["wins"], json!({"one": 1, "two": 0}));
}

#[tokio::test]
async fn a_waiting_clock_and_a_lost_rematch_of_release_1_are_put_right() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.sqlite");
    fs::copy(project("tests/fixtures/release-1/server.sqlite"), &path).unwrap();
    let old = "UPDATE games SET record = json_set(record, '$.turn_seconds', 60) WHERE id = 'vzolwn4jkn73';
               UPDATE games SET rematch = 'deleted' WHERE id = 'wgooz7ojpazp'";
    rusqlite::Connection::open(&path).unwrap().execute_batch(old).unwrap();
    let server = Server::start_in(folder, &[]);
    assert_eq!(server.connect("vzolwn4jkn73", None, 0).await.state["clock_waits"], true);
    assert_eq!(server.connect("xtnfz3yzbtpj", None, 0).await.state["clock_waits"], false);
    assert!(server.ask("summary", &json!({"id": "wgooz7ojpazp"})).1["rematch"].is_null());
}

#[test]
fn no_address_is_left_in_the_database() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.sqlite");
    fs::copy(project("tests/fixtures/release-1/server.sqlite"), &path).unwrap();
    // As 0.1.0 left them: one in use, and one deleted but still in the file.
    let old = "UPDATE games SET address = '198.51.100.' || rowid;
               UPDATE games SET address = NULL WHERE NOT open";
    rusqlite::Connection::open(&path).unwrap().execute_batch(old).unwrap();
    let files_hold = |folder: &std::path::Path, text: &str| {
        let mut files = fs::read_dir(folder).unwrap().map(|file| fs::read(file.unwrap().path()));
        files.any(|bytes| String::from_utf8_lossy(&bytes.unwrap()).contains(text))
    };
    assert!(files_hold(folder.path(), "198.51.100."));

    let mut server = Server::start_in(folder, &[]);
    let made = server.request(
        "/api/ask",
        &[("x-forwarded-for", "198.51.100.77")],
        Some(br#"{"type":"new-game"}"#),
    );
    assert_eq!(made.status(), 200);
    server.stop(Stop::Kill);
    assert!(!files_hold(server.folder.path(), "198.51.100."));
}
