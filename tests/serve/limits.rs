use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::net::{Shutdown, TcpStream};
use std::thread;
use std::time::Instant;

use futures_util::{StreamExt, stream};
use serde_json::{Value, json};
use tokio::task::JoinHandle;

use crate::client::{Server, TIMEOUT};

/// A socket that stays open, and answers pings, until it is aborted; or the refusal that it got.
async fn enter(server: &Server, id: &str, token: Option<&str>) -> Result<JoinHandle<()>, Value> {
    let mut socket = server.greet(id, json!({"type": "hello", "token": token, "since": 0})).await;
    let answer = socket.next().await.unwrap();
    if answer["type"] != "welcome" {
        assert_eq!(socket.next().await, None);
        return Err(answer);
    }
    Ok(tokio::spawn(async move {
        while socket.next().await.is_some() {
            socket.heard.clear();
        }
    }))
}

async fn assert_room_for(server: &Server, id: &str, token: Option<&str>, most: usize) {
    // A few at a time, or on a busy machine the last would pass the server's timeout.
    let entering = stream::iter(0..most).map(|_| enter(server, id, token)).buffer_unordered(16);
    let entered: Vec<_> = entering.collect().await;
    let open: Vec<JoinHandle<()>> = entered.into_iter().map(Result::unwrap).collect();
    assert_eq!(enter(server, id, token).await.unwrap_err()["code"], "too-many");
    open[0].abort();
    let start = Instant::now();
    while enter(server, id, token).await.is_err() {
        assert!(start.elapsed() < TIMEOUT, "a place that was left is not free");
    }
}

#[tokio::test]
async fn a_game_holds_300_spectators_who_cannot_crowd_out_a_player() {
    let server = Server::start();
    let seat = server.create(&json!({}));
    assert_room_for(&server, &seat.id, None, 300).await;
    assert_eq!(server.sit(&seat).await.state["spectators"], 300);
}

#[tokio::test]
async fn a_seat_holds_16_sockets_and_leaves_others_their_room() {
    let server = Server::start();
    let seat = server.create(&json!({}));
    assert_room_for(&server, &seat.id, Some(&seat.token), 16).await;
    assert_eq!(server.connect(&seat.id, None, 0).await.state["spectators"], 1);
}

#[test]
fn an_address_gets_a_burst_of_2000_requests_and_then_200_a_second() {
    let server = Server::start();
    let start = Instant::now();
    let stream = TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
    stream.set_read_timeout(Some(TIMEOUT)).unwrap();
    // Sent without waiting for answers, so that even a slow machine outruns the rate.
    // They have no body, so each that is let in gets 400. Refusing one with a body unread would
    // close the connection, and Windows then drops the answers that are still on their way.
    let request = b"POST /api/ask HTTP/1.1\r\nHost: a\r\nX-Forwarded-For: 192.0.2.1\r\n\r\n";
    let statuses: Vec<String> = thread::scope(|scope| {
        scope.spawn(|| (0..20_000).try_for_each(|_| (&stream).write_all(request)));
        let lines = BufReader::new(&stream).lines().map_while(Result::ok);
        let all = lines.filter_map(|line| Some(line.split_once("HTTP/1.1 ")?.1[..3].to_owned()));
        let mut statuses = Vec::new();
        for status in all.take(20_000) {
            statuses.push(status);
            if statuses.last().is_some_and(|status| status != "400") {
                break;
            }
        }
        stream.shutdown(Shutdown::Both).unwrap();
        statuses
    });
    let most = 2000 + (200.0 * start.elapsed().as_secs_f64()) as usize;
    let (refusal, answered) = statuses.split_last().unwrap();
    assert_eq!(refusal, "429");
    assert!((2000..=most).contains(&answered.len()), "{} of {most}", answered.len());

    let ask = |address| {
        server.request("/api/ask", &[("x-forwarded-for", address)], Some(br#"{"type":"options"}"#))
    };
    assert_eq!(ask("192.0.2.2").status(), 200);
    while ask("192.0.2.1").status() != 200 {
        assert!(start.elapsed() < 2 * TIMEOUT, "the allowance does not come back");
    }
}

#[test]
fn a_new_game_is_held_to_its_limits() {
    let server = Server::start();
    let start = r#"{"type":"new-game"}"#;
    let padded = |size: usize| format!("{start:size$}");
    for (body, status) in [
        (json!({"type": "new-game", "name": "é".repeat(40)}).to_string(), 200),
        (json!({"type": "new-game", "name": "é".repeat(41)}).to_string(), 400),
        (json!({"type": "new-game", "turn_seconds": 600}).to_string(), 200),
        (json!({"type": "new-game", "turn_seconds": 601}).to_string(), 400),
        (padded(8 << 10), 200),
        (padded((8 << 10) + 1), 413),
    ] {
        let answer = server.request("/api/ask", &[], Some(body.as_bytes()));
        assert_eq!(answer.status(), status, "{body:.40}");
    }
}

#[test]
fn rules_of_one_s_own_are_held_to_their_limits_on_every_route() {
    let server = Server::start();
    let rules = |rows: usize, count: usize, volley: usize| {
        let fleet = [json!({"name": "Buoy", "length": 1, "count": count})];
        json!({"rows": rows, "columns": 15, "turn": "salvo", "volley": volley, "fleet": fleet})
    };
    for (path, mut body) in [
        ("check-rules", json!({})),
        ("new-game", json!({})),
        ("shuffle-fleet", json!({})),
        ("check-fleet", json!({"ships": []})),
        ("odds", json!({"shots": []})),
    ] {
        for (rules, refusal) in [
            (rules(15, 20, 20), None),
            (rules(16, 20, 20), Some("at most 15 rows")),
            (rules(15, 21, 20), Some("at most 20 ships")),
            (rules(15, usize::MAX, 20), Some("at most 20 ships")),
            (rules(15, 20, 21), Some("at most 20 shots")),
            (json!({"voley": 3}), Some("`voley` is no field")),
            (json!({"rows": 5}), Some("missing field `columns`")),
        ] {
            body["rules"] = rules;
            let (status, answer) = server.ask(path, &body);
            assert_eq!(status, if refusal.is_some() { 400 } else { 200 }, "{path}: {answer}");
            assert!(refusal.is_none_or(|why| answer.to_string().contains(why)), "{answer}");
        }
    }
}

#[test]
fn a_client_that_stops_reading_is_dropped() {
    let server = Server::start();
    let stream = TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
    stream.set_write_timeout(Some(TIMEOUT)).unwrap();
    // The answers fill every buffer between the two, and then the requests do.
    let request = b"GET /style/base.css HTTP/1.1\r\nHost: a\r\n\r\n".repeat(1000);
    let error = std::iter::repeat_with(|| (&stream).write_all(&request)).find_map(Result::err);
    let kind = error.unwrap().kind();
    assert!(![ErrorKind::WouldBlock, ErrorKind::TimedOut].contains(&kind), "it is still connected");
}
