//! The options that several commands share. Their structs have no doc comments, which clap would show as help.

use std::ffi::{OsStr, OsString};
use std::num::NonZero;
use std::path::{Path, PathBuf};

use clap::Args;
use gliderlab::work::largest_budget;
use gliderlab::{Edges, Engine, Names, Options, PatternFile, RandomUpdate, ReadOptions, Rule, Universe, parse_bytes};

use crate::console;
use crate::failure::{Failure, Outcome};
use crate::values::{one_of, parse_folder, parse_fraction, parse_size};

// Where the cells come from, and the world in which they run.
#[derive(Args)]
pub struct Source {
    /// A file, - for standard input, a library name such as gosper-gun, an apgcode, or RLE text
    #[arg(conflicts_with = "random", help_heading = None)]
    pub pattern: Option<OsString>,

    /// Start from a random soup of this size, in place of PATTERN
    #[arg(long, value_name = "WxH", value_parser = parse_size, help_heading = "Random soup")]
    random: Option<(u64, u64)>,

    /// The share of the soup's cells that live [default: 0.5]
    #[arg(long, value_parser = parse_fraction, requires = "random", conflicts_with = "pattern")]
    #[arg(help_heading = "Random soup")]
    density: Option<f64>,

    /// Which soup: the same seed always gives the same cells [default: 0]
    #[arg(long, value_name = "N", requires = "random", conflicts_with = "pattern", help_heading = "Random soup")]
    seed: Option<u64>,

    /// A rule, its name or its file, such as B36/S23, highlife, B3/S23:T100,80 or Codd.rule [default: the pattern's own]
    #[arg(long, help_heading = "World")]
    rule: Option<String>,

    /// Join opposite edges, wall the board in, or run on the endless plane
    #[arg(long, ignore_case = true, help_heading = "World")]
    #[arg(value_parser = one_of::<Edges>(["wrap", "dead", "none"]))]
    edges: Option<Edges>,

    /// The size of the board [default: the pattern's own]
    #[arg(long, value_name = "WxH", value_parser = parse_size, help_heading = "World")]
    size: Option<(u64, u64)>,

    /// Pixels across one cell, when PATTERN is an image [default: 1]
    #[arg(long, value_name = "N", requires = "pattern", conflicts_with = "random", help_heading = "World")]
    pixels_per_cell: Option<u32>,

    /// Run a History or Super file with all its states, and not only its live cells
    #[arg(long, help_heading = "World")]
    keep_marks: bool,

    /// Which pattern to read, when PATTERN is a zip with several
    #[arg(long, value_name = "NAME", requires = "pattern", conflicts_with = "random", help_heading = "World")]
    member: Option<String>,

    /// The symmetry of the census that PATTERN is from, when it is soup:NAME
    #[arg(long, value_name = "NAME", requires = "pattern", conflicts_with = "random", help_heading = "World")]
    symmetry: Option<String>,

    #[command(flatten)]
    pub rule_folders: RuleFolders,
}

// Where rule files are sought.
#[derive(Args)]
pub struct RuleFolders {
    /// A folder of .rule files, searched before those of GLIDERLAB_RULES and of an installed Golly
    #[arg(long, value_name = "DIR", value_parser = parse_folder, help_heading = "World")]
    pub rules_dir: Vec<PathBuf>,
}

impl RuleFolders {
    pub fn read_options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.rules_dirs = self.rules_dir.clone();
        options
    }
}

impl Source {
    /// Reads the pattern or makes the soup, and prints the notes on what was skipped or converted.
    pub fn load(&self, memory: u64) -> Outcome<PatternFile> {
        self.load_pattern(self.pattern.as_ref(), memory)
    }

    /// Like [`Source::load`], with `pattern` in place of PATTERN.
    pub fn load_pattern(&self, pattern: Option<&OsString>, memory: u64) -> Outcome<PatternFile> {
        let mut options = self.rule_folders.read_options();
        options.keep_marks = self.keep_marks;
        options.member = self.member.clone();
        options.symmetry = self.symmetry.clone();
        options.rule = self.rule.clone();
        options.edges = self.edges;
        options.size = self.size;
        options.pixels_per_cell = self.pixels_per_cell;
        options.memory = memory;
        let file = match (pattern, self.random) {
            (Some(pattern), _) => PatternFile::load(pattern, &options)?,
            (None, Some((width, height))) => {
                PatternFile::soup(width, height, self.density.unwrap_or(0.5), self.seed.unwrap_or(0), &options)?
            }
            (None, None) => {
                return Err(Failure::usage("give a PATTERN (a file, or a name such as glider), or --random WxH"));
            }
        };
        file.notes().iter().for_each(console::note);
        Ok(file)
    }

    /// Whether PATTERN is `-`.
    pub fn is_stdin(&self) -> bool {
        self.pattern.as_ref().is_some_and(|pattern| pattern == "-")
    }

    /// Whether PATTERN ends in the same extension as a path.
    pub fn has_extension_of(&self, path: &Path) -> bool {
        self.pattern.as_ref().is_some_and(|pattern| Path::new(pattern).extension() == path.extension())
    }

    /// Whether the user has said anything about the cells or their world.
    pub fn is_given(&self) -> bool {
        let world = self.rule.is_some() || self.edges.is_some() || self.size.is_some();
        self.pattern.is_some() || self.random.is_some() || world
    }
}

/// Reads a further pattern of a command, with the states of `rule` and no grid of its own. `label` starts its notes.
pub fn load_under(
    rule: &Rule,
    source: &OsStr,
    mut options: ReadOptions,
    label: &str,
) -> gliderlab::Result<PatternFile> {
    options.rule = Some(rule.definition().map_or_else(|| rule.to_string(), str::to_owned));
    options.edges = Some(Edges::None);
    let file = PatternFile::load(source, &options)?;
    file.notes().iter().for_each(|note| console::note(format!("{label}: {note}")));
    Ok(file)
}

// Names of the user's own for objects.
#[derive(Args)]
pub struct OwnNames {
    /// A folder of patterns, each of which gives its name to what is found
    #[arg(long, value_name = "DIR", value_parser = parse_folder)]
    names: Option<PathBuf>,
}

impl OwnNames {
    /// Reads the folder, and prints the notes on what was skipped.
    pub fn read(&self, options: &ReadOptions) -> Outcome<Names> {
        let names =
            self.names.as_ref().map(|folder| Names::from_folder(folder, options)).transpose()?.unwrap_or_default();
        names.notes().iter().for_each(console::note);
        Ok(names)
    }
}

// The synchrony and the noise.
#[derive(Args)]
#[command(next_help_heading = "Random updating, on a bounded board")]
pub struct RandomUpdating {
    /// The probability that a cell takes its next state, and does not keep its own
    #[arg(long, value_name = "A", default_value = "1", value_parser = parse_fraction, allow_negative_numbers = true)]
    synchrony: f64,

    /// The probability that a cell is then flipped
    #[arg(long, value_name = "P", default_value = "0", value_parser = parse_fraction, allow_negative_numbers = true)]
    noise: f64,

    /// Which random bits: the same seed always gives the same run
    #[arg(long, value_name = "N", default_value = "0")]
    update_seed: u64,
}

impl RandomUpdating {
    /// The library's form of these options.
    pub fn update(&self) -> Outcome<RandomUpdate> {
        let update = RandomUpdate::new(self.synchrony, self.noise, self.update_seed)?;
        if self.update_seed != 0 && !update.is_random() {
            console::note("--update-seed changes nothing without --synchrony below 1 or --noise above 0");
        }
        Ok(update)
    }
}

// The engine and the limits on it.
#[derive(Args)]
pub struct Resources {
    /// How to compute; the result is always the same
    #[arg(long, default_value = "auto", ignore_case = true, help_heading = "Resources")]
    #[arg(value_parser = one_of::<Engine>(["auto", "dense", "tiles", "hashlife", "reference"]))]
    engine: Engine,

    #[command(flatten)]
    budget: Budget,
}

impl Resources {
    /// The library's form of these options.
    pub fn options(&self) -> Options {
        let mut options = self.budget.options();
        options.engine = self.engine;
        options
    }

    /// A pattern, ready to run within these limits.
    pub fn universe(&self, file: PatternFile, update: RandomUpdate) -> Outcome<Universe> {
        let mut universe = file.into_universe()?;
        universe.set_random_update(update)?;
        universe.set_options(self.options())?;
        Ok(universe)
    }
}

// The threads and the memory that a command may use.
#[derive(Args)]
pub struct Budget {
    /// The most threads to use [default: all cores]
    #[arg(long, value_name = "N", help_heading = "Resources")]
    threads: Option<NonZero<usize>>,

    /// The memory budget, such as 512M or 4G [default: half of the machine's]
    #[arg(long, value_name = "BYTES", value_parser = parse_bytes, help_heading = "Resources")]
    memory: Option<u64>,
}

impl Budget {
    /// The library's form of these options.
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.threads = self.threads.map_or(options.threads, NonZero::get);
        // Under a cap, the system would refuse a larger budget at a moment when the work cannot be saved.
        options.memory = self.memory.unwrap_or(options.memory).min(largest_budget().unwrap_or(u64::MAX));
        options
    }
}
