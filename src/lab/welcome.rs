//! What a page is told once, when it connects.

use crate::render::{Color, Theme};
use crate::{Fate, NamedRule};
use serde_json::{Value, json};

use super::protocol::{LARGEST_MESSAGE, encode};
use super::words::sentence;

/// What a lab holds when a page connects to it.
#[derive(Clone, Copy, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Start {
    /// The page's own earlier work.
    Resumed,
    /// The pattern from the command line.
    Given,
    Empty,
}

/// The first message on a connection.
pub fn welcome(world: &str, start: Start) -> Vec<u8> {
    let rule = |named: &NamedRule| {
        let text = named.rule().to_string();
        json!({"name": named.name(), "text": text, "about": named.description(), "density": named.density()})
    };
    let theme = |(name, theme): &(&str, Theme)| {
        let [live, dead, grid, accent] = [theme.live, theme.dead, theme.grid, theme.accent].map(|c| c.to_string());
        let age = theme.age;
        let trails = theme.trails;
        json!({"name": name, "live": live, "dead": dead, "grid": grid, "accent": accent, "age": age, "trails": trails})
    };
    let fates = [
        (Fate::Survives, ""),
        (Fate::IsBorn, ""),
        (Fate::DiesOfLoneliness, ""),
        (Fate::DiesOfOvercrowding, ""),
        (Fate::Dies, " for another reason"),
    ];
    let fate =
        |(fate, more)| json!({"name": sentence(format!("{fate}{more}")), "colour": Color::of_fate(fate).to_string()});
    let header = json!({
        "type": "welcome",
        "world": world,
        "start": start,
        "largest_message": LARGEST_MESSAGE,
        "rules": Value::from_iter(NamedRule::all().iter().map(rule)),
        "themes": Value::from_iter(Theme::all().iter().map(theme)),
        "fates": fates.map(fate),
    });
    encode(&header, &[])
}
