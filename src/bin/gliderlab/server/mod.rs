//! The HTTP and WebSocket server behind the page. It listens on the loopback address only.

mod assets;
mod guard;
mod lab_thread;
mod sessions;
mod socket;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::extract::Request;
use axum::handler::HandlerWithoutStateExt;
use axum::http::{Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::serve::ListenerExt;
use gliderlab::{Options, PatternFile};

use sessions::Sessions;

/// Life's rule, B3/S23, as near as a port can spell it.
const USUAL_PORT: u16 = 8323;
/// Browsers keep autosaves by port, so the same few are tried before any other.
const SPARE_PORTS: u16 = 20;

/// Takes the given port; or else the usual one, or the first that is free.
pub fn listen(port: Option<u16>) -> io::Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    match port {
        Some(port) => bind(port).map_err(|error| io::Error::other(format!("cannot use port {port}: {}", error.kind()))),
        None => (USUAL_PORT..=USUAL_PORT + SPARE_PORTS).find_map(|port| bind(port).ok()).map_or_else(|| bind(0), Ok),
    }
}

/// Serves the page until the program is ended. Each new tab starts with `given`, if there is one.
pub fn serve(listener: TcpListener, given: Option<PatternFile>, options: Options) -> io::Result<()> {
    let sessions = Arc::new(Sessions::new(given, options));
    let handler = move |request| respond(request, sessions.clone());
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        // Without this, a small message can wait 40 ms for the one before it to be acknowledged.
        let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| drop(stream.set_nodelay(true)));
        axum::serve(listener, handler.into_make_service()).await
    })
}

/// There are only two kinds of path, and a router would add much to the time of a build.
async fn respond(request: Request, sessions: Arc<Sessions>) -> Response {
    let path = request.uri().path();
    if !guard::is_from_our_page(request.headers()) {
        (StatusCode::FORBIDDEN, "gliderlab answers only its own page, at 127.0.0.1 or localhost.\n").into_response()
    } else if ![Method::GET, Method::HEAD].contains(request.method()) {
        (StatusCode::METHOD_NOT_ALLOWED, [(header::ALLOW, "GET,HEAD")]).into_response()
    } else if let Some(name) = path.strip_prefix("/socket/").filter(|name| !name.is_empty() && !name.contains('/')) {
        socket::upgrade(name.to_owned(), request, sessions).await
    } else {
        assets::file(path)
    }
}
