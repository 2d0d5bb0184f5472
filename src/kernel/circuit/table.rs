//! Any rule at all, as a polynomial in nine variables.
//!
//! All 16 functions of the first two variables are computed, and the rule picks its coefficients from them. The next
//! four variables join 16 coefficients into a group, and the last three join the groups. A von Neumann rule takes one
//! group, a hexagonal rule two, and an arbitrary one eight.

use super::parts::{Circuit, Leaf, Row, Truth, to_polynomial};
use crate::kernel::Bits;

#[derive(Clone)]
pub(crate) struct Table {
    groups: Vec<[Leaf<16>; 16]>,
}

impl Table {
    pub(super) fn new(truth: &Truth) -> Self {
        let mut table = [false; 512];
        for (block, &lives) in truth.iter().enumerate() {
            let row = |first: usize| [8, 7, 6].map(|bit| block >> (bit - first) & 1);
            table[variables([row(0), row(3), row(6)]).iter().rev().fold(0, |entry, bit| entry << 1 | bit)] = lives;
        }
        to_polynomial(&mut table);
        let used = table.iter().rposition(|&coefficient| coefficient).map_or(0, |last| last / 64 + 1);
        let group = |coefficients: &[bool]| std::array::from_fn(|leaf| Leaf::new(&coefficients[4 * leaf..][..4]));
        Self { groups: table.chunks(64).take(used).map(group).collect() }
    }
}

impl Circuit for Table {
    #[inline(always)]
    fn row<V: Bits>(west: V, center: V, east: V) -> Row<V> {
        [west, center, east]
    }

    #[inline(always)]
    fn pair<V: Bits>(&self, [above, upper, lower, below]: [Row<V>; 4]) -> [V; 2] {
        let x = variables([above, upper, lower]);
        let y = variables([upper, lower, below]);
        let x_choices = functions_of(x[0], x[1]);
        let y_choices = functions_of(y[0], y[1]);
        let mut next = [V::zero(); 2];
        for (index, group) in self.groups.iter().enumerate() {
            let mut terms = [join(group, &x_choices, &x), join(group, &y_choices, &y)];
            for bit in 0..3 {
                if index >> bit & 1 == 1 {
                    terms = [terms[0] & x[6 + bit], terms[1] & y[6 + bit]];
                }
            }
            next = [next[0] ^ terms[0], next[1] ^ terms[1]];
        }
        next
    }
}

#[inline(always)]
fn variables<V>([[nw, n, ne], [w, center, e], [sw, s, se]]: [Row<V>; 3]) -> [V; 9] {
    [center, n, w, e, s, nw, se, ne, sw]
}

/// Every function of two bits. The digits of its index are its coefficients of 1, `a`, `b` and `ab`.
#[inline(always)]
fn functions_of<V: Bits>(a: V, b: V) -> [V; 16] {
    let zero = V::zero();
    let only_a = a & !b;
    let only_b = b & !a;
    [zero, !zero, a, !a, b, !b, a ^ b, !(a ^ b), a & b, !(a & b), only_a, !only_a, only_b, !only_b, a | b, !(a | b)]
}

#[inline(always)]
fn join<V: Bits>(group: &[Leaf<16>; 16], choices: &[V; 16], variables: &[V; 9]) -> V {
    let [_, _, a, b, c, d, ..] = *variables;
    let low = quarter(group, 0, choices, a, b).plus_product(c, quarter(group, 4, choices, a, b));
    let high = quarter(group, 8, choices, a, b).plus_product(c, quarter(group, 12, choices, a, b));
    low.plus_product(d, high)
}

#[inline(always)]
fn quarter<V: Bits>(group: &[Leaf<16>; 16], first: usize, choices: &[V; 16], a: V, b: V) -> V {
    let low = group[first].fetch(choices).plus_product(a, group[first + 1].fetch(choices));
    let high = group[first + 2].fetch(choices).plus_product(a, group[first + 3].fetch(choices));
    low.plus_product(b, high)
}
