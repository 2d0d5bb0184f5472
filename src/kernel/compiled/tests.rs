//! The code for each instruction set, against the rule's own table.
#![cfg(not(all(windows, target_arch = "aarch64")))]

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};
use proptest::prelude::*;

use super::*;
use crate::kernel::{Task, row_slot};
use crate::pattern::soup::split_mix;
use crate::testing::{rules, seeded};

/// Enough random cells that each of the 512 blocks is all but sure to be among them.
const LINES: usize = 128;

fn random_lines(seed: u64) -> Vec<CacheLine> {
    let mut lines = vec![CacheLine::zeroed(); LINES];
    cast_slice_mut(&mut lines).iter_mut().zip(0..).for_each(|(word, index)| *word = split_mix(seed, index));
    lines
}

fn bit(lines: &[CacheLine], index: usize) -> bool {
    cast_slice::<_, u8>(lines)[index / 8] >> (index % 8) & 1 == 1
}

fn fate(truth: &Truth, cell: impl Fn(usize, usize) -> bool) -> bool {
    truth[(0..9).fold(0, |block, index| block << 1 | usize::from(cell(index % 3, index / 3)))]
}

/// A compiler that waits for nothing.
fn eager_compiler(isa: Isa, truth: &Truth) -> Arc<Compiler> {
    let compiler = Compiler::of(isa, truth).unwrap();
    compiler.vectors_stepped.fetch_add(COMPILED_AFTER, Relaxed);
    compiler
}

fn check_squares<L: Lane>(compiler: &Compiler, seed: u64) {
    let old = random_lines(seed);
    let mut new = random_lines(!seed);
    assert!(compiler.step_squares::<L>(&old, &mut new));
    let side = L::BITS;
    let vectors = side * side / 8 / compiler.vector_bytes;
    for first in (0..512 * LINES).step_by(side * side) {
        let index = |x: usize, y: usize| first + side * row_slot(y % side, side, vectors) + x;
        for (x, y) in (1..side - 1).flat_map(|x| (0..side).map(move |y| (x, y))) {
            let expected = fate(&compiler.truth, |column, row| bit(&old, index(x + column - 1, y + side + row - 1)));
            assert_eq!(bit(&new, index(x, y)), expected, "({x}, {y}) of {side}");
        }
    }
}

struct CheckLine<'a>(&'a Compiler, u64);

impl Task for CheckLine<'_> {
    type Output = ();

    fn run<V: Vector>(self) {
        let Self(compiler, seed) = self;
        let old = [0, 1, 2].map(|column| random_lines(seed ^ column));
        let mut west = old[0].clone();
        let rows = size_of_val(&*west) / size_of::<V>() - 2;
        let lines = (cast_slice_mut::<_, V>(&mut west), cast_slice(&old[1]), cast_slice(&old[2]));
        compiler.line(0).unwrap().step(lines, rows, None);
        let row_bits = 8 * size_of::<V>();
        for index in 0..rows * row_bits {
            assert_eq!(
                bit(&west, index),
                fate(&compiler.truth, |column, row| bit(&old[column], index + row * row_bits))
            );
        }
    }
}

fn check(truth: &Truth, seed: u64) {
    for isa in Isa::available().into_iter().filter(|isa| isa.can_compile()) {
        let compiler = eager_compiler(isa, truth);
        check_squares::<u32>(&compiler, seed);
        check_squares::<u64>(&compiler, seed);
        isa.run(CheckLine(&compiler, seed));
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn compiled_code_follows_the_table(rule in rules(), seed: u64) {
        check(&std::array::from_fn(|block| rule.as_block().unwrap().lives(block as u16)), seed);
    }
}

#[test]
fn rules_that_need_no_gate_are_compiled() {
    for truth in [|_| false, |_| true, |block| block & 16 != 0, |block| block & 256 == 0] {
        check(&std::array::from_fn::<bool, 512, fn(usize) -> bool>(truth), 1);
    }
}

#[test]
fn an_isotropic_rule_takes_few_gates() {
    let rule: crate::Rule = "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e".parse().unwrap();
    let logic = Logic::of(&std::array::from_fn(|block| rule.as_block().unwrap().lives(block as u16)));
    assert!(logic.netlist.gates.len() < 75, "{}", logic.netlist.gates.len());
}
