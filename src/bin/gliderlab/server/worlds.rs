//! The worlds of all tabs, and the one budget that they share.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use gliderlab::{Options, Pattern, PatternFile, Rule, Topology};

use super::world::{Event, World};
use gliderlab::lab::{Allowance, Lab, Start};

pub const MOST_WORLDS: usize = 16;
/// Each world that waits for its page holds a share of the memory, so only the latest few may.
const MOST_IDLE: usize = 2;

pub struct Worlds {
    given: Option<PatternFile>,
    allowance: Allowance,
    open: Mutex<HashMap<String, Entry>>,
}

struct Entry {
    world: World,
    idle_since: Option<Instant>,
}

impl Drop for Entry {
    fn drop(&mut self) {
        self.world.send(Event::Close);
    }
}

impl Worlds {
    pub fn new(given: Option<PatternFile>, options: Options) -> Self {
        Self { given, allowance: Allowance::new(options), open: Mutex::default() }
    }

    fn open(&self) -> MutexGuard<'_, HashMap<String, Entry>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_attached(&self, name: &str) -> bool {
        self.open().get(name).is_some_and(|entry| entry.idle_since.is_none())
    }

    /// The named world if it is waiting for its page, or else a new one, if there is room for it.
    pub fn attach(&self, name: &str) -> Option<(String, Start, World)> {
        let mut open = self.open();
        if let Some(entry) = open.get_mut(name).filter(|entry| entry.idle_since.is_some() && entry.world.is_alive()) {
            entry.idle_since = None;
            return Some((name.to_owned(), Start::Resumed, entry.world.clone()));
        }
        if open.len() >= MOST_WORLDS && !close_longest_idle(&mut open, 0) {
            return None;
        }
        let empty = PatternFile::new(Pattern::default(), Rule::life(), Topology::plane());
        let world = World::start(Lab::new(self.given.as_ref().unwrap_or(&empty), self.allowance.clone())).ok()?;
        let name = format!("{:016x}", RandomState::new().hash_one(open.len()));
        open.insert(name.clone(), Entry { world: world.clone(), idle_since: None });
        self.allowance.share_among(open.len());
        Some((name, if self.given.is_some() { Start::Given } else { Start::Empty }, world))
    }

    pub fn detach(&self, name: &str) {
        let mut open = self.open();
        if let Some(entry) = open.get_mut(name) {
            entry.idle_since = Some(Instant::now());
        }
        close_longest_idle(&mut open, MOST_IDLE);
        self.allowance.share_among(open.len());
    }

    pub fn close_idle(&self, longest: Duration) {
        let mut open = self.open();
        open.retain(|_, entry| entry.idle_since.is_none_or(|since| since.elapsed() < longest));
        self.allowance.share_among(open.len());
    }
}

/// Closes the world that has waited longest, if more than `spared` are waiting.
fn close_longest_idle(open: &mut HashMap<String, Entry>, spared: usize) -> bool {
    let idle: Vec<_> = open.iter().filter_map(|(name, entry)| Some((entry.idle_since?, name.clone()))).collect();
    idle.iter().min().filter(|_| idle.len() > spared).is_some_and(|(_, name)| open.remove(name).is_some())
}
