//! What a user may say about how a universe is run.

use std::fmt;
use std::str::FromStr;

use crate::kernel::Isa;
use crate::limits::{UNCOUNTED_BYTES, check_memory};
use crate::platform::{default_memory, default_threads};
use crate::{Error, Result};

/// A way to compute generations. The choice changes the speed, and never the result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Picks among the others, and switches when another proves quicker.
    #[default]
    Auto,
    /// Packed bits, for busy grids with edges.
    Dense,
    /// Small tiles that sleep when nothing happens in them, for chaos on the plane and for sparse grids.
    Tiles,
    /// Remembers what each square of cells becomes, for regular patterns and far jumps on the plane, on tubes and between walls.
    HashLife,
    /// One cell at a time: very slow, and plainly right.
    Reference,
}

impl Engine {
    const ALL: [Self; 5] = [Self::Auto, Self::Dense, Self::Tiles, Self::HashLife, Self::Reference];
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|engine| engine.to_string().eq_ignore_ascii_case(text.trim())).ok_or_else(|| {
            let names = Self::ALL.map(|engine| engine.to_string()).join(", ");
            Error::invalid(format!("there is no engine called {text:?}; the engines are {names}"))
        })
    }
}

/// What a [`Universe`](crate::Universe) may use. None of it changes a result.
///
/// ```
/// let mut options = gliderlab::Options::default();
/// options.threads = 1;
/// options.memory = 256 << 20;
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The engine. By default it is chosen for you.
    pub engine: Engine,
    /// The most threads to use. There is never more than one for each core, which is also the default.
    pub threads: usize,
    /// The memory budget in bytes. By default it is half of what the machine, or a container or job in it, allows.
    pub memory: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self { engine: Engine::Auto, threads: default_threads(), memory: default_memory() }
    }
}

/// Options that have been checked, and the instruction set.
#[derive(Clone)]
pub(crate) struct Resources {
    pub engine: Engine,
    pub threads: usize,
    pub memory: u64,
    /// How many copies of the cells the caller holds beside the engine. One is always allowed for.
    pub extra_copies: u64,
    /// How often HashLife may yet fill its memory and collect garbage. That limits its work, with no need for a clock.
    pub collections_left: u64,
    /// Whether all cells are read as bytes after every few generations.
    pub is_read_often: bool,
    pub isa: Isa,
}

impl Resources {
    pub fn new(options: &Options) -> Result<Self> {
        const MOST_THREADS: usize = 1024;
        let Options { engine, threads, memory } = *options;
        if !(1..=MOST_THREADS).contains(&threads) {
            return Err(Error::invalid(format!("the number of threads is from 1 to {MOST_THREADS}, not {threads}")));
        }
        Ok(Self {
            engine,
            threads,
            memory,
            extra_copies: 0,
            collections_left: u64::MAX,
            is_read_often: false,
            isa: Isa::chosen()?,
        })
    }

    /// The part of the budget that is set aside for `copies` of the cells. Each takes a third as much as an engine.
    pub fn memory_for_copies(&self, copies: u64) -> u64 {
        (self.memory / (3 + copies) * copies).saturating_sub(UNCOUNTED_BYTES)
    }

    /// What an engine may take, with one copy of its cells.
    pub fn engine_memory(&self) -> u64 {
        self.memory - self.memory_for_copies(self.extra_copies)
    }

    /// Refuses an engine that `needs` more than that. The message starts with `what`.
    pub fn check_memory(&self, what: impl FnOnce() -> String, needs: u128) -> Result<()> {
        let copies = (needs / 3 * u128::from(self.extra_copies)).saturating_sub(UNCOUNTED_BYTES.into());
        check_memory(what, needs + copies, self.memory)
    }
}
