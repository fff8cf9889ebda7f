//! The real server on a free loopback port, and a client for it. The benchmark uses them too.

#![allow(dead_code, unreachable_pub, reason = "the benchmark uses only a part")]

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, ExitStatus, Stdio};
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async_with_config};

use crate::common::{BINARY, system};

pub const TIMEOUT: Duration = Duration::from_secs(60);

pub enum Stop {
    CtrlC,
    /// As a service manager does.
    Service,
    Kill,
}

pub struct Server {
    child: Child,
    pub url: String,
    pub folder: TempDir,
    agent: ureq::Agent,
}

impl Server {
    pub fn start() -> Server {
        Server::start_in(tempfile::tempdir().unwrap(), &[])
    }

    /// Uses `games.sqlite` in `folder`, and keeps standard error in `log` there.
    pub fn start_in(folder: TempDir, options: &[&str]) -> Server {
        let (child, url) = launch(folder.path(), options);
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        Server { child, url, folder, agent: config.timeout_global(Some(TIMEOUT)).build().into() }
    }

    #[cfg(unix)]
    pub fn pid(&self) -> rustix::process::Pid {
        rustix::process::Pid::from_child(&self.child)
    }

    pub fn stop(&mut self, how: Stop) -> ExitStatus {
        match how {
            #[cfg(unix)]
            Stop::Service => {
                rustix::process::kill_process(self.pid(), rustix::process::Signal::TERM).unwrap();
            }
            Stop::Kill => self.child.kill().unwrap(),
            _ => system::press_ctrl_c(&self.child),
        }
        self.child.wait().unwrap()
    }

    pub fn start_again(&mut self) {
        (self.child, self.url) = launch(self.folder.path(), &[]);
    }

    pub fn database(&self) -> PathBuf {
        self.folder.path().join("games.sqlite")
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("log")).unwrap()
    }

    /// Posts `body`, or gets if there is none.
    pub fn request(
        &self,
        path: &str,
        headers: &[(&str, &str)],
        body: Option<&[u8]>,
    ) -> ureq::http::Response<String> {
        let method = if body.is_some() { "POST" } else { "GET" };
        let mut request =
            ureq::http::Request::builder().method(method).uri(self.url.clone() + path);
        for &(name, value) in headers {
            request = request.header(name, value);
        }
        let response = self.agent.run(request.body(body.unwrap_or_default()).unwrap()).unwrap();
        response.map(|mut body| body.read_to_string().unwrap())
    }

    pub fn get(&self, path: &str) -> (u16, Value) {
        status_and_json(&self.request(path, &[], None))
    }

    /// Makes a request of the page's. It gives the status, and the answer or the refusal.
    pub fn ask(&self, kind: &str, fields: &Value) -> (u16, Value) {
        let mut request = fields.clone();
        request["type"] = kind.into();
        let route = if kind == "check-files" { "/api/check-files" } else { "/api/ask" };
        let response = self.request(route, &[], Some(request.to_string().as_bytes()));
        let (status, json) = status_and_json(&response);
        (status, json.get("answer").unwrap_or(&json).clone())
    }

    pub fn create(&self, terms: &Value) -> Seat {
        Seat::from(self.ask("new-game", terms))
    }

    pub fn join(&self, host: &Socket) -> Seat {
        let url = host.welcome["invitation"]["url"].as_str().unwrap();
        let (id, invitation) = url.rsplit_once('/').unwrap().1.split_once('#').unwrap();
        let body = json!({"id": id, "invitation": invitation, "name": "Guest"});
        Seat::from(self.ask("join", &body))
    }

    pub fn socket_url(&self, id: &str) -> String {
        format!("{}/api/games/{id}/socket", self.url.replacen("http", "ws", 1))
    }

    /// A socket that has sent `hello` and read nothing.
    pub async fn greet(&self, id: &str, hello: Value) -> Socket {
        let config = WebSocketConfig::default().read_buffer_size(2048);
        let connected = connect_async_with_config(self.socket_url(id), Some(config), true).await;
        let stream = connected.unwrap().0;
        let mut socket = Socket { stream, welcome: Value::Null, state: Value::Null, heard: vec![] };
        socket.send(hello).await;
        socket
    }

    /// A socket that has read its welcome and its first update.
    pub async fn connect(&self, id: &str, token: Option<&str>, since: usize) -> Socket {
        let hello = json!({"type": "hello", "token": token, "since": since});
        let mut socket = self.greet(id, hello).await;
        socket.welcome = socket.next_of("welcome").await;
        socket.next_of("update").await;
        socket
    }

    pub async fn sit(&self, seat: &Seat) -> Socket {
        self.connect(&seat.id, Some(&seat.token), 0).await
    }

    /// A game between two people, with both fleets placed and the host to shoot.
    pub async fn duel(&self, mut terms: Value, fleets: [&Value; 2]) -> Duel {
        terms["first"] = json!("one");
        let seat = self.create(&terms);
        let host = self.sit(&seat).await;
        let seats = [seat, self.join(&host)];
        let mut sockets = [host, self.sit(&seats[1]).await];
        for (socket, ships) in sockets.iter_mut().zip(fleets) {
            socket.send(json!({"type": "place", "ships": ships})).await;
        }
        for socket in &mut sockets {
            socket.until(|state| state["turn"].is_object() || state["ending"].is_object()).await;
        }
        Duel { id: seats[0].id.clone(), seats, sockets }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn launch(folder: &Path, options: &[&str]) -> (Child, String) {
    let mut command = system::interruptible();
    if cfg!(unix) {
        // With this signal ignored, a limit on file size acts like a full disk.
        command = system::shell(r#"trap '' XFSZ; exec "$@""#);
        command.args(["sh", BINARY]);
    }
    let mut child = command
        .arg("serve")
        .args(["--listen", "127.0.0.1:0", "--db", "games.sqlite"])
        .args(options)
        .current_dir(folder)
        .stdout(Stdio::piped())
        .stderr(File::create(folder.join("log")).unwrap())
        .spawn()
        .unwrap();
    let mut line = String::new();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
    let url = line.split_whitespace().find(|word| word.starts_with("http://"));
    (child, url.expect("the first line has the URL").to_owned())
}

fn status_and_json(response: &ureq::http::Response<String>) -> (u16, Value) {
    (response.status().as_u16(), serde_json::from_str(response.body()).unwrap())
}

#[derive(Clone)]
pub struct Seat {
    pub id: String,
    pub token: String,
}

impl From<(u16, Value)> for Seat {
    fn from((status, answer): (u16, Value)) -> Seat {
        assert_eq!(status, 200, "{answer}");
        let text = |key| answer[key].as_str().unwrap().to_owned();
        Seat { id: text("id"), token: text("token") }
    }
}

pub type Stream = WebSocketStream<MaybeTlsStream<TcpStream>>;

pub struct Socket {
    pub stream: Stream,
    pub welcome: Value,
    /// The latest update.
    pub state: Value,
    pub heard: Vec<Value>,
}

impl Socket {
    pub async fn send(&mut self, message: Value) {
        // A socket that has closed shows when it is read.
        let _ = self.stream.send(Message::text(message.to_string())).await;
    }

    pub async fn fire(&mut self, number: usize, cells: &[&str]) {
        self.send(json!({"type": "fire", "number": number, "cells": cells})).await;
    }

    /// The next message, or `None` once the socket has closed.
    pub async fn next(&mut self) -> Option<Value> {
        loop {
            let message = tokio::time::timeout(TIMEOUT, self.stream.next()).await;
            if let Message::Text(text) = message.expect("the server said nothing")?.ok()? {
                let message: Value = serde_json::from_str(&text).unwrap();
                if message["type"] == "update" {
                    self.state = message.clone();
                }
                self.heard.push(message.clone());
                return Some(message);
            }
        }
    }

    /// The next message of a type. Any other error fails the test.
    pub async fn next_of(&mut self, kind: &str) -> Value {
        loop {
            let message = self.next().await.expect("the socket closed");
            if message["type"] == kind {
                return message;
            }
            assert_ne!(message["type"], "error", "{message}");
        }
    }

    pub async fn until(&mut self, holds: impl Fn(&Value) -> bool) -> &Value {
        while !holds(&self.state) {
            self.next_of("update").await;
        }
        &self.state
    }

    /// The code of the error that `message` gets.
    pub async fn refused(&mut self, message: Value) -> Value {
        self.send(message).await;
        self.next_of("error").await["code"].take()
    }
}

pub struct Duel {
    pub id: String,
    /// The host's, then the guest's.
    pub seats: [Seat; 2],
    pub sockets: [Socket; 2],
}

impl Duel {
    /// Fires for whoever must, and waits until both have heard.
    pub async fn fire(&mut self, cells: &[&str]) {
        let state = &self.sockets[0].state;
        let number = state["played"].as_u64().unwrap() as usize + 1;
        self.sockets[usize::from(state["turn"]["side"] == "two")].fire(number, cells).await;
        for socket in &mut self.sockets {
            socket.until(|state| state["played"] == number).await;
        }
    }
}

/// The classic fleet, with each ship running right from its cell.
pub fn fleet(corners: [&str; 5]) -> Value {
    let names = ["Carrier", "Battleship", "Cruiser", "Submarine", "Destroyer"];
    let ship = |(name, at)| json!({"name": name, "at": at, "direction": "right"});
    names.into_iter().zip(corners).map(ship).collect()
}

/// A fleet that shots in reading order take 92 turns to sink.
pub fn plain_fleet() -> Value {
    fleet(["A2", "A4", "A6", "A8", "A10"])
}

/// The cell at `index` in reading order.
pub fn cell(index: usize) -> String {
    format!("{}{}", char::from(b'A' + (index % 10) as u8), index / 10 + 1)
}
