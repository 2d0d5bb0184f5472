//! The options that several commands share. Their structs have no doc comments, which clap would show as help.

use std::ffi::{OsStr, OsString};
use std::num::NonZero;
use std::path::{Path, PathBuf};

use clap::Args;
use gliderlab::work::largest_budget;
use gliderlab::{Edges, Engine, Names, Options, PatternFile, RandomUpdate, ReadOptions, Rule, Universe, parse_bytes};

use crate::console;
use crate::failure::{Failure, Outcome};
use crate::headings::{READING, RESOURCES, WORLD};
use crate::values::{one_of, parse_folder, parse_fraction, parse_size};

// Where the cells come from, and the world in which they run.
#[derive(Args)]
pub struct Source {
    /// A file, a name such as gosper-gun, an apgcode, RLE text, or - for standard input
    #[arg(conflicts_with = "random")]
    pub pattern: Option<OsString>,

    /// A rule, its name or its file: B36/S23, highlife, Codd.rule
    #[arg(long, help_heading = WORLD)]
    rule: Option<String>,

    /// A torus, walls, or the endless plane
    #[arg(long, ignore_case = true, value_parser = one_of::<Edges>(["wrap", "dead", "none"]), help_heading = WORLD)]
    edges: Option<Edges>,

    /// The size of the board [default: the pattern's own]
    #[arg(long, value_name = "WxH", value_parser = parse_size, help_heading = WORLD)]
    size: Option<(u64, u64)>,

    /// Start from a random soup of this size, in place of PATTERN
    #[arg(long, value_name = "WxH", value_parser = parse_size, help_heading = WORLD)]
    random: Option<(u64, u64)>,

    /// The share of the soup's cells that live [default: 0.5]
    #[arg(long, value_name = "D", value_parser = parse_fraction, requires = "random", conflicts_with = "pattern")]
    #[arg(help_heading = WORLD)]
    density: Option<f64>,

    /// Which soup; the same seed gives the same cells [default: 0]
    #[arg(long, value_name = "N", requires = "random", conflicts_with = "pattern", help_heading = WORLD)]
    seed: Option<u64>,

    /// The symmetry of the soup, when PATTERN is a census's soup:NAME
    #[arg(long, value_name = "NAME", requires = "pattern", conflicts_with = "random")]
    #[arg(help_heading = WORLD, hide_short_help = true)]
    symmetry: Option<String>,

    #[command(flatten)]
    pub rule_folders: RuleFolders,

    /// Run a History or Super file with all its states
    #[arg(long, help_heading = READING, hide_short_help = true)]
    keep_marks: bool,

    /// Which pattern to read, when PATTERN is a zip with several
    #[arg(long, value_name = "NAME", requires = "pattern", conflicts_with = "random")]
    #[arg(help_heading = READING, hide_short_help = true)]
    member: Option<String>,

    /// Pixels across one cell, when PATTERN is an image [default: 1]
    #[arg(long, value_name = "N", requires = "pattern", conflicts_with = "random")]
    #[arg(help_heading = READING, hide_short_help = true)]
    pixels_per_cell: Option<u32>,
}

// Where rule files are sought.
#[derive(Args)]
pub struct RuleFolders {
    /// Look for .rule files here, before GLIDERLAB_RULES and Golly's folders
    #[arg(long, value_name = "DIR", value_parser = parse_folder, help_heading = READING, hide_short_help = true)]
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
    /// Name objects after the patterns in this folder
    #[arg(long, value_name = "DIR", value_parser = parse_folder, help_heading = READING, hide_short_help = true)]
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
pub struct RandomUpdating {
    /// The chance that a cell updates in a generation, on a bounded board
    #[arg(long, value_name = "A", default_value = "1", value_parser = parse_fraction, allow_negative_numbers = true)]
    #[arg(help_heading = WORLD, hide_short_help = true)]
    synchrony: f64,

    /// The chance that a cell is then flipped
    #[arg(long, value_name = "P", default_value = "0", value_parser = parse_fraction, allow_negative_numbers = true)]
    #[arg(help_heading = WORLD, hide_short_help = true)]
    noise: f64,

    /// The seed for --synchrony and --noise
    #[arg(long, value_name = "N", default_value = "0")]
    #[arg(help_heading = WORLD, hide_short_help = true)]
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
    #[arg(long, default_value = "auto", ignore_case = true, help_heading = RESOURCES, hide_short_help = true)]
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
    #[arg(long, value_name = "N", help_heading = RESOURCES, hide_short_help = true)]
    threads: Option<NonZero<usize>>,

    /// The memory budget, such as 512M or 4G [default: half of the machine's]
    #[arg(long, value_name = "BYTES", value_parser = parse_bytes, help_heading = RESOURCES, hide_short_help = true)]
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
