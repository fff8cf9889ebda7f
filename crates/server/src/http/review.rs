//! The review of a finished game, or of a record that is opened.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use axum::Json;
use axum::body::{Bytes, to_bytes};
use axum::extract::{Path, Request, State};
use axum::http::header;
use axum::response::IntoResponse;
use battleship_session::web::Refusal;
use battleship_session::web::practice::{Retried, Retry, Scores};
use battleship_session::web::records::{self, Opened, OpenedRetry};
use battleship_session::web::review::Review;
use tokio::sync::OnceCell;

use super::App;
use super::guard::{Body, Refused, Reply, parse, upload};
use crate::queue::Queue;

/// A classic game's takes about 150 KiB, and one on the largest board ten times that.
const REMEMBERED: usize = 128;
const REMEMBERED_BYTES: usize = 20 << 20;

/// A review that could not be made is remembered too, since trying again would cost as much.
type SharedReview = Arc<OnceCell<Result<Bytes, Refusal>>>;

/// Both players and every spectator ask for a review at once, so they share one.
pub(super) struct Reviews {
    queue: Queue,
    recent: Mutex<VecDeque<(String, SharedReview)>>,
}

impl Reviews {
    pub(super) fn new(queue: Queue) -> Reviews {
        Reviews { queue, recent: Mutex::default() }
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

pub(super) async fn review(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
) -> Result<impl IntoResponse, Refused> {
    let hosted = app.lobby.room(&id).await?.hosted();
    hosted.game().finished()?;
    let job = move || {
        let json = |review: Review| serde_json::to_vec(&review).map_err(|_| Refusal::Failed);
        Ok(Review::of(hosted.game().finished()?).and_then(json).map(Bytes::from))
    };
    let review =
        app.reviews.slot(&id).get_or_try_init(|| app.reviews.queue.run(job)).await?.clone()?;
    Ok(([(header::CONTENT_TYPE, "application/json")], review))
}

pub(super) async fn retry(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
    Body(retry): Body<Retry>,
) -> Reply<Retried> {
    let hosted = app.lobby.room(&id).await?.hosted();
    Ok(Json(app.positions.run(move || retry.judge(hosted.game().finished()?)).await?))
}

pub(super) async fn opened(State(app): State<Arc<App>>, request: Request) -> Reply<Review> {
    let body = upload(request, records::TOO_LARGE).await?;
    Ok(Json(app.reviews.queue.run(move || parse::<Opened>(&body)?.review()).await?))
}

pub(super) async fn retry_opened(State(app): State<Arc<App>>, request: Request) -> Reply<Retried> {
    let body = upload(request, records::TOO_LARGE).await?;
    Ok(Json(app.positions.run(move || parse::<OpenedRetry>(&body)?.judge()).await?))
}

pub(super) async fn progress(request: Request) -> Reply<Vec<String>> {
    // Twenty games with every kind of fault are more than the usual request may hold.
    let body = to_bytes(request.into_body(), 32 << 10).await.map_err(Refusal::malformed)?;
    Ok(Json(parse::<Scores>(&body)?.sentences()))
}
