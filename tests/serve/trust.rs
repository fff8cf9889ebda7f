use std::fs;

use serde_json::{Value, json};
use tokio_tungstenite::connect_async;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{Error, Message};

use crate::client::{Server, Socket, fleet, plain_fleet};

/// Everything that the guest and a spectator are sent while the host has this fleet, up to the end
/// of the game, and then the message that ends it.
async fn overheard(server: &Server, rules: &str, hosts_fleet: Value) -> (String, Value) {
    let seat = server.create(&json!({"rules": rules, "first": "two"}));
    let mut host = server.sit(&seat).await;
    let guest = server.sit(&server.join(&host)).await;
    let mut others = [guest, server.connect(&seat.id, None, 0).await];
    // Each step waits for everyone, so that no two updates are merged by chance.
    let all_hear = async |others: &mut [Socket; 2], holds: &dyn Fn(&Value) -> bool| {
        for socket in others {
            socket.until(holds).await;
        }
    };
    all_hear(&mut others, &|state| state["spectators"] == 1).await;
    host.send(json!({"type": "place", "ships": hosts_fleet})).await;
    all_hear(&mut others, &|state| state["players"]["one"]["placed"] == true).await;
    others[0].send(json!({"type": "place", "ships": plain_fleet()})).await;
    all_hear(&mut others, &|state| state["turn"].is_object()).await;

    let mut guests = ["A1", "B1", "J1", "C3", "J2", "J3", "J4", "J5", "J6", "J7"].into_iter();
    let mut hosts = ["J1", "J2", "J3", "J4", "J5"].into_iter();
    let mut number = 0;
    while number < 3 || (rules != "salvo" && number < 7) {
        number += 1;
        let turn = others[0].state["turn"].clone();
        let (socket, cells) = match turn["side"] == "one" {
            true => (&mut host, &mut hosts as &mut dyn Iterator<Item = &str>),
            false => (&mut others[0], &mut guests as &mut dyn Iterator<Item = &str>),
        };
        let volley: Vec<&str> = cells.take(turn["shots"].as_u64().unwrap() as usize).collect();
        socket.fire(number, &volley).await;
        all_hear(&mut others, &|state| state["played"] == number).await;
    }

    let mut heard = Vec::new();
    for socket in &mut others {
        for probe in [
            json!({"type": "fire", "number": number + 1, "cells": ["A5", "A5"]}),
            json!({"type": "fire", "number": number + 2, "cells": ["A5"]}),
            json!({"type": "place", "ships": fleet(["A5", "A6", "A7", "A8", "A9"])}),
            json!({"type": "hint"}),
            json!({"type": "rematch"}),
            json!({"type": "hello", "token": "one"}),
        ] {
            socket.refused(probe).await;
        }
        heard.append(&mut socket.heard);
    }
    heard
        .extend(["summary", "review"].map(|kind| json!(server.ask(kind, &json!({"id": seat.id})))));
    heard.push(json!(server.get(&format!("/api/games/{}/record", seat.id))));
    let mut latecomer = server.connect(&seat.id, None, 0).await;
    heard.append(&mut latecomer.heard);
    host.send(json!({"type": "resign"})).await;
    let ending = latecomer.until(|state| state["ending"].is_object()).await;
    (json!(heard).to_string().replace(&seat.id, "ID"), ending["fleets"]["one"].clone())
}

#[tokio::test]
async fn games_that_differ_only_in_unhit_ships_sound_the_same() {
    let server = Server::start();
    for rules in ["classic", "ultimate", "salvo"] {
        // Both sink the Destroyer and hit the Carrier at C3, though even the Carrier lies elsewhere.
        let (first, shown) = overheard(&server, rules, fleet(["A3", "A5", "A7", "A9", "A1"])).await;
        let (second, other) =
            overheard(&server, rules, fleet(["C3", "E6", "C8", "F10", "A1"])).await;
        assert!(first.contains(r#"{"at":"C3","outcome":"hit"}"#), "{first}");
        assert_eq!(first, second);
        assert_eq!((&shown[0]["at"], &other[0]["at"]), (&json!("A3"), &json!("C3")));
    }
}

#[tokio::test]
async fn the_computers_fleet_is_as_secret_as_a_persons() {
    let server = Server::start();
    let seat = server.create(&json!({"computer": "admiral"}));
    let mut socket = server.sit(&seat).await;
    let state = socket.until(|state| state["players"]["two"]["placed"] == true).await;
    assert_eq!(state["fleets"], json!({"one": null, "two": null}));
    assert_eq!(server.get(&format!("/api/games/{}/record", seat.id)).0, 409);
}

#[tokio::test]
async fn tokens_are_in_no_file_link_or_log() {
    let server = Server::start();
    let mut duel = server.duel(json!({"name": "Findable"}), [&plain_fleet(); 2]).await;
    duel.fire(&["A1"]).await;
    let files = fs::read_dir(server.folder.path()).unwrap();
    let stored: Vec<u8> = files.flat_map(|file| fs::read(file.unwrap().path()).unwrap()).collect();
    let stored = String::from_utf8_lossy(&stored);
    let said = json!([duel.sockets[0].heard, duel.sockets[1].heard]).to_string();
    assert!(stored.contains("Findable") && stored.contains("Ctrl-C") && said.contains("/join/"));
    for seat in &duel.seats {
        assert_eq!(seat.token.len(), 32);
        assert!(!stored.contains(&seat.token) && !said.contains(&seat.token));
    }
    let invitation = duel.sockets[0].welcome["invitation"]["url"].as_str().unwrap();
    assert!(!stored.contains(invitation.split_once('#').unwrap().1));
}

#[tokio::test]
async fn only_a_seats_token_can_play() {
    let server = Server::start();
    let duel = server.duel(json!({}), [&plain_fleet(); 2]).await;
    let elsewhere = server.create(&json!({}));
    let mut stranger =
        server.greet(&duel.id, json!({"type": "hello", "token": elsewhere.token})).await;
    assert_eq!(stranger.next().await.unwrap()["code"], "forbidden");
    assert_eq!(stranger.next().await, None);
    let mut spectator = server.connect(&duel.id, None, 0).await;
    assert_eq!(spectator.refused(json!({"type": "resign"})).await, "forbidden");
    assert_eq!(server.connect(&elsewhere.id, None, 0).await.welcome["invitation"], Value::Null);
}

#[tokio::test]
async fn a_page_from_another_origin_is_refused() {
    let options = ["--public-url", "https://ships.example/"];
    let server = Server::start_in(tempfile::tempdir().unwrap(), &options);
    let seat = server.create(&json!({}));
    let link = server.sit(&seat).await.welcome["watch_url"].take();
    assert_eq!(link, format!("https://ships.example/game/{}", seat.id));
    for (origin, expected) in [
        (server.url.as_str(), 101),
        ("https://ships.example", 101),
        ("http://ships.example", 403),
        ("https://ships.example.other.example", 403),
        ("http://127.0.0.1:1", 403),
        ("null", 403),
    ] {
        let mut request = server.socket_url(&seat.id).into_client_request().unwrap();
        request.headers_mut().insert("origin", origin.parse().unwrap());
        let status = match connect_async(request).await {
            Ok((_, response)) => response.status(),
            Err(Error::Http(response)) => response.status(),
            Err(error) => panic!("{error}"),
        };
        assert_eq!(status, expected, "{origin}");
    }
    let posted = server.request(
        "/api/ask",
        &[("origin", "https://other.example")],
        Some(br#"{"type":"new-game"}"#),
    );
    assert_eq!(posted.status(), 403);
}

#[tokio::test]
async fn a_socket_is_closed_for_a_huge_message_or_a_flood() {
    let server = Server::start();
    let mut duel = server.duel(json!({}), [&plain_fleet(); 2]).await;
    let mut loud = server.connect(&duel.id, None, 0).await;
    loud.send(json!({"type": "ping", "padding": "x".repeat(9000)})).await;
    while let Some(message) = loud.next().await {
        assert_ne!(message["type"], "pong");
    }
    let mut fast = server.connect(&duel.id, None, 0).await;
    for _ in 0..5000 {
        fast.send(json!({"type": "ping"})).await;
    }
    while fast.next().await.is_some() {}
    let answered = fast.heard.iter().filter(|message| message["type"] == "pong").count();
    assert!(answered < 2000, "{answered}");
    duel.fire(&["A1"]).await;
}

#[tokio::test]
async fn a_socket_that_reads_nothing_is_dropped() {
    let server = Server::start();
    let mut duel = server.duel(json!({}), [&plain_fleet(); 2]).await;
    let mut deaf = server.connect(&duel.id, None, 0).await;
    duel.fire(&["A1"]).await;
    duel.fire(&["A1"]).await;
    let [host, _] = &mut duel.sockets;
    host.until(|state| state["spectators"] == 1).await;
    // It goes on talking, so only its deafness can be the cause.
    let talk = async {
        loop {
            let _ = futures_util::SinkExt::send(&mut deaf.stream, Message::text("{}")).await;
            tokio::time::sleep(std::time::Duration::from_secs(1)).await;
        }
    };
    tokio::select! {
        _ = host.until(|state| state["spectators"] == 0) => {}
        () = talk => {}
    }
}

#[test]
fn a_class_fits_behind_one_address_and_a_flood_does_not() {
    let server = Server::start();
    let create = |address| {
        server
            .request("/api/ask", &[("x-forwarded-for", address)], Some(br#"{"type":"new-game"}"#))
            .status()
    };
    let made = (0..900).take_while(|_| create("192.0.2.1") == 200).count();
    assert!((200..900).contains(&made), "{made}");
    assert_eq!(create("192.0.2.2"), 200);
}

#[test]
fn every_response_has_a_strict_policy() {
    let server = Server::start();
    for (path, status) in
        [("/", 200), ("/app.js", 200), ("/api/games/none/record", 404), ("/nothing", 404)]
    {
        let response = server.request(path, &[], None);
        let policy = response.headers()["content-security-policy"].to_str().unwrap();
        assert_eq!(response.status(), status);
        assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"), "{policy}");
    }
}
