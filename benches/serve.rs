//! Live games between people, on loopback, with the client on the same machine.
//!
//! Every game has two sockets and shoots on a fixed schedule. A shot's latency runs from when it was
//! due until its shooter is told the outcome, so a server that falls behind cannot hide it.
//! The loads rise until one misses the target. `cargo bench --bench serve -- GAMES` runs just one.

#![allow(clippy::print_stdout)]

#[path = "../tests/serve/client.rs"]
mod client;
mod common;

use std::fs;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use client::{Duel, Server, Socket, TIMEOUT, cell, plain_fleet};
use futures_util::{SinkExt, StreamExt};
use rustix::process::{Pid, Resource, Rlimit, getpid, getrlimit, setrlimit};
use serde_json::json;
use tokio::runtime::{Builder, Runtime};
use tokio::time::{Instant, sleep_until, timeout_at};
use tokio_tungstenite::tungstenite::Message;

const SECONDS: u32 = 20;
const TARGET: Duration = Duration::from_millis(50);

#[derive(Clone, Copy)]
struct Load {
    games: u32,
    /// Shots a second in each game.
    pace: u32,
    /// Whether the analysis board is kept busy meanwhile.
    solver: bool,
}

fn main() {
    let files = getrlimit(Resource::Nofile).maximum;
    setrlimit(Resource::Nofile, Rlimit { current: files, maximum: files }).unwrap();
    // Both ends need a file descriptor for each socket. Past that, the games shoot faster instead.
    let most = files.map_or(u32::MAX, |files| (files.min(1 << 20) as u32).saturating_sub(100) / 2);
    let load = |shots: u32, solver| {
        let pace = shots.div_ceil(most.min(12_000));
        Load { games: shots / pace, pace, solver }
    };
    let loads = match std::env::args().find_map(|word| word.parse().ok()) {
        Some(games) => vec![load(games, false)],
        None => [
            (2000, false),
            (2000, true),
            (5000, false),
            (9000, false),
            (14_000, false),
            (20_000, false),
        ]
        .map(|(shots, solver)| load(shots, solver))
        .into(),
    };
    let runtime = Builder::new_current_thread().enable_all().build().unwrap();
    println!(
        "| Games | Shots a second | Solver | Median | 99% | Slowest | Peak memory | Cores used: server, client | Load average before |"
    );
    println!("|---|---|---|---|---|---|---|---|---|");
    for load in loads {
        if measure(&runtime, load) > TARGET && !load.solver {
            return println!("The last load misses the target: 99% within {TARGET:?}.");
        }
    }
}

/// Prints a row, and returns the 99th percentile.
fn measure(runtime: &Runtime, load: Load) -> Duration {
    let load_average = fs::read_to_string("/proc/loadavg").unwrap_or_default();
    // The temporary folder may be in memory, where commits would be free.
    let server = Server::start_in(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap(), &[]);
    let duels = runtime.block_on(seat_everyone(&server, load.games));
    let done = AtomicBool::new(false);
    let processes = [server.pid(), getpid()];
    let (start, before) = (Instant::now(), processes.map(cpu_seconds));
    let mut latencies = std::thread::scope(|scope| {
        for _ in 0..if load.solver { 4 } else { 0 } {
            scope.spawn(|| keep_the_solver_busy(&server, &done));
        }
        let latencies = runtime.block_on(play_all(duels, load));
        done.store(true, Ordering::Relaxed);
        latencies
    });
    let cores = |i: usize| (cpu_seconds(processes[i]) - before[i]) / start.elapsed().as_secs_f64();
    assert_eq!(latencies.len() as u32, load.games * load.pace * SECONDS);
    latencies.sort_unstable();
    let [median, high, slowest] = [50, 99, 100].map(|p| latencies[(latencies.len() - 1) * p / 100]);
    let ms = |time: Duration| format!("{:.1} ms", time.as_secs_f64() * 1e3);
    println!(
        "| {} | {} | {} | {} | {} | {} | {} | {:.2}, {:.2} | {} |",
        load.games,
        load.games * load.pace,
        if load.solver { "busy" } else { "idle" },
        ms(median),
        ms(high),
        ms(slowest),
        peak_memory(&server).map_or("unknown".into(), |kib| format!("{} MiB", kib >> 10)),
        cores(0),
        cores(1),
        load_average.split(' ').next().unwrap_or_default(),
    );
    high
}

/// Each game is a task that keeps its sockets alive until it is sent its first due time.
type Start = tokio::sync::oneshot::Sender<(Instant, u32)>;
type Game = (Start, tokio::task::JoinHandle<Vec<Duration>>);

async fn seat_everyone(server: &Server, games: u32) -> Vec<Game> {
    let mut seated = Vec::new();
    for _ in 0..games {
        let Duel { sockets, .. } = server.duel(json!({}), [&plain_fleet(); 2]).await;
        let mut streams = sockets.map(|Socket { stream, .. }| stream);
        let (start, started) = tokio::sync::oneshot::channel();
        let game = tokio::spawn(async move {
            let (first, pace) = listen_until(&mut streams, started).await.unwrap();
            play(streams, first, pace).await
        });
        seated.push((start, game));
    }
    seated
}

async fn play_all(games: Vec<Game>, load: Load) -> Vec<Duration> {
    let first = Instant::now() + Duration::from_secs(1);
    let spacing = Duration::from_secs(1) / (load.games * load.pace);
    let mut playing = Vec::new();
    for ((start, game), index) in games.into_iter().zip(0..) {
        start.send((first + spacing * index, load.pace)).unwrap();
        playing.push(game);
    }
    let mut latencies = Vec::new();
    for game in playing {
        latencies.extend(game.await.unwrap());
    }
    latencies
}

async fn play(mut streams: [client::Stream; 2], first: Instant, pace: u32) -> Vec<Duration> {
    let mut latencies = Vec::new();
    for turn in 0..pace * SECONDS {
        let due = first + Duration::from_secs(turn.into()) / pace;
        listen_until(&mut streams, sleep_until(due)).await;
        let (shooter, number) = (&mut streams[turn as usize % 2], turn + 1);
        let shot = json!({"type": "fire", "number": number, "cells": [cell(turn as usize / 2)]});
        shooter.send(Message::text(shot.to_string())).await.unwrap();
        let shown = format!(r#""played":{number},"#);
        loop {
            let message = timeout_at(due + TIMEOUT, shooter.next()).await.expect("an answer");
            if matches!(message.unwrap().unwrap(), Message::Text(text) if text.contains(&shown)) {
                break;
            }
        }
        latencies.push(due.elapsed());
    }
    // Leaving early would put thousands of goodbyes among the last shots of other games.
    let end = first + Duration::from_secs((SECONDS + 1).into());
    listen_until(&mut streams, sleep_until(end)).await;
    latencies
}

/// Reads both sockets, as browsers would, until `event`.
async fn listen_until<T>(streams: &mut [client::Stream; 2], event: impl Future<Output = T>) -> T {
    let [host, guest] = streams;
    tokio::pin!(event);
    loop {
        let message = tokio::select! {
            biased;
            outcome = &mut event => return outcome,
            message = host.next() => message,
            message = guest.next() => message,
        };
        message.expect("the socket stays open").unwrap();
    }
}

fn keep_the_solver_busy(server: &Server, done: &AtomicBool) {
    let position = json!({"rules": "battle-of-ships", "shots": ["E5:miss", "C7:hit"]});
    let end = Instant::now() + TIMEOUT * 2;
    while !done.load(Ordering::Relaxed) && Instant::now() < end {
        assert_eq!(server.ask("odds", &position).0, 200);
    }
}

/// User and system time, which Linux counts in hundredths of a second.
fn cpu_seconds(process: Pid) -> f64 {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).unwrap_or_default();
    let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
    fields.skip(11).take(2).filter_map(|ticks| ticks.parse::<f64>().ok()).sum::<f64>() / 100.0
}

/// In KiB, on Linux.
fn peak_memory(server: &Server) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{}/status", server.pid())).ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}
