//! Joins a page's WebSocket to its lab.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use axum::extract::{FromRequestParts, Request, WebSocketUpgrade};
use axum::response::{IntoResponse, Response};
use gliderlab::lab::{LARGEST_MESSAGE, welcome};
use tokio::sync::{Semaphore, mpsc};
use tokio::time::sleep;

use super::lab_thread::Event;
use super::sessions::{MOST_SESSIONS, Sessions};

/// On a reload, the old socket may be seen to close a moment after the new one opens.
const HANDOVER: Duration = Duration::from_millis(300);
/// How long a session waits for its page to come back. After that, the page falls back on its autosave.
const KEPT_FOR: Duration = Duration::from_secs(600);
/// The socket is not read while the messages that wait for the lab add up to this many bytes.
const MOST_WAITING: usize = 2 * LARGEST_MESSAGE;

/// `wanted` names the session that the page had before, if it had one.
pub async fn upgrade(wanted: String, request: Request, sessions: Arc<Sessions>) -> Response {
    let upgrade = WebSocketUpgrade::from_request_parts(&mut request.into_parts().0, &()).await;
    let limited = upgrade.map(|upgrade| upgrade.max_message_size(LARGEST_MESSAGE).max_frame_size(LARGEST_MESSAGE));
    limited.map(|upgrade| upgrade.on_upgrade(move |socket| relay(socket, sessions, wanted))).into_response()
}

async fn relay(mut socket: WebSocket, sessions: Arc<Sessions>, wanted: String) {
    if sessions.is_attached(&wanted) {
        sleep(HANDOVER).await;
    }
    let Some((name, start, lab)) = sessions.attach(&wanted) else {
        let reason =
            format!("gliderlab has {MOST_SESSIONS} tabs open, which is its limit. Close one, and this one will start.");
        let _ = socket.send(Message::Close(Some(CloseFrame { code: close_code::AGAIN, reason: reason.into() }))).await;
        return;
    };
    let (to_page, mut outbox) = mpsc::unbounded_channel();
    let _ = to_page.send(welcome(&name, start));
    let _ = lab.send(Event::Attach(to_page));
    let room = Arc::new(Semaphore::new(MOST_WAITING));
    loop {
        tokio::select! {
            outgoing = outbox.recv() => {
                let Some(message) = outgoing else { break };
                if socket.send(Message::Binary(message.into())).await.is_err() {
                    break;
                }
            }
            incoming = socket.recv() => match incoming {
                Some(Ok(Message::Binary(bytes))) => {
                    let Ok(place) = room.clone().acquire_many_owned(bytes.len() as u32 + 1024).await else { break };
                    let _ = lab.send(Event::Message(bytes, place));
                }
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
                _ => break,
            },
        }
    }
    drop((socket, outbox));
    let _ = lab.send(Event::Detach);
    sessions.detach(&name);
    sleep(KEPT_FOR).await;
    sessions.close_idle(KEPT_FOR);
}
