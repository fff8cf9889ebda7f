//! The names that the server goes by.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, header};
use battleship_web::links::LinkBase;

use crate::PublicUrl;

pub(crate) struct Site {
    pub(crate) address: SocketAddr,
    public_url: Option<PublicUrl>,
}

impl Site {
    pub(crate) fn new(address: SocketAddr, public_url: Option<PublicUrl>) -> Site {
        Site { address, public_url }
    }

    pub(crate) fn local_url(&self) -> String {
        let ip = self.address.ip();
        self.url_at(if ip.is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { ip })
    }

    pub(crate) fn shared_url(&self) -> Option<String> {
        match (&self.public_url, self.address.ip()) {
            (Some(url), _) => Some(url.to_string()),
            (None, ip) if ip.is_loopback() => None,
            (None, ip) if ip.is_unspecified() => network_address().map(|ip| self.url_at(ip)),
            (None, ip) => Some(self.url_at(ip)),
        }
    }

    fn url_at(&self, ip: IpAddr) -> String {
        format!("http://{}", SocketAddr::new(ip, self.address.port()))
    }

    /// Browsers always name their page's origin to a socket. Other programs name none, and are no
    /// danger to a visitor.
    pub(super) fn accepts_origin(&self, headers: &HeaderMap) -> bool {
        if !headers.contains_key(header::ORIGIN) {
            return true;
        }
        let origin = text(headers, header::ORIGIN).unwrap_or_default();
        let host = origin.strip_prefix("http://").or_else(|| origin.strip_prefix("https://"));
        self.public_url.as_ref().is_some_and(|url| url.as_str() == origin)
            || host.zip(text(headers, header::HOST)).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
    }

    /// The public URL; or else the name that this visitor used, unless it is no use to others.
    pub(super) fn link_base(&self, headers: &HeaderMap) -> LinkBase {
        let host = text(headers, header::HOST).and_then(|host| host.parse::<Authority>().ok());
        let used = text(headers, header::ORIGIN).map(str::to_owned);
        let used = used.or_else(|| host.as_ref().map(|host| format!("http://{host}")));
        let is_local = host.is_none_or(|host| means_this_machine(host.host()));
        let shared = (is_local || self.public_url.is_some()).then(|| self.shared_url()).flatten();
        let local = is_local && shared.is_none();
        LinkBase { url: shared.or(used).unwrap_or_else(|| self.local_url()), local }
    }
}

fn text(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

fn means_this_machine(host: &str) -> bool {
    match host.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(ip) => ip.is_loopback() || ip.is_unspecified(),
        Err(_) => host.rsplit('.').next().is_some_and(|end| end.eq_ignore_ascii_case("localhost")),
    }
}

/// This machine's likeliest address on the local network. It is looked up afresh, as laptops move.
fn network_address() -> Option<IpAddr> {
    const VIRTUAL: [&str; 8] = ["docker", "br-", "veth", "virbr", "vmnet", "tun", "utun", "wg"];
    let interfaces = if_addrs::get_if_addrs().ok()?.into_iter();
    let usable = interfaces.filter(|i| i.ip().is_ipv4() && !i.is_loopback() && !i.is_link_local());
    let best = usable.min_by_key(|interface| {
        let is_virtual = VIRTUAL.iter().any(|kind| interface.name.starts_with(kind));
        let is_private = matches!(interface.ip(), IpAddr::V4(ip) if ip.is_private());
        (!interface.is_oper_up(), is_virtual, !is_private)
    });
    best.map(|interface| interface.ip())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn base(listen: &str, public_url: Option<&str>, host: &str) -> (String, bool) {
        let site = Site::new(listen.parse().unwrap(), public_url.map(|url| url.parse().unwrap()));
        let base = site.link_base(&HeaderMap::from_iter([(header::HOST, host.parse().unwrap())]));
        (base.url, base.local)
    }

    #[test]
    fn links_use_a_name_that_others_can_reach() {
        let shared = |url: &str| (url.to_owned(), false);
        assert_eq!(base("127.0.0.1:1", None, "localhost:1"), ("http://localhost:1".into(), true));
        assert_eq!(base("192.0.2.1:1", None, "[::1]:1"), shared("http://192.0.2.1:1"));
        assert_eq!(base("0.0.0.0:1", None, "attic.lan:1"), shared("http://attic.lan:1"));
        assert_eq!(
            base("127.0.0.1:1", Some("https://a.example"), "b"),
            shared("https://a.example")
        );
        if let Some(ip) = network_address() {
            assert_eq!(base("0.0.0.0:1", None, "localhost:1"), shared(&format!("http://{ip}:1")));
        }
    }
}
