//! `gliderlab run`: advances a pattern, and reports or saves the result.

mod driver;
mod frames;
mod resume;
mod series;
mod summary;
mod watch;

use std::ffi::OsString;
use std::mem::ManuallyDrop;
use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::{ArgGroup, Args};
use gliderlab::{
    BigInt, Format, Metadata, PatternFile, ReadOptions, Rect, Universe, WriteOptions, parse_count, replace_file,
};

use self::driver::Driver;
use self::frames::Frames;
use self::resume::Resumable;
use crate::console::{self, interrupt};
use crate::failure::{Failure, Outcome};
use crate::headings::LONG_RUNS;
use crate::options::{RandomUpdating, Resources, Source, load_under};
use crate::output::{check_outputs, file_of, has_extension, is_stdout, write_output};
use crate::rescue::Rescue;
use crate::values::{FORMATS, one_of, parse_area};

const EXAMPLES: &str = "\
Examples:
  gliderlab run glider --gens 4
  gliderlab run acorn.rle --gens 10^12 --out far.mc
  gliderlab run --random 1024x1024 --edges wrap --rule highlife --gens 10,000 --json
  gliderlab run gosper-gun --watch
  gliderlab run old.lif --gens 0 --out new.rle
  echo '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]' | gliderlab run - --out -

Ctrl-C stops at a whole generation, and still writes --out.";

/// Without `--gens`, a run is watched until Ctrl-C.
const WATCHED_GENERATIONS: &str = "2^1000";

/// Time enough to find a small pattern's apgcode, when Ctrl-C has already stopped its run.
const APGCODE_GRACE: Duration = Duration::from_millis(50);

#[derive(Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("each_generation").args(["series", "frames", "watch"]))]
pub struct Run {
    /// How many generations: 1000, 1,000, 1e12, 10^12 or 2^100
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_count, allow_negative_numbers = true)]
    #[arg(default_value_if("watch", "true", WATCHED_GENERATIONS))]
    gens: BigInt,

    /// Save the result, in the format of the extension; - is standard output
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,

    /// The format of --out
    #[arg(long, value_name = "F", requires = "out", ignore_case = true)]
    #[arg(value_parser = one_of::<Format>(FORMATS))]
    format: Option<Format>,

    /// Print the summary as JSON
    #[arg(long)]
    json: bool,

    /// Save the population, births and deaths of each generation as CSV
    #[arg(long, value_name = "FILE")]
    series: Option<PathBuf>,

    /// Save each generation: as an array in .npy, or as text in .txt or on -
    #[arg(long, value_name = "FILE")]
    frames: Option<PathBuf>,

    /// The cells that --frames saves [default: the board, or all that live]
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse_area, allow_hyphen_values = true, requires = "frames")]
    area: Option<Rect>,

    /// Play the run in the terminal; without --gens, until Ctrl-C
    #[arg(long)]
    watch: bool,

    /// Frames a second for --watch [default: 10]
    #[arg(long, value_name = "N", value_parser = watch::parse_fps, requires = "watch")]
    fps: Option<f64>,

    /// Every Nth generation for --series, --frames or --watch [default: 1]
    #[arg(long, value_name = "N", value_parser = parse_count, requires = "each_generation")]
    every: Option<BigInt>,

    /// Compare the result with a pattern; status 3 if they differ
    #[arg(long, value_name = "PATTERN")]
    expect: Option<OsString>,

    #[command(flatten)]
    source: Source,

    #[command(flatten)]
    random_updating: RandomUpdating,

    #[command(flatten)]
    resources: Resources,

    /// Save the work here as it goes, and resume if the file exists
    #[arg(long, value_name = "FILE", conflicts_with = "each_generation")]
    #[arg(help_heading = LONG_RUNS, hide_short_help = true)]
    checkpoint: Option<PathBuf>,
}

impl Run {
    pub fn run(self) -> Outcome {
        self.check_outputs()?;
        let memory = self.resources.options().memory;
        let update = self.random_updating.update()?;
        let mut file = self.source.load(memory)?;
        let expected = self.expected(&file, memory)?;
        let start = file.generation().clone();
        let checkpoint =
            self.checkpoint.as_deref().map(|path| Resumable::new(path, &file, update, memory)).transpose()?;
        if let Some(checkpoint) = &checkpoint {
            file = checkpoint.resume(file, &(&start + &self.gens))?;
        }
        let metadata = file.metadata().clone();
        let mut universe = file.into_universe()?;
        universe.set_random_update(update)?;
        if !self.watch {
            update.check_advance(&(&start + &self.gens - universe.generation()))?;
        }
        // A conversion needs no engine, and so no room for a whole board.
        if self.gens != BigInt::ZERO || self.out.is_none() || self.frames.is_some() {
            // To compare a generation with the one before, or with the expected one, takes a third copy for the difference.
            let copies = if self.series.is_some() || expected.is_some() { 3 } else { 1 };
            universe.set_options_with_copies(self.resources.options(), copies)?;
        }
        let plan_frames = |path| Frames::new(path, &mut universe, (&self.gens, &self.every()), &self.area, &metadata);
        let frames = self.frames.as_deref().map(plan_frames).transpose()?;

        let mut driver = Driver::new(start.clone(), self.gens.clone());
        let stepped = self.advance(&mut driver, &mut universe, checkpoint, frames);
        let step_time = driver.finish();
        let differences =
            expected.filter(|_| stepped.is_ok()).map(|expected| differences(&universe, &metadata, &expected));

        let failed = matches!(stepped, Err(Failure::Refused(_)));
        let has_stepped = *universe.generation() > start;
        let is_stdout_taken = self.files().any(is_stdout);
        let summary = match &differences {
            _ if failed || is_stdout_taken => None,
            _ if self.json => Some(summary::json(&universe, step_time)),
            Some(report) => Some(report.clone().unwrap_or_else(|| "The result is as expected.".into())),
            None => Some(summary::text(&universe, &metadata, has_stepped.then_some(step_time))),
        };
        let differences = differences.flatten();
        differences.iter().filter(|_| is_stdout_taken || self.json).for_each(console::say);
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
        Failure::last_of([stepped, differences.map_or(Ok(()), |_| Err(Failure::Mismatch)), delivered])
    }

    fn every(&self) -> BigInt {
        self.every.clone().unwrap_or(1.into())
    }

    /// Reads `--expect`, with the states of the run's rule and with no grid of its own.
    fn expected(&self, start: &PatternFile, memory: u64) -> Outcome<Option<PatternFile>> {
        let Some(source) = &self.expect else { return Ok(None) };
        let mut options = ReadOptions::default();
        options.memory = memory.saturating_sub(start.pattern().memory());
        let file = load_under(start.rule(), source, options, "--expect");
        file.map(Some).map_err(|error| Failure::Refused(format!("--expect: {error}")))
    }

    fn files(&self) -> impl Iterator<Item = &Path> {
        [&self.out, &self.series, &self.frames].into_iter().filter_map(Option::as_deref)
    }

    fn check_outputs(&self) -> Outcome {
        if self.every == Some(BigInt::ZERO) {
            return Err(Failure::usage("--every must be at least 1"));
        }
        if self.source.is_stdin() && self.expect.as_ref().is_some_and(|source| source == "-") {
            return Err(Failure::usage("PATTERN and --expect cannot both come from standard input"));
        }
        if self.watch {
            watch::check_terminal()?;
        }
        self.frames.as_deref().map_or(Ok(()), frames::check_name)?;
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
        check_outputs(&[&self.out, &self.series, &self.frames], &self.checkpoint)
    }

    fn advance(
        &self,
        driver: &mut Driver,
        universe: &mut Universe,
        checkpoint: Option<Resumable>,
        frames: Option<Frames>,
    ) -> Outcome {
        if let Some(checkpoint) = checkpoint {
            return checkpoint.advance(driver, universe);
        }
        let recorded = match (&self.series, frames) {
            (Some(series), _) => write_output(series, |out| series::record(driver, universe, &self.every(), out)),
            (_, Some(frames)) => frames.record(driver, universe),
            _ if self.watch => Ok(watch::play(driver, universe, &self.every(), self.fps)),
            _ => Ok(Ok(())),
        };
        match recorded {
            // Nobody wants more rows or frames, but the cells are still wanted.
            Err(Failure::ReaderLeft) if self.out.is_some() || self.expect.is_some() => {}
            recorded => recorded??,
        }
        if *universe.generation() == driver.target {
            return Ok(());
        }
        driver.advance_to(universe, &driver.target.clone(), |_| false)
    }

    fn save(&self, file: &PatternFile, out: &Path, early: bool) -> Outcome {
        let mut options = WriteOptions::default();
        let by_name = Format::from_path(out).ok();
        // A board keeps its style in a file with the extension of its own. Any other extension asks for a conversion.
        let keeps_style = matches!(file.metadata().format, Some(Format::Cells | Format::Csv | Format::Json))
            && !has_extension(out, "gz")
            && self.source.has_extension_of(out)
            && (has_extension(out, "txt") || by_name == file.metadata().format);
        options.format = self.format.or(by_name.filter(|_| !keeps_style));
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
            // Without a format it gets that of the input, as standard output does.
            None => replace_file(out, |stream| file.write_with(stream, &options, progress))?,
        };
        notes.iter().for_each(console::note);
        if early {
            console::note(format!("{} holds generation {}", out.display(), file.generation()));
        }
        Ok(())
    }
}

fn differences(universe: &Universe, metadata: &Metadata, expected: &PatternFile) -> Option<String> {
    PatternFile::from_universe(universe).with_metadata(metadata.clone()).differences_from(expected)
}
