//! The review of a finished game.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::header;
use axum::response::IntoResponse;
use battleship_core::BySide;
use serde_json::{Value, json};
use tokio::sync::OnceCell;

use super::{App, shapes};
use crate::play::Table;
use crate::queue::Queue;
use crate::refusal::Refusal;

/// About 100 KiB each.
const REMEMBERED: usize = 128;

type Slot = Arc<OnceCell<Bytes>>;

/// Both players and every spectator ask for a review at once, so they share one.
pub(super) struct Reviews {
    queue: Queue,
    recent: Mutex<VecDeque<(String, Slot)>>,
}

impl Reviews {
    pub(super) fn new(queue: Queue) -> Reviews {
        Reviews { queue, recent: Mutex::default() }
    }

    fn slot(&self, id: &str) -> Slot {
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, slot)) = recent.iter().find(|(known, _)| known == id) {
            return slot.clone();
        }
        recent.truncate(REMEMBERED - 1);
        recent.push_front_mut((id.to_owned(), Slot::default())).1.clone()
    }
}

pub(super) async fn review(
    State(app): State<Arc<App>>,
    Path(id): Path<String>,
) -> Result<impl IntoResponse, Refusal> {
    let table = app.lobby.room(&id).await?.table();
    table.check_over()?;
    let job = move || describe(&table).map(|review| Bytes::from(review.to_string()));
    let review =
        app.reviews.slot(&id).get_or_try_init(|| app.reviews.queue.run(job)).await?.clone();
    Ok(([(header::CONTENT_TYPE, "application/json")], review))
}

fn describe(table: &Table) -> Result<Value, Refusal> {
    let (view, rules) = (table.view(), table.view().rules());
    let review = battleship_ai::review(view, |_, _| {}).map_err(|_| Refusal::Failed)?;
    let fired = view.events().iter().flat_map(|event| &event.shots);
    let shots = review.shots.iter().zip(fired).map(|(judged, &shot)| {
        let mut entry = json!(judged);
        entry["shot"] = json!(shapes::shot(rules, shot));
        entry["heat"] = json!(shapes::heat(&judged.heat));
        let earlier = review.shots.iter().filter(|s| s.by == judged.by && s.event < judged.event);
        let before = view.target(judged.by).rewound(earlier.count());
        entry["wrecks"] = json!(shapes::ships(rules, &before.wrecks()));
        entry["fault"] = json!(judged.verdict.is_fault());
        entry
    });
    let fleets = table.fleets_seen_by(None);
    Ok(json!({
        "rules": shapes::rules(rules),
        "players": BySide::from_fn(|side| shapes::player(table, side)),
        "fleets": fleets.map(|layout| layout.map(|layout| shapes::ships(rules, layout.ships()))),
        "ending": view.ending(),
        "performance": review.players,
        "shots": shots.collect::<Vec<_>>(),
    }))
}
