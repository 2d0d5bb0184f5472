//! The shell command that gives the cells on the board.

use super::board::{Board, Recipe, Soup};
use super::budget::Budget;
use super::export::write;
use super::job::{Job, Output};
use super::listener::ProgressListener;
use super::reply::{Answer, Body, Outcome};
use super::request::TaskKind;
use crate::Format;

/// A start of more cells than this goes in a file of its own.
const MOST_CELLS_INLINE: u32 = 3000;
/// A result of more cells than this is saved as macrocell.
const MOST_CELLS_LISTED: u32 = 10_000_000;
const START_FILE: &str = "gliderlab-start.mc";

pub fn job(board: &Board, budget: &Budget) -> Job {
    let board = board.clone();
    let memory = budget.quarter();
    Job::new(TaskKind::Export, "Making the command", async move |listener| {
        command(&board, memory, listener).map(Output::Answer)
    })
}

fn command(board: &Board, memory: u64, listener: &ProgressListener) -> Outcome {
    let origin = &board.origin;
    let rule = quoted(&format!("{}{}", board.rule, board.topology));
    let mut start_file = None;
    let start = match origin.recipe {
        Some(Recipe::Soup(Soup { width, height, density, seed })) => {
            format!("gliderlab run --random {width}x{height} --density {density} --seed {seed} --rule {rule}")
        }
        Some(Recipe::Library(id)) => format!("gliderlab run {} --rule {rule}", quoted(id)),
        // The name and the comments stay out, as they are other people's text.
        None => {
            let file = board.origin_file();
            let few = origin.pattern.population() <= MOST_CELLS_INLINE.into();
            match few.then(|| write(&file, Format::Rle, memory, listener).ok()).flatten() {
                Some(rle) => {
                    let lines: Vec<String> = String::from_utf8_lossy(&rle.bytes).lines().map(quoted).collect();
                    format!("printf '%s\\n' {} | gliderlab run -", lines.join(" "))
                }
                None => {
                    start_file = Some(write(&file, Format::Macrocell, memory, listener)?.bytes);
                    format!("gliderlab run {START_FILE}")
                }
            }
        }
    };
    let spread = board.pattern.bounds().is_some_and(|bounds| {
        [bounds.x(), bounds.y(), bounds.width(), bounds.height()].iter().any(|number| number.bits() > 30)
    });
    let extension = if spread || board.pattern.population() > MOST_CELLS_LISTED.into() { "mc" } else { "rle" };
    let line = format!("{start} --gens {} --out board.{extension}", &board.generation - &origin.generation);
    let body = Body::Command { line, file: start_file.is_some().then_some(START_FILE) };
    Ok(Answer { bytes: start_file.unwrap_or_default(), ..Answer::new(body) })
}

/// A word as a POSIX shell needs it.
fn quoted(word: &str) -> String {
    let plain = !word.is_empty() && word.chars().all(|letter| letter.is_ascii_alphanumeric() || "/:-".contains(letter));
    if plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
