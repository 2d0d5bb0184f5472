//! What follows the circuit in a step of plain rows: fading cells, and random updating.
//!
//! The random bits are those of [`Soup::word`], drawn for a vector of words at once. Only cells that would change need
//! to know whether they are updated, so a still region costs next to nothing.

use super::{Decay, Task, Vector};
use crate::pattern::MAX_LAYERS;
use crate::pattern::soup::{SPLIT_MIX_FACTORS, SPLIT_MIX_STEP, Soup};
use crate::random_update::{PROBABILITY_STEPS, RandomBits};

/// About how many digits decide all the cells of a vector that would change, and how many decide all its cells.
const DIGITS_FOR_CHANGING: usize = 8;
const DIGITS_FOR_ALL: usize = 10;

/// Completes a step of some rows, which are laid out as for [`StepRows`](super::StepRows).
pub(crate) struct CompleteRows<'a> {
    pub stride: usize,
    pub width: usize,
    /// The place of the first row on the board.
    pub top: usize,
    pub old: &'a [u64],
    /// The circuit's verdicts, which become the live cells.
    pub next: &'a mut [u64],
    /// For each row, one more for each plane after the first. They are stepped in place.
    pub ages: &'a mut [u64],
    pub decay: Decay,
    pub random: Option<&'a RandomBits>,
}

impl Task for CompleteRows<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { stride, width, top, old, next, ages, decay, random } = self;
        let planes = decay.planes();
        let last = (width - 1) / 64 / V::LANES * V::LANES;
        let mut last_cells = [0; 8];
        for (word, cells) in (last..).zip(&mut last_cells) {
            *cells = !u64::MAX.unbounded_shl(width.saturating_sub(64 * word) as u32);
        }
        let soups = random.map(|bits| [bits.updated, bits.flipped].map(DigitSoup::new));
        let mut before = [V::zero(); MAX_LAYERS];
        let mut after = [V::zero(); MAX_LAYERS];
        for (row, (old, next)) in old.chunks_exact(stride).zip(next.chunks_exact_mut(stride)).enumerate() {
            let ages = &mut ages[row * (planes - 1) * stride..];
            let keys =
                random.map_or([0; 2], |bits| [bits.updated, bits.flipped].map(|it| it.row_key((top + row) as u64)));
            for word in (0..=last).step_by(V::LANES) {
                let on_board = if word == last { V::load(&last_cells) } else { !V::zero() };
                let alive = V::load(&old[word + 1..]);
                let mut verdict = V::load(&next[word + 1..]);
                let mut changing = alive ^ verdict;
                if planes > 1 {
                    before[0] = alive;
                    after[0] = verdict;
                    for plane in 1..planes {
                        before[plane] = V::load(&ages[(plane - 1) * stride + word + 1..]);
                    }
                    decay.step(&before, &mut after, [1, 1], 1);
                    verdict = after[0];
                    changing = V::zero();
                    for plane in 0..planes {
                        changing = changing | (before[plane] ^ after[plane]);
                    }
                }
                changing = changing & on_board;
                let mut flipped = V::zero();
                if let Some([updated_cells, flipped_cells]) = &soups {
                    changing = updated_cells.among::<V, DIGITS_FOR_CHANGING>(changing, keys[0], word);
                    flipped = flipped_cells.among::<V, DIGITS_FOR_ALL>(on_board, keys[1], word);
                }
                (changing.select(verdict, alive) ^ flipped).store(&mut next[word + 1..]);
                for plane in 1..planes {
                    changing.select(after[plane], before[plane]).store(&mut ages[(plane - 1) * stride + word + 1..]);
                }
            }
        }
    }
}

/// A soup whose density has at most 64 binary digits, with each of them as a mask.
struct DigitSoup {
    soup: Soup,
    digits: [u64; 64],
    /// All later digits are 0.
    length: usize,
}

impl DigitSoup {
    #[inline(always)]
    fn new(soup: Soup) -> Self {
        let fraction = (soup.density() * PROBABILITY_STEPS) as u64;
        let mut digits = [0; 64];
        for (place, digit) in digits.iter_mut().enumerate() {
            *digit = (fraction >> (63 - place) & 1).wrapping_neg();
        }
        Self { soup, digits, length: 64 - fraction.trailing_zeros() as usize }
    }

    /// Those of some cells that live in the soup. They are the words from `first_word` on, in the row of `row_key`.
    ///
    /// A digit takes long to make, and it is hard to predict how many will be needed. So the `FIRST` ones are made side
    /// by side, whatever they decide.
    #[inline(always)]
    fn among<V: Vector, const FIRST: usize>(&self, cells: V, row_key: u64, first_word: usize) -> V {
        const LANE_STEPS: [u64; 8] = {
            let mut steps = [SPLIT_MIX_STEP; 8];
            let mut lane = 1;
            while lane < steps.len() {
                steps[lane] = steps[lane - 1].wrapping_add(SPLIT_MIX_STEP);
                lane += 1;
            }
            steps
        };
        if self.soup.density() == 1.0 {
            return cells;
        } else if self.length == 0 || !cells.overlaps(cells) {
            return V::zero();
        }
        let first = row_key.wrapping_add(SPLIT_MIX_STEP.wrapping_mul(first_word as u64));
        let [stream] = mix([V::splat(first).add_words(V::load(&LANE_STEPS))]);
        let mut draw = Draw { stream, alive: V::zero(), undecided: cells };
        let mut drawn = 0;
        if self.length >= FIRST {
            draw.compare::<FIRST>(&self.digits);
            drawn = FIRST;
        }
        while drawn < self.length && draw.undecided.overlaps(draw.undecided) {
            draw.compare::<2>(&self.digits[drawn..]);
            drawn += 2;
        }
        draw.alive
    }
}

/// For each cell, a random fraction that is compared with the density, digit by digit.
struct Draw<V> {
    stream: V,
    alive: V,
    undecided: V,
}

impl<V: Vector> Draw<V> {
    #[inline(always)]
    fn compare<const N: usize>(&mut self, digits: &[u64]) {
        let mut states = [self.stream; N];
        for state in &mut states {
            self.stream = self.stream.add_words(V::splat(SPLIT_MIX_STEP));
            *state = self.stream;
        }
        for (&random, &digit) in mix(states).iter().zip(&digits[..N]) {
            let differing = self.undecided & (random ^ V::splat(digit));
            self.alive = self.alive | (differing & V::splat(digit));
            self.undecided = self.undecided ^ differing;
        }
    }
}

/// SplitMix64's output for the state in each lane. Each stage is done for all vectors, so that their latencies overlap.
#[inline(always)]
fn mix<V: Vector, const N: usize>(mut states: [V; N]) -> [V; N] {
    for z in &mut states {
        *z = (*z ^ z.shr::<u64>(30)).multiply_words(SPLIT_MIX_FACTORS[0]);
    }
    for z in &mut states {
        *z = (*z ^ z.shr::<u64>(27)).multiply_words(SPLIT_MIX_FACTORS[1]);
    }
    for z in &mut states {
        *z = *z ^ z.shr::<u64>(31);
    }
    states
}
