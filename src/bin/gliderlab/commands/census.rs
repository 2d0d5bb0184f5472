//! `gliderlab census`: counts the objects that random soups leave.

use clap::Args;
use gliderlab::{Census, CensusObject, NamedRule, parse_rule};

use crate::console;
use crate::failure::{Failure, Outcome};
use crate::options::{Budget, parse_u64};
use crate::output::check_outputs;
use crate::shards::Sharding;

const EXAMPLES: &str = "\
Examples:
  gliderlab census --soups 100,000
  gliderlab census --soups 1e9 --root mine_ --checkpoint mine.json    run it again to resume
  gliderlab census --soups 1e6 --shard 1/2 --json > part1.json
  gliderlab census --merge part1.json part2.json
  gliderlab run soup:mine_42 --gens 1000                              replay one soup";

/// The rows of the table without `--all`.
const COMMONEST: usize = 20;
const RAREST: usize = 5;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct CensusCommand {
    #[command(flatten)]
    experiment: Experiment,

    /// List every object, not just the commonest and the rarest
    #[arg(long)]
    all: bool,

    /// Print the whole census as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    sharding: Sharding,

    #[command(flatten)]
    budget: Budget,
}

#[derive(Args)]
struct Experiment {
    /// How many soups: 1000, 1,000 or 1e6
    #[arg(long, value_name = "N", value_parser = parse_u64, required_unless_present = "merge")]
    soups: Option<u64>,

    /// The text before each soup's number; the same root always gives the same soups
    #[arg(long, value_name = "TEXT", default_value = "soup_")]
    root: String,

    /// A two-state rule or its name, such as B36/S23 or highlife
    #[arg(long, default_value = "B3/S23")]
    rule: String,
}

impl Experiment {
    fn census(&self) -> Outcome<Census> {
        let (rule, grid) = parse_rule(&self.rule)?;
        NamedRule::note_on(&self.rule).into_iter().for_each(console::note);
        if grid.is_some_and(|grid| !grid.is_plane()) {
            return Err(Failure::Refused("a census runs on the endless plane; give the rule without a grid".into()));
        }
        Ok(Census::new(rule, &self.root, self.soups.expect("clap asks for --soups unless there is --merge"))?)
    }
}

impl CensusCommand {
    pub fn run(self) -> Outcome {
        check_outputs(&[], &self.sharding.checkpoint)?;
        let print = |census: &Census| console::print(if self.json { census.to_json() } else { text(census, self.all) });
        match self.sharding.merged(self.budget.options().memory)? {
            Some(census) => print(&census),
            None => self.sharding.run(self.experiment.census()?, &self.budget.options(), None, print),
        }
    }
}

fn text(census: &Census, all: bool) -> String {
    let objects = census.objects();
    let sum: f64 = objects.iter().map(|object| object.count() as f64).sum();
    let kinds = objects.len();
    let counted = |count: String, noun| format!("{count} {noun}{}", if count == "1" { "" } else { "s" });
    let left = format!("{} of {}", counted(sum.abs().to_string(), "object"), counted(kinds.to_string(), "kind"));
    let summary = format!("{} of {} left {left}.", counted(census.done().to_string(), "soup"), census.rule());
    if objects.is_empty() {
        return summary;
    }
    let hidden = if all || kinds <= 2 * COMMONEST { 0 } else { kinds - COMMONEST - RAREST };
    let row = |object: &CensusObject| {
        let share = format!("{:.4}%", 100.0 * object.count() as f64 / sum);
        let name = object.name().unwrap_or("-");
        [object.count().to_string(), share, name.into(), object.first_soup().into(), object.apgcode().into()]
    };
    let shown = objects.iter().enumerate().filter(|(rank, _)| !(COMMONEST..COMMONEST + hidden).contains(rank));
    let heading = ["count", "share", "name", "first soup", "apgcode"].map(String::from);
    let rows: Vec<[String; 5]> = std::iter::once(heading).chain(shown.map(|(_, object)| row(object))).collect();
    let [a, b, c, d] = [0, 1, 2, 3].map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    let line = |[count, share, name, soup, code]: &[String; 5]| {
        format!("{count:>a$}  {share:>b$}  {name:c$}  {soup:d$}  {code}")
    };
    let mut lines: Vec<String> = rows.iter().map(line).collect();
    if hidden > 0 {
        lines.insert(1 + COMMONEST, format!("{:>a$}  {hidden} more, which --all lists", "..."));
    }
    format!("{summary}\n\n{}", lines.join("\n"))
}
