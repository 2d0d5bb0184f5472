//! What `run` says about the generation that it reached.

use std::time::Duration;

use gliderlab::{BigInt, Metadata, Neighborhood, Rect, Universe};
use serde::Serialize;

use crate::console::printable;

/// The largest picture, in cells. At two characters a cell it fits a plain terminal.
const PICTURE_SIDE: u32 = 40;

#[derive(Serialize)]
struct Summary {
    rule: String,
    generation: String,
    population: String,
    background: &'static str,
    engine: String,
    bounds: Option<Bounds>,
    step_seconds: f64,
    #[serde(flatten)]
    random_updating: Option<RandomUpdating>,
}

#[derive(Serialize)]
struct RandomUpdating {
    synchrony: f64,
    noise: f64,
    update_seed: String,
}

#[derive(Serialize)]
struct Bounds {
    x: String,
    y: String,
    width: String,
    height: String,
}

pub fn json(universe: &Universe, step_time: Duration) -> String {
    let update = universe.random_update();
    let summary = Summary {
        rule: format!("{}{}", universe.rule(), universe.topology()),
        generation: universe.generation().to_string(),
        population: universe.population().to_string(),
        background: if universe.background_alive() { "alive" } else { "dead" },
        engine: universe.engine().to_string(),
        bounds: universe.bounds().map(|bounds| {
            let [x, y, width, height] =
                [bounds.x(), bounds.y(), bounds.width(), bounds.height()].map(BigInt::to_string);
            Bounds { x, y, width, height }
        }),
        step_seconds: step_time.as_secs_f64(),
        random_updating: update.is_random().then(|| RandomUpdating {
            synchrony: update.synchrony(),
            noise: update.noise(),
            update_seed: update.update_seed().to_string(),
        }),
    };
    serde_json::to_string(&summary).expect("strings and a finite number are valid JSON")
}

/// There is no `step_time` if no generation was run.
pub fn text(universe: &Universe, metadata: &Metadata, step_time: Option<Duration>) -> String {
    let rule = universe.rule();
    let bounds = universe.bounds();
    let rule_name = rule.name().map_or(String::new(), |name| format!(" ({name})"));
    let holes = if universe.background_alive() { " dead cells in a live background" } else { "" };
    let place = |it: &Rect| format!("{}x{}, top left at ({}, {})", it.width(), it.height(), it.x(), it.y());
    let rows = [
        ("pattern", metadata.name.as_deref().map(printable)),
        ("rule", Some(format!("{rule}{rule_name} on {}", universe.topology().describe()))),
        ("updating", universe.random_update().is_random().then(|| universe.random_update().to_string())),
        ("generation", Some(universe.generation().to_string())),
        ("population", Some(format!("{}{holes}", universe.population()))),
        ("bounds", bounds.as_ref().map(place)),
        ("time", step_time.map(|time| format!("{time:.1?} in the {} engine", universe.engine()))),
    ];
    let mut lines: Vec<_> =
        rows.into_iter().filter_map(|(label, value)| Some(format!("{label:12}{}", value?))).collect();
    if let Some(picture) = board(universe).into_iter().chain(bounds).find_map(|frame| picture(universe, &frame)) {
        lines.push(format!("\n{picture}"));
    }
    lines.join("\n")
}

/// The cells of a bounded board.
pub fn board(universe: &Universe) -> Option<Rect> {
    let grid = universe.topology();
    let (x, y) = grid.top_left();
    Some(Rect::new(x, y, grid.width()?, grid.height()?))
}

/// The cells of `frame` as text, unless it is too large.
fn picture(universe: &Universe, frame: &Rect) -> Option<String> {
    let side = |length: &BigInt| u32::try_from(length).ok().filter(|&length| length <= PICTURE_SIDE);
    let width = side(frame.width())?;
    let height = side(frame.height())?;
    let pattern = universe.pattern();
    let row = |y| {
        // A hexagon lies between its neighbours N and NW, so each row starts half a cell left of the one above.
        let indent = if universe.rule().neighborhood() == Neighborhood::Hexagonal { height - 1 - y } else { 0 };
        let symbol = |x| match pattern.get(frame.x() + x, frame.y() + y) {
            0 => ".",
            1 => "O",
            _ => "+",
        };
        " ".repeat(indent as usize) + &(0..width).map(symbol).collect::<Vec<_>>().join(" ")
    };
    Some((0..height).map(row).collect::<Vec<_>>().join("\n"))
}
