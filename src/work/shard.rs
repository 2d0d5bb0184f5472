//! Splitting a numbered run of work into shards, and keeping track of which numbers are done.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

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

/// Refuses numbers that go past the `total`.
pub(crate) fn check_among(numbers: &Range<u64>, total: u64, unit: &str) -> Result<()> {
    if numbers.end > total {
        return Err(Error::invalid(format!("there is no {unit} {} among {total} that count from 0", numbers.end - 1)));
    }
    Ok(())
}

/// The numbers that are done: sorted ranges with gaps between them. It is stored as `[[start, end], ...]`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<(u64, u64)>")]
pub(crate) struct Coverage(Vec<(u64, u64)>);

impl Coverage {
    /// How many numbers are done.
    pub fn count(&self) -> u64 {
        self.0.iter().map(|(start, end)| end - start).sum()
    }

    pub fn ranges(&self) -> impl Iterator<Item = Range<u64>> + '_ {
        self.0.iter().map(|&(start, end)| start..end)
    }

    /// Marks a range as done. If some of it is done already, that part is the error, and nothing changes.
    pub fn add(&mut self, range: Range<u64>) -> Result<(), Range<u64>> {
        if range.is_empty() {
            return Ok(());
        }
        let at = self.0.partition_point(|&(_, end)| end <= range.start);
        if let Some(&(start, end)) = self.0.get(at).filter(|next| next.0 < range.end) {
            return Err(start.max(range.start)..end.min(range.end));
        }
        self.0.insert(at, (range.start, range.end));
        self.0.dedup_by(|next, last| {
            let adjacent = last.1 == next.0;
            if adjacent {
                last.1 = next.1;
            }
            adjacent
        });
        Ok(())
    }

    /// Both together, unless they share a number. `unit` is what is numbered, as in "soup".
    pub fn joined(&self, other: &Self, unit: &str) -> Result<Self> {
        let mut both = self.clone();
        other.ranges().try_for_each(|range| both.add(range)).map_err(|shared| {
            Error::invalid(format!("{unit}s {} to {} would be counted twice", shared.start, shared.end - 1))
        })?;
        Ok(both)
    }

    /// Refuses a checkpoint that holds work from outside the `run`.
    pub fn check_within(&self, run: Range<u64>, unit: &str) -> Result<()> {
        match self.ranges().find(|done| done.start < run.start || done.end > run.end) {
            Some(Range { start, end }) => {
                Err(Error::invalid(format!("it holds {unit}s {start} to {}, and not all are of this run", end - 1)))
            }
            None => Ok(()),
        }
    }

    /// The parts of `range` that are not done.
    pub fn missing(&self, range: Range<u64>) -> Vec<Range<u64>> {
        let starts = std::iter::once(0).chain(self.0.iter().map(|done| done.1));
        let ends = self.0.iter().map(|done| done.0).chain([u64::MAX]);
        let gaps = starts.zip(ends).map(|(start, end)| start.max(range.start)..end.min(range.end));
        gaps.filter(|gap| !gap.is_empty()).collect()
    }
}

impl TryFrom<Vec<(u64, u64)>> for Coverage {
    type Error = &'static str;

    fn try_from(ranges: Vec<(u64, u64)>) -> Result<Self, Self::Error> {
        let mut coverage = Self::default();
        for (start, end) in ranges {
            if start > end || coverage.add(start..end).is_err() {
                return Err("the ranges overlap or run backwards");
            }
        }
        Ok(coverage)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_cover_everything_once_counted_from_zero_or_one() {
        for (total, count) in [(0, 3), (2, 5), (1000, 7), (u64::MAX, 3)] {
            for first in [0, 1] {
                let mut done = Coverage::default();
                for index in first..first + count {
                    done.add(Shard::new(index, count).unwrap().range(total)).unwrap();
                }
                assert_eq!((done.count(), done.missing(0..total)), (total, vec![]));
            }
        }
    }

    #[test]
    fn malformed_shards_are_refused() {
        for text in ["", "3", "4/3", "0/0", "-1/3", "1/2/3", "a/b"] {
            assert!(text.parse::<Shard>().unwrap_err().to_string().contains("I/N"), "{text}");
        }
    }

    #[test]
    fn coverage_joins_neighbours_and_refuses_overlap() {
        let mut done = Coverage::default();
        for range in [10..20, 40..50, 20..30] {
            done.add(range).unwrap();
        }
        assert_eq!(done.add(25..45), Err(25..30));
        assert_eq!(done.add(0..11), Err(10..11));
        assert_eq!(done.missing(5..60), [5..10, 30..40, 50..60]);
        assert_eq!(serde_json::to_string(&done).unwrap(), "[[10,30],[40,50]]");
        assert!(serde_json::from_str::<Coverage>("[[0,5],[4,9]]").is_err());
    }
}
