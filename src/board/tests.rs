//! Arrays against the reference engine.

use std::ops::ControlFlow::{Break, Continue};

use proptest::prelude::*;

use super::*;
use crate::testing::{rules, seeded, soup_for};
use crate::{Edges, Engine, ErrorKind, Options, Topology, Universe};

/// A random board and what it becomes, row by row.
fn before_and_after(rule: &Rule, topology: Topology, seed: u64, generations: u32) -> [Vec<u8>; 2] {
    let width = topology.width().unwrap();
    let height = topology.height().unwrap();
    let (left, top) = topology.top_left();
    let soup = soup_for(rule, width, height, seed).shift(left, top).unwrap();
    let mut universe = Universe::new(soup.clone(), rule.clone(), topology).unwrap();
    universe.set_options(Options { engine: Engine::Reference, ..Options::default() }).unwrap();
    universe.advance(generations).unwrap();
    [soup, universe.pattern()].map(|pattern| {
        (0..width * height).map(|at| pattern.get(left + (at % width) as i64, top + (at / width) as i64)).collect()
    })
}

fn sizes() -> impl Strategy<Value = (usize, usize)> {
    prop_oneof![(1..8usize, 1..70usize), (prop_oneof![62..67usize, 127..130usize, 511..514usize], 1..6usize)]
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn the_plain_call_equals_the_reference((width, height) in sizes(), seed: u64) {
        let [before, after] = before_and_after(&Rule::life(), Topology::walls(width as u64, height as u64).unwrap(), seed, 1);
        let mut board: Vec<Vec<u8>> = before.chunks(width).map(<[u8]>::to_vec).collect();
        step_board(&mut board).unwrap();
        prop_assert_eq!(board.concat(), after);
    }

    #[test]
    fn byte_boards_equal_the_reference(rule in rules(), (width, height) in sizes(), wraps: bool, seed: u64, generations in 0..5u32) {
        let (edges, grid): (_, fn(u64, u64) -> Result<Topology>) = if wraps { (Edges::Wrap, Topology::torus) } else { (Edges::Dead, Topology::walls) };
        let [before, after] = before_and_after(&rule, grid(width as u64, height as u64).unwrap(), seed, generations);
        for (isa, engine) in Isa::available().into_iter().flat_map(|isa| [(isa, Engine::Auto), (isa, Engine::Dense)]) {
            let mut stepper = BoardStepper::new(rule.clone(), edges, width, height, &Options { engine, ..Options::default() }).unwrap();
            stepper.kernel = stepper.kernel.map(|_| Kernel::new(isa, &rule, [false; 2]).unwrap());
            let mut next = vec![9; before.len()];
            let mut in_place = before.clone();
            stepper.step_into(&before, &mut next, generations, |_| Continue(())).unwrap();
            stepper.step(&mut in_place, generations).unwrap();
            prop_assert_eq!([&next, &in_place], [&after, &after]);
        }
    }
}

#[test]
fn a_bad_board_is_named_and_left_alone() {
    let mut board = vec![vec![1, 1, 1], vec![0, 0, -1]];
    assert_eq!(step_board(&mut board).unwrap_err().to_string(), "row 2, column 3 is neither 0 nor 1");
    board[1].pop();
    assert_eq!(step_board(&mut board).unwrap_err().to_string(), "row 2 has 2 values, expected 3");
    assert_eq!(board[0], [1, 1, 1]);
    assert_eq!(step_board::<bool>(&mut [[]; 3]), Ok(()));

    let mut stepper = BoardStepper::new(Rule::life(), Edges::Dead, 2, 2, &Options::default()).unwrap();
    let mut cells = [1, 0, 2, 0];
    let error = stepper.step(&mut cells, 1).unwrap_err();
    assert_eq!(error.to_string(), "row 2, column 1 is 2, but a cell must be 0 or 1");
    assert!(stepper.step_into(&[0; 4], &mut [0; 5], 1, |_| Continue(())).is_err());
    assert_eq!(cells, [1, 0, 2, 0]);
}

#[test]
fn a_cancelled_board_is_left_alone() {
    let rule: Rule = "B34/S34".parse().unwrap();
    let [before, _] = before_and_after(&rule, Topology::torus(60, 60).unwrap(), 1, 0);
    let mut stepper = BoardStepper::new(rule, Edges::Wrap, 60, 60, &Options::default()).unwrap();
    let mut cells = before.clone();
    assert_eq!(stepper.step_with(&mut cells, u64::MAX, |_| Break(())).unwrap_err().kind(), ErrorKind::Cancelled);
    assert_eq!(cells, before);
}
