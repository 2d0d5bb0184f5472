//! Shading each cell by what happens to it in the next generation.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::sample::sample;
use super::{Raster, Window, shade};
use crate::pattern::low_bits;
use crate::random_update::RandomBits;
use crate::{Fate, Result, Universe};

/// Enough for three by three cells of four states.
const MOST_KEY_BITS: usize = 18;

impl Raster {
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
        Self::of_fate_shades(shades, universe.rule(), window)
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
        Ok(Self::of_fate_shades((0..now.len()).map(shade).collect(), universe.rule(), window))
    }
}

/// The states of a window and of a `margin` around it, with a live background and what lies across each edge filled
/// in. Also the window's columns and rows that are on the board.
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
