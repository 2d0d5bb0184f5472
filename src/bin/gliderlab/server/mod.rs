//! The HTTP and WebSocket server behind the page. It listens on the loopback address only.

mod assets;
mod guard;
mod socket;
mod world;
mod worlds;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::routing::get;
use axum::serve::ListenerExt;
use axum::{Router, middleware};
use gliderlab::{Options, PatternFile};

use worlds::Worlds;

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
    let routes = Router::new()
        .route("/socket/{world}", get(socket::upgrade))
        .fallback(get(assets::file))
        .layer(middleware::from_fn(guard::only_our_page))
        .with_state(Arc::new(Worlds::new(given, options)));
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        // Without this, a small message can wait 40 ms for the one before it to be acknowledged.
        let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| drop(stream.set_nodelay(true)));
        axum::serve(listener, routes).await
    })
}
