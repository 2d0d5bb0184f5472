//! `gliderlab census`: counts the objects that random soups leave.

use clap::Args;
use gliderlab::{Census, CensusObject, NamedRule, Names, ReadOptions};

use crate::console;
use crate::failure::{Failure, Outcome};
use crate::headings::WORLD;
use crate::options::{Budget, OwnNames};
use crate::output::check_outputs;
use crate::shards::Sharding;
use crate::values::parse_u64;

const EXAMPLES: &str = "\
Examples:
  gliderlab census --soups 100,000
  gliderlab census --soups 10,000 --symmetry D2_+1
  gliderlab census --soups 1e9 --root mine_ --checkpoint mine.json    run it again to resume
  gliderlab census --soups 1e6 --shard 1/2 --json > part1.json
  gliderlab census --merge part1.json part2.json
  gliderlab run soup:mine_42 --gens 1000                              replay one soup";

/// The rows of the table without `--all`.
const COMMONEST: usize = 20;
const RAREST: usize = 5;
/// An oscillator, a spaceship or growth is rare if there is at most one in so many soups, or just one.
const SOUPS_FOR_EACH_RARE: u64 = 10_000;
const RARE_SHOWN: usize = 10;
const LONG_LIVED_SHOWN: usize = 3;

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
    names: OwnNames,

    #[command(flatten)]
    budget: Budget,

    #[command(flatten)]
    sharding: Sharding,
}

#[derive(Args)]
struct Experiment {
    /// How many soups: 1000, 1,000 or 1e6
    #[arg(long, value_name = "N", value_parser = parse_u64, required_unless_present = "merge")]
    soups: Option<u64>,

    /// A rule or its name: B36/S23, highlife, 12/34/3
    #[arg(long, default_value = "B3/S23", help_heading = WORLD)]
    rule: String,

    /// Which soups: each is named by this and its number
    #[arg(long, value_name = "TEXT", default_value = "soup_", help_heading = WORLD)]
    root: String,

    /// Catagolue's symmetry or shape of soup: C2_4, D2_+1, 8x32
    #[arg(long, value_name = "NAME", default_value = "C1", help_heading = WORLD)]
    symmetry: String,
}

impl Experiment {
    fn census(&self) -> Outcome<Census> {
        let (rule, grid) = ReadOptions::default().find_rule(&self.rule)?;
        NamedRule::note_on(&self.rule).into_iter().for_each(console::note);
        if grid.is_some_and(|grid| !grid.is_plane()) {
            return Err(Failure::Refused("a census runs on the endless plane; give the rule without a grid".into()));
        }
        Ok(Census::new(rule, &self.root, self.soups.expect("clap asks for --soups unless there is --merge"))?
            .with_symmetry(&self.symmetry)?)
    }
}

impl CensusCommand {
    pub fn run(self) -> Outcome {
        check_outputs(&[], &self.sharding.checkpoint)?;
        let names = self.names.read(&ReadOptions::default())?;
        let print = |census: &Census| {
            console::print(if self.json {
                census.to_json()
            } else {
                text(census, &names, self.all) + &finds(census, &names)
            })
        };
        match self.sharding.merged(self.budget.options().memory)? {
            Some(census) => print(&census),
            None => self.sharding.run(self.experiment.census()?, &self.budget.options(), None, print),
        }
    }
}

fn text(census: &Census, names: &Names, all: bool) -> String {
    let objects = census.objects();
    let sum: u128 = objects.iter().map(|object| u128::from(object.count())).sum();
    let kinds = objects.len();
    let counted = |count: String, noun| format!("{count} {noun}{}", if count == "1" { "" } else { "s" });
    let left = format!("{} of {}", counted(sum.to_string(), "object"), counted(kinds.to_string(), "kind"));
    let symmetry = if census.symmetry() == "C1" { String::new() } else { format!(" in {}", census.symmetry()) };
    let summary = format!("{} of {}{symmetry} left {left}.", counted(census.done().to_string(), "soup"), census.rule());
    if objects.is_empty() {
        return summary;
    }
    let hidden = if all || kinds <= 2 * COMMONEST { 0 } else { kinds - COMMONEST - RAREST };
    let row = |object: &CensusObject| {
        let share = format!("{:.4}%", 100.0 * object.count() as f64 / sum as f64);
        let name = names.get(object.apgcode(), census.rule()).unwrap_or("-");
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

/// The soups that are worth a look, each spelt so that it opens as a pattern.
fn finds(census: &Census, names: &Names) -> String {
    let mut rare = census.objects();
    rare.retain(|object| {
        !object.apgcode().starts_with("xs") && object.count() <= (census.done() / SOUPS_FOR_EACH_RARE).max(1)
    });
    let rare = rare.iter().rev().take(RARE_SHOWN).map(|object| {
        let name = names.get(object.apgcode(), census.rule()).unwrap_or(object.apgcode());
        (object.first_soup().to_owned(), name.to_owned())
    });
    let long_lived = census.longest_lived().into_iter().take(LONG_LIVED_SHOWN);
    let long_lived = long_lived.map(|(soup, generations)| (soup, format!("about {generations} generations")));
    let section = |title: &str, soups: Vec<(String, String)>| {
        let width = soups.iter().map(|(soup, _)| census.source_of(soup).chars().count()).max()?;
        let lines = soups.iter().map(|(soup, what)| format!("\n  {:width$}  {what}", census.source_of(soup)));
        Some(format!("\n\n{title}:{}", String::from_iter(lines)))
    };
    [section("Rare finds", rare.collect()), section("Longest-lived", long_lived.collect())]
        .into_iter()
        .flatten()
        .collect()
}
