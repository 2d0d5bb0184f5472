//! `gliderlab rules`: lists, searches and explains rules.

use clap::Args;
use gliderlab::{NamedRule, Neighborhood, Rule, Topology};
use serde_json::{Value, json};

use crate::console;
use crate::failure::Outcome;
use crate::options::RuleFolders;

const EXAMPLES: &str = "\
Examples:
  gliderlab rules                    every named rule
  gliderlab rules maze               search names and descriptions
  gliderlab rules B36/S23:T100,80    any rule in plain words";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Rules {
    /// Words to search for, or a rule or its file
    query: Vec<String>,

    /// Print a JSON array
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    rule_folders: RuleFolders,
}

impl Rules {
    pub fn run(self) -> Outcome {
        let query = self.query.join(" ");
        // A rule string is to be explained, or refused, and never searched for.
        let mut related = if query.contains('/') { Vec::new() } else { NamedRule::search(&query) };
        let exact = match self.rule_folders.read_options().find_rule(&query) {
            Ok((rule, grid)) => Some((rule, grid.unwrap_or_default())),
            Err(error) if related.is_empty() => return Err(error.into()),
            Err(_) => None,
        };
        NamedRule::note_on(&query).into_iter().for_each(console::note);
        related.retain(|named| exact.as_ref().is_none_or(|(rule, _)| named.rule() != *rule));
        if self.json {
            let rules = exact.into_iter().chain(related.iter().map(|named| (named.rule(), Topology::plane())));
            return console::print(rules.map(|(rule, grid)| as_json(&rule, grid)).collect::<Value>());
        }
        let explanation = exact.map(|(rule, grid)| explain(&rule, grid));
        let table = (!related.is_empty()).then(|| table(&related));
        console::print(explanation.into_iter().chain(table).collect::<Vec<_>>().join("\n\nSee also:\n"))
    }
}

fn catalog_entry(rule: &Rule) -> Option<&'static NamedRule> {
    let name = rule.name()?;
    NamedRule::all().iter().find(|named| named.name() == name)
}

fn explain(rule: &Rule, grid: Topology) -> String {
    let named = catalog_entry(rule);
    let title = named.map_or(String::new(), |named| format!(" ({})", named.name()));
    let mut lines = vec![format!("{rule}{grid}{title}"), rule.describe()];
    if !grid.is_plane() {
        lines.push(format!("The world is {}.", grid.describe()));
    }
    let has_letters = rule.counts().is_none() && rule.to_string() != rule.to_map();
    if rule.neighborhood() == Neighborhood::Hexagonal && has_letters {
        lines.push(format!("Golly knows this rule only as {}.", rule.to_map()));
    }
    if let Some(named) = named {
        lines.push(named.description().to_owned());
        let density = named.density();
        lines.push(format!("Try: gliderlab --rule {rule} --random 200x200 --density {density} --edges wrap"));
    }
    lines.join("\n")
}

fn table(rules: &[&NamedRule]) -> String {
    let width = rules.iter().map(|named| named.name().len()).max().unwrap_or(0);
    let row = |named: &&NamedRule| format!("{:width$}  {:18}  {}", named.name(), named.rule(), named.description());
    rules.iter().map(row).collect::<Vec<_>>().join("\n")
}

fn as_json(rule: &Rule, grid: Topology) -> Value {
    let named = catalog_entry(rule);
    json!({
        "rule": format!("{rule}{grid}"),
        "name": rule.name(),
        "states": rule.states(),
        "meaning": rule.describe(),
        "description": named.map(NamedRule::description),
        "density": named.map(NamedRule::density),
    })
}
