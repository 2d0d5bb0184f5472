//! The dense engine for a bounded board as plain rows of bits.
//!
//! A step shifts every vector, so it is slower than on the folded board. But the cells of a word lie side by side, as
//! they do in the soups of random updating and in the bytes of a frame. So those two are what it is chosen for.

use std::array;

use num_bigint::BigInt;

use super::bit_planes::{for_each_word, layers_from_planes};
use super::dense::add_bits_at;
use super::packed::{Packed, Unpack};
use super::{Resources, Slice, Stepper, World};
use crate::kernel::Kernel;
use crate::limits::UNCOUNTED_BYTES;
use crate::pattern::{LEAF_BYTES, LEAF_LEVEL, Rows, Tree};
use crate::platform::{Instant, WorkerPool, usable_threads};
use crate::{Pattern, Rect, Result};

/// Each thread needs this many words of a generation to be worth waking.
const WORDS_FOR_A_THREAD: usize = if cfg!(test) { 16 } else { 1 << 13 };

/// The clock is read after this many words, so that it does not show in the time of a tiny board.
const CLOCK_EVERY: usize = 1 << 12;

pub(super) struct PlainRows {
    world: World,
    kernel: Kernel,
    board: Packed,
    width: usize,
    height: usize,
    workers: WorkerPool,
}

impl PlainRows {
    fn area(&self) -> Rect {
        Rect::of_grid(self.world.topology, &Rect::new(0, 0, 0, 0))
    }

    fn words(&self) -> usize {
        self.width.div_ceil(64) * self.height
    }

    /// The cells of one plane in the square of 64 by 64 that is so many from the left and from the top.
    fn square(&self, plane: usize, column: usize, row: usize) -> Rows {
        let on_board = u64::MAX >> (64 - (self.width - 64 * column).min(64));
        let word = |y| if y < self.height { self.board.row(plane, y)[column] & on_board } else { 0 };
        array::from_fn(|down| word(64 * row + down))
    }
}

impl Stepper for PlainRows {
    fn updates_at_random() -> bool {
        true
    }

    fn can_run(world: &World) -> bool {
        Kernel::can_run(&world.rule) && world.topology.is_bounded()
    }

    fn start(pattern: &Pattern, world: &World, resources: &Resources) -> Result<Self> {
        let grid = world.topology;
        let kernel = world.kernel(resources.isa)?;
        let planes = kernel.planes();
        let [width, height] = [grid.width(), grid.height()].map(|side| side.unwrap_or_default() as usize);
        let leaves = planes as u128 * width.div_ceil(64) as u128 * height.div_ceil(64) as u128;
        let as_pattern = (leaves * u128::from(LEAF_BYTES)).saturating_sub(UNCOUNTED_BYTES.into());
        let bytes = Packed::bytes(grid, planes) + as_pattern;
        resources.check_memory(|| format!("a board of {width}x{height} cells"), bytes)?;

        let mut board = Packed::new(grid, planes)?;
        let (left, top) = grid.top_left();
        for_each_word(pattern, (&left.into(), &top.into()), planes, |plane, [x, y], word| {
            add_bits_at(board.row_mut(plane, y), x, word);
        })?;
        let threads = usable_threads(resources.threads).min(width.div_ceil(64) * height / WORDS_FOR_A_THREAD);
        Ok(Self { world: world.clone(), kernel, board, width, height, workers: WorkerPool::new(threads.max(1)) })
    }

    fn advance(&mut self, slice: &Slice) -> Result<BigInt> {
        let wanted = slice.remaining_up_to(u64::MAX);
        let clock_every = CLOCK_EVERY.div_ceil(self.words()) as u64;
        let Self { world, kernel, board, workers, .. } = self;
        // Without random bits, a step takes about as long as waking a thread.
        let done = workers.run(world.update.is_random(), |threads| {
            let mut done = 0;
            loop {
                board.step(kernel, world.update.bits(slice.generation.wrapping_add(done)), threads);
                done += 1;
                if done == wanted || done.is_multiple_of(clock_every) && Instant::now() >= slice.deadline {
                    return done;
                }
            }
        });
        Ok(done.into())
    }

    fn bytes(&self) -> u64 {
        Packed::bytes(self.world.topology, self.kernel.planes()) as u64
    }

    fn pattern(&self) -> Pattern {
        let planes = self.kernel.planes();
        let mut leaves = vec![Vec::new(); planes];
        for row in 0..self.height.div_ceil(64) {
            for column in 0..self.width.div_ceil(64) {
                let layers = layers_from_planes((0..planes).map(|plane| self.square(plane, column, row)));
                for (leaves, layer) in leaves.iter_mut().zip(layers).filter(|(_, layer)| !layer.is_empty()) {
                    leaves.push((column as u64, row as u64, layer));
                }
            }
        }
        let level = LEAF_LEVEL.max(self.width.max(self.height).next_power_of_two().ilog2());
        let layers = leaves.iter_mut().map(|leaves| Tree::from_leaves(level, leaves)).collect();
        let (left, top) = self.world.topology.top_left();
        Pattern::from_layers(left.into(), top.into(), level, layers)
    }

    fn copy_states(&self, area: &Rect, states: &mut [u8]) -> Result<()> {
        if self.kernel.planes() > 1 || *area != self.area() {
            return self.pattern().copy_states(area, states);
        }
        self.kernel.isa().run(Unpack(&self.board, states));
        Ok(())
    }
}
