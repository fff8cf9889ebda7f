//! Why something was not done. No refusal depends on where an unhit ship lies.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use battleship_core::MoveError;
use battleship_core::text::printable;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("{0}")]
    Malformed(String),
    #[error("{0} may be at most {kib} KiB", kib = .1 >> 10)]
    TooLarge(&'static str, usize),
    #[error("there is no such game here; it may have been cancelled, or have expired")]
    NoSuchGame,
    #[error("{0}")]
    Forbidden(&'static str),
    #[error("{0}")]
    NotNow(&'static str),
    #[error(transparent)]
    Illegal(#[from] MoveError),
    #[error("{0}")]
    Impossible(String),
    #[error("{0}")]
    TooMany(&'static str),
    #[error("the server is busy; try again in a moment")]
    Busy,
    #[error("the server could not save that, so it did not happen; its disk may be full")]
    NotSaved,
    #[error("the server could not read this game")]
    Unreadable,
    #[error("the server failed at this")]
    Failed,
}

/// A refusal as JSON.
#[derive(Serialize)]
pub(crate) struct Explanation {
    code: &'static str,
    message: String,
}

impl Refusal {
    pub(crate) fn malformed(cause: impl std::fmt::Display) -> Refusal {
        Refusal::Malformed(printable(&cause.to_string()))
    }

    fn kind(&self) -> (&'static str, StatusCode) {
        match self {
            Refusal::Malformed(_) => ("malformed", StatusCode::BAD_REQUEST),
            Refusal::TooLarge(..) => ("too-large", StatusCode::PAYLOAD_TOO_LARGE),
            Refusal::NoSuchGame => ("no-such-game", StatusCode::NOT_FOUND),
            Refusal::Forbidden(_) => ("forbidden", StatusCode::FORBIDDEN),
            Refusal::NotNow(_) => ("not-now", StatusCode::CONFLICT),
            Refusal::Illegal(_) => ("illegal", StatusCode::CONFLICT),
            Refusal::Impossible(_) => ("impossible", StatusCode::UNPROCESSABLE_ENTITY),
            Refusal::TooMany(_) => ("too-many", StatusCode::TOO_MANY_REQUESTS),
            Refusal::Busy => ("busy", StatusCode::SERVICE_UNAVAILABLE),
            Refusal::NotSaved => ("not-saved", StatusCode::INSUFFICIENT_STORAGE),
            Refusal::Unreadable => ("unreadable", StatusCode::INTERNAL_SERVER_ERROR),
            Refusal::Failed => ("failed", StatusCode::INTERNAL_SERVER_ERROR),
        }
    }

    pub(crate) fn explain(&self) -> Explanation {
        Explanation { code: self.kind().0, message: self.to_string() }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.kind().1, Json(self.explain())).into_response()
    }
}
