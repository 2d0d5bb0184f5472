//! `gliderlab sweep`: compares rules by running each on many soups.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use clap::Args;
use gliderlab::work::decoded;
use gliderlab::{Edges, ErrorKind, NamedRule, RuleSet, Sweep, SweepPlan, SweepRow, Topology};

use crate::console;
use crate::failure::{Failure, Outcome};
use crate::headings::WORLD;
use crate::options::{Budget, RuleFolders};
use crate::output::{check_outputs, has_extension, write_output};
use crate::shards::Sharding;
use crate::values::{one_of, parse_fraction, parse_size, parse_u64};

const EXAMPLES: &str = "\
Examples:
  gliderlab sweep --rules life highlife seeds --gens 500 --plot rules.svg
  gliderlab sweep --rules B3/S23..B35678/S23678 --density 0.2 0.5 --gens 2000 --out near.csv
  gliderlab sweep --rules all --runs 4 --gens 200 --shard 3/10 --out part3.json
  gliderlab sweep --rules life --synchrony 0.8 0.85 0.9 0.95 --gens 5000 --plot synchrony.svg
  gliderlab sweep --merge part*.json --out all.csv";

/// A plot gets this many steps in time, unless it has so many lines that it would not show them all.
const PLOT_STEPS: u64 = 100;
const PLOT_LINES: u64 = 100;
const MOST_SAMPLES: u64 = 10_000_000;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct SweepCommand {
    #[command(flatten)]
    experiment: Experiment,

    #[command(flatten)]
    rule_folders: RuleFolders,

    /// Save the table as CSV, or as a shard to merge if FILE ends in .json
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Draw the measures as charts
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,

    #[command(flatten)]
    budget: Budget,

    #[command(flatten)]
    sharding: Sharding,
}

#[derive(Args)]
struct Experiment {
    /// Rules, names, lists in files, ranges such as B3/S23..B36/S238, or all
    #[arg(long, value_name = "RULE", num_args = 1.., required_unless_present = "merge")]
    rules: Vec<String>,

    /// The size of the board
    #[arg(long, value_name = "WxH", default_value = "50x50", value_parser = parse_size, help_heading = WORLD)]
    size: (u64, u64),

    /// A torus, or walls
    #[arg(long, default_value = "wrap", ignore_case = true)]
    #[arg(value_parser = one_of::<Edges>(["wrap", "dead"]), help_heading = WORLD)]
    edges: Edges,

    /// The densities of the starting soups
    #[arg(long, value_name = "D", num_args = 1.., default_value = "0.5", value_parser = parse_fraction)]
    #[arg(help_heading = WORLD)]
    density: Vec<f64>,

    /// The last generation, at which every board is measured
    #[arg(long, value_name = "N", default_value = "100", value_parser = parse_u64)]
    gens: u64,

    /// Also measure every N generations [default with --plot: --gens/100]
    #[arg(long, value_name = "N", value_parser = parse_u64)]
    every: Option<u64>,

    /// Also measure at these generations
    #[arg(long, value_name = "N", num_args = 1.., value_parser = parse_u64)]
    at: Vec<u64>,

    /// How many soups each rule gets at each density
    #[arg(long, value_name = "N", default_value = "50", value_parser = parse_u64)]
    runs: u64,

    /// Which soups; the same seed gives the same table
    #[arg(long, value_name = "N", default_value = "0", help_heading = WORLD)]
    seed: u64,

    /// The chances that a cell updates in a generation
    #[arg(long, value_name = "A", num_args = 1.., default_value = "1", value_parser = parse_fraction)]
    #[arg(allow_negative_numbers = true, help_heading = WORLD, hide_short_help = true)]
    synchrony: Vec<f64>,

    /// The chances that a cell is then flipped
    #[arg(long, value_name = "P", num_args = 1.., default_value = "0", value_parser = parse_fraction)]
    #[arg(allow_negative_numbers = true, help_heading = WORLD, hide_short_help = true)]
    noise: Vec<f64>,

    /// The seed for --synchrony and --noise
    #[arg(long, value_name = "N", default_value = "0", help_heading = WORLD, hide_short_help = true)]
    update_seed: u64,

    /// Also measure how far a flip of the middle cell spreads
    #[arg(long)]
    damage: bool,

    /// Give each run's own values, in place of their means
    #[arg(long)]
    per_run: bool,
}

impl Experiment {
    fn plan(&self, folders: &RuleFolders, plotted: bool) -> Outcome<SweepPlan> {
        let mut plan =
            SweepPlan::new(self.rule_set(folders)?, Topology::with_edges(self.edges, self.size.0, self.size.1)?);
        let has_one_update = self.synchrony.len() == 1 && self.noise.len() == 1;
        let over_time = plotted
            && has_one_update
            && self.at.is_empty()
            && plan.rules.len() * self.density.len() as u64 <= PLOT_LINES;
        plan.generations = self.generations(self.every.or(over_time.then(|| self.gens.div_ceil(PLOT_STEPS).max(1))))?;
        plan.densities = self.density.clone();
        plan.runs = self.runs;
        plan.seed = self.seed;
        plan.synchronies = self.synchrony.clone();
        plan.noises = self.noise.clone();
        plan.update_seed = self.update_seed;
        plan.damage = self.damage;
        plan.per_run = self.per_run;
        Ok(plan)
    }

    fn rule_set(&self, folders: &RuleFolders) -> Outcome<RuleSet> {
        let mut rules = RuleSet::default();
        for item in &self.rules {
            let Err(error) = folders.read_options().add_rules(&mut rules, item) else {
                NamedRule::note_on(item).into_iter().for_each(console::note);
                continue;
            };
            if [".rule", ".table", ".tree"].iter().any(|extension| item.ends_with(extension)) {
                return Err(error.into());
            }
            let in_file = |cause: &dyn Display| Failure::Refused(format!("{item}: {cause}"));
            let list = match read_list(item) {
                Ok(list) => list,
                Err(unread) if Path::new(item).exists() => return Err(in_file(&unread)),
                Err(_) if error.kind() == ErrorKind::Invalid && item.contains(['/', '\\', '.']) => {
                    return Err(in_file(&format!("there is no such file, and it is no rule either: {error}")));
                }
                Err(_) => return Err(error.into()),
            };
            rules.add_lines(&list).map_err(|error| in_file(&error))?;
            let names = list.lines().filter_map(|line| line.split('#').next());
            names.filter_map(NamedRule::note_on).for_each(console::note);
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
        check_outputs(&[&self.out, &self.plot], &self.sharding.checkpoint)?;
        if self.plot.as_deref().is_some_and(|plot| !has_extension(plot, "svg")) {
            return Err(Failure::usage("--plot draws SVG, so the file's name must end in .svg"));
        }
        if self.out.as_deref().is_some_and(|out| has_extension(out, "svg")) {
            return Err(Failure::usage("--out saves the table; for a picture, use --plot"));
        }
        if let Some(sweep) = self.sharding.merged(self.budget.options().memory)? {
            return self.write(&sweep);
        }
        if self.sharding.shard.is_some() && self.sharding.checkpoint.is_none() && !self.saves_json() {
            console::note("shards merge only from JSON; use --out FILE.json for that");
        }
        let sweep = Sweep::new(self.experiment.plan(&self.rule_folders, self.plot.is_some())?)?;
        self.sharding.run(sweep, &self.budget.options(), self.out.as_deref(), |sweep| self.write(sweep))
    }

    fn saves_json(&self) -> bool {
        self.out.as_deref().is_some_and(|out| has_extension(out, "json"))
    }

    fn write(&self, sweep: &Sweep) -> Outcome {
        let table = match &self.out {
            Some(out) if self.saves_json() => sweep.save(out).map_err(Failure::from),
            Some(out) => write_output(out, |out| sweep.write_csv(out)),
            None if io::stdout().is_terminal() => print_table(sweep),
            None => console::write(|out| sweep.write_csv(out)),
        };
        let plot = |path| write_output(path, |out| Ok(out.write_all(sweep.plot().as_bytes())?));
        Failure::last_of([table, self.plot.as_deref().map_or(Ok(()), plot)])
    }
}

fn read_list(path: &str) -> io::Result<String> {
    const LONGEST: u64 = 16 << 20;
    let mut text = Vec::new();
    if decoded(File::open(path)?).take(LONGEST + 1).read_to_end(&mut text)? as u64 > LONGEST {
        return Err(io::Error::other("a list of rules can be at most 16 MiB long"));
    }
    Ok(String::from_utf8_lossy(&text).into_owned())
}

fn print_table(sweep: &Sweep) -> Outcome {
    let width = sweep.rows().map(|row| row.rule.len()).max().unwrap_or(0).max("rule".len());
    for (number, row) in sweep.rows().enumerate() {
        let mut heading = format!("{:width$}", "rule");
        let mut line = format!("{:width$}", row.rule);
        for (name, value, least) in columns(sweep.plan(), &row) {
            let width = least.max(name.len() + 2);
            heading += &format!("{name:>width$}");
            line += &format!(" {value:>0$}", width - 1);
        }
        console::print(if number == 0 { format!("{heading}\n{line}") } else { line })?;
    }
    Ok(())
}

/// The name, the value and the least width of each column after the rule.
fn columns(plan: &SweepPlan, row: &SweepRow) -> Vec<(String, String, usize)> {
    let settings = [
        ("start", Some(row.start_density.to_string())),
        ("synchrony", (plan.synchronies != [1.0]).then(|| row.synchrony.to_string())),
        ("noise", (plan.noises != [0.0]).then(|| row.noise.to_string())),
        ("run", row.run.map(|run| run.to_string())),
        ("generation", Some(row.generation.to_string())),
    ];
    let measures = [
        ("density", Some(row.density), 4),
        ("activity", Some(row.activity), 4),
        ("gain", Some(row.gain), 4),
        ("complexity", Some(row.complexity), 4),
        ("damage", row.damage, 4),
        ("radius", row.damage_radius, 1),
    ];
    let settings = settings.into_iter().filter_map(|(name, value)| Some((name.into(), value?, 0)));
    let measures = measures.into_iter().filter_map(|(name, statistic, digits)| {
        statistic.map(|it| match row.run {
            Some(_) => (name.into(), format!("{:.digits$}", it.mean), 9),
            None => (format!("{name} (sd)"), format!("{:.digits$} ({:.digits$})", it.mean, it.sd), 17),
        })
    });
    settings.chain(measures).collect()
}
