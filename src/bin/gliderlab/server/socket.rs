//! Joins a page's WebSocket to its lab.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::{Either, select};
use futures_util::{SinkExt, StreamExt};
use gliderlab::lab::{LARGEST_MESSAGE, welcome};
use hyper::body::Incoming;
use hyper::upgrade::Upgraded;
use hyper::{Request, StatusCode};
use hyper_util::rt::TokioIo;
use tokio::sync::{Semaphore, mpsc};
use tokio::time::sleep;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Message, Role, WebSocketConfig};

use super::lab_thread::Event;
use super::response::{Response, refusal};
use super::sessions::{MOST_SESSIONS, Sessions};

type Socket = WebSocketStream<TokioIo<Upgraded>>;

/// Change this, and web/transport/socket.js, in any release whose messages an older page would misread.
const PROTOCOL: &str = "protocol=2";
/// On a reload, the old socket may be seen to close a moment after the new one opens.
const HANDOVER: Duration = Duration::from_millis(300);
/// How long a session waits for its page to come back. After that, the page falls back on its autosave.
const KEPT_FOR: Duration = Duration::from_secs(600);
/// The socket is not read while the messages that wait for the lab add up to this many bytes.
const MOST_WAITING: usize = 2 * LARGEST_MESSAGE;

/// `wanted` names the session that the page had before, if it had one.
pub fn upgrade(wanted: String, request: Request<Incoming>, sessions: Arc<Sessions>) -> Response {
    let Ok(response) = create_response_with_body(&request, Default::default) else {
        return refusal(StatusCode::BAD_REQUEST, "This address is for a WebSocket.\n");
    };
    // A page that asks for a new lab has only just been served. Any other may have been left open through an update.
    let is_outdated = wanted != "new" && request.uri().query() != Some(PROTOCOL);
    tokio::spawn(async move {
        let Ok(stream) = hyper::upgrade::on(request).await else { return };
        let limit = Some(LARGEST_MESSAGE);
        let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
        let socket = WebSocketStream::from_raw_socket(TokioIo::new(stream), Role::Server, Some(config)).await;
        if is_outdated {
            turn_away(socket, "gliderlab has been updated. Reload this page, and your board will come back.").await;
        } else {
            relay(socket, sessions, wanted).await;
        }
    });
    response
}

/// The page shows the reason.
async fn turn_away(mut socket: Socket, reason: &str) {
    let _ = socket.send(Message::Close(Some(CloseFrame { code: CloseCode::Again, reason: reason.into() }))).await;
}

async fn relay(mut socket: Socket, sessions: Arc<Sessions>, wanted: String) {
    if sessions.is_attached(&wanted) {
        sleep(HANDOVER).await;
    }
    let Some((name, start, lab)) = sessions.attach(&wanted) else {
        let reason =
            format!("gliderlab has {MOST_SESSIONS} tabs open, which is its limit. Close one, and this one will start.");
        return turn_away(socket, &reason).await;
    };
    let (to_page, mut outbox) = mpsc::unbounded_channel();
    let _ = to_page.send(welcome(&name, start));
    let _ = lab.send(Event::Attach(to_page));
    let room = Arc::new(Semaphore::new(MOST_WAITING));
    loop {
        // The lab sends only two frames ahead of what the page has seen, so it cannot keep the page from being heard.
        match select(pin!(outbox.recv()), socket.next()).await {
            Either::Left((Some(message), _)) => {
                if socket.send(Message::Binary(message.into())).await.is_err() {
                    break;
                }
            }
            Either::Right((Some(Ok(Message::Binary(bytes))), _)) => {
                let Ok(place) = room.clone().acquire_many_owned(bytes.len() as u32 + 1024).await else { break };
                let _ = lab.send(Event::Message(bytes, place));
            }
            Either::Right((Some(Ok(Message::Ping(_) | Message::Pong(_))), _)) => {}
            _ => break,
        }
    }
    drop((socket, outbox));
    let _ = lab.send(Event::Detach);
    sessions.detach(&name);
    sleep(KEPT_FOR).await;
    sessions.close_idle(KEPT_FOR);
}
