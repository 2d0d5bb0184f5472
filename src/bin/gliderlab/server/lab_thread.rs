//! The native host of a lab. It gives the lab a thread and a clock, and each of its jobs a thread of its own.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use gliderlab::lab::{JobResult, Lab};
use hyper::body::Bytes;
use tokio::sync::OwnedSemaphorePermit;
use tokio::sync::mpsc::UnboundedSender;

const LONGEST_SLEEP: Duration = Duration::from_secs(1);
/// Trees may be a thousand levels deep.
const STACK_BYTES: usize = 16 << 20;

pub enum Event {
    /// A page has connected. The sender takes messages to it.
    Attach(UnboundedSender<Vec<u8>>),
    /// A message from the page, and the room that it takes in the queue.
    Message(Bytes, OwnedSemaphorePermit),
    JobEnded(Box<JobResult>),
    Detach,
    Close,
}

/// The thread ends when this is dropped. Events that come later are ignored.
pub struct LabThread {
    pub events: Sender<Event>,
    thread: JoinHandle<io::Result<()>>,
}

impl LabThread {
    pub fn start(lab: Lab) -> io::Result<Self> {
        let (events, inbox) = mpsc::channel();
        let own = events.clone();
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || host(lab, &inbox, &own))?;
        Ok(Self { events, thread })
    }

    pub fn is_alive(&self) -> bool {
        !self.thread.is_finished()
    }
}

impl Drop for LabThread {
    fn drop(&mut self) {
        let _ = self.events.send(Event::Close);
    }
}

fn host(mut lab: Lab, inbox: &Receiver<Event>, events: &Sender<Event>) -> io::Result<()> {
    let clock = Instant::now();
    let mut page = None;
    loop {
        let sleep = lab.wake_at().map_or(LONGEST_SLEEP, |time| time.saturating_sub(clock.elapsed()));
        let first = inbox.recv_timeout(sleep.min(LONGEST_SLEEP)).ok();
        lab.set_time(clock.elapsed());
        // Whatever has piled up is dealt with before the next frame is drawn.
        for event in first.into_iter().chain(inbox.try_iter().take(256)) {
            match event {
                Event::Attach(sender) => page = Some(sender),
                Event::Message(bytes, _room) => lab.receive(&bytes),
                Event::JobEnded(result) => lab.finish(*result),
                Event::Detach => {
                    page = None;
                    lab.detach();
                }
                Event::Close => return Ok(()),
            }
        }
        for job in lab.jobs() {
            let events = events.clone();
            thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
                let panicked = job.result_of_panic();
                let result = catch_unwind(AssertUnwindSafe(|| job.run())).unwrap_or(panicked);
                let _ = events.send(Event::JobEnded(Box::new(result)));
            })?;
        }
        if let Some(page) = &page {
            lab.messages().into_iter().for_each(|message| drop(page.send(message)));
        }
    }
}
