//! The routes.

mod assets;
mod conversation;
mod games;
mod guard;
mod habits;
mod review;
mod site;
mod socket;
mod tools;

use std::sync::Arc;

use axum::routing::{get, post};
use axum::{Router, middleware};
use battleship_session::Viewer;
use battleship_session::web::{
    Refusal, Request, analysis, placing, practice, records, start, students,
};
use rayon::ThreadPoolBuildError;
pub(crate) use site::Site;
use tokio::sync::watch;

use crate::limits;
use crate::play::Lobby;
use crate::queue::Queue;
use crate::store::Store;
use crate::throttle::Throttle;

/// What every request shares.
pub(crate) struct App {
    pub(crate) site: Site,
    pub(crate) lobby: Lobby,
    pub(crate) throttle: Throttle,
    /// Each socket holds a receiver until it has said goodbye.
    pub(crate) stopping: watch::Sender<bool>,
    /// For hints, the analysis board and students' files, none of which should wait for a review.
    positions: Queue,
    /// For drawing fleets under the named rules.
    fleets: Queue,
    /// For one's own rules, whose fleet may take a long search.
    own_rules: Queue,
    /// For showing what Master has noticed, which no game should wait for.
    habits: Queue,
    reviews: review::Reviews,
}

impl App {
    pub(crate) fn new(site: Site, store: Store) -> Result<App, ThreadPoolBuildError> {
        Ok(App {
            site,
            lobby: Lobby::new(store)?,
            throttle: Throttle::default(),
            stopping: watch::Sender::new(false),
            positions: Queue::new("positions", limits::WAITING_POSITIONS)?,
            fleets: Queue::new("fleets", limits::WAITING_FLEETS)?,
            own_rules: Queue::new("own rules", limits::WAITING_OWN_RULES)?,
            habits: Queue::new("habits", limits::WAITING_MEMORIES)?,
            reviews: review::Reviews::new(Queue::new("reviews", limits::WAITING_REVIEWS)?),
        })
    }

    /// Does a `job` that reads rules. It waits its turn only if they are not a named set.
    async fn under_rules<T: Send + 'static>(
        &self,
        are_own: bool,
        job: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        if are_own { self.own_rules.run(job).await } else { job() }
    }
}

pub(crate) fn router(app: Arc<App>) -> Router {
    let api = Router::new()
        .route("/options", get(games::options))
        .route("/games", post(games::create))
        .route("/games/{id}", get(games::summary))
        .route("/games/{id}/join", post(games::join))
        .route("/games/{id}/socket", get(conversation::open))
        .route("/games/{id}/record", get(games::record))
        .route("/games/{id}/review", get(review::review))
        .route("/games/{id}/retry", post(review::retry))
        .route("/records/review", post(review::opened))
        .route("/records/retry", post(review::retry_opened))
        .route("/progress", post(review::progress))
        .route("/habits", post(habits::show))
        .route("/habits/forget", post(habits::forget))
        .route("/rules", post(tools::check_rules))
        .route("/fleet/shuffle", post(tools::shuffle))
        .route("/fleet/check", post(tools::check_fleet))
        .route("/odds", post(tools::odds))
        .route("/referee", post(tools::referee))
        .route("/links", post(tools::link))
        .route_layer(middleware::from_fn_with_state(app.clone(), guard::admit));
    assets::router()
        .route("/healthz", get(async || "ok\n"))
        .nest("/api", api)
        .layer(middleware::map_response(guard::protect))
        .with_state(app)
}

/// Gives `bytes` to every reader of a message or a request's body, for fuzzing.
pub fn fuzz(bytes: &[u8]) {
    use guard::parse;
    let any_game = start::NewGame::default().begin(0, 0);
    if let (Ok(mut game), Ok(Request { command, .. })) = (any_game, parse(bytes)) {
        let _ = game.obey(Viewer::Both, command, 0);
    }
    let _ = parse(bytes).and_then(|terms: start::NewGame| terms.begin(0, 0));
    let _ = parse(bytes).and_then(students::Submission::judge);
    let _ = parse(bytes).and_then(|opened: records::Opened| opened.read());
    let _ = parse::<games::Join>(bytes);
    let _ = parse(bytes).map(|scores: practice::Scores| scores.sentences());
    let _ = parse(bytes).and_then(placing::Draft::check);
    let _ = parse(bytes)
        .and_then(|marked: analysis::Marked| marked.read())
        .map(|it| it.target.wrecks());
}
