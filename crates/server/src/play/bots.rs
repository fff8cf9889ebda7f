//! The computer's seat in each game, and what Master remembers of a player.

use std::sync::{Arc, Mutex, PoisonError};

use battleship_core::{Bot, Game};
use battleship_session::{Answer, Driver};
use battleship_web::Refusal;
use rayon::ThreadPoolBuildError;

use super::hosted::HostedGame;
use crate::limits;
use crate::queue::Queue;
use crate::secret::Digest;
use crate::store::Store;

/// The bot of one room, once it has had to move.
pub(super) type CachedDriver = Option<Arc<Mutex<Driver<Box<dyn Bot>>>>>;

pub(crate) struct Bots {
    store: Arc<Store>,
    moves: Queue,
    /// Going through a player's games takes far longer than a move.
    memories: Queue,
}

impl Bots {
    pub(super) fn new(store: Arc<Store>) -> Result<Bots, ThreadPoolBuildError> {
        let moves = Queue::new("computer", limits::WAITING_MOVES)?;
        Ok(Bots { store, moves, memories: Queue::new("memories", limits::WAITING_MEMORIES)? })
    }

    /// Does `job` with the games that Master remembers of `player`, the latest first.
    pub(crate) async fn recall<T: Send + 'static>(
        &self,
        player: Digest,
        queue: &Queue,
        job: impl FnOnce(&[Game]) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let prepare = async {
            let records = self.store.memories(player).await?;
            let read = |record: &String| Game::from_record(record.as_bytes()).ok();
            Ok(move || Ok(job(&records.iter().filter_map(read).collect::<Vec<_>>())))
        };
        queue.prepare_and_run(prepare).await
    }

    pub(super) async fn answer(
        &self,
        cached: &mut CachedDriver,
        hosted: Arc<HostedGame>,
    ) -> Result<Answer, Refusal> {
        if cached.is_none() {
            let session = hosted.game().session().clone();
            let sit = move |games: &[Game]| session.computer(games).map(|bot| session.driver(bot));
            let driver = match hosted.player() {
                Some(player) => self.recall(player, &self.memories, sit).await?,
                None => sit(&[]),
            };
            *cached = driver.map(|driver| Arc::new(Mutex::new(driver)));
        }
        let driver = cached.clone().ok_or(Refusal::Failed)?;
        let answer = move || {
            let mut driver = driver.lock().unwrap_or_else(PoisonError::into_inner);
            Ok(driver.answer(hosted.game().session().whole_game()))
        };
        self.moves.run(answer).await
    }
}
