//! The HTTP and WebSocket server behind the page. It listens on the loopback address only.

mod assets;
mod guard;
mod lab_thread;
mod response;
mod sessions;
mod socket;

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use gliderlab::PatternFile;
use gliderlab::lab::Budget;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, StatusCode, header};
use hyper_util::rt::TokioIo;

use response::{Response, refusal, response};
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
pub fn serve(listener: TcpListener, given: Option<PatternFile>, budget: Budget) -> io::Result<()> {
    let sessions = Arc::new(Sessions::new(given, budget));
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        loop {
            let Ok((stream, _)) = listener.accept().await else {
                // The program may have too many files open, until some other connection closes.
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            };
            // Without this, a small message can wait 40 ms for the one before it to be acknowledged.
            let _ = stream.set_nodelay(true);
            let sessions = sessions.clone();
            let service =
                service_fn(move |request| std::future::ready(Ok::<_, Infallible>(respond(request, &sessions))));
            tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service).with_upgrades());
        }
    })
}

/// There are only two kinds of path, and a router would add much to the time of a build.
fn respond(request: Request<Incoming>, sessions: &Arc<Sessions>) -> Response {
    let path = request.uri().path();
    if !guard::is_from_our_page(request.headers()) {
        refusal(StatusCode::FORBIDDEN, "gliderlab answers only its own page, at 127.0.0.1 or localhost.\n")
    } else if ![Method::GET, Method::HEAD].contains(request.method()) {
        response(StatusCode::METHOD_NOT_ALLOWED, &[(header::ALLOW, "GET,HEAD")], "")
    } else if let Some(name) = path.strip_prefix("/socket/").filter(|name| !name.is_empty() && !name.contains('/')) {
        socket::upgrade(name.to_owned(), request, sessions.clone())
    } else {
        assets::file(path)
    }
}
