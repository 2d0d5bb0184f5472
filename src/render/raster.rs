//! A pattern as seen through a window.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::sample::sample;
use super::{Color, Theme, Window, shade};
use crate::pattern::low_bits;
use crate::random_update::RandomBits;
use crate::{Fate, Pattern, Result, Rule, Universe};

/// Enough for three by three cells of four states.
const MOST_KEY_BITS: usize = 18;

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

    /// This raster with the states from 1 in these colours, if there are any and its samples are single cells.
    pub(super) fn in_colors(self, colors: Vec<Color>) -> Self {
        if colors.is_empty() || self.window.level > 0 { self } else { Self { kind: ShadeKind::Colors(colors), ..self } }
    }

    /// The cells, shaded by what happens to them next. Samples of several cells have no fate, and are drawn as usual.
    pub fn of_fates(universe: &Universe, window: &Window) -> Self {
        if window.level > 0 {
            return Self::new(&universe.pattern(), universe.rule(), window);
        }
        let rule = universe.rule().capabilities();
        if !rule.is_local() {
            return Self::of_next_step(universe, window)
                .unwrap_or_else(|_| Self::new(&universe.pattern(), universe.rule(), window));
        }
        let margin = 1;
        let (states, [columns, rows]) = true_states(universe, window, margin);
        let stride = window.columns + 2 * margin;
        let steps: Vec<isize> = rule.offsets().iter().map(|&(dx, dy)| (dy * stride as i64 + dx) as isize).collect();
        let mut neighbors = vec![0; steps.len()];
        let random = universe.random_update().bits(low_bits(universe.generation()));
        let [left, top] =
            [&window.x, &window.y].map(|start| start.to_i64().unwrap_or_default().wrapping_sub(margin as i64));
        let mut shade_at = |at: usize| {
            for (state, &step) in neighbors.iter_mut().zip(&steps) {
                *state = states[at.wrapping_add_signed(step)];
            }
            if let Some(bits) = &random {
                let chance = bits.of_cell(universe.topology(), left + (at % stride) as i64, top + (at / stride) as i64);
                let by_rule = rule.next_state(states[at], &neighbors);
                let next = RandomBits::next_state(chance, states[at], by_rule);
                if next != by_rule {
                    return shade::of_fate(Fate::between(rule.is_live(states[at]), rule.is_live(next)));
                }
            }
            shade::of_fate(rule.fate(states[at], &neighbors))
        };
        // Asking the rule is slow. If the square around a cell spells a short key, each key is asked about only once.
        let side = 2 * margin + 1;
        let state_bits = (rule.states() - 1).ilog2() as usize + 1;
        let key_bits = side * side * state_bits;
        let mut known = vec![None; if key_bits <= MOST_KEY_BITS && random.is_none() { 1 << key_bits } else { 0 }];
        let mut shades = vec![0; window.columns * window.rows];
        for row in rows {
            let slide = |key, column| {
                (row..row + side).fold(key, |key, row| key << state_bits | usize::from(states[row * stride + column]))
            };
            let mut key = (columns.start..columns.start + side - 1).fold(0, slide);
            for column in columns.clone() {
                key = slide(key, column + side - 1) & known.len().wrapping_sub(1);
                let at = (row + margin) * stride + column + margin;
                shades[row * window.columns + column] = match known.get_mut(key) {
                    Some(shade) => *shade.get_or_insert_with(|| shade_at(at)),
                    None => shade_at(at),
                };
            }
        }
        Self { window: window.clone(), shades, kind: ShadeKind::DensitiesOrFates, rule: universe.rule().clone() }
    }

    /// Fates without their causes, for neighbourhoods that are too large to count cell by cell.
    fn of_next_step(universe: &Universe, window: &Window) -> Result<Self> {
        let mut next = universe.clone();
        next.advance(1)?;
        let [(now, [columns, rows]), (next, _)] = [universe, &next].map(|universe| true_states(universe, window, 0));
        let shade = |at: usize| match now[at] {
            _ if !columns.contains(&(at % window.columns)) || !rows.contains(&(at / window.columns)) => 0,
            2.. => shade::of_fate(Fate::Fades),
            state => shade::of_fate(Fate::between(state == 1, next[at] == 1)),
        };
        Ok(Self {
            window: window.clone(),
            shades: (0..now.len()).map(shade).collect(),
            kind: ShadeKind::DensitiesOrFates,
            rule: universe.rule().clone(),
        })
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

/// The true states of a window and of a `margin` around it, with what lies across each edge filled in; and the
/// window's columns and rows that are on the board.
fn true_states(universe: &Universe, window: &Window, margin: usize) -> (Vec<u8>, [std::ops::Range<usize>; 2]) {
    let pattern = universe.pattern();
    let topology = universe.topology();
    let background = universe.background_alive();
    let columns = window.columns + 2 * margin;
    let rows = window.rows + 2 * margin;
    let wider = Window { x: &window.x - margin, y: &window.y - margin, level: 0, columns, rows };
    let mut states = sample(&pattern, &wider);
    states.iter_mut().for_each(|state| *state ^= u8::from(background));

    let on_board = |first: i64, side: Option<u64>, start: &BigInt, length: usize| {
        let clip = |place: i64| (place - start).clamp(0.into(), length.into()).to_usize().unwrap_or(0);
        side.map_or(0..length, |side| clip(first)..clip(first + side as i64))
    };
    let (left, top) = topology.top_left();
    let columns = on_board(left, topology.width(), &window.x, window.columns);
    let rows = on_board(top, topology.height(), &window.y, window.rows);
    if !topology.is_plane() {
        for row in rows.start..rows.end + 2 * margin {
            let is_inner_row = (rows.start + margin..rows.end + margin).contains(&row);
            let skipped = if is_inner_row { columns.len() } else { 0 };
            let first = columns.start + margin;
            for column in (columns.start..first).chain(first + skipped..columns.end + 2 * margin) {
                let source = topology.locate_far(&(&wider.x + column, &wider.y + row), margin as i64);
                states[row * wider.columns + column] =
                    source.map_or(0, |(x, y)| pattern.get(x, y) ^ u8::from(background));
            }
        }
    }
    (states, [columns, rows])
}
