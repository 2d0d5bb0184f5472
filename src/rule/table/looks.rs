//! The `@COLORS` and `@NAMES` of a rule file. They change no cell, so lines that make no sense are passed over.

use super::sections::section;
use crate::rule::capabilities::{DARK_BACKGROUND, distinct_color};

const LONGEST_NAME: usize = 100;

/// One for each state, or none at all for a rule of two states that gives none.
pub fn colors(text: &str, states: u16) -> Vec<[u8; 3]> {
    let lines = section(text, 1, &["@COLORS"]).map(|(_, lines)| lines);
    if lines.is_none() && states == 2 {
        return Vec::new();
    }
    let mut colors = Vec::from_iter((0..states).map(|state| distinct_color(state as u8)));
    colors[0] = DARK_BACKGROUND;
    for (_, line) in lines.into_iter().flatten() {
        match Vec::from_iter(line.split_whitespace().map_while(|word| word.parse::<u8>().ok()))[..] {
            [r, g, b, last_r, last_g, last_b, ..] => {
                let steps = (i32::from(states) - 2).max(1);
                for (step, color) in (0..).zip(&mut colors[1..]) {
                    let mix =
                        |(first, last): (u8, u8)| (i32::from(first) * (steps - step) + i32::from(last) * step) / steps;
                    *color = [(r, last_r), (g, last_g), (b, last_b)].map(|ends| mix(ends) as u8);
                }
            }
            [state, r, g, b, ..] if u16::from(state) < states => colors[usize::from(state)] = [r, g, b],
            _ => {}
        }
    }
    colors
}

pub fn names(text: &str, states: u16) -> Vec<Option<String>> {
    let mut names = vec![None; states.into()];
    for (_, line) in section(text, 1, &["@NAMES"]).into_iter().flat_map(|(_, lines)| lines) {
        if let Some((state, name)) = line.split_once(char::is_whitespace)
            && let Some(slot) = state.parse().ok().and_then(|state: usize| names.get_mut(state))
        {
            *slot = Some(name.trim().chars().filter(|letter| !letter.is_control()).take(LONGEST_NAME).collect());
        }
    }
    names
}
