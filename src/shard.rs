//! Splitting a numbered run of work into shards.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::{Error, Result};

/// One of several equal parts of a census or a sweep, written `I/N`.
///
/// Shard 0 is another name for shard N, so a job array may count from 0 or from 1 and covers everything either way.
///
/// ```
/// let shard: gliderlab::Shard = "2/4".parse()?;
/// assert_eq!(shard.range(1000), 250..500);
/// # Ok::<(), gliderlab::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    /// From 1 to `count`.
    index: u64,
    count: u64,
}

impl Shard {
    /// Shard `index` of `count`.
    pub fn new(index: u64, count: u64) -> Result<Self> {
        if count == 0 || index > count {
            return Err(Error::invalid(format!("there is no shard {index}/{count}: in I/N, I runs from 1 to N")));
        }
        Ok(Self { index: if index == 0 { count } else { index }, count })
    }

    /// This shard's part of `0..total`.
    pub fn range(self, total: u64) -> Range<u64> {
        let boundary = |index: u64| (u128::from(total) * u128::from(index) / u128::from(self.count)) as u64;
        boundary(self.index - 1)..boundary(self.index)
    }
}

impl Default for Shard {
    /// All of the work.
    fn default() -> Self {
        Self { index: 1, count: 1 }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts = text.split_once('/').and_then(|(i, n)| i.trim().parse().ok().zip(n.trim().parse().ok()));
        let (index, count) =
            parts.ok_or_else(|| Error::invalid(format!("a shard is written I/N, as in 3/10, not {text:?}")))?;
        Self::new(index, count)
    }
}
