//! Progress and cancelling, for work that can be run a slice at a time.
//!
//! Long work is an `async` function that awaits [`Progress::report`] often. There is no runtime and it waits for
//! nothing: `async` only lets it stop after a report and go on later. So each poll is one slice of some 20 ms. A caller
//! that may block uses [`run_to_end`], and one that may not, such as a browser's Worker, polls between other events.

use std::future::poll_fn;
use std::ops::ControlFlow;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use crate::platform::{Instant, SLICE, yield_to_host};
use crate::{Error, Result};

/// Long work behind a pointer. An `async fn` is compiled again for each module that awaits it, so large ones return this.
pub(crate) type BoxedWork<'a, T> = Pin<Box<dyn Future<Output = Result<T>> + 'a>>;

type Listener<'a, T> = dyn FnMut(&T) -> ControlFlow<()> + 'a;

/// Tells a listener now and then what is done, which is a `T`, and turns its request to stop into an error.
pub struct Progress<'a, T: ?Sized = ()> {
    listener: Box<Listener<'a, T>>,
    interval: Duration,
    /// `None` if no report will ever be due.
    due: Option<Instant>,
    is_cancelled: bool,
}

impl<'a, T: ?Sized> Progress<'a, T> {
    /// Reports once in each slice.
    pub fn new(listener: impl FnMut(&T) -> ControlFlow<()> + 'a) -> Self {
        Self::every(SLICE, listener)
    }

    /// Reports each time that `interval` has passed.
    pub fn every(interval: Duration, listener: impl FnMut(&T) -> ControlFlow<()> + 'a) -> Self {
        Self { listener: Box::new(listener), interval, due: Some(Instant::now() + interval), is_cancelled: false }
    }

    /// For work that nobody waits on. It never reports or pauses, and does not read the clock.
    pub(crate) fn none() -> Self {
        Self { listener: Box::new(|_| ControlFlow::Continue(())), interval: SLICE, due: None, is_cancelled: false }
    }

    /// Makes the first report at the first chance.
    pub(crate) fn due_at_once(self) -> Self {
        Self { due: Some(Instant::now()), ..self }
    }

    /// For a part of the work during which `done` stays the same. Whatever the part reports, the listener gets `done`.
    /// Its slices are of full length even if this one's interval is shorter, since engines are slow in short ones.
    pub(crate) fn part<'b, U>(&'b mut self, done: &'b T) -> Progress<'b, U> {
        let &mut Self { interval, due, is_cancelled, .. } = self;
        Progress { listener: Box::new(move |_| self.tell(done)), interval: interval.max(SLICE), due, is_cancelled }
    }

    /// When the next report is due, and so the present slice ends.
    pub(crate) fn due(&self) -> Instant {
        self.due.unwrap_or_else(|| Instant::now() + self.interval)
    }

    fn tell(&mut self, done: &T) -> ControlFlow<()> {
        let flow = (self.listener)(done);
        self.is_cancelled = flow.is_break();
        self.due = Some(Instant::now() + self.interval);
        flow
    }

    /// Reports if that is due, and says whether it was. This is for work that cannot pause, such as a reader's.
    pub fn check(&mut self, done: &T) -> Result<bool> {
        yield_to_host();
        let is_due = self.due.is_some_and(|due| Instant::now() >= due);
        if self.is_cancelled || (is_due && self.tell(done).is_break()) { Err(Error::cancelled()) } else { Ok(is_due) }
    }

    /// [`Progress::check`] in the form of the API's `progress` functions.
    pub fn flow(&mut self, done: impl Into<T>) -> ControlFlow<()>
    where
        T: Sized,
    {
        if self.check(&done.into()).is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    /// Reports if that is due, and then ends the slice.
    pub async fn report(&mut self, done: &T) -> Result<()> {
        if self.check(done)? {
            let mut is_resumed = false;
            poll_fn(|_| if std::mem::replace(&mut is_resumed, true) { Poll::Ready(()) } else { Poll::Pending }).await;
            self.due = Some(Instant::now() + self.interval);
        }
        Ok(())
    }
}

/// Runs one slice after another on this thread.
pub fn run_to_end<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
    }
}
