//! `gliderlab identify`: says what a pattern is.

use std::ffi::OsString;

use clap::Args;
use gliderlab::work::csv_text;
use gliderlab::{Edges, Identification, IdentifyOptions, Kind, RandomUpdate, Tally, identify_with};
use serde_json::Value;

use crate::console::{self, ProgressBar};
use crate::failure::{Failure, Outcome};
use crate::options::{OwnNames, RandomUpdating, Resources, Source};
use crate::values::parse_u64;

const EXAMPLES: &str = "\
Examples:
  gliderlab identify xq4_6frc
  gliderlab identify gosper-gun
  gliderlab identify 'b2o$2o$bo!' --json
  gliderlab identify patterns/*.rle --csv > table.csv
  gliderlab identify --random 64x64 --edges wrap --rule highlife";

/// The sentence cuts a longer tally short, so a table follows it.
const MOST_KINDS_IN_WORDS: usize = 9;

/// The fields of the JSON that have one value each.
#[rustfmt::skip]
const COLUMNS: [&str; 28] = [
    "kind", "growth", "name", "apgcode", "rule", "period", "dx", "dy", "speed", "lifespan", "from_far_away",
    "min_population", "max_population", "mean_population", "width", "height", "heat", "temperature", "volatility",
    "strict_volatility", "mod", "transformation", "symmetry", "min_rule", "max_rule", "min_isotropic_rule",
    "max_isotropic_rule", "generations_run",
];

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_args(|arg| match arg.get_id().as_str() {
    "synchrony" | "noise" | "update_seed" => arg.hide(true),
    _ => arg,
}))]
pub struct Identify {
    /// Give up after this many generations [default: up to 100,000]
    #[arg(long, value_name = "N", value_parser = parse_u64, allow_negative_numbers = true)]
    max_gens: Option<u64>,

    /// Print the answer as JSON, one line for each pattern
    #[arg(long)]
    json: bool,

    /// Print CSV, with a row for each pattern
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    #[command(flatten)]
    source: Source,

    /// More patterns. One that fails is reported, and the rest go on
    more: Vec<OsString>,

    #[command(flatten)]
    names: OwnNames,

    // Hidden from the help. They are accepted only so that the refusal can say why they do not apply.
    #[command(flatten)]
    random_updating: RandomUpdating,

    #[command(flatten)]
    resources: Resources,
}

impl Identify {
    pub fn run(self) -> Outcome {
        let update = self.random_updating.update()?;
        let mut options = IdentifyOptions::default();
        options.max_generations = self.max_gens;
        options.names = self.names.read(&self.source.rule_folders.read_options())?;
        if self.csv {
            console::print(format!("file,{},objects", COLUMNS.join(",")))?;
        }
        if self.more.is_empty() {
            return self.answer(self.source.pattern.as_ref(), update, &options);
        }
        let mut failures = 0;
        for pattern in self.source.pattern.iter().chain(&self.more) {
            match self.answer(Some(pattern), update, &options) {
                Err(Failure::Refused(cause)) => {
                    let name = pattern.display().to_string();
                    Failure::Refused(if cause.contains(&name) { cause } else { format!("{name}: {cause}") }).report();
                    failures += 1;
                }
                other => other?,
            }
        }
        if failures > 0 {
            Err(Failure::Refused(format!("{failures} of {} patterns failed", self.more.len() + 1)))
        } else {
            Ok(())
        }
    }

    fn answer(&self, pattern: Option<&OsString>, update: RandomUpdate, options: &IdentifyOptions) -> Outcome {
        let file = self.source.load_pattern(pattern, self.resources.options().memory)?;
        // A clone has no engine, which saves memory: `identify_with` runs a copy of its own.
        let universe = self.resources.universe(file, update)?.clone();
        let mut progress =
            ProgressBar::start(self.max_gens.unwrap_or(IdentifyOptions::DEFAULT_GENERATIONS), "generations");
        let found = identify_with(&universe, options, |generations| progress.report(generations))?;
        drop(progress);
        if universe.topology().edges() == Edges::Dead && matches!(found.kind(), Kind::Dies | Kind::Settles) {
            console::note("this board has walls, which stop whatever reaches them; --edges none takes them away");
        }
        let name = pattern.map(|pattern| pattern.display().to_string()).unwrap_or_default();
        console::print(match (self.json, self.more.is_empty()) {
            _ if self.csv => csv_row(&name, &found),
            (true, true) => found.to_json(),
            (true, false) => found.to_json().replacen('{', &format!("{{\"file\":{},", Value::from(name)), 1),
            (false, true) => text(&found),
            (false, false) => format!("{name}: {found}"),
        })
    }
}

fn csv_row(file: &str, found: &Identification) -> String {
    let json: Value = serde_json::from_str(&found.to_json()).expect("the library writes valid JSON");
    let field = |column: &&str| match &json[column] {
        Value::Null => String::new(),
        Value::String(text) => csv_text(text),
        other => other.to_string(),
    };
    let objects = Vec::from_iter(found.objects().iter().map(Tally::to_string)).join(", ");
    format!("{},{},{}", csv_text(file), Vec::from_iter(COLUMNS.iter().map(field)).join(","), csv_text(&objects))
}

fn text(found: &Identification) -> String {
    let mut lines = vec![found.to_string()];
    lines.extend(found.apgcode().map(|apgcode| format!("apgcode: {apgcode}")));
    let figures = found.statistics().map(|statistics| statistics.in_words()).unwrap_or_default();
    lines.extend(figures.into_iter().map(|(label, value)| format!("{label}: {value}")));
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
