//! What is said on a socket.

use battleship_core::{BySide, Cell, Ending, NamedShip, Side};
use qrcodegen::{QrCode, QrCodeEcc};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::shapes::{self, PlayerShape, ShipShape, ShotShape};
use super::site::LinkBase;
use crate::play::{Presence, Table};
use crate::refusal::Explanation;
use crate::secret::Secret;
use crate::store::Uptime;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(super) enum Incoming {
    /// The first message. The token travels here because proxies log URLs.
    Hello {
        token: Option<Secret>,
        /// How many events the client already has.
        #[serde(default)]
        since: usize,
    },
    Place {
        ships: Vec<NamedShip>,
    },
    Fire {
        /// The number that the event will have.
        number: usize,
        cells: Vec<Cell>,
    },
    Hint,
    Resign,
    Rematch,
    /// Browsers cannot see the protocol's own pings.
    Ping,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(super) enum Outgoing<'a> {
    Welcome(Welcome),
    Update(Box<Update<'a>>),
    Hint { played: usize, position: Value },
    Error(Explanation),
    Pong,
}

/// What never changes.
#[derive(Serialize)]
pub(super) struct Welcome {
    you: Option<Side>,
    rules: Value,
    turn_seconds: Option<u32>,
    watch_url: String,
    links_are_local: bool,
    invitation: Option<Invitation>,
}

#[derive(Serialize)]
struct Invitation {
    url: String,
    /// The URL's QR code, as rows of `0` and `1`.
    qr: Vec<String>,
}

impl Welcome {
    pub(super) fn new(table: &Table, seat: Option<(Side, &Secret)>, base: &LinkBase) -> Welcome {
        let waiting = seat.filter(|&(side, _)| !table.is_seated(!side));
        let invitation = waiting.map(|(_, token)| {
            // No browser sends what follows a `#`, so the invitation is in nobody's log.
            let url = format!("{}/join/{}#{}", base.url, table.id(), token.invitation().reveal());
            Invitation { qr: qr_code(&url).unwrap_or_default(), url }
        });
        Welcome {
            you: seat.map(|(side, _)| side),
            rules: shapes::rules(table.view().rules()),
            turn_seconds: table.view().turn_seconds(),
            watch_url: format!("{}/game/{}", base.url, table.id()),
            links_are_local: base.local,
            invitation,
        }
    }
}

fn qr_code(text: &str) -> Option<Vec<String>> {
    let code = QrCode::encode_text(text, QrCodeEcc::Medium).ok()?;
    let row = |y| (0..code.size()).map(|x| if code.get_module(x, y) { '1' } else { '0' }).collect();
    Some((0..code.size()).map(row).collect())
}

/// The events that a client lacks, and how the game stands after them.
#[derive(Serialize)]
pub(super) struct Update<'a> {
    events: Vec<Event<'a>>,
    played: usize,
    players: BySide<PlayerShape<'a>>,
    connected: BySide<bool>,
    spectators: usize,
    fleets: BySide<Option<Vec<ShipShape<'a>>>>,
    wrecks: BySide<Vec<ShipShape<'a>>>,
    turn: Option<Turn>,
    ending: Option<&'a Ending>,
    rematch_offer: Option<Side>,
    rematch: Option<&'a str>,
}

#[derive(Serialize)]
struct Event<'a> {
    number: usize,
    by: Side,
    shots: Vec<ShotShape<'a>>,
}

#[derive(Serialize)]
struct Turn {
    side: Side,
    shots: usize,
    milliseconds_left: Option<u64>,
}

impl<'a> Update<'a> {
    /// All but `fleets` comes from the spectator's view, and so is the same for every viewer.
    pub(super) fn new(
        table: &'a Table,
        presence: Presence,
        viewer: Option<Side>,
        since: usize,
        uptime: &Uptime,
    ) -> Update<'a> {
        let (view, rules) = (table.view(), table.view().rules());
        let events = view.events().iter().zip(1..).skip(since).map(|(event, number)| Event {
            number,
            by: event.by,
            shots: event.shots.iter().map(|&shot| shapes::shot(rules, shot)).collect(),
        });
        let milliseconds_left = table.deadline().map(|end| uptime.until(end).as_millis() as u64);
        let is_here = |side| presence.players[side] > 0 || table.computer_at(side).is_some();
        let fleets = table.fleets_seen_by(viewer);
        let (rematch_offer, rematch) = table.rematch();
        Update {
            events: events.collect(),
            played: view.events().len(),
            players: BySide::from_fn(|side| shapes::player(table, side)),
            connected: BySide::from_fn(is_here),
            spectators: presence.spectators,
            fleets: fleets.map(|fleet| fleet.map(|fleet| shapes::ships(rules, fleet.ships()))),
            wrecks: BySide::from_fn(|side| shapes::ships(rules, &view.target(!side).wrecks())),
            turn: view.turn().map(|turn| Turn {
                side: turn.side,
                shots: turn.shots,
                milliseconds_left,
            }),
            ending: view.ending(),
            rematch_offer,
            rematch,
        }
    }
}
