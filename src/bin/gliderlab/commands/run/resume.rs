//! `run --checkpoint`: a macrocell file of the generation reached, with a comment that ties it to its start.

use std::path::Path;
use std::time::Instant;

use gliderlab::work::Checkpoint;
use gliderlab::{BigInt, Format, Metadata, PatternFile, ReadOptions, Result, Universe, WriteOptions};
use sha2::{Digest, Sha256};

use super::driver::Driver;
use crate::console;
use crate::failure::{Failure, Outcome};
use crate::rescue::Rescue;

const MARK: &str = "gliderlab checkpoint 1 of";

/// A run with a checkpoint.
pub struct Resumable<'a> {
    path: &'a Path,
    /// The mark, and a digest of the starting rule, grid, generation and cells.
    comment: String,
    options: WriteOptions,
}

impl<'a> Resumable<'a> {
    pub fn new(path: &'a Path, start: &PatternFile, memory: u64) -> Outcome<Self> {
        let mut options = WriteOptions::default();
        options.format = Some(Format::Macrocell);
        options.memory = memory;
        let mut digest = digest_io::IoWrapper(Sha256::new());
        start.clone().with_metadata(Metadata::default()).write(&mut digest, &options)?;
        let hash: String = digest.0.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
        Ok(Self { path, comment: format!("{MARK} {hash}"), options })
    }

    /// The saved generation of this same run if there is one, or else its start.
    pub fn resume(&self, start: PatternFile, target: &BigInt) -> Outcome<PatternFile> {
        if !self.path.exists() {
            return Ok(start);
        }
        let mut options = ReadOptions::default();
        options.memory = self.options.memory;
        let saved = PatternFile::read_path(self.path, &options)?;
        let refusal = |cause: &str| Err(Failure::Refused(format!("{} {cause}", self.path.display())));
        match saved.metadata().comments.first() {
            Some(comment) if *comment == self.comment => {}
            Some(comment) if comment.starts_with(MARK) => {
                return refusal("is the checkpoint of another pattern or rule");
            }
            _ => return refusal("is not a checkpoint that this gliderlab can resume"),
        }
        if saved.generation() > target {
            return refusal(&format!("is at generation {} already, which is past {target}", saved.generation()));
        }
        console::note(format!("resuming from generation {}", saved.generation()));
        Ok(saved.with_metadata(start.metadata().clone()))
    }

    /// Advances to the driver's target, and saves on the way and wherever the run ends.
    pub fn advance(&self, driver: &mut Driver, universe: &mut Universe) -> Outcome {
        let started = Instant::now();
        let mut checkpoint = Checkpoint::new(Some(self.path));
        let target = driver.target.clone();
        let stepped = loop {
            let saved = universe.generation().clone();
            let stepped = driver.advance_to(universe, &target, |reached| *reached > saved && checkpoint.is_due());
            let has_ended = stepped.is_err() || *universe.generation() == target;
            if has_ended || checkpoint.keep(|_| self.save(universe)).is_break() {
                break stepped;
            }
        };
        let rescue = Rescue { worked: started.elapsed(), wanted: Some(self.path) };
        let saved = checkpoint.finish(|_| self.save(universe));
        Failure::last_of([stepped, saved.map_err(|error| rescue.cells(error.into(), &self.marked(universe)))])
    }

    fn save(&self, universe: &Universe) -> Result<()> {
        self.marked(universe).save(self.path, &self.options).map(drop)
    }

    fn marked(&self, universe: &Universe) -> PatternFile {
        let mut metadata = Metadata::default();
        metadata.comments.push(self.comment.clone());
        PatternFile::from_universe(universe).with_metadata(metadata)
    }
}
