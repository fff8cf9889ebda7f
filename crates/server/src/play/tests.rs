//! What takes too long, or too many games, to test from outside.

use battleship_core::{Ending, Layout, Rules, Side};

use super::{Lobby, Terms};
use crate::limits;
use crate::queue::Queue;
use crate::refusal::Refusal;
use crate::secret::Secret;
use crate::store::{Store, millis};
use crate::throttle::Visitor;

fn lobby(folder: &tempfile::TempDir) -> Lobby {
    let store = Store::open(&folder.path().join("db"), |trouble| panic!("{trouble}")).unwrap();
    Lobby::new(store, Queue::new("test", 1).unwrap())
}

async fn create(
    lobby: &Lobby,
    address: &str,
    turn_seconds: Option<u32>,
) -> Result<(String, Secret), Refusal> {
    let (rules, name) = (Rules::classic(), String::new());
    let terms = Terms { rules, name, computer: None, first: Side::One, turn_seconds };
    lobby.create(terms, Visitor::at(address.parse().unwrap())).await
}

async fn game_with_a_shot(lobby: &Lobby, turn_seconds: Option<u32>) -> String {
    let (id, token) = create(lobby, "::1", turn_seconds).await.unwrap();
    let room = lobby.room(&id).await.unwrap();
    room.change(move |table, now| table.join(&token.invitation(), &Secret::random(), "", now))
        .await
        .unwrap();
    for side in Side::BOTH {
        let ships = Layout::random(&Rules::classic(), 1).unwrap().to_named();
        room.change(move |table, now| table.place(side, &ships, now)).await.unwrap();
    }
    room.change(|table, now| table.fire(Side::One, 1, &["A1".parse().unwrap()], now))
        .await
        .unwrap();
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
    lobby.room(&resigned).await.unwrap().change(|table, _| table.resign(Side::One)).await.unwrap();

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
    let table = lobby.room(&timed).await.unwrap().table();
    assert_eq!(table.view().ending(), Some(&Ending::OutOfTime { winner: Side::One }));
}

#[tokio::test]
async fn an_address_has_only_so_many_open_games() {
    let folder = tempfile::tempdir().unwrap();
    let lobby = std::sync::Arc::new(lobby(&folder));
    let mut games = tokio::task::JoinSet::new();
    for _ in 0..limits::OPEN_GAMES_BY_ADDRESS {
        let lobby = lobby.clone();
        games.spawn(async move { create(&lobby, "192.0.2.1", None).await.unwrap().0 });
    }
    let ids = games.join_all().await;
    assert!(matches!(create(&lobby, "192.0.2.1", None).await, Err(Refusal::TooMany(_))));
    assert!(create(&lobby, "192.0.2.2", None).await.is_ok());
    lobby.room(&ids[0]).await.unwrap().change(|table, _| table.resign(Side::One)).await.unwrap();
    assert!(create(&lobby, "192.0.2.1", None).await.is_ok());
}
