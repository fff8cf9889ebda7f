use battleship_core::{Game, Rules};
use serde_json::{Value, json};

use crate::client::{Seat, Server, Stop, fleet, plain_fleet};

#[tokio::test]
async fn the_computer_plays_every_rule_set_and_level_to_the_end() {
    let server = Server::start();
    let (_, options) = server.ask("options", &json!({}));
    let levels = options["levels"].as_array().unwrap();
    assert_eq!(levels.len(), 5);
    for (rules, level) in
        options["rules"].as_array().unwrap().iter().zip(levels.iter().rev().cycle())
    {
        let seat = server.create(&json!({"rules": rules["name"], "computer": level["name"]}));
        let mut socket = server.sit(&seat).await;
        let (_, fleet) = server.ask("shuffle-fleet", &json!({"rules": rules["name"]}));
        socket.send(json!({"type": "place", "ships": fleet["ships"]})).await;
        let named = Rules::named(rules["name"].as_str().unwrap()).unwrap();
        let mut cells = named.cells().map(String::from);
        loop {
            let state =
                socket.until(|s| s["turn"]["side"] == "one" || s["ending"].is_object()).await;
            let Some(shots) = state["turn"]["shots"].as_u64() else { break };
            let number = state["played"].as_u64().unwrap() + 1;
            let volley: Vec<String> = cells.by_ref().take(shots as usize).collect();
            socket.send(json!({"type": "fire", "number": number, "cells": volley})).await;
            socket.until(|state| state["played"].as_u64() >= Some(number)).await;
        }
        let record = server.request(&format!("/api/games/{}/record", seat.id), &[], None);
        let game = Game::from_record(record.body().as_bytes()).unwrap();
        assert_eq!(json!(game.view().ending().unwrap().winner()), socket.state["ending"]["winner"]);
        assert_eq!(game.view().rules().name().unwrap(), rules["name"]);
    }
}

#[tokio::test]
async fn a_shot_sent_twice_fires_once_even_where_a_hit_shoots_again() {
    let server = Server::start();
    let mut duel = server.duel(json!({"rules": "ultimate"}), [&plain_fleet(); 2]).await;
    duel.fire(&["A2"]).await;
    let host = &mut duel.sockets[0];
    host.fire(1, &["A2"]).await;
    let again = host.next_of("update").await;
    assert_eq!((&again["played"], &again["turn"]["side"]), (&json!(1), &json!("one")));
    assert_eq!(again["events"][0]["shots"], json!([{"at": "A2", "outcome": "hit"}]));
    for number in [0, 1, 3] {
        let stale = json!({"type": "fire", "number": number, "cells": ["B2"]});
        assert_eq!(host.refused(stale).await, "not-now");
    }
}

#[tokio::test]
async fn a_client_gets_only_the_events_that_it_missed() {
    let server = Server::start();
    let mut duel = server.duel(json!({}), [&plain_fleet(); 2]).await;
    for shot in ["A1", "B1", "C1", "D1"] {
        duel.fire(&[shot]).await;
    }
    for (since, missed) in [(0, vec![1, 2, 3, 4]), (3, vec![4]), (4, vec![]), (9, vec![1, 2, 3, 4])]
    {
        let socket = server.connect(&duel.id, None, since).await;
        let events = socket.state["events"].as_array().unwrap();
        assert_eq!(Value::from_iter(events.iter().map(|e| e["number"].clone())), json!(missed));
    }
}

#[tokio::test]
async fn a_refused_move_costs_neither_the_turn_nor_the_socket() {
    let server = Server::start();
    let mut duel = server.duel(json!({}), [&plain_fleet(); 2]).await;
    let fire = |cells: Value| json!({"type": "fire", "number": 1, "cells": cells});
    assert_eq!(duel.sockets[1].refused(fire(json!(["A1"]))).await, "illegal");
    for (message, code) in [
        (fire(json!(["K1"])), "illegal"),
        (fire(json!([])), "illegal"),
        (fire(json!(["A1", "A2"])), "illegal"),
        (fire(json!(["nowhere"])), "malformed"),
        (json!({"type": "place", "ships": fleet(["A1", "A3", "A5", "A7", "A9"])}), "illegal"),
        (json!({"type": "rematch"}), "not-now"),
        (json!({"type": "hint"}), "forbidden"),
        (json!([1, 2]), "malformed"),
    ] {
        assert_eq!(duel.sockets[0].refused(message.clone()).await, code, "{message}");
    }
    duel.fire(&["A1"]).await;
}

#[tokio::test]
async fn an_invitation_seats_one_guest_and_a_preview_nobody() {
    let server = Server::start();
    let seat = server.create(&json!({}));
    let host = server.sit(&seat).await;
    let link = host.welcome["invitation"]["url"].as_str().unwrap();
    let (page, invitation) = link.strip_prefix(&server.url).unwrap().split_once('#').unwrap();
    assert_eq!(server.request(page, &[], None).status(), 200);

    let join = |invitation: &str, nonce: &str| {
        let body = json!({"id": seat.id, "invitation": invitation, "nonce": nonce.repeat(32)});
        server.ask("join", &body)
    };
    assert_eq!(join(&seat.id, "a").0, 403);
    assert_eq!(join(invitation, "").0, 400);
    let guest = Seat::from(join(invitation, "a"));
    assert_eq!(Seat::from(join(invitation, "a")).token, guest.token);
    assert_eq!(join(invitation, "b").0, 409);
    assert_eq!(server.sit(&guest).await.welcome["you"], "two");
}

#[tokio::test]
async fn a_rematch_needs_both_players_and_changes_who_starts() {
    let server = Server::start();
    let mut duel = server.duel(json!({"turn_seconds": 600}), [&plain_fleet(); 2]).await;
    let [host, guest] = &mut duel.sockets;
    for kind in ["resign", "rematch", "rematch", "ping"] {
        host.send(json!({"type": kind})).await;
    }
    host.next_of("pong").await;
    assert_eq!(host.state["ending"]["to_player"]["one"]["detail"], "You resigned.");
    assert_eq!(
        (&host.state["rematch_offer"], &host.state["rematch"]),
        (&json!("one"), &Value::Null)
    );
    guest.send(json!({"type": "rematch"})).await;
    let id = host.until(|state| state["rematch"].is_string()).await["rematch"].as_str().unwrap();

    let mut sockets = Vec::new();
    for seat in &duel.seats {
        let socket = sockets.push_mut(server.connect(id, Some(&seat.token), 0).await);
        socket.send(json!({"type": "place", "ships": plain_fleet()})).await;
    }
    assert_eq!(sockets[0].until(|state| state["turn"].is_object()).await["turn"]["side"], "two");
    assert_eq!(sockets[0].welcome["turn_seconds"], 600);
}

#[tokio::test]
async fn either_player_can_call_off_a_rematch_that_the_other_has_not_come_to() {
    let server = Server::start();
    let mut duel = server.duel(json!({}), [&plain_fleet(); 2]).await;
    duel.sockets[0].send(json!({"type": "resign"})).await;
    for (seat, side) in duel.seats.iter().zip(["one", "two"]) {
        let [host, guest] = &mut duel.sockets;
        host.send(json!({"type": "rematch"})).await;
        guest.until(|state| state["rematch_offer"] == "one").await;
        guest.send(json!({"type": "rematch"})).await;
        let id = &guest.until(|state| state["rematch"].is_string()).await["rematch"];
        let mut alone = server.connect(id.as_str().unwrap(), Some(&seat.token), 0).await;
        alone.send(json!({"type": "cancel"})).await;
        assert!(guest.until(|state| state["rematch_cancelled"] == side).await["rematch"].is_null());
    }
}

#[tokio::test]
async fn the_clock_runs_while_a_player_is_away() {
    let server = Server::start();
    let duel = server.duel(json!({"turn_seconds": 1}), [&plain_fleet(); 2]).await;
    let [host, mut guest] = duel.sockets;
    drop(host);
    let over = guest.until(|s| s["ending"].is_object() && s["connected"]["one"] == false).await;
    assert_eq!(over["ending"]["to_player"]["one"]["detail"], "You ran out of time.");
}

#[tokio::test]
async fn the_first_clock_waits_until_both_players_are_there() {
    let server = Server::start();
    let seat = server.create(&json!({"turn_seconds": 600, "first": "two"}));
    let mut host = server.sit(&seat).await;
    host.send(json!({"type": "place", "ships": plain_fleet()})).await;
    host.until(|state| state["players"]["one"]["placed"] == true).await;
    let mut guest = server.sit(&server.join(&host)).await;
    drop(host);
    guest.until(|state| state["connected"]["one"] == false).await;
    guest.send(json!({"type": "place", "ships": plain_fleet()})).await;
    guest.fire(1, &["A1"]).await;
    let turn = &guest.until(|state| state["played"] == 1).await["turn"];
    assert_eq!((&turn["side"], &turn["milliseconds_left"]), (&json!("one"), &Value::Null));
    assert!(server.sit(&seat).await.state["turn"]["milliseconds_left"].as_u64() > Some(500_000));
}

#[tokio::test]
async fn the_first_clock_waits_for_a_page_that_is_out_of_sight() {
    let server = Server::start();
    let seat = server.create(&json!({"turn_seconds": 600, "first": "one"}));
    let mut host = server.sit(&seat).await;
    host.send(json!({"type": "place", "ships": plain_fleet()})).await;
    host.send(json!({"type": "ping", "hidden": true})).await;
    host.next_of("pong").await;
    let mut guest = server.sit(&server.join(&host)).await;
    guest.send(json!({"type": "place", "ships": plain_fleet()})).await;
    assert_eq!(guest.until(|state| state["turn"].is_object()).await["clock_waits"], true);

    let hello = json!({"type": "hello", "token": seat.token, "hidden": true});
    assert_eq!(server.greet(&seat.id, hello).await.next_of("update").await["clock_waits"], true);
    host.send(json!({"type": "ping", "hidden": false})).await;
    guest.until(|state| state["turn"]["milliseconds_left"].as_u64() > Some(500_000)).await;
}

#[tokio::test]
async fn a_host_can_cancel_when_the_friend_never_places_a_fleet() {
    let server = Server::start();
    let seat = server.create(&json!({}));
    let mut host = server.sit(&seat).await;
    let _guest = server.sit(&server.join(&host)).await;
    host.send(json!({"type": "place", "ships": plain_fleet()})).await;
    assert_eq!(host.refused(json!({"type": "cancel"})).await, "no-such-game");
    assert_eq!(server.ask("summary", &json!({"id": seat.id})).0, 404);
}

#[tokio::test]
async fn the_score_runs_across_rematches_and_a_restart() {
    let mut server = Server::start();
    let seat = server.create(&json!({"companion": ""}));
    let mut id = seat.id;
    for (loser, wins) in [
        ("one", Value::Null),
        ("one", json!({"one": 0, "two": 2})),
        ("two", json!({"one": 1, "two": 2})),
    ] {
        let mut screen = server.connect(&id, Some(&seat.token), 0).await;
        screen.send(json!({"type": "resign", "side": loser})).await;
        screen.send(json!({"type": "rematch"})).await;
        let state = screen.until(|state| state["rematch"].is_string()).await;
        assert_eq!(state["wins"], wins);
        id = state["rematch"].as_str().unwrap().into();
        server.stop(Stop::Kill);
        server.start_again();
    }
}

#[tokio::test]
async fn cancelling_never_resigns_and_a_ticket_comes_back_either_way() {
    let server = Server::start();
    let [mut host, _guest] = server.duel(json!({}), [&plain_fleet(); 2]).await.sockets;
    host.send(json!({"type": "cancel", "ticket": 7})).await;
    let refusal = host.next_of("error").await;
    assert_eq!((&refusal["code"], &refusal["ticket"]), (&json!("not-now"), &json!(7)));
    assert_eq!(host.refused(json!({"type": "resign", "side": "two"})).await, "forbidden");
    for ticket in [8, 9] {
        host.send(json!({"type": "resign", "ticket": ticket})).await;
        assert_eq!(host.until(|state| state["ticket"] == ticket).await["ending"]["winner"], "two");
    }
}

#[tokio::test]
async fn a_shared_screen_moves_for_both_and_is_sent_neither_fleet() {
    let server = Server::start();
    let mut screen = server.sit(&server.create(&json!({"companion": "", "first": "one"}))).await;
    for side in ["one", "two"] {
        screen.send(json!({"type": "place", "ships": plain_fleet(), "side": side})).await;
    }
    screen.fire(1, &["A1"]).await;
    screen.fire(2, &["A1"]).await;
    screen.until(|state| state["played"] == 2).await;
    let mut updates = screen.heard.iter().filter(|message| message["type"] == "update");
    assert!(updates.all(|state| state["fleets"] == json!({"one": null, "two": null})));
}

#[tokio::test]
async fn a_hint_counts_once_in_a_turn_and_the_review_judges_every_shot() {
    let server = Server::start();
    let seat = server.create(&json!({"computer": "random", "first": "one"}));
    let mut socket = server.sit(&seat).await;
    socket.send(json!({"type": "place", "ships": plain_fleet()})).await;
    socket.until(|state| state["turn"].is_object()).await;
    for _ in 0..3 {
        socket.send(json!({"type": "hint"})).await;
        // This comes first, however long the hint takes.
        socket.next_of("pong").await;
        assert!(socket.next_of("hint").await["text"].as_str().unwrap().contains("ship of two"));
    }
    socket.fire(1, &["A1"]).await;
    socket.until(|state| state["played"] == 2).await;
    socket.send(json!({"type": "resign"})).await;
    socket.until(|state| state["ending"].is_object()).await;

    assert_eq!(server.get(&format!("/api/games/{}/record", seat.id)).1["help"]["one"]["hints"], 1);
    let (_, review) = server.ask("review", &json!({"id": seat.id}));
    assert_eq!(review["shots"].as_array().unwrap().len(), 2);
    assert_eq!(review["shots"][0]["shot"]["at"], "A1");
    assert!((review["shots"][0]["heat"][0][0].as_f64().unwrap() - 0.08).abs() < 0.02);
    assert_eq!(review["shots"][0]["fault"], true);
    let retry = |number: u64, at: &str| {
        server.ask("retry", &json!({"id": seat.id, "retry": {"number": number, "at": at}}))
    };
    assert_eq!(
        [retry(1, "J10").1["good"].clone(), retry(1, "E5").1["good"].clone()],
        [false, true]
    );
    assert_eq!([retry(1, "K1").0, retry(3, "E5").0], [400, 409]);
    assert_eq!(review["performance"]["one"]["score"], Value::Null, "one shot tells nothing");
    let score = |shots: u64| json!({"rules": "classic", "shots": shots, "shots_lost": 2, "faults": {"no-room": [2, 2]}});
    let (_, said) = server.ask("progress", &json!({"scores": [score(25), score(2)]}));
    assert_eq!(said["rates"], json!([4.0, null]));
    assert!(
        said["sentences"][1].as_str().unwrap().starts_with("Your commonest fault is "),
        "{said}"
    );
}

#[test]
fn bad_requests_are_told_why() {
    let server = Server::start();
    let position = |shots: Value| json!({"rules": "classic", "shots": shots});
    for (path, body, status, cause) in [
        ("new-game", json!({"rules": "chess"}), 400, "`chess` is no rule set"),
        ("new-game", json!({"computer": "oracle"}), 400, "oracle"),
        ("new-game", json!({"turn_seconds": 0}), 400, "1 to 600 seconds"),
        ("new-game", json!({"name": "é".repeat(41)}), 400, "40 characters"),
        ("new-game", json!({"name": "x".repeat(9000)}), 413, "8 KiB"),
        (
            "check-files",
            json!({"files": [{"name": "a", "contents": "AAAA".repeat(360_000)}]}),
            413,
            "1 MiB",
        ),
        ("check-files", json!({"files": [{"name": "a", "contents": "?"}]}), 400, "Invalid symbol"),
        ("join", json!({"id": "none", "invitation": ""}), 404, "no such game"),
        ("odds", position(json!(["A1:splash"])), 400, "E5:miss"),
        ("odds", position(json!(["A1:hit", "A2:miss", "B1:miss"])), 422, "B1"),
    ] {
        let (got, answer) = server.ask(path, &body);
        assert_eq!(got, status, "{answer}");
        assert!(answer["message"].as_str().unwrap().contains(cause), "{answer}");
    }
}
