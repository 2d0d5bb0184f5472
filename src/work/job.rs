//! What a census and a sweep have in common: numbered work that is split, saved, resumed and merged.

use std::io::{Read, Write};
use std::ops::{ControlFlow, Range};
use std::path::Path;
use std::time::Duration;

use super::json::Budgeted;
use super::{Coverage, Progress, run_to_end};
use crate::decode::decoded;
use crate::platform::open_file;
use crate::{Error, ErrorKind, Result, replace_file};

/// Numbered pieces of work, and the results of those that are done.
///
/// Results add up exactly, in any order. So one value serves as a result, as a shard and as a checkpoint.
pub trait ShardedJob: Sized {
    /// What the job is called in messages, as in "census".
    const NAME: &'static str;
    /// What is numbered, in the plural, as in "soups".
    const UNIT: &'static str;
    /// The threads and memory to run with. Their type is the engine's, which this module may not import.
    type Options;

    fn total(&self) -> u64;

    fn coverage(&self) -> &Coverage;

    /// Refuses a job in which the same numbers mean other work.
    fn check_same_work(&self, other: &Self) -> Result<()>;

    /// Adds the other's results, after which `both` is what is done.
    fn add_results(&mut self, other: Self, both: Coverage);

    /// About how much memory the results take.
    fn bytes(&self) -> u64;

    /// About how much they will take once this piece of their JSON has been read.
    fn bytes_once_read(json: &[u8]) -> u64;

    fn write_json(&self, out: &mut dyn Write) -> Result<()>;

    fn read_json(input: &mut dyn Read) -> Result<Self>;

    /// Runs those of the `numbers` that are not done. After a stop or an error, the finished ones are kept.
    fn run_in_slices(
        &mut self,
        numbers: Range<u64>,
        options: &Self::Options,
        progress: &mut Progress<Self>,
    ) -> impl Future<Output = Result<()>>;

    /// Like [`Self::run_in_slices`], to the end. `listener` sees the job after every batch, and at times within one.
    fn run_with(
        &mut self,
        numbers: Range<u64>,
        options: &Self::Options,
        listener: impl FnMut(&Self) -> ControlFlow<()>,
    ) -> Result<()> {
        let ran = run_to_end(self.run_in_slices(numbers, options, &mut Progress::every(Duration::ZERO, listener)));
        // An engine's error names the generation that it was stopped at, which means nothing for the whole job.
        ran.map_err(|error| if error.kind() == ErrorKind::Cancelled { Error::cancelled() } else { error })
    }

    fn done(&self) -> u64 {
        self.coverage().count()
    }

    /// The parts of `numbers` that are not done. It fails if they go past the total.
    fn missing_among(&self, numbers: Range<u64>) -> Result<Vec<Range<u64>>> {
        let total = self.total();
        if numbers.end > total {
            let unit = Self::UNIT.trim_end_matches('s');
            let last = numbers.end - 1;
            return Err(Error::invalid(format!("there is no {unit} {last} among {total} that count from 0")));
        }
        Ok(self.coverage().missing(numbers))
    }

    /// Adds another part of the same job. If it fails, nothing changes.
    fn merge(&mut self, other: Self) -> Result<()> {
        self.check_same_work(&other)?;
        if self.total() != other.total() {
            let theirs = format!("a {} of {} {}", Self::NAME, other.total(), Self::UNIT);
            return Err(Error::invalid(format!("it is part of {theirs}, not of {}", self.total())));
        }
        self.resume(other, 0..self.total())
    }

    /// Takes over the work of a checkpoint, which must hold only some of `numbers`. Its total may be another.
    fn resume(&mut self, checkpoint: Self, numbers: Range<u64>) -> Result<()> {
        self.check_same_work(&checkpoint)?;
        let named = |range: Range<u64>| format!("{} {} to {}", Self::UNIT, range.start, range.end - 1);
        let end = numbers.end.min(self.total());
        if let Some(stray) = checkpoint.coverage().ranges().find(|done| done.start < numbers.start || done.end > end) {
            return Err(Error::invalid(format!("it holds {}, and not all are of this run", named(stray))));
        }
        let mut both = self.coverage().clone();
        for range in checkpoint.coverage().ranges() {
            both.add(range).map_err(|shared| Error::invalid(format!("{} would be counted twice", named(shared))))?;
        }
        self.add_results(checkpoint, both);
        Ok(())
    }

    fn to_json(&self) -> String {
        let mut json = Vec::new();
        self.write_json(&mut json).expect("a job is plain data");
        String::from_utf8(json).expect("JSON is UTF-8")
    }

    fn from_json(text: &str) -> Result<Self> {
        Self::read_json(&mut decoded(text.as_bytes()))
    }

    /// Writes the JSON and a line end.
    fn write_line(&self, out: &mut dyn Write) -> Result<()> {
        self.write_json(out)?;
        Ok(writeln!(out)?)
    }

    /// Replaces a file with the JSON in one step, so that a kill never leaves half a file.
    fn save(&self, path: &Path) -> Result<()> {
        replace_file(path, |file| self.write_line(file))
    }

    /// The results may take a `memory` budget, less the bytes that are `in_use`.
    fn load(path: &Path, in_use: u64, memory: u64) -> Result<Self> {
        let read = open_file(path).and_then(|(file, _)| {
            Self::read_json(&mut Budgeted {
                json: decoded(file),
                bytes_once_read: Self::bytes_once_read,
                in_use,
                memory,
            })
        });
        read.map_err(|error| error.at(path.display()))
    }
}
