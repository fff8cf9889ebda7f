//! The server's own limits. The manual states each; those by address leave room for a school behind one.

use std::time::Duration;

#[derive(Clone, Copy)]
pub(crate) struct Rate {
    pub(crate) each_second: f64,
    pub(crate) burst: f64,
}

const DAY: u64 = 24 * 60 * 60;

/// A message on a socket, or the body of a request other than the next two.
pub(crate) const MESSAGE_BYTES: usize = 8 << 10;

/// A request with a player's scores. Twenty games with every kind of fault need this much.
pub(crate) const PROGRESS_BYTES: usize = 32 << 10;
/// A request that holds files. Base64 adds a third, and their names need room.
pub(crate) const UPLOAD_BYTES: usize = battleship_web::limits::UPLOAD_BYTES * 3 / 2;

pub(crate) const MESSAGES_BY_SOCKET: Rate = Rate { each_second: 20.0, burst: 200.0 };
pub(crate) const REQUESTS_BY_ADDRESS: Rate = Rate { each_second: 200.0, burst: 2000.0 };
pub(crate) const NEW_GAMES_BY_ADDRESS: Rate = Rate { each_second: 1.0, burst: 200.0 };
pub(crate) const CONNECTIONS_BY_ADDRESS: usize = 2000;

pub(crate) const OPEN_GAMES_BY_ADDRESS: i64 = 1000;
pub(crate) const OPEN_GAMES: i64 = 50_000;
pub(crate) const SOCKETS_BY_SEAT: usize = 16;
pub(crate) const SPECTATORS: usize = 300;

/// Jobs that may wait for the solver, in each of its queues.
pub(crate) const WAITING_MOVES: usize = 1024;
pub(crate) const WAITING_FLEETS: usize = 1024;
pub(crate) const WAITING_MEMORIES: usize = 64;
pub(crate) const WAITING_OWN_RULES: usize = 64;
pub(crate) const WAITING_POSITIONS: usize = 64;
pub(crate) const WAITING_REVIEWS: usize = 32;

/// How long a game is kept without a move: before its first shot, and after.
pub(crate) const UNSTARTED_LIFE: Duration = Duration::from_secs(7 * DAY);
pub(crate) const UNFINISHED_LIFE: Duration = Duration::from_secs(30 * DAY);

/// To send a request's head or a socket's greeting, or to take any of what the server sends.
pub(crate) const IO_TIMEOUT: Duration = Duration::from_secs(10);
/// For a whole request, with its wait in a queue.
pub(crate) const REQUEST_TIME: Duration = Duration::from_secs(120);
/// A socket is pinged this often, and dropped when it has answered neither of two pings.
pub(crate) const PING_EVERY: Duration = Duration::from_secs(10);
