//! `gliderlab census`: counts the objects that random soups leave.

use std::ops::Range;
use std::path::PathBuf;

use clap::Args;
use gliderlab::{Census as Counts, CensusObject, Shard, parse_rule};

use crate::checkpoint::Checkpoint;
use crate::console::{self, Progress};
use crate::failure::{Failure, Outcome};
use crate::options::{Budget, check_writable, parse_u64};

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

/// Run random 16x16 soups to rest, and count the objects that they leave
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Census {
    /// How many soups: 1000, 1,000 or 1e6
    #[arg(long, value_name = "N", value_parser = parse_u64, required_unless_present = "merge")]
    soups: Option<u64>,

    /// The text before each soup's number; the same root always gives the same soups
    #[arg(long, value_name = "TEXT", default_value = "soup_")]
    root: String,

    /// A two-state rule or its name, such as B36/S23 or highlife
    #[arg(long, default_value = "B3/S23")]
    rule: String,

    /// Run only part I of N equal parts of the soups
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Keep the counts in this file, and resume from it if it is there
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,

    /// Run nothing, and add up these shards' JSON or checkpoint files
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["soups", "root", "rule", "shard", "checkpoint"])]
    merge: Vec<PathBuf>,

    /// List every object, not just the commonest and the rarest
    #[arg(long)]
    all: bool,

    /// Print the whole census as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    budget: Budget,
}

impl Census {
    pub fn run(self) -> Outcome {
        match self.soups {
            Some(total) => self.search(total),
            None => self.print(&merged(&self.merge)?),
        }
    }

    fn search(&self, total: u64) -> Outcome {
        let (rule, grid) = parse_rule(&self.rule)?;
        if grid.is_some_and(|grid| !grid.is_plane()) {
            return Err(Failure::Refused("a census runs on the endless plane; give the rule without a grid".into()));
        }
        let mut counts = Counts::new(rule, &self.root, total)?;
        let soups = self.shard.unwrap_or_default().range(total);
        let wanted = soups.end - soups.start;
        if let Some(path) = &self.checkpoint {
            check_writable(path)?;
            if path.exists() {
                counts.resume(&Counts::load(path)?, soups.clone()).map_err(Failure::cannot("resume from", path))?;
                console::notes([format!(
                    "resuming from {}: {} of {wanted} soups are done",
                    path.display(),
                    counts.soups()
                )]);
            }
        }

        let mut checkpoint = Checkpoint::new(self.checkpoint.as_deref());
        let mut progress = Progress::start(wanted, "soups");
        let searched = counts.search(soups, &self.budget.options(), |counts| {
            if counts.soups() > 0 {
                checkpoint.keep(|path| counts.save(path))?;
            }
            progress.report(counts.soups())
        });
        drop(progress);
        if searched.is_ok() || counts.soups() > 0 {
            let saved = checkpoint.finish(|path| counts.save(path));
            self.print(&counts)?;
            saved?;
        }
        searched.map_err(|error| match Failure::from(error) {
            Failure::Interrupted(_) => {
                let advice = self.checkpoint.as_ref().map_or("", |_| "; the same command resumes");
                Failure::Interrupted(format!("{} of {wanted} soups are done{advice}", counts.soups()))
            }
            failure => failure,
        })
    }

    fn print(&self, counts: &Counts) -> Outcome {
        Ok(console::print(if self.json { counts.to_json() } else { text(counts, self.all) })?)
    }
}

fn merged(paths: &[PathBuf]) -> Outcome<Counts> {
    let mut all = Counts::load(&paths[0])?;
    for path in &paths[1..] {
        all.merge(&Counts::load(path)?).map_err(Failure::cannot("merge", path))?;
    }
    if let [Range { start, end }, others @ ..] = all.missing().as_slice() {
        let (done, total, more) = (all.soups(), all.total(), if others.is_empty() { "" } else { ", among others," });
        console::notes([format!("this is {done} of {total} soups: {start} to {}{more} are missing", end - 1)]);
    }
    Ok(all)
}

fn text(counts: &Counts, all: bool) -> String {
    let objects = counts.objects();
    let sum: f64 = objects.iter().map(|object| object.count() as f64).sum();
    let (soups, rule, kinds) = (counts.soups(), counts.rule(), objects.len());
    let plural = |count: f64| if count == 1.0 { "" } else { "s" };
    let summary = format!(
        "{soups} soup{} of {rule} left {} object{} of {kinds} kind{}.",
        plural(soups as f64),
        sum.abs(),
        plural(sum),
        plural(kinds as f64)
    );
    if objects.is_empty() {
        return summary;
    }
    let hidden = if all || kinds <= 2 * COMMONEST { 0 } else { kinds - COMMONEST - RAREST };
    let row = |object: &CensusObject| {
        let share = format!("{:.4}%", 100.0 * object.count() as f64 / sum);
        let [name, soup, apgcode] = [object.name().unwrap_or("-"), object.first_soup(), object.apgcode()];
        [object.count().to_string(), share, name.into(), soup.into(), apgcode.into()]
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
