//! Keeps other web sites from using the server through the user's browser.

use hyper::header::{self, HeaderMap, HeaderValue};

/// The host must be this machine, which defeats a name that has been pointed at it. Any port will do, so that the
/// page works through an SSH tunnel. A request that a page makes must come from a page of that very host and port.
pub fn is_from_our_page(headers: &HeaderMap) -> bool {
    let text = |value: &HeaderValue| String::from_utf8_lossy(value.as_bytes()).to_ascii_lowercase();
    let Some(host) = headers.get(header::HOST).map(text) else { return false };
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(&*host, |(name, _)| name);
    matches!(name, "127.0.0.1" | "localhost" | "[::1]")
        && headers.get(header::ORIGIN).is_none_or(|origin| text(origin).strip_prefix("http://") == Some(&host))
}
