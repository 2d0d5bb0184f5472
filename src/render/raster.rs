//! A pattern as seen through a window.

use num_traits::ToPrimitive;

use super::sample::sample;
use super::{Color, Theme, Window, shade};
use crate::{Pattern, Rule};

/// A shade for each sample of a [`Window`]. Shade 0 is dead, and [`Raster::palette`] has the colour of each.
#[derive(Clone, Debug)]
pub struct Raster {
    window: Window,
    shades: Vec<u8>,
    kind: ShadeKind,
    rule: Rule,
}

/// What the shades stand for.
#[derive(Clone, Debug)]
enum ShadeKind {
    Ages,
    States,
    /// States from 1, each with a colour of its own.
    Colors(Vec<Color>),
    DensitiesOrFates,
}

impl Raster {
    /// The cells as they are, with no ages or trails.
    pub fn new(pattern: &Pattern, rule: &Rule, window: &Window) -> Self {
        let kind = match (window.level, rule.states()) {
            (1.., _) => ShadeKind::DensitiesOrFates,
            (0, 2) if rule.capabilities().state_color(1).is_none() => ShadeKind::Ages,
            _ => ShadeKind::States,
        };
        Self { window: window.clone(), shades: sample(pattern, window), kind, rule: rule.clone() }
    }

    /// A raster whose shades each stand for a fate.
    pub(super) fn of_fate_shades(shades: Vec<u8>, rule: &Rule, window: &Window) -> Self {
        Self { window: window.clone(), shades, kind: ShadeKind::DensitiesOrFates, rule: rule.clone() }
    }

    /// This raster with the states from 1 in these colours, if there are any and its samples are single cells.
    pub(super) fn in_colors(self, colors: Vec<Color>) -> Self {
        if colors.is_empty() || self.window.level > 0 { self } else { Self { kind: ShadeKind::Colors(colors), ..self } }
    }

    /// Takes over the ages and trails of an earlier raster where the two overlap, and moves them on by one frame if
    /// time has passed. It returns whether it could: only single cells of two-state rules have ages.
    pub fn carry_on_from(&mut self, earlier: &Self, time_has_passed: bool) -> bool {
        let now = &self.window;
        let then = &earlier.window;
        let offsets = [&now.x - &then.x, &now.y - &then.y].map(|offset| offset.to_i32().map(i64::from));
        let ([Some(dx), Some(dy)], ShadeKind::Ages, ShadeKind::Ages) = (offsets, &self.kind, &earlier.kind) else {
            return false;
        };
        let first = (-dx).max(0);
        let end = (now.columns as i64).min(then.columns as i64 - dx);
        for row in ((-dy).max(0)..(now.rows as i64).min(then.rows as i64 - dy)).filter(|_| first < end) {
            let shades = &mut self.shades[row as usize * now.columns..][first as usize..end as usize];
            let pairs =
                shades.iter_mut().zip(&earlier.shades[((row + dy) * then.columns as i64 + first + dx) as usize..]);
            if time_has_passed {
                pairs.for_each(|(shade, &before)| *shade = shade::aged(before, *shade != 0));
            } else {
                pairs.for_each(|(shade, &before)| *shade = shade::kept(before, shade::strength(*shade) > 0));
            }
        }
        true
    }

    /// The window that was sampled.
    pub fn window(&self) -> &Window {
        &self.window
    }

    /// The shades, row by row.
    pub fn shades(&self) -> &[u8] {
        &self.shades
    }

    /// The colour of each shade.
    pub fn palette(&self, theme: &Theme) -> [Color; 256] {
        match &self.kind {
            ShadeKind::States => shade::state_palette(theme, &self.rule),
            ShadeKind::Colors(colors) => {
                std::array::from_fn(|state| colors.get(state.wrapping_sub(1)).copied().unwrap_or(theme.dead))
            }
            _ => shade::palette(&theme.for_rule(&self.rule)),
        }
    }

    /// About how many samples are lit, with faint ones counting for less. Swings in this are seen as flashes.
    pub fn brightness(&self) -> f64 {
        // Some tens of thousands of samples tell enough.
        let spacing = (self.shades.len() >> 15) | 1;
        let sum: u32 = self.shades.iter().step_by(spacing).map(|&shade| u32::from(shade::strength(shade))).sum();
        f64::from(sum) * spacing as f64 / 255.0
    }
}
