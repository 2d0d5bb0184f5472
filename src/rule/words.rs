//! A rule in plain words.

use super::birth_survival::{Condition, conditions};
use super::{Neighborhood, Rule, wolfram};
use crate::words::{counted, one_of};

pub(super) fn describe(rule: &Rule) -> String {
    let mut sentences = Vec::new();
    match rule.neighborhood {
        Neighborhood::Moore => {}
        Neighborhood::Hexagonal => sentences.push("Cells are hexagons, with 6 neighbours each.".into()),
        Neighborhood::VonNeumann => sentences.push("Only the 4 cells that share a side are neighbours.".into()),
    }
    if let Some((birth, survival)) = conditions(rule, false).zip(conditions(rule, true)) {
        sentences.push(sentence(rule, &birth, "A dead cell is born", "No cell is ever born."));
        sentences.push(sentence(rule, &survival, "A live cell survives", "No live cell survives."));
    } else if let Some(number) = wolfram::number(rule) {
        sentences.push(format!("Live cells stay, and each row grows from the one above by Wolfram's rule {number}."));
    } else {
        sentences.push("A table gives a cell's fate for each arrangement of its neighbours.".into());
    }
    match rule.states - 2 {
        0 => {}
        fading => sentences.push(format!(
            "A cell that dies fades for {}, in which it is no live neighbour and cannot be born.",
            counted(fading, "generation")
        )),
    }
    if rule.births_from_nothing() {
        let fate = if rule.lives(511) { "comes alive and stays so" } else { "flashes on and off" };
        sentences.push(format!("Empty space {fate}."));
    }
    sentences.join(" ")
}

fn sentence(rule: &Rule, conditions: &[Condition], subject: &str, never: &str) -> String {
    let plain = conditions.iter().filter(|condition| matches!(condition, Condition::Every(_))).count();
    if plain > rule.neighborhood.size() as usize {
        return format!("{subject} whatever its neighbours.");
    }
    let phrases: Vec<String> = conditions.iter().map(phrase).collect();
    match phrases.as_slice() {
        [] => never.into(),
        [only] if only == "1" => format!("{subject} with exactly 1 live neighbour."),
        _ => format!("{subject} with {} live neighbours.", one_of(&phrases)),
    }
}

fn phrase(condition: &Condition) -> String {
    let list = |letters: &str| letters.chars().map(String::from).collect::<Vec<_>>().join("/");
    match condition {
        Condition::Every(count) => count.to_string(),
        Condition::Only(count, letters) => format!("{count} (in shape {})", list(letters)),
        Condition::Except(count, letters) => format!("{count} (not in shape {})", list(letters)),
    }
}
