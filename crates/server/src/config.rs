//! What the host chooses.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::str::FromStr;

use axum::http::Uri;

const DEFAULT_PORT: u16 = 8080;

/// How to run a server.
pub struct Config {
    /// The address to listen on. Port 0 picks a free one.
    pub listen: SocketAddr,
    /// The database, if it is not the one in the platform's data folder.
    pub database: Option<PathBuf>,
    /// Where others reach the server, if that is through a proxy.
    pub public_url: Option<PublicUrl>,
    /// Tells the host of trouble. It is never given a token.
    pub warn: fn(&str),
}

/// Reads an address with a port, or either alone. A port alone is on loopback.
pub fn parse_listen(text: &str) -> Result<SocketAddr, &'static str> {
    let text = text.replacen("localhost", "127.0.0.1", 1);
    text.parse()
        .or_else(|_| text.parse::<IpAddr>().map(|ip| (ip, DEFAULT_PORT).into()))
        .or_else(|_| text.parse::<u16>().map(|port| (Ipv4Addr::LOCALHOST, port).into()))
        .map_err(|_| "write an IP address and a port, such as 0.0.0.0:8080 or [::]:8080")
}

/// A scheme and a host, written as a browser writes its origin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicUrl(String);

impl PublicUrl {
    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<PublicUrl, Self::Err> {
        const FORM: &str = "write a URL such as https://ships.example.org";
        let uri: Uri = text.to_ascii_lowercase().parse().map_err(|_| FORM)?;
        let (scheme, usual_port) = match uri.scheme_str() {
            Some("http") => ("http", ":80"),
            Some("https") => ("https", ":443"),
            _ => return Err(FORM),
        };
        let host = uri.authority().map(|host| host.as_str()).filter(|host| !host.contains('@'));
        let host = host.ok_or(FORM)?;
        if uri.path() != "/" || uri.query().is_some() {
            return Err("the site needs a host name or port of its own, so leave out the path");
        }
        Ok(PublicUrl(format!("{scheme}://{}", host.strip_suffix(usual_port).unwrap_or(host))))
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_public_url_is_written_as_an_origin() {
        let read = |text: &str| text.parse::<PublicUrl>().map(|url| url.0);
        assert_eq!(read("HTTPS://Ships.Example:443/").unwrap(), "https://ships.example");
        assert_eq!(read("http://[::1]:8080").unwrap(), "http://[::1]:8080");
        for bad in ["", "ships.example", "ftp://a", "https://a/games", "http://me@a", "http://a?b"]
        {
            assert!(read(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn an_address_or_a_port_may_stand_alone() {
        let read = |text| parse_listen(text).map(|address| address.to_string());
        assert_eq!(read("0.0.0.0").unwrap(), "0.0.0.0:8080");
        assert_eq!(read("9000").unwrap(), "127.0.0.1:9000");
        assert_eq!(read("localhost:0").unwrap(), "127.0.0.1:0");
        assert!(read("70000").is_err());
    }
}
