//! Keeps other web sites from using the server through the user's browser.

use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

pub async fn only_our_page(request: Request, next: Next) -> Response {
    let text = |value: &HeaderValue| String::from_utf8_lossy(value.as_bytes()).to_ascii_lowercase();
    let [host, origin] = [header::HOST, header::ORIGIN].map(|name| request.headers().get(name).map(text));
    if host.is_some_and(|host| is_ours(&host, origin.as_deref())) {
        return next.run(request).await;
    }
    (StatusCode::FORBIDDEN, "gliderlab answers only its own page, at 127.0.0.1 or localhost.\n").into_response()
}

/// The host must be this machine, which defeats a name that has been pointed at it. Any port will do, so that the
/// page works through an SSH tunnel. A request that a page makes must come from a page of that very host and port.
fn is_ours(host: &str, origin: Option<&str>) -> bool {
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    matches!(name, "127.0.0.1" | "localhost" | "[::1]")
        && origin.is_none_or(|origin| origin.strip_prefix("http://") == Some(host))
}
