//! A lab at work: its thread, its clock and its jobs.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use axum::body::Bytes;
use tokio::sync::OwnedSemaphorePermit;
use tokio::sync::mpsc::UnboundedSender;

use gliderlab::lab::{Done, Lab};

const LONGEST_SLEEP: Duration = Duration::from_secs(1);
/// Trees may be a thousand levels deep.
const STACK_BYTES: usize = 16 << 20;

pub enum Event {
    Attach(UnboundedSender<Vec<u8>>),
    /// A message from the page, and its place among those that wait.
    Message(Bytes, OwnedSemaphorePermit),
    Done(Done),
    Detach,
    Close,
    Nothing,
}

/// The way to reach a lab.
#[derive(Clone)]
pub struct World(Sender<Event>);

impl World {
    pub fn start(lab: Lab) -> io::Result<Self> {
        let (sender, events) = mpsc::channel();
        let world = Self(sender);
        let own = world.clone();
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || own.host(lab, &events))?;
        Ok(world)
    }

    /// An event for a lab that has ended is dropped.
    pub fn send(&self, event: Event) {
        let _ = self.0.send(event);
    }

    pub fn is_alive(&self) -> bool {
        self.0.send(Event::Nothing).is_ok()
    }

    fn host(&self, mut lab: Lab, events: &Receiver<Event>) -> io::Result<()> {
        let clock = Instant::now();
        let mut page = None;
        loop {
            let sleep = lab.wake_at().map_or(LONGEST_SLEEP, |time| time.saturating_sub(clock.elapsed()));
            let first = events.recv_timeout(sleep.min(LONGEST_SLEEP)).ok();
            lab.set_time(clock.elapsed());
            // Whatever has piled up is dealt with before the next frame is drawn.
            for event in first.into_iter().chain(events.try_iter().take(256)) {
                match event {
                    Event::Attach(sender) => page = Some(sender),
                    Event::Message(bytes, _place) => lab.receive(&bytes),
                    Event::Done(done) => lab.finish(done),
                    Event::Detach => {
                        page = None;
                        lab.detach();
                    }
                    Event::Close => return Ok(()),
                    Event::Nothing => {}
                }
            }
            for job in lab.jobs() {
                let world = self.clone();
                thread::Builder::new().stack_size(STACK_BYTES).spawn(move || world.send(Event::Done(job.run())))?;
            }
            if let Some(page) = &page {
                lab.messages().into_iter().for_each(|message| drop(page.send(message)));
            }
        }
    }
}
