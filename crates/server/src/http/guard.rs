//! What every request passes on the way in, and every response on the way out.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;

use axum::Json;
use axum::extract::{ConnectInfo, Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use battleship_core::text::decode;
use battleship_web::Refusal;
use serde::de::DeserializeOwned;

use super::App;
use crate::limits;
use crate::throttle::Visitor;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

/// A refusal as an HTTP response.
pub(super) struct Refused(Refusal);

impl From<Refusal> for Refused {
    fn from(refusal: Refusal) -> Refused {
        Refused(refusal)
    }
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.0.kind().1).expect("each refusal has a real status");
        (status, Json(self.0.explain())).into_response()
    }
}

pub(super) async fn admit(
    State(app): State<Arc<App>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Result<Response, Refused> {
    if !app.site.accepts_origin(request.headers()) {
        let why =
            "this request comes from another site; behind a proxy, the server needs --public-url";
        return Err(Refusal::Forbidden(why).into());
    }
    let visitor = visitor(peer, request.headers());
    app.throttle.request(visitor)?;
    request.extensions_mut().insert(visitor);
    tokio::time::timeout(limits::REQUEST_TIME, next.run(request))
        .await
        .map_err(|_| Refusal::Busy.into())
}

/// Only a proxy on this machine is believed, and only for the address that it added itself.
fn visitor(peer: SocketAddr, headers: &HeaderMap) -> Visitor {
    let direct = Visitor::at(peer.ip());
    match headers.get_all("x-forwarded-for").iter().next_back() {
        // All whose address cannot be read count as one visitor, rather than as none.
        Some(list) if direct.address().is_none() => {
            Visitor::at(last_address(list).unwrap_or(Ipv4Addr::UNSPECIFIED.into()))
        }
        _ => direct,
    }
}

/// Some proxies add the port, and some put an IPv6 address in brackets.
fn last_address(list: &HeaderValue) -> Option<IpAddr> {
    let last =
        std::str::from_utf8(list.as_bytes().rsplit(|&byte| byte == b',').next()?).ok()?.trim();
    let with_port = last.parse().map(|address: SocketAddr| address.ip());
    with_port.or_else(|_| last.trim_matches(['[', ']']).parse()).ok()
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

    #[test]
    fn no_way_of_writing_an_address_lifts_its_limits() {
        for (written, counted_as) in [
            ("192.0.2.9:5555", "192.0.2.9"),
            ("[2001:db8::1]", "2001:db8::"),
            ("[2001:db8::1]:5555", "2001:db8::"),
            ("unknown", "0.0.0.0"),
            ("192.0.2.9, é", "0.0.0.0"),
            ("", "0.0.0.0"),
        ] {
            let mut headers = HeaderMap::new();
            headers.insert("x-forwarded-for", HeaderValue::from_bytes(written.as_bytes()).unwrap());
            let seen = visitor("127.0.0.1:1".parse().unwrap(), &headers).address();
            assert_eq!(seen.unwrap().to_string(), counted_as, "{written}");
        }
    }
}
