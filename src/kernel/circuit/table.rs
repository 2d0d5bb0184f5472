//! Any rule at all, as a polynomial in nine variables.
//!
//! All 16 functions of the first two variables are computed, and the rule picks its coefficients from them. The next
//! four variables join 16 coefficients into a group, and the last three join the groups. A von Neumann rule takes one
//! group, a hexagonal rule two, and an arbitrary one eight. An isotropic rule takes three, because each block is first
//! reflected into one of the six shapes that its four edge cells can have.

use super::exceptions::CountsWithExceptions;
use super::parts::{Circuit, Leaf, Row, Truth, to_polynomial};
use crate::kernel::{Bits, ByteTables, Isa};

#[derive(Clone)]
pub(crate) struct Table {
    reflects: bool,
    groups: Vec<[Leaf<16>; 16]>,
    /// A quicker way, for the rules that have one.
    shortcut: Option<CountsWithExceptions>,
    /// On the CPUs that can use them, these take the place of all the above.
    bytes: Option<ByteTables>,
}

impl Table {
    pub(super) fn new(isa: Isa, truth: &Truth) -> Self {
        if let bytes @ Some(_) = isa.byte_tables(truth) {
            return Self { reflects: false, groups: Vec::new(), shortcut: None, bytes };
        }
        let plain = Self::fitted(truth, false).expect("plain variables tell all blocks apart");
        let reflecting = Self::fitted(truth, true).filter(|reflecting| reflecting.groups.len() < plain.groups.len());
        reflecting.unwrap_or(plain)
    }

    /// There is no fit if two blocks have the same variables and different fates.
    fn fitted(truth: &Truth, reflects: bool) -> Option<Self> {
        let entry = |block: usize| {
            let row = |first: usize| [8, 7, 6].map(|bit| (block >> (bit - first) & 1) as u64);
            let variables = variables([row(0), row(3), row(6)], reflects);
            variables.iter().rev().fold(0, |entry, &variable| entry << 1 | variable as usize & 1)
        };
        let entries: Vec<usize> = (0..512).map(entry).collect();
        let mut table = vec![false; if reflects { 3 * 64 } else { 8 * 64 }];
        entries.iter().zip(truth).for_each(|(&entry, &lives)| table[entry] = lives);
        if entries.iter().zip(truth).any(|(&entry, &lives)| table[entry] != lives) {
            return None;
        }
        to_polynomial(&mut table);
        let used = table.iter().rposition(|&coefficient| coefficient).map_or(0, |last| last / 64 + 1);
        let group = |coefficients: &[bool]| std::array::from_fn(|leaf| Leaf::new(&coefficients[4 * leaf..][..4]));
        let shortcut = if reflects { CountsWithExceptions::new(truth, &entries) } else { None };
        Some(Self { reflects, groups: table.chunks(64).take(used).map(group).collect(), shortcut, bytes: None })
    }
}

impl Circuit for Table {
    const IS_SMALL: bool = false;

    #[inline(always)]
    fn row<V: Bits>(west: V, center: V, east: V) -> Row<V> {
        [west, center, east]
    }

    #[inline(always)]
    fn pair<V: Bits>(&self, [above, upper, lower, below]: [Row<V>; 4]) -> [V; 2] {
        if let Some(tables) = &self.bytes
            && let Some(next) = V::look_up_blocks(tables, [above, upper, lower, below])
        {
            return next;
        }
        let x = variables([above, upper, lower], self.reflects);
        let y = variables([upper, lower, below], self.reflects);
        if let Some(shortcut) = &self.shortcut {
            return shortcut.pair([above, upper, lower, below], &x, &y);
        }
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
fn variables<V: Bits>([[nw, n, ne], [w, center, e], [sw, s, se]]: [Row<V>; 3], reflects: bool) -> [V; 9] {
    if !reflects {
        return [center, n, w, e, s, nw, se, ne, sw];
    }
    // Reflect until north is at least south, east at least west, and the column at least the row.
    let (nw, sw) = swap_where(s & !n, nw, sw);
    let (ne, se) = swap_where(s & !n, ne, se);
    let (nw, ne) = swap_where(w & !e, nw, ne);
    let (sw, se) = swap_where(w & !e, sw, se);
    let (n, s) = greater_first(n, s);
    let (e, w) = greater_first(e, w);
    let (nw, se) = swap_where((e & !n) | (w & !s), nw, se);
    [center, nw, ne, sw, se, n & e, s ^ w, !(n | e) | (s & w), V::zero()]
}

#[inline(always)]
fn greater_first<V: Bits>(a: V, b: V) -> (V, V) {
    (a | b, a & b)
}

#[inline(always)]
fn swap_where<V: Bits>(condition: V, a: V, b: V) -> (V, V) {
    if V::TERNARY {
        return (condition.select(b, a), condition.select(a, b));
    }
    let difference = (a ^ b) & condition;
    (a ^ difference, b ^ difference)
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
