//! Which numbers of a job are done.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// The numbers that are done: sorted ranges with gaps between them. It is stored as `[[start, end], ...]`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<(u64, u64)>")]
pub struct Coverage(Vec<(u64, u64)>);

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
        self.0 = self.0.chunk_by(|last, next| last.1 == next.0).map(|run| (run[0].0, run[run.len() - 1].1)).collect();
        Ok(())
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
