//! All that the page shows in words and numbers. The whole of it goes with every frame, so the page keeps none.

use crate::render::Color;
use crate::{BigInt, Edges, Rect, explain};
use serde_json::{Value, json};

use super::moment::Scene;
use super::protocol::{Cell, area_json};
use super::words::sentence;
use super::{Lab, graph};

const MOST_COMMENT_CHARS: usize = 2000;
const MOST_NAME_CHARS: usize = 200;

impl Lab {
    pub(super) fn status(&self) -> Value {
        let timeline = self.history.timeline();
        let moment = self.present();
        let scene = self.scene();
        let [undo, redo] = self.history.next_changes();
        let name = scene.metadata.name.as_ref().map(|name| name.chars().take(MOST_NAME_CHARS).collect::<String>());
        let lines = scene.metadata.author.iter().chain(&scene.metadata.comments);
        let comments: String = lines.flat_map(|line| line.chars().chain(['\n'])).take(MOST_COMMENT_CHARS).collect();
        let guard = self.player.pace.guard_notice(scene, &self.player.guard).filter(|_| self.player.running);
        let background_alive =
            scene.rule.births_from_nothing() && scene.universe().is_ok_and(|it| it.background_alive());
        json!({
            "generation": scene.generation.to_string(),
            "population": moment.point.population.to_string(),
            "background_alive": background_alive,
            "bounds": moment.bounds.as_ref().map(area_json),
            "rule": rule(scene),
            "board": board(scene),
            "name": name,
            "comments": comments.trim(),
            "running": self.is_running(),
            "guard": guard,
            "past": {"position": timeline.position(), "last": timeline.moments().len() - 1},
            "undo": undo,
            "redo": redo,
            "revision": moment.serial,
            "edition": scene.origin.serial,
            "touring": self.put_aside.is_some(),
            "tasks": self.tasks.json(),
            "why": self.screen.probe.as_ref().map(|cell| why(scene, cell)),
            "graph": self.screen.shows_graph().then(|| graph::plot(timeline)),
        })
    }
}

fn rule(scene: &Scene) -> Value {
    let rule = &scene.rule;
    let listed = |mask: u16| Vec::from_iter((0..=8).filter(|count| mask >> count & 1 == 1));
    let (birth, survival) = rule.counts().map(|(birth, survival)| (listed(birth), listed(survival))).unzip();
    json!({
        "text": rule.to_string(),
        "name": rule.name(),
        "words": rule.describe(),
        "hexagonal": scene.is_hexagonal(),
        "neighbours": rule.neighborhood().offsets().len(),
        "birth": birth,
        "survival": survival,
    })
}

fn board(scene: &Scene) -> Value {
    let topology = scene.topology;
    let edges = match topology.edges() {
        Edges::None => "none",
        Edges::Wrap => "wrap",
        Edges::Dead => "dead",
        _ => "twisted",
    };
    // A strip or a tube is drawn as a board that is longer than any view.
    let far = BigInt::from(1) << 1020u32;
    let area = scene.grid_along(&Rect::new(-&far, -&far, &far * 2, &far * 2));
    let simple = topology.is_plane() || (topology.is_bounded() && edges != "twisted");
    json!({
        "edges": edges,
        "area": (!topology.is_plane()).then(|| area_json(&area)),
        "bounded": topology.is_bounded(),
        "words": (!simple).then(|| format!("This is {}.", topology.describe())),
    })
}

/// Why a cell lives or dies; or null, off the board.
pub fn why(scene: &Scene, Cell { x, y }: &Cell) -> Value {
    let Some(found) = scene.universe().ok().and_then(|universe| explain(&universe, x.0.clone(), y.0.clone())) else {
        return Value::Null;
    };
    let neighbor =
        |(x, y, alive): &(BigInt, BigInt, bool)| json!({"x": x.to_string(), "y": y.to_string(), "alive": alive});
    json!({
        "x": x.0.to_string(),
        "y": y.0.to_string(),
        "fate": sentence(found.fate()),
        "colour": Color::of_fate(found.fate()).to_string(),
        "reason": found.to_string(),
        "neighbours": Value::from_iter(found.neighbors().iter().map(neighbor)),
    })
}
