//! Finds the one room that a game has. A room lives while someone holds it, and is read from the
//! database again when next it is needed.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Weak};

use battleship_core::Side;
use battleship_web::{Refusal, WebGame};
use rayon::ThreadPoolBuildError;
use tokio::sync::Mutex;

use super::bots::Bots;
use super::duties;
use super::hosted::HostedGame;
use super::room::Room;
use crate::limits;
use crate::secret::{Digest, Secret};
use crate::store::{Store, Write, millis};
use crate::throttle::Visitor;

pub(crate) struct Lobby {
    pub(crate) store: Arc<Store>,
    pub(crate) bots: Arc<Bots>,
    /// A shard stays locked while one of its games is read, so that none is ever read twice.
    shards: [Mutex<HashMap<String, Weak<Room>>>; 32],
    hasher: RandomState,
}

impl Lobby {
    pub(crate) fn new(store: Store) -> Result<Lobby, ThreadPoolBuildError> {
        let store = Arc::new(store);
        let bots = Arc::new(Bots::new(store.clone())?);
        Ok(Lobby { store, bots, shards: Default::default(), hasher: RandomState::new() })
    }

    /// Stores a new game, and returns its id and the host's token.
    pub(crate) async fn create(
        &self,
        game: WebGame,
        host: Visitor,
        player: Option<Digest>,
    ) -> Result<(String, Secret), Refusal> {
        let token = Secret::random();
        let hosted = HostedGame::new(game, &token, player);
        self.store.write(vec![Write::Create(hosted.to_row(), host)]).await?;
        Ok((hosted.id().to_owned(), token))
    }

    pub(crate) async fn room(&self, id: &str) -> Result<Arc<Room>, Refusal> {
        let shard = self.hasher.hash_one(id) as usize % self.shards.len();
        let mut rooms = self.shards[shard].lock().await;
        if let Some(room) = rooms.get(id).and_then(Weak::upgrade) {
            return if room.hosted().is_gone() { Err(Refusal::NoSuchGame) } else { Ok(room) };
        }
        let (row, moves) = self.store.load(id).await?;
        let hosted = HostedGame::restore(row, &moves).map_err(|error| {
            (self.store.warn)(&format!("cannot read game {id}: {error}"));
            Refusal::Unreadable
        })?;
        let room = Arc::new(Room::new(hosted, self.store.clone()));
        duties::start(&room, &self.bots);
        rooms.insert(id.to_owned(), Arc::downgrade(&room));
        Ok(room)
    }

    /// If the game in `room` was a rematch and is gone, the game before it must not lead there.
    pub(crate) async fn unlink_if_gone(
        &self,
        room: &Room,
        by: Option<Side>,
    ) -> Result<(), Refusal> {
        let hosted = room.hosted();
        if hosted.is_gone()
            && let Some(before) = self.store.game_before(hosted.id().to_owned()).await?
        {
            self.room(&before).await?.change(move |hosted, _| hosted.forget_rematch(by)).await?;
        }
        Ok(())
    }

    /// Deletes abandoned games, and forgets closed rooms. What fails waits for the next sweep.
    pub(crate) async fn sweep(&self) {
        let idle_since = self.store.uptime.now() - millis(limits::UNSTARTED_LIFE);
        for id in self.store.idle_since(idle_since).await.unwrap_or_default() {
            if let Ok(room) = self.room(&id).await {
                let _ = room.change(HostedGame::expire).await;
                let _ = self.unlink_if_gone(&room, None).await;
            }
        }
        for shard in &self.shards {
            shard.lock().await.retain(|_, room| room.strong_count() > 0);
        }
    }
}
