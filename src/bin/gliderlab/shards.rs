//! The options `--shard`, `--checkpoint` and `--merge` of a census or a sweep.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Args;
use gliderlab::work::{Checkpoint, ShardedJob};
use gliderlab::{Options, Shard};

use crate::console::{self, ProgressBar};
use crate::failure::{Failure, Outcome};
use crate::headings::LONG_RUNS;
use crate::rescue::Rescue;

// `--merge` conflicts with the options that describe the work. Each command keeps those in a struct named `Experiment`.
#[derive(Args)]
pub struct Sharding {
    /// Save the work here as it goes, and resume if the file exists
    #[arg(long, value_name = "FILE", help_heading = LONG_RUNS, hide_short_help = true)]
    pub checkpoint: Option<PathBuf>,

    /// Run only part I of N equal parts
    #[arg(long, value_name = "I/N", help_heading = LONG_RUNS, hide_short_help = true)]
    pub shard: Option<Shard>,

    /// Run nothing, and join these shards' JSON or checkpoint files
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["Experiment", "shard", "checkpoint"])]
    #[arg(help_heading = LONG_RUNS, hide_short_help = true)]
    merge: Vec<PathBuf>,
}

impl Sharding {
    /// The sum of the `--merge` files, if there are any.
    pub fn merged<J: ShardedJob>(&self, memory: u64) -> Outcome<Option<J>> {
        let Some((first, others)) = self.merge.split_first() else { return Ok(None) };
        let mut all = J::load(first, 0, memory)?;
        for path in others {
            all.merge(J::load(path, all.bytes(), memory)?).map_err(Failure::cannot("merge", path))?;
        }
        if let [Range { start, end }, others @ ..] = all.coverage().missing(0..all.total()).as_slice() {
            let part = format!("{} of {} {}", all.done(), all.total(), J::UNIT);
            let more = if others.is_empty() { "" } else { ", among others," };
            console::note(format!("this is {part}: {start} to {}{more} are missing", end - 1));
        }
        Ok(Some(all))
    }

    /// Does this shard's part of the work. Whatever ends it, all that is finished goes to `deliver`, which writes `out`.
    pub fn run<J: ShardedJob<Options = Options>>(
        &self,
        mut job: J,
        options: &Options,
        out: Option<&Path>,
        deliver: impl FnOnce(&J) -> Outcome,
    ) -> Outcome {
        let part = self.shard.unwrap_or_default().range(job.total());
        let path = self.checkpoint.as_deref();
        let wanted = part.end - part.start;
        let status = |job: &J| format!("{} of {wanted} {} are done", job.done(), J::UNIT);
        let mut checkpoint = Checkpoint::new(path)?;
        if let Some(path) = path.filter(|path| path.exists()) {
            job.resume(J::load(path, 0, options.memory)?, part.clone())
                .map_err(Failure::cannot("resume from", path))?;
            console::note(format!("resuming from {}: {}", path.display(), status(&job)));
        }

        let started = Instant::now();
        let mut progress = ProgressBar::start(wanted, J::UNIT);
        let ran = job.run_with(part, options, |job| {
            if job.done() > 0 {
                checkpoint.keep(|path| job.save(path))?;
            }
            progress.report(job.done())
        });
        drop(progress);
        let worked = started.elapsed();
        let ran = ran.map_err(|error| match Failure::from(error) {
            Failure::Interrupted(_) => Failure::Interrupted(status(&job)),
            failure => failure,
        });
        if ran.is_err() && job.done() == 0 {
            return ran;
        }

        let rescue = |failure, wanted| {
            Rescue { worked, wanted }.keep(failure, "a checkpoint of the work", ".json", &|out| job.write_line(out))
        };
        let saved = checkpoint.finish(|path| job.save(path)).map_err(|error| rescue(error.into(), path));
        let delivered = deliver(&job).map_err(|failure| if path.is_none() { rescue(failure, out) } else { failure });
        let resumable = path.is_some() && saved.is_ok();
        let ran = ran.map_err(|failure| match failure {
            Failure::Interrupted(_) if resumable => failure.with_note("the same command resumes"),
            _ => failure,
        });
        Failure::last_of([ran, saved, delivered])
    }
}
