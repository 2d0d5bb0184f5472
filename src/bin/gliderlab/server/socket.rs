//! Joins a page's WebSocket to its world.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use axum::extract::{Path, State, WebSocketUpgrade};
use axum::response::Response;
use tokio::sync::{Semaphore, mpsc};
use tokio::time::sleep;

use super::world::Event;
use super::worlds::{MOST_WORLDS, Worlds};
use gliderlab::lab::{LARGEST_MESSAGE, welcome};

/// On a reload, the old socket may be seen to close a moment after the new one opens.
const HANDOVER: Duration = Duration::from_millis(300);
/// How long a world waits for its page to come back. After that, the page falls back on its autosave.
const KEPT_FOR: Duration = Duration::from_secs(600);
/// The socket is not read while the messages that wait for the lab add up to this many bytes.
const MOST_WAITING: usize = 2 * LARGEST_MESSAGE;

pub async fn upgrade(
    State(worlds): State<Arc<Worlds>>,
    Path(name): Path<String>,
    request: WebSocketUpgrade,
) -> Response {
    let request = request.max_message_size(LARGEST_MESSAGE).max_frame_size(LARGEST_MESSAGE);
    request.on_upgrade(move |socket| converse(socket, worlds, name))
}

async fn converse(mut socket: WebSocket, worlds: Arc<Worlds>, wanted: String) {
    if worlds.is_attached(&wanted) {
        sleep(HANDOVER).await;
    }
    let Some((name, start, world)) = worlds.attach(&wanted) else {
        let reason =
            format!("gliderlab has {MOST_WORLDS} tabs open, which is its limit. Close one, and this one will start.");
        let _ = socket.send(Message::Close(Some(CloseFrame { code: close_code::AGAIN, reason: reason.into() }))).await;
        return;
    };
    let (to_page, mut outbox) = mpsc::unbounded_channel();
    let _ = to_page.send(welcome(&name, start));
    world.send(Event::Attach(to_page));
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
                    world.send(Event::Message(bytes, place));
                }
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
                _ => break,
            },
        }
    }
    drop((socket, outbox));
    world.send(Event::Detach);
    worlds.detach(&name);
    sleep(KEPT_FOR).await;
    worlds.close_idle(KEPT_FOR);
}
