//! What a census and a sweep have in common: numbered work that is split, saved, resumed and merged.

mod work;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Args;
use gliderlab::{Options, Shard};

use self::work::Work;
use crate::checkpoint::Checkpoint;
use crate::console::{self, Progress};
use crate::failure::{Failure, Outcome};
use crate::rescue::Rescue;

// The command that has these options keeps those that describe its work in a struct named `Experiment`.
#[derive(Args)]
pub struct Sharding {
    /// Run only part I of N equal parts
    #[arg(long, value_name = "I/N", help_heading = "Long runs")]
    pub shard: Option<Shard>,

    /// Save the work here as it goes, and resume from here if the file exists
    #[arg(long, value_name = "FILE", help_heading = "Long runs")]
    pub checkpoint: Option<PathBuf>,

    /// Run nothing, and join these shards' JSON or checkpoint files
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["Experiment", "shard", "checkpoint"])]
    #[arg(help_heading = "Long runs")]
    merge: Vec<PathBuf>,
}

impl Sharding {
    /// The sum of the `--merge` files, if there are any.
    pub fn merged<W: Work>(&self) -> Outcome<Option<W>> {
        let Some((first, others)) = self.merge.split_first() else { return Ok(None) };
        let mut all = W::load(first)?;
        for path in others {
            all.merge(&W::load(path)?).map_err(Failure::cannot("merge", path))?;
        }
        if let [Range { start, end }, others @ ..] = all.missing().as_slice() {
            let done = all.done();
            let total = all.total();
            let more = if others.is_empty() { "" } else { ", among others," };
            console::note(format!("this is {done} of {total} {}: {start} to {}{more} are missing", W::UNIT, end - 1));
        }
        Ok(Some(all))
    }

    /// Does this shard's part of the work. Whatever ends it, all that is finished goes to `deliver`, which writes `out`.
    pub fn run<W: Work>(
        &self,
        mut work: W,
        options: &Options,
        out: Option<&Path>,
        deliver: impl FnOnce(&W) -> Outcome,
    ) -> Outcome {
        let part = self.shard.unwrap_or_default().range(work.total());
        let path = self.checkpoint.as_deref();
        let wanted = part.end - part.start;
        let status = |work: &W| format!("{} of {wanted} {} are done", work.done(), W::UNIT);
        if let Some(path) = path.filter(|path| path.exists()) {
            work.resume(&W::load(path)?, part.clone()).map_err(Failure::cannot("resume from", path))?;
            console::note(format!("resuming from {}: {}", path.display(), status(&work)));
        }

        let started = Instant::now();
        let mut checkpoint = Checkpoint::new(path);
        let mut progress = Progress::start(wanted, W::UNIT);
        let ran = work.run(part, options, |work| {
            if work.done() > 0 {
                checkpoint.keep(|path| work.save(path))?;
            }
            progress.report(work.done())
        });
        drop(progress);
        let worked = started.elapsed();
        let ran = ran.map_err(|error| match Failure::from(error) {
            Failure::Interrupted(_) => Failure::Interrupted(status(&work)),
            failure => failure,
        });
        if ran.is_err() && work.done() == 0 {
            return ran;
        }

        let rescue = |failure, wanted| {
            let write = |out: &mut dyn std::io::Write| Ok(writeln!(out, "{}", work.to_json())?);
            Rescue { worked, wanted }.keep(failure, "a checkpoint of the work", ".json", write)
        };
        let saved = checkpoint.finish(|path| work.save(path)).map_err(|error| rescue(error.into(), path));
        let delivered = deliver(&work).map_err(|failure| if path.is_none() { rescue(failure, out) } else { failure });
        let resumable = path.is_some() && saved.is_ok();
        let ran = ran.map_err(|failure| match failure {
            Failure::Interrupted(_) if resumable => failure.adding("the same command resumes"),
            _ => failure,
        });
        Failure::last_of([ran, saved, delivered])
    }
}
