//! The commands, their options, and the fields of their JSON and CSV.

use serde_json::Value;

use super::Promises;
use crate::support::{json, stdout, words};

/// Between them, these give each field every type that it can have.
const JSON: [&str; 12] = [
    "run glider",
    "run o!",
    "run glider --edges wrap --noise 0.1",
    "identify glider",
    "identify gosper-gun",
    "identify acorn --max-gens 1",
    "identify 6o! --rule B/S2:T6,5",
    "census --soups 3",
    "census --soups 3 --rule B2/S34H",
    "patterns",
    "rules life",
    "rules B1/S8",
];
/// The options that choose a table's columns, and the rest of a command that prints it.
const CSV: [(&str, &str); 5] = [
    ("identify", "glider --csv"),
    ("run", "glider --series -"),
    ("sweep", "--rules life --runs 1"),
    ("sweep --noise 0.1 --damage", "--rules life --runs 1"),
    ("sweep --noise 0.1 --damage --per-run", "--rules life --runs 1"),
];

/// The entries of a help text under their headings, each on one line. The examples are left out.
fn entries(help: &str) -> Vec<(&str, String)> {
    /// The wrapped part of an entry is indented further than any option.
    const WRAPPED: &str = "       ";
    let mut heading = "";
    let mut entries = Vec::<(&str, String)>::new();
    for line in help.lines().take_while(|line| *line != "Examples:") {
        match entries.last_mut().filter(|(under, _)| *under == heading && line.starts_with(WRAPPED)) {
            // Two spaces part an option from its description.
            Some((_, entry)) => *entry += &format!("{}{}", if entry.contains("  ") { " " } else { "  " }, line.trim()),
            None if line.starts_with("  ") && !line.starts_with(WRAPPED) => entries.push((heading, line.trim().into())),
            None if !line.is_empty() => heading = line,
            None => {}
        }
    }
    entries
}

fn list_command(path: &str, promises: &mut Promises) {
    let help = stdout(&[&words(path)[1..], &["--help"]].concat());
    let usage = help.lines().find_map(|line| line.strip_prefix("Usage: ")).unwrap();
    let required = words(usage).into_iter().filter(|word| word.starts_with(['-', '<'])).collect::<Vec<_>>();
    promises.insert(format!("{path} requires ({})", required.join(" ")));
    for (heading, entry) in entries(&help) {
        let (spelling, about) = entry.split_once("  ").unwrap();
        if heading == "Commands:" {
            if spelling != "help" {
                list_command(&format!("{path} {spelling}"), promises);
            }
            continue;
        }
        let (names, value) = spelling.split_once(" <").map_or((spelling, None), |(names, value)| (names, Some(value)));
        let takes = value.map_or("", |value| if value.ends_with("...") { " VALUE..." } else { " VALUE" });
        promises.extend(names.split(", ").map(|name| format!("{path} {name}{takes}")));

        let name = names.rsplit(' ').next().unwrap();
        let noted = |label: &str| Some(about.split_once(label)?.1.split_once(']')?.0);
        let default = noted("[default: ").filter(|default| !default.contains(' '));
        let choices = noted("[possible values: ").into_iter().flat_map(|choices| choices.split(", "));
        promises.extend(default.map(|default| format!("{path} {name} defaults to {default}")));
        promises.extend(choices.map(|choice| format!("{path} {name} takes {choice}")));
    }
}

fn list_fields(path: &str, value: &Value, promises: &mut Promises) {
    let kind = match value {
        Value::Object(fields) => {
            return fields.iter().for_each(|(name, value)| list_fields(&format!("{path}.{name}"), value, promises));
        }
        Value::Array(items) => return items.iter().for_each(|item| list_fields(&format!("{path}[]"), item, promises)),
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
    };
    promises.insert(format!("{path}: {kind}"));
}

#[test]
fn the_command_line_keeps_its_promises() {
    let mut promises = Promises::new();
    list_command("gliderlab", &mut promises);
    for line in JSON.map(words) {
        let printed = json(&[&line[..], &["--json"]].concat());
        list_fields(&format!("gliderlab {} --json prints ", line[0]), &printed, &mut promises);
    }
    for (command, rest) in CSV {
        let table = stdout(&[words(command), words(rest)].concat());
        let columns = (1..).zip(table.lines().next().unwrap().split(','));
        promises
            .extend(columns.map(|(place, name)| format!("gliderlab {command} has in CSV column {place:02} {name}")));
    }
    super::check("api/cli.txt", &promises);
}
