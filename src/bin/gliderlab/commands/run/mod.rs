//! `gliderlab run`: advances a pattern, and reports or saves the result.

mod summary;

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Args;
use gliderlab::{BigInt, ErrorKind, Format, Metadata, PatternFile, Universe, WriteOptions, parse_count};

use crate::console::{self, Progress, Stdout};
use crate::failure::{Failure, Outcome};
use crate::options::{Resources, Source, check_writable, is_stdout};

const EXAMPLES: &str = "\
Examples:
  gliderlab run glider --gens 4
  gliderlab run acorn.rle --gens 10^12 --out far.mc
  gliderlab run --random 1024x1024 --edges wrap --rule highlife --gens 10,000 --json
  gliderlab run old.lif --gens 0 --out new.rle
  echo '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]' | gliderlab run - --out -

Ctrl-C stops at a whole generation, and still writes --out.";

/// Advance a pattern by any number of generations, or convert it
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Run {
    /// How many generations: 1000, 1,000, 1e12, 10^12 or 2^100
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_count, allow_negative_numbers = true)]
    gens: BigInt,

    /// Save the result, in the format of the extension; - is standard output, in the format of the input
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,

    /// The format of --out: rle, cells, mc, life106, csv, json or apgcode
    #[arg(long, requires = "out")]
    format: Option<Format>,

    /// Print the summary as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    source: Source,

    #[command(flatten)]
    resources: Resources,
}

impl Run {
    pub fn run(self) -> Outcome {
        self.check_outputs()?;
        let file = self.source.load(self.resources.options().memory)?;
        // A conversion needs no engine, and so no room for a whole board.
        let converting = self.gens == BigInt::ZERO && self.out.is_some();
        let (mut universe, metadata) = if converting { file.into_universe()? } else { self.resources.start(file)? };
        let start = universe.generation().clone();

        let mut progress = Progress::start(self.gens.clone(), "generations");
        let clock = Instant::now();
        let stepped = universe.advance_with(self.gens.clone(), |generation| progress.report(generation - &start));
        let step_time = clock.elapsed();
        drop(progress);

        let failed = stepped.as_ref().is_err_and(|error| error.kind() != ErrorKind::Cancelled);
        let summary = match (failed || self.out.as_deref().is_some_and(is_stdout), self.json) {
            (true, _) => None,
            (false, true) => Some(summary::json(&universe, step_time)),
            (false, false) => Some(summary::text(&universe, &metadata, step_time)),
        };
        // A run that could not even start has nothing to put in the place of an older result.
        let has_result = !failed || *universe.generation() > start;
        if let Some(out) = self.out.as_deref().filter(|out| has_result || !(is_stdout(out) || out.exists())) {
            let generation = universe.generation().clone();
            let saved = self.save(universe, metadata, out);
            match (&stepped, &saved) {
                (Err(error), Err(_)) => console::notes([error]),
                (Err(_), Ok(())) if !is_stdout(out) => {
                    console::notes([format!("{} holds generation {generation}", out.display())]);
                }
                _ => {}
            }
            saved?;
        } else {
            // The system takes the memory back far sooner than the engine would free it.
            std::mem::forget(universe);
        }
        let printed = summary.map_or(Ok(()), console::print);
        stepped?;
        Ok(printed?)
    }

    fn check_outputs(&self) -> Outcome {
        match self.out.as_deref() {
            Some(out) if is_stdout(out) && self.json => Err(Failure::usage(
                "--json and --out - both write to standard output; for the cells as JSON, use --format json",
            )),
            Some(out) if !is_stdout(out) => {
                self.format.map_or_else(|| Format::from_path(out), Ok)?;
                check_writable(out)
            }
            _ => Ok(()),
        }
    }

    fn save(&self, universe: Universe, metadata: Metadata, out: &Path) -> Outcome {
        let file = PatternFile::from_universe(&universe, metadata);
        drop(universe);
        let mut options = WriteOptions::default();
        (options.format, options.memory) = (self.format, self.resources.options().memory);
        if is_stdout(out) {
            let mut stdout = BufWriter::with_capacity(1 << 16, Stdout);
            console::notes(file.write(&mut stdout, &options)?);
            stdout.flush()?;
        } else {
            console::notes(file.save(out, &options)?);
        }
        Ok(())
    }
}
