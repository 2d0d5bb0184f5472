//! `gliderlab identify`: says what a pattern is.

use clap::Args;
use gliderlab::{Edges, Identification, IdentifyOptions, Kind, Tally, identify_with};

use crate::console::{self, ProgressBar};
use crate::failure::Outcome;
use crate::options::{RandomUpdating, Resources, Source, parse_u64};

const EXAMPLES: &str = "\
Examples:
  gliderlab identify xq4_6frc
  gliderlab identify gosper-gun
  gliderlab identify 'b2o$2o$bo!' --json
  gliderlab identify --random 64x64 --edges wrap --rule highlife";

/// The sentence cuts a longer tally short, so a table follows it.
const MOST_KINDS_IN_WORDS: usize = 9;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_args(|arg| match arg.get_id().as_str() {
    "synchrony" | "noise" | "update_seed" => arg.hide(true),
    _ => arg,
}))]
pub struct Identify {
    /// Give up after this many generations [default: 100,000, and fewer for a very large pattern]
    #[arg(long, value_name = "N", value_parser = parse_u64, allow_negative_numbers = true)]
    max_gens: Option<u64>,

    /// Print the answer as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    source: Source,

    // They are taken only so that the answer can say why they do not apply.
    #[command(flatten)]
    random_updating: RandomUpdating,

    #[command(flatten)]
    resources: Resources,
}

impl Identify {
    pub fn run(self) -> Outcome {
        // A clone has the cells without an engine. Only the copy that is run needs one.
        let universe = self.source.universe(self.random_updating.update()?, &self.resources)?.0.clone();
        let mut options = IdentifyOptions::default();
        options.max_generations = self.max_gens;
        let mut progress =
            ProgressBar::start(self.max_gens.unwrap_or(IdentifyOptions::DEFAULT_GENERATIONS), "generations");
        let found = identify_with(&universe, &options, |generations| progress.report(generations))?;
        drop(progress);
        if universe.topology().edges() == Edges::Dead && matches!(found.kind(), Kind::Dies | Kind::Settles) {
            console::note("this board has walls, which stop whatever reaches them; --edges none takes them away");
        }
        console::print(if self.json { found.to_json() } else { text(&found) })
    }
}

fn text(found: &Identification) -> String {
    let mut lines = vec![found.to_string()];
    lines.extend(found.apgcode().map(|apgcode| format!("apgcode: {apgcode}")));
    if found.objects().len() > MOST_KINDS_IN_WORDS {
        lines.push(table(found.objects()));
    }
    if found.kind() == Kind::Unknown {
        let present = Tally::of(found.objects_at_start());
        if !present.is_empty() {
            lines.push(format!("At the start it holds:{}", table(&present)));
        }
        lines.push("A larger --max-gens may tell more.".to_owned());
    }
    lines.join("\n")
}

fn table(tally: &[Tally]) -> String {
    let width = tally.iter().map(|row| row.label().len()).max().unwrap_or(0);
    let line = |row: &Tally| format!("{:7}  {:width$}  {}", row.count(), row.label(), row.apgcode().unwrap_or("-"));
    tally.iter().flat_map(|row| ["\n".to_owned(), line(row)]).collect()
}
