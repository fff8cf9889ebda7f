//! A game in use, and who is at it.

use std::sync::Arc;

use battleship_core::Side;
use battleship_web::{Moment, Presence, Refusal};
use tokio::sync::{Mutex, MutexGuard, watch};

use super::hosted::{HostedGame, Writes};
use crate::limits;
use crate::store::{Store, Write};

/// The count of the sockets at a seat, or of the spectators'.
fn sockets(presence: &mut Presence, seat: Option<Side>) -> &mut usize {
    seat.map_or(&mut presence.spectators, |side| &mut presence.players[side])
}

/// The room as it stands. Each socket reads the latest when it can, so nothing queues behind a
/// slow one.
#[derive(Clone)]
pub(crate) struct Snapshot {
    /// Always the same as what is on the disk.
    pub(crate) hosted: Arc<HostedGame>,
    pub(crate) presence: Presence,
}

pub(crate) struct Room {
    pub(super) store: Arc<Store>,
    snapshot: watch::Sender<Snapshot>,
    changing: Mutex<()>,
}

/// Counts as present until it is dropped.
pub(crate) struct Attendance {
    room: Arc<Room>,
    seat: Option<Side>,
    is_hidden: bool,
}

impl Attendance {
    /// Takes note of whether the page is out of sight. One that comes into sight may start the clock.
    pub(crate) async fn set_hidden(&mut self, is_hidden: bool) {
        let Some(side) = self.seat.filter(|_| is_hidden != self.is_hidden) else { return };
        self.is_hidden = is_hidden;
        // No page shows this, so none is woken.
        self.room.snapshot.send_if_modified(|snapshot| {
            let in_sight = &mut snapshot.presence.in_sight[side];
            *in_sight = if is_hidden { *in_sight - 1 } else { *in_sight + 1 };
            false
        });
        if !is_hidden {
            // If this cannot be saved, the next change notices who is here instead.
            let _ = self.room.change(|_, _| Ok(Vec::new())).await;
        }
    }
}

impl Drop for Attendance {
    fn drop(&mut self) {
        self.room.snapshot.send_modify(|Snapshot { presence, .. }| {
            *sockets(presence, self.seat) -= 1;
            if let Some(side) = self.seat {
                presence.in_sight[side] -= usize::from(!self.is_hidden);
            }
        });
    }
}

impl Room {
    pub(super) fn new(hosted: HostedGame, store: Arc<Store>) -> Room {
        let snapshot = Snapshot { hosted: Arc::new(hosted), presence: Presence::default() };
        Room { store, snapshot: watch::Sender::new(snapshot), changing: Mutex::new(()) }
    }

    pub(crate) fn hosted(&self) -> Arc<HostedGame> {
        self.snapshot.borrow().hosted.clone()
    }

    pub(crate) fn watch(&self) -> watch::Receiver<Snapshot> {
        self.snapshot.subscribe()
    }

    pub(crate) async fn enter(
        self: &Arc<Room>,
        seat: Option<Side>,
        is_hidden: bool,
    ) -> Result<Attendance, Refusal> {
        let (most, complaint) = match seat {
            Some(_) => (limits::SOCKETS_BY_SEAT, "this game is open in too many of your tabs"),
            None => (limits::SPECTATORS, "this game has as many spectators as it can hold"),
        };
        let entered = self.snapshot.send_if_modified(|snapshot| {
            let present = sockets(&mut snapshot.presence, seat);
            let fits = *present < most;
            *present += usize::from(fits);
            fits
        });
        let attendance = entered.then(|| Attendance { room: self.clone(), seat, is_hidden: true });
        let mut attendance = attendance.ok_or(Refusal::TooMany(complaint))?;
        attendance.set_hidden(is_hidden).await;
        Ok(attendance)
    }

    /// Changes a copy of the game, commits it, and only then shows it. A change that may delete the
    /// game goes through [`Lobby::change`](super::Lobby::change).
    pub(crate) async fn change(
        self: &Arc<Room>,
        change: impl FnOnce(&mut HostedGame, Moment) -> Writes + Send + 'static,
    ) -> Result<(), Refusal> {
        let room = self.clone();
        detached(async move { commit(&room.store, [room.draft(change).await?]).await }).await
    }

    /// Waits for its turn, changes a copy of the game, and lets that notice who is here.
    pub(super) async fn draft(
        &self,
        change: impl FnOnce(&mut HostedGame, Moment) -> Writes,
    ) -> Result<Draft<'_>, Refusal> {
        let turn = self.changing.lock().await;
        let mut hosted = HostedGame::clone(&self.hosted());
        if hosted.is_gone() {
            return Err(Refusal::NoSuchGame);
        }
        let now = self.store.uptime.now();
        let mut writes = change(&mut hosted, now)?;
        writes.extend(hosted.notice(self.snapshot.borrow().presence, now));
        Ok(Draft { room: self, hosted, writes, _turn: turn })
    }
}

/// A change that is neither stored nor shown yet. Its room takes no other meanwhile.
pub(super) struct Draft<'a> {
    room: &'a Room,
    pub(super) hosted: HostedGame,
    writes: Vec<Write>,
    _turn: MutexGuard<'a, ()>,
}

/// Stores all of `drafts` or none, and then shows them in their order.
pub(super) async fn commit<const N: usize>(
    store: &Store,
    mut drafts: [Draft<'_>; N],
) -> Result<(), Refusal> {
    let writes = Vec::from_iter(drafts.iter_mut().flat_map(|draft| draft.writes.drain(..)));
    if !writes.is_empty() {
        store.write(writes).await?;
        for draft in drafts {
            draft.room.snapshot.send_modify(|snapshot| snapshot.hosted = Arc::new(draft.hosted));
        }
    }
    Ok(())
}

/// Runs `change` as a task of its own, so that a caller who hangs up cannot leave a commit unshown.
/// As an `async fn`, it would add the size of `change` to every socket's memory.
pub(super) fn detached(
    change: impl Future<Output = Result<(), Refusal>> + Send + 'static,
) -> impl Future<Output = Result<(), Refusal>> {
    let task = tokio::spawn(change);
    async { task.await.unwrap_or(Err(Refusal::Failed)) }
}
