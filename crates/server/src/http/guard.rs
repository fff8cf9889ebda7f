//! What every request passes on the way in, and every response on the way out.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::body::to_bytes;
use axum::extract::{ConnectInfo, FromRequest, Request, State};
use axum::http::{HeaderMap, HeaderValue, header};
use axum::middleware::Next;
use axum::response::Response;
use battleship_core::text::decode;
use serde::de::DeserializeOwned;

use super::App;
use crate::limits;
use crate::refusal::Refusal;
use crate::throttle::Visitor;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

pub(super) async fn admit(
    State(app): State<Arc<App>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    if !app.site.accepts_origin(request.headers()) {
        return Err(Refusal::Forbidden(
            "this request comes from another site; behind a proxy, the server needs --public-url",
        ));
    }
    let visitor = visitor(peer, request.headers());
    app.throttle.request(visitor)?;
    request.extensions_mut().insert(visitor);
    tokio::time::timeout(limits::REQUEST_TIME, next.run(request)).await.map_err(|_| Refusal::Busy)
}

/// Only a proxy on this machine is believed, and only for the address that it added itself.
fn visitor(peer: SocketAddr, headers: &HeaderMap) -> Visitor {
    let forwarded = || {
        let list = headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?;
        list.rsplit(',').next()?.trim().parse().ok().map(Visitor::at)
    };
    let direct = Visitor::at(peer.ip());
    direct.address().is_none().then(forwarded).flatten().unwrap_or(direct)
}

pub(super) async fn protect(mut response: Response) -> Response {
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

pub(super) fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Refusal> {
    serde_json::from_str(&decode(bytes)).map_err(Refusal::malformed)
}

/// A small JSON body.
pub(super) struct Body<T>(pub(super) T);

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, _: &S) -> Result<Self, Refusal> {
        let bytes = to_bytes(request.into_body(), limits::MESSAGE_BYTES).await;
        parse(&bytes.map_err(|_| Refusal::TooLarge("a request", limits::MESSAGE_BYTES))?).map(Body)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_proxy_on_this_machine_is_believed() {
        let mut headers = HeaderMap::new();
        headers.insert("x-forwarded-for", "127.0.0.1, 192.0.2.7".parse().unwrap());
        let seen = |peer: &str| visitor(peer.parse().unwrap(), &headers).address().unwrap();
        assert_eq!(seen("127.0.0.1:1").to_string(), "192.0.2.7");
        assert_eq!(seen("192.0.2.9:1").to_string(), "192.0.2.9");
    }
}
