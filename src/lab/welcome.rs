//! What a page is told once, when it connects.

use serde::Serialize;

use super::wire::{LARGEST_MESSAGE, WireTheme, encode};
use super::words::sentence;
use crate::render::{Color, Theme};
use crate::{Fate, NamedRule};

/// What a lab holds when a page connects to it.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Start {
    /// The page's own earlier work.
    Resumed,
    /// The pattern from the command line.
    Given,
    /// Nothing.
    Empty,
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "welcome")]
struct Welcome<'a> {
    world: &'a str,
    start: Start,
    largest_message: usize,
    rules: Vec<RuleChoice>,
    themes: Vec<(&'static str, WireTheme)>,
    /// The name and the colour of each.
    fates: [(String, String); 5],
}

#[derive(Serialize)]
struct RuleChoice {
    name: &'static str,
    text: String,
    about: &'static str,
    density: f64,
}

/// The first message on a connection. The page asks for the lab again by its `name`, and keeps autosaves under it.
pub fn welcome(name: &str, start: Start) -> Vec<u8> {
    let rules = NamedRule::all().iter().map(|named| RuleChoice {
        name: named.name(),
        text: named.rule().to_string(),
        about: named.description(),
        density: named.density(),
    });
    let themes = Theme::all().iter().map(|(name, theme)| (*name, WireTheme::of(theme))).collect();
    let fates = [
        (Fate::Survives, ""),
        (Fate::IsBorn, ""),
        (Fate::DiesOfLoneliness, ""),
        (Fate::DiesOfOvercrowding, ""),
        (Fate::Dies, " for another reason"),
    ];
    let fates = fates.map(|(fate, more)| (sentence(format!("{fate}{more}")), Color::of_fate(fate).to_string()));
    let rules = rules.collect();
    encode(&Welcome { world: name, start, largest_message: LARGEST_MESSAGE, rules, themes, fates }, &[])
}
