//! `gliderlab sweep`: compares rules by running each on many soups.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gliderlab::{Edges, RuleSet, Shard, Statistic, Sweep, SweepPlan, SweepRow, Topology, replace_file};

use crate::checkpoint::Checkpoint;
use crate::console::{self, Progress, Stdout};
use crate::failure::{Failure, Outcome};
use crate::options::{Budget, check_outputs, parse_density, parse_size, parse_u64, write_output};

const EXAMPLES: &str = "\
Examples:
  gliderlab sweep --rules life highlife seeds --gens 500 --plot rules.svg
  gliderlab sweep --rules B3/S23..B35678/S23678 --density 0.2 0.5 --at 100 --gens 2000 --out near-life.csv
  gliderlab sweep --rules all --runs 4 --gens 200 --shard 3/10 --out part3.json
  gliderlab sweep --merge part*.json --out all.csv";

/// A plot gets this many steps in time, unless it has so many lines that it would not show them all.
const PLOT_STEPS: u64 = 100;
const PLOT_LINES: u64 = 100;
const MOST_SAMPLES: u64 = 10_000_000;

/// Compare rules: the density, activity and complexity of many soups in each
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct SweepCommand {
    #[command(flatten)]
    experiment: Experiment,

    /// Save the table as CSV, or as a shard to merge if FILE ends in .json [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Draw the measures over time, and complexity against density
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,

    /// Run only part I of N
    #[arg(long, value_name = "I/N", help_heading = "Long sweeps")]
    shard: Option<Shard>,

    /// Save the work here as it goes, and resume from here if the file exists
    #[arg(long, value_name = "FILE", help_heading = "Long sweeps")]
    checkpoint: Option<PathBuf>,

    /// Join saved shards, in place of running anything
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["Experiment", "shard", "checkpoint"])]
    #[arg(help_heading = "Long sweeps")]
    merge: Vec<PathBuf>,

    #[command(flatten)]
    budget: Budget,
}

#[derive(Args)]
struct Experiment {
    /// Rules, names, files with one on each line, ranges such as B3/S23..B36/S238, or all
    #[arg(long, alias = "rule", value_name = "RULE", num_args = 1.., required_unless_present = "merge")]
    rules: Vec<String>,

    /// The size of the board
    #[arg(long, value_name = "WxH", default_value = "50x50", value_parser = parse_size)]
    size: (u64, u64),

    /// Join opposite edges, or wall the board in
    #[arg(long, default_value = "wrap", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["wrap", "dead"]).try_map(|name| name.parse::<Edges>()))]
    edges: Edges,

    /// The densities of the starting soups
    #[arg(long, num_args = 1.., default_value = "0.5", value_parser = parse_density)]
    density: Vec<f64>,

    /// The last generation, at which every board is measured
    #[arg(long, value_name = "N", default_value = "100", value_parser = parse_u64)]
    gens: u64,

    /// Also measure every N generations, from 0 [default with --plot: a hundredth of --gens]
    #[arg(long, value_name = "N", value_parser = parse_u64)]
    every: Option<u64>,

    /// Also measure at these generations
    #[arg(long, value_name = "N", num_args = 1.., value_parser = parse_u64)]
    at: Vec<u64>,

    /// How many soups each rule gets at each density
    #[arg(long, value_name = "N", default_value = "50", value_parser = parse_u64)]
    runs: u64,

    /// Which soups: the same seed always gives the same table
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
}

impl Experiment {
    fn plan(&self, plotted: bool) -> Outcome<SweepPlan> {
        let mut plan = SweepPlan::new(self.rule_set()?, Topology::with_edges(self.edges, self.size.0, self.size.1)?);
        let over_time = plotted && self.at.is_empty() && plan.rules.len() * self.density.len() as u64 <= PLOT_LINES;
        plan.generations = self.generations(self.every.or(over_time.then(|| self.gens.div_ceil(PLOT_STEPS).max(1))))?;
        (plan.densities, plan.runs, plan.seed) = (self.density.clone(), self.runs, self.seed);
        Ok(plan)
    }

    fn rule_set(&self) -> Outcome<RuleSet> {
        let mut rules = RuleSet::default();
        for item in &self.rules {
            let Err(error) = rules.add(item) else { continue };
            let in_file = |cause: String| Failure::Refused(format!("{item}: {cause}"));
            match std::fs::read(item) {
                Ok(list) => rules.add_lines(&String::from_utf8_lossy(&list)).map_err(|it| in_file(it.to_string()))?,
                Err(unread) if Path::new(item).is_file() => return Err(in_file(unread.to_string())),
                Err(_) if item.ends_with(".txt") => return Err(in_file("there is no such file".into())),
                Err(_) => return Err(error.into()),
            }
        }
        Ok(rules)
    }

    fn generations(&self, every: Option<u64>) -> Outcome<Vec<u64>> {
        if self.at.iter().any(|&generation| generation > self.gens) {
            return Err(Failure::usage(&format!("--at goes past --gens, which is {}", self.gens)));
        }
        let regular = match every {
            Some(0) => return Err(Failure::usage("--every must be at least 1")),
            Some(every) if self.gens / every > MOST_SAMPLES => {
                return Err(Failure::Refused(format!("a sweep measures at most {MOST_SAMPLES} generations")));
            }
            Some(every) => (0..=self.gens / every).map(|step| step * every).collect(),
            None => Vec::new(),
        };
        Ok([&regular, &self.at, &[self.gens][..]].concat())
    }
}

impl SweepCommand {
    pub fn run(self) -> Outcome {
        check_outputs([&self.out, &self.plot], &self.checkpoint)?;
        if self.plot.as_deref().is_some_and(|plot| !has_extension(plot, "svg")) {
            return Err(Failure::usage("--plot draws SVG, so the file's name must end in .svg"));
        }
        if !self.merge.is_empty() {
            return self.write(&self.merged()?);
        }
        if self.shard.is_some() && self.checkpoint.is_none() && !self.saves_json() {
            console::notes(["shards merge only from JSON; use --out FILE.json for that"]);
        }
        self.run_shard(Sweep::new(self.experiment.plan(self.plot.is_some())?)?)
    }

    fn run_shard(&self, mut sweep: Sweep) -> Outcome {
        let boards = self.shard.unwrap_or_default().range(sweep.boards());
        let wanted = boards.end - boards.start;
        let status = |sweep: &Sweep| format!("{} of {wanted} boards are done", sweep.boards_done());
        if let Some(path) = self.checkpoint.as_deref().filter(|path| path.exists()) {
            sweep.resume(&Sweep::load(path)?, boards.clone()).map_err(Failure::cannot("resume from", path))?;
            console::notes([format!("resuming from {}: {}", path.display(), status(&sweep))]);
        }

        let mut checkpoint = Checkpoint::new(self.checkpoint.as_deref());
        let mut progress = Progress::start(wanted, "boards");
        let ran = sweep.run_with(boards, &self.budget.options(), |sweep| {
            checkpoint.keep(|path| sweep.save(path))?;
            progress.report(sweep.boards_done())
        });
        drop(progress);
        if ran.is_ok() || sweep.boards_done() > 0 {
            let saved = checkpoint.finish(|path| sweep.save(path));
            self.write(&sweep)?;
            saved?;
        }
        ran.map_err(|error| match Failure::from(error) {
            Failure::Interrupted(_) => Failure::Interrupted(status(&sweep)),
            failure => failure,
        })
    }

    fn merged(&self) -> Outcome<Sweep> {
        let mut sweep = Sweep::load(&self.merge[0])?;
        for part in &self.merge[1..] {
            sweep.merge(&Sweep::load(part)?).map_err(Failure::cannot("merge", part))?;
        }
        let missing = sweep.boards() - sweep.boards_done();
        console::notes((missing > 0).then(|| format!("{missing} of the {} boards are still missing", sweep.boards())));
        Ok(sweep)
    }

    fn saves_json(&self) -> bool {
        self.out.as_deref().is_some_and(|out| has_extension(out, "json"))
    }

    fn write(&self, sweep: &Sweep) -> Outcome {
        // The plot comes first, because a closed pipe ends the program.
        let plotted =
            self.plot.as_ref().map(|plot| replace_file(plot, |out| Ok(out.write_all(sweep.plot().as_bytes())?)));
        match &self.out {
            Some(out) if self.saves_json() => sweep.save(out)?,
            Some(out) => write_output(out, |out| sweep.write_csv(out))?,
            None if io::stdout().is_terminal() => print_table(sweep)?,
            None => sweep.write_csv(&mut Stdout)?,
        }
        Ok(plotted.unwrap_or(Ok(()))?)
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

fn print_table(sweep: &Sweep) -> io::Result<()> {
    let width = sweep.rows().map(|row| row.rule.len()).max().unwrap_or(0).max("rule".len());
    let line = |rule: &str, start: &str, generation: &str, measures: [String; 4]| {
        let measures = measures.map(|measure| format!("{measure:>17}")).concat();
        console::print(format_args!("{rule:width$}{start:>7}{generation:>12}{measures}"))
    };
    line("rule", "start", "generation", ["density", "activity", "gain", "complexity"].map(|it| format!("{it} (sd)")))?;
    sweep.rows().try_for_each(
        |SweepRow { rule, start_density, generation, density, activity, gain, complexity, .. }| {
            let measures =
                [density, activity, gain, complexity].map(|Statistic { mean, sd, .. }| format!("{mean:.4} ({sd:.4})"));
            line(&rule, &start_density.to_string(), &generation.to_string(), measures)
        },
    )
}
