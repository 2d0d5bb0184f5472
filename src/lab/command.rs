//! The shell command that gives the cells on the board.

use crate::Format;
use serde_json::json;

use super::Lab;
use super::export::written;
use super::moment::{Recipe, Scene};
use super::protocol::{Answer, Asker, Refusal};
use super::task::Kind;

/// A start of more cells than this goes in a file of its own.
const MOST_CELLS_INLINE: u32 = 3000;
/// A result of more cells than this is saved as macrocell.
const MOST_CELLS_LISTED: u32 = 10_000_000;
const START_FILE: &str = "gliderlab-start.mc";

impl Lab {
    pub(super) fn command(&mut self, asker: Asker) {
        let scene = self.scene().clone();
        let memory = self.allowance.quarter();
        self.start(Kind::Export, "Making the command", asker, move |_| command(&scene, memory));
    }
}

/// The answer holds the line, and the file that it starts from, if it needs one.
fn command(scene: &Scene, memory: u64) -> Result<Answer, Refusal> {
    let origin = &scene.origin;
    let rule = quoted(&scene.world());
    let mut start_file = None;
    let start = match origin.recipe {
        Some(Recipe::Soup { width, height, density, seed }) => {
            format!("gliderlab run --random {width}x{height} --density {density} --seed {seed} --rule {rule}")
        }
        Some(Recipe::Library(id)) => format!("gliderlab run {} --rule {rule}", quoted(id)),
        // The name and the comments stay out, as they are other people's text.
        None => {
            let file = scene.origin_file();
            let few = origin.pattern.population() <= MOST_CELLS_INLINE.into();
            match few.then(|| written(&file, Format::Rle, memory).ok()).flatten() {
                Some(rle) => {
                    let lines: Vec<String> = String::from_utf8_lossy(&rle.bytes).lines().map(quoted).collect();
                    format!("printf '%s\\n' {} | gliderlab run -", lines.join(" "))
                }
                None => {
                    start_file = Some(written(&file, Format::Macrocell, memory)?.bytes);
                    format!("gliderlab run {START_FILE}")
                }
            }
        }
    };
    let spread = scene.pattern.bounds().is_some_and(|bounds| {
        [bounds.x(), bounds.y(), bounds.width(), bounds.height()].iter().any(|number| number.bits() > 30)
    });
    let extension = if spread || scene.pattern.population() > MOST_CELLS_LISTED.into() { "mc" } else { "rle" };
    let line = format!("{start} --gens {} --out board.{extension}", &scene.generation - &origin.generation);
    let value = json!({"line": line, "file": start_file.is_some().then_some(START_FILE)});
    Ok(Answer::new(value, start_file.unwrap_or_default()))
}

/// A word as a POSIX shell needs it.
fn quoted(word: &str) -> String {
    let plain = !word.is_empty() && word.chars().all(|letter| letter.is_ascii_alphanumeric() || "/:-".contains(letter));
    if plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
