//! The labs of all tabs, and the one budget that they share.

use std::hash::{BuildHasher, RandomState};
use std::sync::mpsc::Sender;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use gliderlab::lab::{Budget, Lab, Start};
use gliderlab::{Pattern, PatternFile, Rule, Topology};

use super::lab_thread::{Event, LabThread};

pub const MOST_SESSIONS: usize = 16;
/// Each session that waits for its page holds a share of the memory, so only the latest few may.
const MOST_IDLE: usize = 2;

pub struct Sessions {
    given: Option<PatternFile>,
    budget: Budget,
    open: Mutex<Vec<Session>>,
}

/// One tab's lab. It outlives the connection, so that a reload loses nothing.
struct Session {
    name: String,
    lab: LabThread,
    idle_since: Option<Instant>,
}

impl Sessions {
    pub fn new(given: Option<PatternFile>, budget: Budget) -> Self {
        Self { given, budget, open: Mutex::default() }
    }

    fn open(&self) -> MutexGuard<'_, Vec<Session>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_attached(&self, name: &str) -> bool {
        self.open().iter().any(|session| session.name == name && session.idle_since.is_none())
    }

    /// The named session if it is waiting for its page, or else a new one, if there is room for it.
    pub fn attach(&self, name: &str) -> Option<(String, Start, Sender<Event>)> {
        let mut open = self.open();
        let named = open.iter_mut().find(|session| session.name == name);
        if let Some(session) = named.filter(|session| session.idle_since.is_some() && session.lab.is_alive()) {
            session.idle_since = None;
            return Some((name.to_owned(), Start::Resumed, session.lab.events.clone()));
        }
        if open.len() >= MOST_SESSIONS {
            close_longest_idle(&mut open)?;
        }
        let empty = PatternFile::new(Pattern::default(), Rule::life(), Topology::plane());
        let lab = LabThread::start(Lab::new(self.given.as_ref().unwrap_or(&empty), self.budget.clone())).ok()?;
        let events = lab.events.clone();
        let name = format!("{:016x}", RandomState::new().hash_one(open.len()));
        open.push(Session { name: name.clone(), lab, idle_since: None });
        self.budget.share_among(open.len());
        Some((name, if self.given.is_some() { Start::Given } else { Start::Empty }, events))
    }

    pub fn detach(&self, name: &str) {
        let mut open = self.open();
        if let Some(session) = open.iter_mut().find(|session| session.name == name) {
            session.idle_since = Some(Instant::now());
        }
        if open.iter().filter(|session| session.idle_since.is_some()).count() > MOST_IDLE {
            close_longest_idle(&mut open);
        }
        self.budget.share_among(open.len());
    }

    pub fn close_idle(&self, longest: Duration) {
        let mut open = self.open();
        open.retain(|session| session.idle_since.is_none_or(|since| since.elapsed() < longest));
        self.budget.share_among(open.len());
    }
}

/// Gives `None` if no session is idle.
fn close_longest_idle(open: &mut Vec<Session>) -> Option<Session> {
    let (_, place) = open.iter().enumerate().filter_map(|(place, session)| Some((session.idle_since?, place))).min()?;
    Some(open.remove(place))
}
