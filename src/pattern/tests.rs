//! The algebra, checked against plain maps of cells.

use std::collections::BTreeMap;

use num_traits::ToPrimitive;
use proptest::prelude::*;

use super::Transform::*;
use super::*;
use crate::ErrorKind;
use crate::testing::seeded;

type Cells = BTreeMap<(BigInt, BigInt), u8>;

fn listed(pattern: &Pattern) -> Cells {
    pattern.cells().map(|(x, y, state)| ((x, y), state)).collect()
}

fn offset() -> impl Strategy<Value = BigInt> {
    prop_oneof![4 => (-70..70).prop_map(BigInt::from), 1 => (-3..3, 0..200u32).prop_map(|(n, up)| BigInt::from(n) << up)]
}

/// A pattern on a grid of its own, and the cells that it should hold.
fn sample() -> impl Strategy<Value = (Pattern, Cells)> {
    let coordinate = || prop_oneof![-5..5i64, -150..150i64];
    let cell = (coordinate(), coordinate(), prop_oneof![0..3u8, any::<u8>()]);
    (prop::collection::vec(cell, 0..60), offset(), offset()).prop_map(|(cells, dx, dy)| {
        let mut expected: Cells = cells.iter().map(|&(x, y, state)| ((x + &dx, y + &dy), state)).collect();
        expected.retain(|_, state| *state != 0);
        (Pattern::from_states(cells).shift(dx, dy).unwrap(), expected)
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_pattern_describes_its_cells((pattern, cells) in sample()) {
        prop_assert_eq!(&listed(&pattern), &cells);
        prop_assert_eq!(pattern.population(), cells.len().into());
        prop_assert_eq!(pattern.max_state(), cells.values().copied().max().unwrap_or(0));
        prop_assert_eq!(pattern.in_state(2).population(), cells.values().filter(|&&state| state == 2).count().into());
        for ((x, y), &state) in &cells {
            prop_assert_eq!(pattern.get(x.clone(), y.clone()), state);
            prop_assert_eq!(pattern.get(x + 1, y.clone()), cells.get(&(x + 1, y.clone())).copied().unwrap_or(0));
        }
        let xs = || cells.keys().map(|at| &at.0);
        let ys = || cells.keys().map(|at| &at.1);
        let bounds = xs().min().zip(ys().min()).map(|(x, y)| {
            Rect::new(x.clone(), y.clone(), xs().max().unwrap() - x + 1, ys().max().unwrap() - y + 1)
        });
        prop_assert_eq!(pattern.bounds(), bounds);
    }

    #[test]
    fn set_operations_work_cell_by_cell((a, a_cells) in sample(), (b, b_cells) in sample()) {
        let (shared, own): (Cells, Cells) = a_cells.clone().into_iter().partition(|(at, _)| b_cells.contains_key(at));
        prop_assert_eq!(listed(&a.intersection(&b)), shared);
        prop_assert_eq!(listed(&a.difference(&b)), own);
        prop_assert_eq!(a == b, a_cells == b_cells);
        prop_assert_eq!(listed(&a.union(&b)), a_cells.into_iter().chain(b_cells).collect::<Cells>());
    }

    #[test]
    fn equality_ignores_how_a_pattern_was_built((pattern, cells) in sample(), x in offset(), y in offset()) {
        let rebuilt = cells.iter().try_fold(Pattern::default(), |all, ((x, y), &state)| all.with_cell(x.clone(), y.clone(), state));
        let rebuilt = rebuilt.unwrap();
        prop_assert_eq!(&rebuilt, &pattern);
        let other_state = pattern.get(x.clone(), y.clone()) ^ 1;
        prop_assert_ne!(&rebuilt.with_cell(x, y, other_state).unwrap(), &pattern);
        prop_assert_eq!(pattern.shift(1, 0).unwrap() == pattern, cells.is_empty());
    }

    #[test]
    fn a_crop_keeps_the_cells_inside((pattern, mut cells) in sample(), x in offset(), y in offset(), w in offset(), h in 0..200) {
        let rect = Rect::new(x, y, w, h);
        cells.retain(|(x, y), _| (rect.x()..&rect.right()).contains(&x) && (rect.y()..&rect.bottom()).contains(&y));
        prop_assert_eq!(listed(&pattern.crop(&rect)), cells);
    }

    #[test]
    fn transforms_move_cells_as_documented((pattern, cells) in sample()) {
        let matrices = [[1, 0, 0, 1], [0, -1, 1, 0], [-1, 0, 0, -1], [0, 1, -1, 0], [-1, 0, 0, 1], [1, 0, 0, -1], [0, 1, 1, 0], [0, -1, -1, 0]];
        let all = [Identity, TurnClockwise, TurnHalf, TurnCounterclockwise, FlipLeftRight, FlipTopBottom, FlipDiagonal, FlipAntidiagonal];
        for (transform, [a, b, c, d]) in all.into_iter().zip(matrices) {
            let moved: Cells = cells.iter().map(|((x, y), &state)| ((a * x + b * y, c * x + d * y), state)).collect();
            prop_assert_eq!(listed(&pattern.transform(transform)), moved);
        }
    }
}

#[test]
fn the_algebra_costs_nodes_and_not_area() {
    let side = BigInt::one() << 500u32;
    let square = Pattern::solid(&Rect::new(-7, 3, side.clone(), side.clone()), 1).unwrap();
    let moved = square.shift(1, 1).unwrap();
    assert_eq!(square.difference(&moved).population(), 2 * &side - 1);
    assert_eq!(square.union(&moved).population(), &side * &side + 2 * &side - 1);
    assert_eq!(square.transform(Transform::FlipDiagonal).shift(-10, 10).unwrap(), square);
    assert_eq!(square.cells().take(3).count(), 3);
}

#[test]
fn cells_stay_within_the_world() {
    let edge = BigInt::one() << 1023u32;
    let cell = Pattern::from_cells([(0, 0)]);
    assert!(cell.shift(&edge - 1, -&edge).is_ok());
    assert_eq!(cell.shift(edge, 0).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(Pattern::from_cells([(i64::MIN, i64::MAX), (i64::MAX, i64::MIN)]).get(i64::MAX, i64::MIN), 1);
}

#[test]
fn soups_have_their_density_and_no_stripes() {
    let soup = |density| Pattern::soup(1000, 1000, density, 7, u64::MAX).unwrap();
    assert_eq!((soup(0.0).population(), soup(1.0).population()), (0.into(), 1_000_000.into()));
    for density in [0.001, 0.3, 0.5, 0.9] {
        let soup = soup(density);
        let is_near = |cells: &Pattern, trials: f64, chance: f64| {
            (cells.population().to_f64().unwrap() - trials * chance).abs() < 6.0 * (trials * chance).sqrt() + 2.0
        };
        assert!(is_near(&soup, 1e6, density));
        for at in 0..130 {
            assert!(is_near(&soup.crop(&Rect::new(at, 0, 1, 1000)), 1e3, density));
            assert!(is_near(&soup.crop(&Rect::new(0, at, 1000, 1)), 1e3, density));
        }
        for (dx, dy) in [(1, 0), (0, 1), (64, 0), (0, 64)] {
            let pairs = f64::from((1000 - dx) * (1000 - dy));
            assert!(is_near(&soup.intersection(&soup.shift(dx, dy).unwrap()), pairs, density * density));
        }
    }
}

#[test]
fn a_soup_never_changes() {
    let soup = Pattern::soup(100, 70, 0.3, 1, u64::MAX).unwrap();
    let first_row: Vec<i32> = (0..20).filter(|&x| soup.get(x, 0) == 1).collect();
    assert_eq!((soup.population(), first_row), (2182.into(), vec![5, 7, 9, 12, 13, 15]));
}

#[test]
fn impossible_soups_are_refused() {
    assert_eq!(Pattern::soup(5, 5, f64::NAN, 0, u64::MAX).unwrap_err().kind(), ErrorKind::Invalid);
    assert_eq!(Pattern::soup(u64::MAX, u64::MAX, 0.5, 0, 1 << 30).unwrap_err().kind(), ErrorKind::Limit);
}
