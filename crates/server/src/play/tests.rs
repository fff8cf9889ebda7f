//! What takes too long, or too many games, to test from outside.

use std::sync::Arc;

use battleship_core::{Ending, Layout, Rules, Side};
use battleship_session::Viewer;
use battleship_web::start::NewGame;
use battleship_web::{Refusal, Rematch};
use serde_json::{Value, json};

use super::Lobby;
use crate::limits;
use crate::secret::Secret;
use crate::store::{Store, millis};
use crate::throttle::Visitor;

fn lobby(folder: &tempfile::TempDir) -> Arc<Lobby> {
    let store = Store::open(&folder.path().join("db"), |trouble| panic!("{trouble}")).unwrap();
    Arc::new(Lobby::new(store).unwrap())
}

async fn create(
    lobby: &Lobby,
    address: &str,
    turn_seconds: Option<u32>,
) -> Result<(String, Secret), Refusal> {
    let terms = json!({"first": "one", "turn_seconds": turn_seconds});
    let game = serde_json::from_value::<NewGame>(terms).unwrap().begin(1, 0).unwrap();
    lobby.create(game, Visitor::at(address.parse().unwrap()), None).await
}

async fn command(lobby: &Arc<Lobby>, id: &str, side: Side, command: Value) {
    let (command, visitor) =
        (serde_json::from_value(command).unwrap(), Visitor::at([127, 0, 0, 1].into()));
    let room = lobby.room(id).await.unwrap();
    let viewer = Viewer::Player(side);
    lobby
        .change(&room, Some(side), move |game, now| game.obey(viewer, command, visitor, now))
        .await
        .unwrap();
}

async fn game_with_a_shot(lobby: &Arc<Lobby>, turn_seconds: Option<u32>) -> String {
    let (id, token) = create(lobby, "::1", turn_seconds).await.unwrap();
    let room = lobby.room(&id).await.unwrap();
    room.change(move |game, now| game.join(&token.invitation(), &Secret::random(), "", now))
        .await
        .unwrap();
    let mut present = Vec::new();
    for side in Side::BOTH {
        present.push(room.enter(Some(side), false).await.unwrap());
        let ships = Layout::random(&Rules::classic(), 1).unwrap().to_named();
        command(lobby, &id, side, json!({"type": "place", "ships": ships})).await;
    }
    command(lobby, &id, Side::One, json!({"type": "fire", "number": 1, "cells": ["A1"]})).await;
    id
}

#[tokio::test]
async fn abandoned_games_expire_and_finished_ones_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    let lobby = lobby(&folder);
    let (unstarted, _) = create(&lobby, "::1", None).await.unwrap();
    let unfinished = game_with_a_shot(&lobby, None).await;
    let timed = game_with_a_shot(&lobby, Some(600)).await;
    let resigned = game_with_a_shot(&lobby, None).await;
    command(&lobby, &resigned, Side::One, json!({"type": "resign"})).await;

    let hour = 3_600_000;
    for (moment, expected) in [
        (millis(limits::UNSTARTED_LIFE) - hour, [true, true, true, true]),
        (millis(limits::UNSTARTED_LIFE) + hour, [false, true, true, true]),
        (millis(limits::UNFINISHED_LIFE) + hour, [false, false, true, true]),
    ] {
        lobby.store.uptime.set(moment);
        lobby.sweep().await;
        for (id, kept) in [&unstarted, &unfinished, &timed, &resigned].into_iter().zip(expected) {
            assert_eq!(lobby.store.load(id).await.is_ok(), kept, "at {moment}");
        }
    }
    let hosted = lobby.room(&timed).await.unwrap().hosted();
    assert_eq!(hosted.game().view().ending(), Some(&Ending::OutOfTime { winner: Side::One }));
}

/// The ids of a finished game and of its rematch.
async fn game_and_rematch(lobby: &Arc<Lobby>) -> (String, String) {
    let id = game_with_a_shot(lobby, None).await;
    for (side, word) in [(Side::One, "resign"), (Side::One, "rematch"), (Side::Two, "rematch")] {
        command(lobby, &id, side, json!({"type": word})).await;
    }
    match lobby.store.load(&id).await.unwrap().0.status.rematch {
        Rematch::Agreed(sequel) => (id, sequel),
        other => panic!("{other:?}"),
    }
}

#[tokio::test]
async fn a_rematch_that_expires_can_be_offered_again() {
    let folder = tempfile::tempdir().unwrap();
    let lobby = lobby(&folder);
    let (id, sequel) = game_and_rematch(&lobby).await;
    lobby.store.uptime.set(2 * millis(limits::UNSTARTED_LIFE));
    lobby.sweep().await;
    assert!(matches!(lobby.store.load(&sequel).await, Err(Refusal::NoSuchGame)));
    assert_eq!(lobby.store.load(&id).await.unwrap().0.status.rematch, Rematch::Unasked);
}

#[tokio::test]
async fn a_rematch_is_seen_to_go_only_once_the_game_before_says_who_cancelled_it() {
    let folder = tempfile::tempdir().unwrap();
    let lobby = lobby(&folder);
    let (id, sequel) = game_and_rematch(&lobby).await;
    let before = lobby.room(&id).await.unwrap();
    let rematch = || before.hosted().game().status().rematch.clone();
    let room = lobby.room(&sequel).await.unwrap();
    let watch = async {
        room.watch().wait_for(|snapshot| snapshot.hosted.is_gone()).await.unwrap();
        assert_eq!(rematch(), Rematch::CancelledBy(Side::Two));
    };
    tokio::join!(watch, command(&lobby, &sequel, Side::Two, json!({"type": "cancel"})));
    assert_eq!(lobby.store.load(&id).await.unwrap().0.status.rematch, rematch());
    assert!(matches!(lobby.store.load(&sequel).await, Err(Refusal::NoSuchGame)));
}

#[tokio::test]
async fn an_address_has_only_so_many_open_games() {
    let folder = tempfile::tempdir().unwrap();
    let lobby = lobby(&folder);
    let mut games = tokio::task::JoinSet::new();
    for _ in 0..limits::OPEN_GAMES_BY_ADDRESS {
        let lobby = lobby.clone();
        games.spawn(async move { create(&lobby, "192.0.2.1", None).await.unwrap().0 });
    }
    let ids = games.join_all().await;
    assert!(matches!(create(&lobby, "192.0.2.1", None).await, Err(Refusal::TooMany(_))));
    assert!(create(&lobby, "192.0.2.2", None).await.is_ok());
    command(&lobby, &ids[0], Side::One, json!({"type": "cancel"})).await;
    assert!(create(&lobby, "192.0.2.1", None).await.is_ok());
}
