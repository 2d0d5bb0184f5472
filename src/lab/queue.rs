//! The requests that wait their turn.
//!
//! Requests apply in the order in which they were made, so those that follow a load, a step or a jump wait for it, and
//! the result does not depend on how long it takes. But a jump may never end. Once its progress is on the screen, the
//! board can be read and saved without waiting, and a request that makes the jump pointless stops it where it has got to.

use std::collections::VecDeque;

use super::request::{Request, Tool};
use super::wire::RequestId;
use crate::parse_count;

const MOST_WAITING: usize = 1 << 14;
const MOST_BYTES_WAITING: usize = 128 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    /// It has nothing to do with the requests before it.
    AtOnce,
    /// It waits its turn, but leaves the cells alone, and so need not wait for a long jump.
    Reading,
    InTurn,
}

pub fn order_of(request: &Request) -> Order {
    use Request::*;
    match request {
        Seen | Look(_) | Cancel { .. } | Library | Thumbnails { .. } | Sweep { .. } => Order::AtOnce,
        Snapshot { automatic: true } => Order::AtOnce,
        Snapshot { .. } | Export { .. } | Command | GraphCsv => Order::Reading,
        Explain(_) | Identify | Explore { .. } | Pace(_) | OverrideRun { .. } | EndOverride => Order::Reading,
        _ => Order::InTurn,
    }
}

fn replaces_board(request: &Request) -> bool {
    use Request::*;
    matches!(request, Open(_) | Restore { .. } | Soup { .. } | Blank | Tour { .. })
}

pub struct Waiting {
    pub request: Request,
    pub bytes: Vec<u8>,
    pub id: RequestId,
    /// The length of its message.
    pub size: usize,
}

#[derive(Default)]
pub struct Queue {
    waiting: VecDeque<Waiting>,
    size: usize,
}

impl Queue {
    pub fn has_room_for(&self, size: usize) -> bool {
        self.waiting.len() < MOST_WAITING && self.size + size <= MOST_BYTES_WAITING
    }

    pub fn push(&mut self, waiting: Waiting) {
        self.size += waiting.size;
        self.waiting.push_back(waiting);
    }

    /// Takes out the earliest request that is due.
    pub fn take(&mut self, is_due: impl Fn(&Request) -> bool) -> Option<Waiting> {
        let place = self.waiting.iter().position(|waiting| is_due(&waiting.request))?;
        self.waiting.remove(place).inspect(|taken| self.size -= taken.size)
    }

    /// The requests from the first that may change the board. `Deselect` does not count, as users press Esc idly.
    fn changes(&self) -> impl Iterator<Item = &Request> {
        let requests = self.waiting.iter().map(|waiting| &waiting.request);
        requests.skip_while(|request| order_of(request) != Order::InTurn || matches!(request, Request::Deselect))
    }

    pub fn holds_changes(&self) -> bool {
        self.changes().next().is_some()
    }

    /// Whether a piece will float once these requests are served, given what there is now.
    pub fn leaves_piece_floating(&self, mut is_selected: bool, mut floats: bool) -> bool {
        use Request::*;
        for waiting in &self.waiting {
            match waiting.request {
                SelectAll | Press { tool: Tool::Select, .. } => is_selected = true,
                Nudge { lift: true, .. } => floats |= is_selected,
                Paste { .. } | PasteCopied { .. } => floats = true,
                Place | PlaceOrRun | Deselect => floats = false,
                _ => {}
            }
        }
        floats
    }

    /// Takes out the first change, if it is an Undo.
    pub fn take_first_undo(&mut self) -> Option<Waiting> {
        let is_undo = |request: &Request| matches!(request, Request::Undo);
        self.changes().next().filter(|request| is_undo(request))?;
        self.take(is_undo)
    }

    /// Takes out the edits and moves that were meant for what is being loaded. Choices of rule and edges stay.
    pub fn take_dependents_of_load(&mut self) -> Vec<Waiting> {
        use Request::*;
        let end = self.waiting.iter().position(|waiting| replaces_board(&waiting.request));
        let later = self.waiting.split_off(end.unwrap_or(self.waiting.len()));
        let (dependents, others): (Vec<_>, Vec<_>) = self.waiting.drain(..).partition(|Waiting { request, .. }| {
            order_of(request) == Order::InTurn
                && !matches!(
                    request,
                    Pause | Rule { .. } | DefineRule { .. } | Toggle { .. } | Edges { .. } | RandomUpdate { .. }
                )
        });
        self.waiting = others.into_iter().chain(later).collect();
        self.size -= dependents.iter().map(|dependent| dependent.size).sum::<usize>();
        dependents
    }

    /// Whether there is no point in finishing the jump that these requests wait for.
    pub fn supersedes_jump(&self) -> bool {
        use Request::*;
        self.changes().enumerate().any(|(place, request)| match request {
            Pause | ToStart => true,
            // These do so only if they come first: a change before them must be made at the generation asked for.
            Undo | Scrub { .. } => place == 0,
            GoTo { generation } => place == 0 && parse_count(generation).is_ok(),
            _ => replaces_board(request),
        })
    }
}
