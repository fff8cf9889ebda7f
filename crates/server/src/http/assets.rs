//! The page's files, which are built into the binary.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use axum::Router;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;

/// Each route, with its text.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/page.rs"));

/// The routes that the page draws for itself. Fetching one changes nothing and tells nothing, so a
/// chat program may preview any link.
const SCREENS: [&str; 10] = [
    "/",
    "/game/{id}",
    "/join/{id}",
    "/review/{id}",
    "/record",
    "/analysis",
    "/students",
    "/seats",
    "/habits",
    "/progress",
];

/// It names every module, so that a browser fetches them together rather than import by import.
static INDEX: LazyLock<String> = LazyLock::new(|| {
    let modules = FILES.iter().filter(|(route, _)| route.ends_with(".js"));
    let links: String =
        modules.map(|(route, _)| format!(r#"<link rel="modulepreload" href="{route}">"#)).collect();
    include_str!("../../../../page/index.html").replace("<!-- modules -->", &links)
});

static VERSION: LazyLock<String> = LazyLock::new(|| {
    let mut hasher = DefaultHasher::new();
    FILES.hash(&mut hasher);
    format!("\"{:x}\"", hasher.finish())
});

pub(super) fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let mut router = Router::new();
    for route in SCREENS {
        router = router.route(route, get(async || Html(INDEX.as_str())));
    }
    for &(route, text) in FILES {
        router = router.route(route, get(async move |headers| file(route, text, &headers)));
    }
    router.fallback(async || (StatusCode::NOT_FOUND, Html(INDEX.as_str())))
}

fn file(route: &str, text: &'static str, request: &HeaderMap) -> Response {
    let kind = match route.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        _ => "image/svg+xml",
    };
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CACHE_CONTROL, "no-cache"),
        (header::ETAG, VERSION.as_str()),
    ];
    // A proxy that compresses a file marks its tag as weak, with a prefix.
    let known = request.get(header::IF_NONE_MATCH).map(|tag| tag.as_bytes());
    if known.is_some_and(|tag| tag.ends_with(VERSION.as_bytes())) {
        (StatusCode::NOT_MODIFIED, headers).into_response()
    } else {
        (headers, text).into_response()
    }
}
