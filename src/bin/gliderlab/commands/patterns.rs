//! `gliderlab patterns`: lists and searches the built-in patterns.

use clap::Args;
use gliderlab::library::{self, Entry};
use serde_json::{Value, json};

use crate::console;
use crate::failure::{Failure, Outcome};

const EXAMPLES: &str = "\
Examples:
  gliderlab patterns                    every built-in pattern
  gliderlab patterns gosper             search names, descriptions and discoverers
  gliderlab patterns spaceship c/4      every word must match
  gliderlab run gosper-gun --gens 90    any command takes a name";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Patterns {
    /// Words to search for
    query: Vec<String>,

    /// Print a JSON array
    #[arg(long)]
    json: bool,
}

impl Patterns {
    pub fn run(self) -> Outcome {
        let query = self.query.join(" ");
        let exact = library::find(&query);
        let mut found = library::search(&query);
        found.retain(|entry| exact.is_none_or(|exact| exact.id() != entry.id()));
        if self.json {
            return console::print(exact.into_iter().chain(found).map(as_json).collect::<Value>());
        }
        let text = match (exact, &found[..]) {
            (None, []) => return Err(Failure::Refused(format!("no built-in pattern matches {query:?}"))),
            (None, &[only]) | (Some(only), []) => details(only),
            (None, _) => table(&found),
            (Some(exact), _) => format!("{}\n\nSee also:\n{}", details(exact), table(&found)),
        };
        console::print(text)
    }
}

fn details(entry: &Entry) -> String {
    let by = entry.discoverer().map(|discoverer| format!(" by {discoverer}")).unwrap_or_default();
    let when = entry.year().map(|year| format!(" in {year}")).unwrap_or_default();
    let found = if by.is_empty() && when.is_empty() { String::new() } else { format!("Found{by}{when}.\n") };
    let title = format!("{}: {} in {}, {}", entry.name(), entry.category(), entry.rule(), entry.behavior());
    format!("{title}\n{}\n{found}Try: gliderlab {}", entry.description(), entry.id())
}

fn table(entries: &[&Entry]) -> String {
    let row = |entry: &&Entry| {
        let columns = format!("{:16}  {:10}  {:10}", entry.id(), entry.category(), entry.rule());
        format!("{columns}  {:26}  {}", entry.behavior(), entry.description())
    };
    entries.iter().map(row).collect::<Vec<_>>().join("\n")
}

fn as_json(entry: &Entry) -> Value {
    json!({
        "id": entry.id(),
        "name": entry.name(),
        "category": entry.category().to_string(),
        "rule": entry.rule(),
        "behavior": entry.behavior(),
        "description": entry.description(),
        "discoverer": entry.discoverer(),
        "year": entry.year(),
    })
}
