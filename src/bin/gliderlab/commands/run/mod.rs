//! `gliderlab run`: advances a pattern, and reports or saves the result.

mod driver;
mod resume;
mod series;
mod summary;

use std::mem::ManuallyDrop;
use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;
use gliderlab::{BigInt, Format, PatternFile, Universe, WriteOptions, parse_count, replace_file};

use self::driver::Driver;
use self::resume::Resumable;
use crate::console::{self, interrupt};
use crate::failure::{Failure, Outcome};
use crate::options::{Resources, Source, one_of};
use crate::output::{check_outputs, file_of, has_extension, is_stdout, write_output};
use crate::rescue::Rescue;

const EXAMPLES: &str = "\
Examples:
  gliderlab run glider --gens 4
  gliderlab run acorn.rle --gens 10^12 --out far.mc
  gliderlab run --random 1024x1024 --edges wrap --rule highlife --gens 10,000 --json
  gliderlab run r-pentomino --gens 1103 --series growth.csv
  gliderlab run old.lif --gens 0 --out new.rle
  echo '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]' | gliderlab run - --out -

Ctrl-C stops at a whole generation, and still writes --out.";

/// Time enough to find a small pattern's apgcode, when Ctrl-C has already stopped its run.
const APGCODE_GRACE: Duration = Duration::from_millis(50);

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Run {
    /// How many generations: 1000, 1,000, 1e12, 10^12 or 2^100
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_count, allow_negative_numbers = true)]
    gens: BigInt,

    /// Save the result, in the format of the extension; - is standard output, in the format of the input
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,

    /// The format of --out
    #[arg(long, requires = "out", ignore_case = true)]
    #[arg(value_parser = one_of::<Format>(["rle", "cells", "mc", "life106", "csv", "json", "npy", "apgcode"]))]
    format: Option<Format>,

    /// Print the summary as JSON
    #[arg(long)]
    json: bool,

    /// Save the population, births and deaths of each generation as CSV; - is standard output
    #[arg(long, value_name = "FILE.csv")]
    series: Option<PathBuf>,

    /// Give --series a row only every N generations [default: 1]
    #[arg(long, value_name = "N", value_parser = parse_count, requires = "series")]
    every: Option<BigInt>,

    /// Save the run here as it goes, and resume from here if the file exists
    #[arg(long, value_name = "FILE", conflicts_with = "series")]
    checkpoint: Option<PathBuf>,

    #[command(flatten)]
    source: Source,

    #[command(flatten)]
    resources: Resources,
}

impl Run {
    pub fn run(self) -> Outcome {
        self.check_outputs()?;
        let memory = self.resources.options().memory;
        let mut file = self.source.load(memory)?;
        let start = file.generation().clone();
        let checkpoint = self.checkpoint.as_deref().map(|path| Resumable::new(path, &file, memory)).transpose()?;
        if let Some(checkpoint) = &checkpoint {
            file = checkpoint.resume(file, &(&start + &self.gens))?;
        }
        let metadata = file.metadata().clone();
        let mut universe = file.into_universe()?;
        // A conversion needs no engine, and so no room for a whole board.
        if self.gens != BigInt::ZERO || self.out.is_none() {
            // A series compares each generation with the one before, which takes a third copy for the difference.
            universe.set_options_with_copies(self.resources.options(), if self.series.is_some() { 3 } else { 1 })?;
        }

        let mut driver = Driver::new(start.clone(), self.gens.clone());
        let stepped = self.advance(&mut driver, &mut universe, checkpoint);
        let step_time = driver.finish();

        let failed = matches!(stepped, Err(Failure::Refused(_)));
        let has_stepped = *universe.generation() > start;
        let summary = match (failed || self.files().any(is_stdout), self.json) {
            (true, _) => None,
            (false, true) => Some(summary::json(&universe, step_time)),
            (false, false) => Some(summary::text(&universe, &metadata, has_stepped.then_some(step_time))),
        };
        let print = || summary.map_or(Ok(()), console::print);
        // A checkpoint holds the cells already.
        let worked = if self.checkpoint.is_some() { Duration::ZERO } else { step_time };
        let rescue = Rescue { worked, wanted: self.out.as_deref() };
        // A run that could not even start has nothing to put in the place of an older result.
        let has_result = !failed || has_stepped;
        let delivered = match self.out.as_deref().filter(|out| has_result || !(is_stdout(out) || out.exists())) {
            Some(out) => {
                let file = PatternFile::from_universe(&universe).with_metadata(metadata);
                drop(universe);
                let saved = self.save(&file, out, stepped.is_err());
                saved.map_err(|failure| rescue.cells(failure, &file)).and_then(|()| print())
            }
            None => {
                // The system takes the memory back far sooner than the engine would free it.
                let universe = ManuallyDrop::new(universe);
                print().map_err(|failure| {
                    rescue.cells(failure, &PatternFile::from_universe(&universe).with_metadata(metadata))
                })
            }
        };
        Failure::last_of([stepped, delivered])
    }

    fn files(&self) -> impl Iterator<Item = &Path> {
        [&self.out, &self.series].into_iter().filter_map(Option::as_deref)
    }

    fn check_outputs(&self) -> Outcome {
        if self.every == Some(BigInt::ZERO) {
            return Err(Failure::usage("--every must be at least 1"));
        }
        if self.json && self.files().any(is_stdout) {
            return Err(Failure::usage(
                "--json and - both write to standard output; for the cells as JSON, use --out - --format json",
            ));
        }
        if let Some(out) = self.out.as_deref().filter(|out| self.format.is_none() && file_of(out).is_some()) {
            if ["png", "svg", "gif"].iter().any(|picture| has_extension(out, picture)) {
                return Err(Failure::Refused(format!("{} would be a picture; use gliderlab render", out.display())));
            }
            Format::from_path(out)?;
        }
        check_outputs(&[&self.out, &self.series], &self.checkpoint)
    }

    fn advance(&self, driver: &mut Driver, universe: &mut Universe, checkpoint: Option<Resumable>) -> Outcome {
        if let Some(checkpoint) = checkpoint {
            return checkpoint.advance(driver, universe);
        }
        if let Some(series) = &self.series {
            let every = self.every.clone().unwrap_or(1.into());
            match write_output(series, |out| series::record(driver, universe, &every, out)) {
                // Nobody wants more rows, but the cells are still wanted.
                Err(Failure::ReaderLeft) if self.out.is_some() => {}
                recorded => return recorded?,
            }
        }
        driver.advance_to(universe, &driver.target.clone(), |_| false)
    }

    fn save(&self, file: &PatternFile, out: &Path, early: bool) -> Outcome {
        let mut options = WriteOptions::default();
        options.format = self.format.or_else(|| Format::from_path(out).ok());
        options.memory = self.resources.options().memory;
        // After Ctrl-C the cells are still written, but it can take long to find that they have no apgcode.
        let is_search = options.format == Some(Format::Apgcode);
        let deadline = Instant::now() + APGCODE_GRACE;
        let progress =
            |_| if is_search && interrupt::requested() && Instant::now() > deadline { Break(()) } else { Continue(()) };
        if is_stdout(out) {
            console::write(|stdout| file.write_with(stdout, &options, progress))?.iter().for_each(console::note);
            return Ok(());
        }
        let notes = match options.format {
            Some(_) => file.save_with(out, &options, progress)?,
            // A device's name tells no format, so it gets that of the input, as standard output does.
            None => replace_file(out, |device| file.write_with(device, &options, progress))?,
        };
        notes.iter().for_each(console::note);
        if early {
            console::note(format!("{} holds generation {}", out.display(), file.generation()));
        }
        Ok(())
    }
}
