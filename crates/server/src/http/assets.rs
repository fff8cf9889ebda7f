//! The page's files, which are built into the binary.

use std::sync::LazyLock;

use axum::Router;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use data_encoding::HEXLOWER;
use rust_embed::{Embed, EmbeddedFile};

#[derive(Embed)]
#[folder = "../../browser/page"]
struct Page;

/// Each file that a browser fetches, with its route and its type.
fn files() -> impl Iterator<Item = (String, &'static str, EmbeddedFile)> {
    Page::iter().filter_map(|name| {
        let kind = match name.rsplit('.').next()? {
            "js" => "text/javascript; charset=utf-8",
            "css" => "text/css; charset=utf-8",
            "svg" => "image/svg+xml",
            _ => return None,
        };
        Some((format!("/{name}"), kind, Page::get(&name)?))
    })
}

/// The routes that the page draws for itself. Fetching one changes nothing and tells nothing, so a
/// chat program may preview any link.
const SCREENS: [&str; 11] = [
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
    "/daily",
];

/// It names every module, so that a browser fetches them together rather than import by import.
static INDEX: LazyLock<String> = LazyLock::new(|| {
    let modules = files().filter(|(route, ..)| route.ends_with(".js"));
    let links: String = modules
        .map(|(route, ..)| format!(r#"<link rel="modulepreload" href="{route}">"#))
        .collect();
    include_str!("../../../../browser/page/index.html").replace("<!-- modules -->", &links)
});

pub(super) fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let mut router = Router::new();
    for route in SCREENS {
        router = router.route(route, get(async || Html(INDEX.as_str())));
    }
    for (route, kind, file) in files() {
        router = router.route(&route, get(async move |headers| respond(kind, file, &headers)));
    }
    router.fallback(async || (StatusCode::NOT_FOUND, Html(INDEX.as_str())))
}

fn respond(kind: &str, file: EmbeddedFile, request: &HeaderMap) -> Response {
    let tag = format!("\"{}\"", HEXLOWER.encode(&file.metadata.sha256_hash()));
    let headers =
        [(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, "no-cache"), (header::ETAG, &tag)];
    // A proxy that compresses a file marks its tag as weak, with a prefix.
    let known = request.get(header::IF_NONE_MATCH).map(HeaderValue::as_bytes);
    if known.is_some_and(|known| known.ends_with(tag.as_bytes())) {
        (StatusCode::NOT_MODIFIED, headers).into_response()
    } else {
        (headers, file.data).into_response()
    }
}
