//! `run --checkpoint`: a macrocell file of the generation reached, with a comment that ties it to its start.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Instant;

use gliderlab::work::Checkpoint;
use gliderlab::{BigInt, Format, Metadata, PatternFile, RandomUpdate, ReadOptions, Result, Universe, WriteOptions};
use sha2::{Digest, Sha256};

use super::driver::Driver;
use crate::console;
use crate::failure::{Failure, Outcome};
use crate::rescue::Rescue;

/// The first comment is this, the version, "of", and a digest of the starting rule, grid, generation and cells,
/// and of any random updating.
const MARK: &str = "gliderlab checkpoint";

/// A run with a checkpoint.
pub struct Resumable<'a> {
    path: &'a Path,
    comment: String,
    is_random: bool,
    options: WriteOptions,
    checkpoint: Checkpoint,
}

impl<'a> Resumable<'a> {
    pub fn new(path: &'a Path, start: &PatternFile, update: RandomUpdate, memory: u64) -> Outcome<Self> {
        let checkpoint = Checkpoint::new(Some(path))?;
        let mut digest = start.digest()?;
        if update.is_random() {
            digest = Sha256::new_with_prefix(digest).chain_update(update.to_string()).finalize().into();
        }
        Ok(Self {
            path,
            comment: comment(2, &digest),
            is_random: update.is_random(),
            options: macrocell(memory),
            checkpoint,
        })
    }

    /// The saved generation of this same run if there is one, or else its start.
    pub fn resume(&self, start: PatternFile, target: &BigInt) -> Outcome<PatternFile> {
        if !self.path.exists() {
            return Ok(start);
        }
        let metadata = start.metadata().clone();
        let mut options = ReadOptions::default();
        options.keep_marks = true;
        options.memory = self.options.memory;
        // Only version 1 needs the start, for its digest. Otherwise the start is dropped before the read. The saved
        // cells can reuse its memory but the reader's lists cannot, so some of it is taken off the budget.
        let is_own = self.starts_with_own_comment();
        if is_own {
            options.memory -= start.pattern().memory().min(options.memory / 2);
        }
        let start = (!is_own).then_some(start);
        let saved = PatternFile::read_path(self.path, &options)?;
        let refusal = |cause: &str| Err(Failure::Refused(format!("{} {cause}", self.path.display())));
        let found = saved.metadata().comments.first().map_or("", String::as_str);
        let version = found.strip_prefix(MARK).and_then(|rest| rest.split_whitespace().next());
        let wanted = match (version, start) {
            (Some("1"), Some(start)) => comment(1, &version_1_digest(&start)?),
            (Some("2"), _) => self.comment.clone(),
            _ => return refusal("is not a checkpoint that this gliderlab can resume"),
        };
        // Version 1 knew no random updating.
        if found != wanted || self.is_random && version == Some("1") {
            return refusal("is the checkpoint of another pattern or rule, or of other random updating");
        }
        if saved.generation() > target {
            return refusal(&format!("is at generation {} already, which is past {target}", saved.generation()));
        }
        console::note(format!("resuming from generation {}", saved.generation()));
        Ok(saved.with_metadata(metadata))
    }

    fn starts_with_own_comment(&self) -> bool {
        let mut start = String::new();
        let read = File::open(self.path).and_then(|file| file.take(4096).read_to_string(&mut start));
        read.is_ok() && start.contains(&self.comment)
    }

    /// Advances to the driver's target, and saves on the way and wherever the run ends.
    pub fn advance(self, driver: &mut Driver, universe: &mut Universe) -> Outcome {
        let Self { path, comment, options, mut checkpoint, .. } = self;
        let mut metadata = Metadata::default();
        metadata.comments.push(comment);
        let marked = |universe: &Universe| PatternFile::from_universe(universe).with_metadata(metadata.clone());
        let started = Instant::now();
        let target = driver.target.clone();
        let stepped = loop {
            let saved = universe.generation().clone();
            let stepped = driver.advance_to(universe, &target, |reached| *reached > saved && checkpoint.is_due());
            let has_ended = stepped.is_err() || *universe.generation() == target;
            if has_ended || checkpoint.keep(|path| marked(universe).save(path, &options).map(drop)).is_break() {
                break stepped;
            }
        };
        let rescue = Rescue { worked: started.elapsed(), wanted: Some(path) };
        let file = marked(universe);
        let saved =
            checkpoint.finish(|path| file.save(path, &options).map(|notes| notes.iter().for_each(console::note)));
        Failure::last_of([stepped, saved.map_err(|error| rescue.cells(error.into(), &file))])
    }
}

fn comment(version: u8, digest: &[u8]) -> String {
    let digits: String = digest.iter().map(|byte| format!("{byte:02x}")).collect();
    format!("{MARK} {version} of {digits}")
}

fn macrocell(memory: u64) -> WriteOptions {
    let mut options = WriteOptions::default();
    options.format = Some(Format::Macrocell);
    options.memory = memory;
    options
}

/// Version 1 hashed the start as a macrocell file with no node written twice. Only an unlimited budget ensures that.
fn version_1_digest(start: &PatternFile) -> Result<[u8; 32]> {
    let mut digest = digest_io::IoWrapper(Sha256::new());
    start.clone().with_metadata(Metadata::default()).write(&mut digest, &macrocell(u64::MAX))?;
    Ok(digest.0.finalize().into())
}
