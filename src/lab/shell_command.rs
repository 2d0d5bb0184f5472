//! The command line that reproduces the board.

use flate2::Crc;

use super::board::{Board, Recipe, Soup};
use super::budget::Budget;
use super::export::write;
use super::job::{Job, Output};
use super::listener::ProgressListener;
use super::reply::{Answer, Body, Outcome};
use super::request::TaskKind;
use crate::Format;

/// A command's start of more cells than this goes in a file of its own.
const MOST_CELLS_INLINE: u32 = 3000;
/// A command's result of more cells than this is saved as macrocell.
const MOST_CELLS_LISTED: u32 = 10_000_000;

pub fn job(board: Board, budget: &Budget) -> Job {
    let memory = budget.quarter();
    Job::new(TaskKind::Export, "Making the command", async move |listener| {
        command(&board, memory, listener).map(Output::Answer)
    })
}

/// The shell command that gives the cells on the board.
fn command(board: &Board, memory: u64, listener: &ProgressListener) -> Outcome {
    let origin = &board.origin;
    let rule = quoted(&format!("{}{}", board.rule, board.topology));
    let mut start_file = None;
    let start = match origin.recipe.filter(|_| board.rule.definition().is_none()) {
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
                    let bytes = write(&file, Format::Macrocell, memory, listener)?.bytes;
                    let (name, _) = start_file.insert((name_for(&bytes), bytes));
                    format!("gliderlab run {name}")
                }
            }
        }
    };
    let spread = board.pattern.bounds().is_some_and(|bounds| {
        [bounds.x(), bounds.y(), bounds.width(), bounds.height()].iter().any(|number| number.bits() > 30)
    });
    let extension = if spread || board.pattern.population() > MOST_CELLS_LISTED.into() { "mc" } else { "rle" };
    let marks = if board.rule.without_marks().is_some() { " --keep-marks" } else { "" };
    let update = board.update;
    let chance = match update.is_random() {
        true => format!(
            " --synchrony {} --noise {} --update-seed {}",
            update.synchrony(),
            update.noise(),
            update.update_seed()
        ),
        false => String::new(),
    };
    let line =
        format!("{start}{marks}{chance} --gens {} --out board.{extension}", &board.generation - &origin.generation);
    let (file, bytes) = start_file.unzip();
    Ok(Answer { bytes: bytes.unwrap_or_default(), ..Answer::new(Body::Command { line, file }) })
}

/// Browsers rename a download whose name is taken, so the name of a start must differ whenever its contents do.
fn name_for(start: &[u8]) -> String {
    let mut checksum = Crc::new();
    checksum.update(start);
    format!("gliderlab-start-{:08x}.mc", checksum.sum())
}

/// A word as a POSIX shell needs it.
fn quoted(word: &str) -> String {
    let plain = !word.is_empty() && word.chars().all(|letter| letter.is_ascii_alphanumeric() || "/:-".contains(letter));
    if plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
