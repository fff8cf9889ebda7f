//! A cache of the latest reviews.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use axum::body::Bytes;
use battleship_web::Refusal;
use tokio::sync::OnceCell;

use crate::queue::Queue;

/// A classic game's takes about 150 KiB, and one on the largest board ten times that.
const REMEMBERED: usize = 128;
const REMEMBERED_BYTES: usize = 20 << 20;

/// A review that could not be made is remembered too, since trying again would cost as much.
type SharedReview = Arc<OnceCell<Result<Bytes, Refusal>>>;

/// Both players and every spectator ask for a review at once, so they share one.
pub(super) struct Reviews {
    pub(super) queue: Queue,
    recent: Mutex<VecDeque<(String, SharedReview)>>,
}

impl Reviews {
    pub(super) fn new(queue: Queue) -> Reviews {
        Reviews { queue, recent: Mutex::default() }
    }

    /// The review of the game `id`, from `make` if nobody has asked for it lately.
    pub(super) async fn get(
        &self,
        id: &str,
        make: impl FnOnce() -> Result<Bytes, Refusal> + Send + 'static,
    ) -> Result<Bytes, Refusal> {
        self.slot(id).get_or_try_init(|| self.queue.run(|| Ok(make()))).await?.clone()
    }

    fn slot(&self, id: &str) -> SharedReview {
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, slot)) = recent.iter().find(|(known, _)| known == id) {
            return slot.clone();
        }
        let mut bytes = 0;
        let fits = |(_, slot): &&(String, SharedReview)| {
            bytes += slot.get().into_iter().flatten().map(Bytes::len).sum::<usize>();
            bytes <= REMEMBERED_BYTES
        };
        let kept = recent.iter().take(REMEMBERED - 1).take_while(fits).count();
        recent.truncate(kept);
        recent.push_front_mut((id.to_owned(), SharedReview::default())).1.clone()
    }
}
