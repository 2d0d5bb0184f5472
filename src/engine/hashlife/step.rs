//! The recursion: the future of a square's middle, from the futures of nine and then four overlapping smaller ones.

use std::array;
use std::time::Instant;

use super::BASE_LEVEL;
use super::base::Base;
use super::plan::{Pace, Plan};
use super::store::{CLAIMED, EMPTY, Id, LEAF_ROWS, Pause, Store, UNKNOWN, Writer};
use super::table::Table;
use crate::kernel::{Kernel, prefetch};

/// The clock is read once for this many nodes.
const CLOCK_EVERY: u32 = 64;

pub struct Step<'a> {
    pub store: &'a Store,
    pub writer: Writer<'a>,
    /// From this level up, a thread marks the squares that it works on. With one thread, none is that high.
    pub claims_from: u32,
    pub kernel: &'a Kernel,
    pub plan: &'a Plan,
    pub deadline: Instant,
    /// The nodes whose results the recursion holds or waits for. After a pause, a collection must keep them.
    pub pinned: &'a mut Vec<Id>,
    /// Room for nine leaves.
    pub middles: &'a mut [u32],
    /// The results found so far.
    pub found: u32,
}

impl Step<'_> {
    /// The middle of each square of a level, at the given pace.
    #[inline(always)]
    pub fn middles<const N: usize>(&mut self, squares: [Id; N], level: u32, pace: Pace) -> Result<[Id; N], Pause> {
        let holders = match pace {
            Pace::Short => {
                self.writer.nodes_of(squares.map(|node| Store::short_step_key(node, self.plan.step_number(level))))?
            }
            _ => squares,
        };
        self.pinned.extend_from_slice(&holders);
        if level == BASE_LEVEL {
            self.base_results(squares, holders, pace)?;
        } else {
            if level >= self.claims_from {
                self.unclaimed_results(&squares, &holders, level, pace)?;
            }
            for (&square, &holder) in squares.iter().zip(&holders) {
                if self.store.result(holder) >= CLAIMED {
                    let result = self.future(square, level, pace)?;
                    self.store.set_result(holder, result);
                }
            }
        }
        let mut results = holders;
        results.iter_mut().for_each(|holder| *holder = self.store.result(*holder));
        Ok(results)
    }

    /// Threads all make the same descent. Each first takes the squares that no other has, and then joins in on the rest.
    #[inline(never)]
    fn unclaimed_results(&mut self, squares: &[Id], holders: &[Id], level: u32, pace: Pace) -> Result<(), Pause> {
        for (&square, &holder) in squares.iter().zip(holders) {
            if self.store.result(holder) == UNKNOWN && self.store.swap_result(holder, UNKNOWN, CLAIMED) {
                let result = self.future(square, level, pace).inspect_err(|_| {
                    self.store.swap_result(holder, CLAIMED, UNKNOWN);
                })?;
                self.store.set_result(holder, result);
            }
        }
        Ok(())
    }

    fn future(&mut self, square: Id, level: u32, pace: Pace) -> Result<Id, Pause> {
        let [first, second] = if pace == Pace::Full { [Pace::Full; 2] } else { self.plan.halves(level) };
        let pinned = self.pinned.len();
        let [nw, ne, sw, se] = self.store.quadrants(square);
        let store = self.store;
        let (a, b, c, d) = (store.quadrants(nw), store.quadrants(ne), store.quadrants(sw), store.quadrants(se));
        let between = [
            [a[1], b[0], a[3], b[2]],
            [a[2], a[3], c[0], c[1]],
            [a[3], b[2], c[1], d[0]],
            [b[2], b[3], d[0], d[1]],
            [c[1], d[0], c[3], d[2]],
        ];
        let nine = if first == Pace::Still {
            let [north, west, middle, east, south] = between;
            self.present_middles([a, north, b, west, middle, east, c, south, d], level - 1)?
        } else {
            let [north, west, middle, east, south] = self.writer.nodes_of(between)?;
            self.middles([nw, north, ne, west, middle, east, sw, south, se], level - 1, first)?
        };
        let around = |at: usize| [nine[at], nine[at + 1], nine[at + 3], nine[at + 4]];
        let four = self.writer.nodes_of([around(0), around(1), around(3), around(4)])?;
        let quadrants = self.middles(four, level - 1, second)?;
        let result = self.writer.node(quadrants)?;
        // The clock is read only after new work, so that a pause never undoes a whole slice.
        self.found += 1;
        if self.found.is_multiple_of(CLOCK_EVERY) && Instant::now() >= self.deadline {
            return Err(Pause::Deadline);
        }
        self.pinned.truncate(pinned);
        Ok(result)
    }

    #[inline(never)]
    fn present_middles(&mut self, squares: [[Id; 4]; 9], level: u32) -> Result<[Id; 9], Pause> {
        if level == BASE_LEVEL {
            let mut leaves = [EMPTY; 9];
            self.base_case(&squares, Pace::Still, &mut leaves)?;
            return Ok(leaves);
        }
        self.writer.nodes_of(squares.map(|square| array::from_fn(|at| self.store.quadrants(square[at])[3 - at])))
    }

    #[inline(always)]
    fn base_results<const N: usize>(&mut self, squares: [Id; N], holders: [Id; N], pace: Pace) -> Result<(), Pause> {
        let (mut wanted, mut waiting, mut count) = ([[EMPTY; 4]; N], [EMPTY; N], 0);
        for (&square, &holder) in squares.iter().zip(&holders) {
            if self.store.result(holder) == UNKNOWN {
                (wanted[count], waiting[count]) = (self.store.quadrants(square), holder);
                count += 1;
            }
        }
        if count > 0 {
            let mut leaves = [EMPTY; N];
            self.base_case(&wanted[..count], pace, &mut leaves)?;
            waiting[..count].iter().zip(leaves).for_each(|(&holder, leaf)| self.store.set_result(holder, leaf));
        }
        Ok(())
    }

    #[inline(never)]
    fn base_case(&mut self, squares: &[[Id; 4]], pace: Pace, leaves: &mut [Id]) -> Result<(), Pause> {
        for &leaf in squares.as_flattened() {
            prefetch(self.store.rows(leaf), 0);
            prefetch(self.store.rows(leaf), LEAF_ROWS / 2);
        }
        let (generations, odd) = (self.plan.base_generations(pace), self.plan.odd);
        self.kernel.run(Base {
            store: self.store,
            decay: self.kernel.decay(),
            generations,
            odd,
            squares,
            middles: self.middles,
        });
        match self.store.planes() {
            // A constant length unrolls the hash and the comparison.
            1 => self.intern_middles(LEAF_ROWS, &mut leaves[..squares.len()]),
            planes => self.intern_middles(planes * LEAF_ROWS, &mut leaves[..squares.len()]),
        }
    }

    #[inline(always)]
    fn intern_middles(&mut self, words: usize, leaves: &mut [Id]) -> Result<(), Pause> {
        let mut hashes = [0; 9];
        for (rows, hash) in self.middles.chunks_exact(words).zip(&mut hashes[..leaves.len()]) {
            *hash = Table::hash(rows);
            self.store.leaves.prefetch(*hash);
        }
        for ((rows, hash), leaf) in self.middles.chunks_exact(words).zip(hashes).zip(leaves) {
            *leaf = self.writer.leaf(rows, hash)?;
        }
        Ok(())
    }
}
