//! A table in use, and who is at it.

use std::sync::Arc;

use battleship_core::{BySide, Side};
use tokio::sync::{Mutex, watch};

use super::Table;
use super::moves::Change;
use crate::limits;
use crate::refusal::Refusal;
use crate::store::{Moment, Store};

/// How many sockets are open.
#[derive(Clone, Copy, Default)]
pub(crate) struct Presence {
    pub(crate) players: BySide<usize>,
    pub(crate) spectators: usize,
}

impl Presence {
    fn of(&mut self, viewer: Option<Side>) -> &mut usize {
        viewer.map_or(&mut self.spectators, |side| &mut self.players[side])
    }
}

/// The room as it stands. Each socket reads the latest when it can, so nothing queues behind a
/// slow one.
#[derive(Clone)]
pub(crate) struct Scene {
    /// Always the same as what is on the disk.
    pub(crate) table: Arc<Table>,
    pub(crate) presence: Presence,
}

pub(crate) struct Room {
    pub(super) store: Arc<Store>,
    scene: watch::Sender<Scene>,
    changing: Mutex<()>,
}

/// Counts as present until it is dropped.
pub(crate) struct Attendance {
    room: Arc<Room>,
    viewer: Option<Side>,
}

impl Drop for Attendance {
    fn drop(&mut self) {
        self.room.scene.send_modify(|scene| *scene.presence.of(self.viewer) -= 1);
    }
}

impl Room {
    pub(super) fn new(table: Table, store: Arc<Store>) -> Room {
        let scene = Scene { table: Arc::new(table), presence: Presence::default() };
        Room { store, scene: watch::Sender::new(scene), changing: Mutex::new(()) }
    }

    pub(crate) fn table(&self) -> Arc<Table> {
        self.scene.borrow().table.clone()
    }

    pub(crate) fn watch(&self) -> watch::Receiver<Scene> {
        self.scene.subscribe()
    }

    pub(crate) fn enter(self: &Arc<Room>, viewer: Option<Side>) -> Result<Attendance, Refusal> {
        let (most, complaint) = match viewer {
            Some(_) => (limits::SOCKETS_BY_SEAT, "this game is open in too many of your tabs"),
            None => (limits::SPECTATORS, "this game has as many spectators as it can hold"),
        };
        let entered = self.scene.send_if_modified(|scene| {
            let present = scene.presence.of(viewer);
            let fits = *present < most;
            *present += usize::from(fits);
            fits
        });
        entered
            .then(|| Attendance { room: self.clone(), viewer })
            .ok_or(Refusal::TooMany(complaint))
    }

    /// Changes a copy of the table, commits it, and only then shows it.
    pub(crate) async fn change(
        self: &Arc<Room>,
        change: impl FnOnce(&mut Table, Moment) -> Change + Send + 'static,
    ) -> Result<(), Refusal> {
        let room = self.clone();
        // A task of its own, so that a caller who hangs up cannot leave a commit unshown.
        let task = tokio::spawn(async move {
            let _turn = room.changing.lock().await;
            let mut table = Table::clone(&room.table());
            if table.is_gone() {
                return Err(Refusal::NoSuchGame);
            }
            let writes = change(&mut table, room.store.uptime.now())?;
            if !writes.is_empty() {
                room.store.write(writes).await?;
                room.scene.send_modify(|scene| scene.table = Arc::new(table));
            }
            Ok(())
        });
        task.await.unwrap_or(Err(Refusal::Failed))
    }
}
