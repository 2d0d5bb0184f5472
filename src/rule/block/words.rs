//! A rule, and its effect on one cell, in plain words.

use super::birth_survival::{Condition, conditions};
use super::{BlockRule, wolfram};
use crate::Neighborhood;
use crate::rule::neighborhood::CENTER;
use crate::words::{counted, one_of};

pub(super) fn describe(rule: &BlockRule) -> String {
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
    if rule.states > 2 {
        let time = counted(rule.states - 2, "generation");
        sentences
            .push(format!("A cell that dies fades for {time}, in which it is no live neighbour and cannot be born."));
    }
    if rule.lives(0) {
        let fate = if rule.lives(511) { "comes alive and stays so" } else { "flashes on and off" };
        sentences.push(format!("Empty space {fate}."));
    }
    sentences.join(" ")
}

fn sentence(rule: &BlockRule, conditions: &[Condition], subject: &str, never: &str) -> String {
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

/// Why the centre of a block, which is in `state`, meets its fate.
pub(super) fn reason(rule: &BlockRule, state: u8, block: u16) -> String {
    if state > 1 {
        return match rule.states - u16::from(state) {
            1 => "It has died, and will be gone in the next generation, whatever its neighbours.".into(),
            left => format!("It has died, and will be gone in {left} generations, whatever its neighbours."),
        };
    }
    let count = (block & !CENTER).count_ones();
    let sometimes = rule.sometimes[usize::from(state)];
    let always = rule.always[usize::from(state)];
    let (condition, outcome) = if state == 1 { ("alive", "survives") } else { ("dead", "is born") };
    let facts = format!("It is {condition}, with {}.", counted(count, "live neighbour"));
    let demand = if (sometimes & !always) >> count & 1 == 1 {
        let verdict = if rule.lives(block) { "one" } else { "not one" };
        format!("A cell {outcome} with {count} only in certain arrangements, and this is {verdict} of them.")
    } else if sometimes == 0 {
        format!("Under this rule no cell {outcome}.")
    } else {
        let caveat = if sometimes == always { "" } else { ", in the right arrangement" };
        format!("A cell {outcome} with {}{caveat}.", list_counts(sometimes))
    };
    format!("{facts} {demand}")
}

fn list_counts(mask: u16) -> String {
    let counts: Vec<String> = (0..=8).filter(|count| mask >> count & 1 == 1).map(|count| count.to_string()).collect();
    one_of(&counts)
}
