//! The step of many boards, with a different Life-like rule in each bit of a vector.
//!
//! Birth and survival are each a polynomial over the bits of the block's total, whose coefficients are vectors. That
//! takes one gate for each condition of the rule. A tree of selections would too, but would also copy registers, because
//! a gate of three inputs overwrites one of them. Where all boards have the same births, as in most ranges of rules and
//! whenever one rule has many runs, a single gate decides those.

use super::shape::Shape;
use crate::kernel::{Bits, Task, Vector};

/// Takes `boards[0]` on by some generations, swapping the two buffers for each.
pub(super) struct Advance<'a> {
    pub shape: Shape,
    /// One vector for birth on each of 0 to 8 neighbours, then the same for survival.
    pub conditions: &'a [u64],
    /// The birth mask, if every board has the same.
    pub shared_birth: Option<u16>,
    pub boards: [&'a mut [u64]; 2],
    pub generations: u64,
}

impl Task for Advance<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let (b, s) = bytemuck::cast_slice::<_, V>(self.conditions).split_at(9);
        // The total counts the centre. No live centre has a total of 0, so that place is free for the total of 8.
        let survival = Polynomial::new([s[7], s[0], s[1], s[2], s[3], s[4], s[5], s[6]], s[8] ^ s[0]);
        let birth = Polynomial::new([b[0], b[1], b[2], b[3], b[4], b[5], b[6], b[7]], b[8] ^ b[0]);
        match self.shared_birth {
            Some(mask) if V::TERNARY => self.step(&Table { low_totals: mask as u8, eights: birth.eights }, &survival),
            _ => self.step(&birth, &survival),
        }
    }
}

impl Advance<'_> {
    #[inline(always)]
    fn step<V: Vector>(self, birth: &impl Birth<V>, survival: &Polynomial<V>) {
        let shape = self.shape;
        let stride = shape.stride();
        let [mut from, mut to] = self.boards.map(bytemuck::cast_slice_mut::<_, V>);
        for _ in 0..self.generations {
            fill_frame(from, shape);
            for (y, row) in to.chunks_exact_mut(stride).skip(1).take(shape.height).enumerate() {
                step_row(birth, survival, &from[y * stride..], &mut row[1..stride - 1]);
            }
            std::mem::swap(&mut from, &mut to);
        }
    }
}

#[inline(always)]
fn fill_frame<V: Vector>(cells: &mut [V], Shape { width, height, wraps }: Shape) {
    let stride = cells.len() / (height + 2);
    for row in cells.chunks_exact_mut(stride) {
        (row[0], row[width + 1]) = if wraps { (row[width], row[1]) } else { (V::zero(), V::zero()) };
    }
    if wraps {
        cells.copy_within(height * stride..(height + 1) * stride, 0);
        cells.copy_within(stride..2 * stride, (height + 1) * stride);
    }
}

/// `to` has an even length. `from` starts with the three rows around it, each a cell longer at both ends.
#[inline(always)]
fn step_row<V: Bits>(birth: &impl Birth<V>, survival: &Polynomial<V>, from: &[V], to: &mut [V]) {
    let stride = to.len() + 2;
    let above = &from[..stride];
    let middle = &from[stride..][..stride];
    let below = &from[2 * stride..][..stride];
    let mut west = add(above[0], middle[0], below[0]);
    let mut here = add(above[1], middle[1], below[1]);
    let columns = pairs(&above[2..]).zip(pairs(&middle[2..])).zip(pairs(&below[2..]));
    let cells = to.as_chunks_mut::<2>().0.iter_mut().zip(pairs(&middle[1..]));
    for ((next, centers), ((above, middle), below)) in cells.zip(columns) {
        let east = add(above[0], middle[0], below[0]);
        let beyond = add(above[1], middle[1], below[1]);
        let ones = add_twice([west.0, here.0, east.0, beyond.0]);
        let twos = add_twice([west.1, here.1, east.1, beyond.1]);
        let totals = [Total::new(ones[0], twos[0]), Total::new(ones[1], twos[1])];
        let survives = [survival.at::<true>(totals[0]), survival.at::<true>(totals[1])];
        let born = birth.decide(totals);
        *next = [centers[0].select(survives[0], born[0]), centers[1].select(survives[1], born[1])];
        west = east;
        here = beyond;
    }
}

#[inline(always)]
fn pairs<V>(cells: &[V]) -> impl Iterator<Item = &[V; 2]> {
    cells.as_chunks().0.iter()
}

/// Like [`Bits::add`], but it can overwrite `a` and `b`, so nothing is copied.
#[inline(always)]
fn add<V: Bits>(a: V, b: V, c: V) -> (V, V) {
    let (low, high) = V::add(a, b, c);
    (low, if V::TERNARY { V::gate::<0xd4>(b, c, low) } else { high })
}

/// The sums of the first three and of the last three, each as its low and its high bit.
#[inline(always)]
fn add_twice<V: Bits>([a, b, c, d]: [V; 4]) -> [(V, V); 2] {
    let differ = b ^ c;
    [(a ^ differ, differ.select(a, b)), (d ^ differ, differ.select(d, b))]
}

/// The number of live cells in a block of nine, in binary.
#[derive(Clone, Copy)]
struct Total<V> {
    ones: V,
    twos: V,
    fours: V,
    eights: V,
}

impl<V: Bits> Total<V> {
    #[inline(always)]
    fn new((ones, carry): (V, V), (twos, fours): (V, V)) -> Self {
        let all_twos = carry ^ twos;
        let all_fours = fours.plus_product(carry, twos);
        Self { ones, twos: all_twos, fours: all_fours, eights: fours & !all_fours }
    }
}

/// A function of a [`Total`].
struct Polynomial<V> {
    /// Entry `n` is the coefficient of the product of the total's bits that are set in `n`.
    low_totals: [V; 8],
    /// What the highest total adds.
    eights: V,
}

impl<V: Bits> Polynomial<V> {
    #[inline(always)]
    fn new(mut values: [V; 8], eights: V) -> Self {
        for bit in [1, 2, 4] {
            for total in (0..8).filter(|total| total & bit != 0) {
                values[total] = values[total] ^ values[total ^ bit];
            }
        }
        Self { low_totals: values, eights }
    }

    /// The highest total is 9 around a cell that is `ALIVE`, and 8 around a dead one.
    #[inline(always)]
    fn at<const ALIVE: bool>(&self, Total { ones, twos, fours, eights }: Total<V>) -> V {
        let c = &self.low_totals;
        let both = twos & fours;
        let odd = (twos & c[3]).plus_product(fours, c[5]).plus_product(both, c[7]);
        let odd = if ALIVE { odd.plus_product(eights, self.eights) } else { odd };
        let sum = if V::TERNARY { V::gate::<0x28>(odd, c[1], ones) } else { (odd ^ c[1]) & ones };
        let sum = sum.plus_product(twos, c[2]).plus_product(fours, c[4]).plus_product(both, c[6]) ^ c[0];
        if ALIVE { sum } else { sum.plus_product(eights, self.eights) }
    }
}

trait Birth<V> {
    /// Whether each of two dead cells is born.
    fn decide(&self, totals: [Total<V>; 2]) -> [V; 2];
}

impl<V: Bits> Birth<V> for Polynomial<V> {
    #[inline(always)]
    fn decide(&self, totals: [Total<V>; 2]) -> [V; 2] {
        [self.at::<false>(totals[0]), self.at::<false>(totals[1])]
    }
}

/// The same births on every board.
struct Table<V> {
    low_totals: u8,
    eights: V,
}

impl<V: Bits> Birth<V> for Table<V> {
    #[inline(always)]
    fn decide(&self, [a, b]: [Total<V>; 2]) -> [V; 2] {
        let born = V::two_gates(self.low_totals, [a.fours, a.twos, a.ones], [b.fours, b.twos, b.ones]);
        [born[0].plus_product(a.eights, self.eights), born[1].plus_product(b.eights, self.eights)]
    }
}
