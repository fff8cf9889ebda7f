//! Finds the one room that a game has. A room lives while someone holds it, and is read from the
//! database again when next it is needed.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Weak};

use battleship_core::Side;
use battleship_web::{Moment, Refusal, WebGame};
use rayon::ThreadPoolBuildError;
use tokio::sync::Mutex;

use super::bots::Bots;
use super::duties;
use super::hosted::{HostedGame, Writes};
use super::room::{Room, commit, detached};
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

    /// Like [`Room::change`], for a change that may delete the game. If that was a rematch, the game
    /// before it stops leading there in the same commit, and notes that `sender` cancelled it.
    pub(crate) async fn change(
        self: &Arc<Lobby>,
        room: &Arc<Room>,
        sender: Option<Side>,
        change: impl FnOnce(&mut HostedGame, Moment) -> Writes + Send + 'static,
    ) -> Result<(), Refusal> {
        let (lobby, room) = (self.clone(), room.clone());
        detached(async move {
            let draft = room.draft(change).await?;
            if draft.hosted.is_gone()
                && let Some(before) = lobby.room_before(draft.hosted.id()).await?
            {
                // No deadlock: a finished game is never deleted, so it never waits for another room.
                let unlinked = before.draft(|hosted, _| hosted.forget_rematch(sender)).await?;
                // It is shown first, since a page that finds the rematch gone asks it who cancelled.
                return commit(&lobby.store, [unlinked, draft]).await;
            }
            commit(&lobby.store, [draft]).await
        })
        .await
    }

    /// That of the game whose rematch is `id`, if there is one that can be read.
    async fn room_before(&self, id: &str) -> Result<Option<Arc<Room>>, Refusal> {
        let Some(before) = self.store.game_before(id.to_owned()).await? else { return Ok(None) };
        match self.room(&before).await {
            Err(Refusal::Unreadable) => Ok(None),
            room => room.map(Some),
        }
    }

    /// Deletes abandoned games, and forgets closed rooms. What fails waits for the next sweep.
    pub(crate) async fn sweep(self: &Arc<Lobby>) {
        let idle_since = self.store.uptime.now() - millis(limits::UNSTARTED_LIFE);
        for id in self.store.idle_since(idle_since).await.unwrap_or_default() {
            if let Ok(room) = self.room(&id).await {
                let _ = self.change(&room, None, HostedGame::expire).await;
            }
        }
        for shard in &self.shards {
            shard.lock().await.retain(|_, room| room.strong_count() > 0);
        }
    }
}
