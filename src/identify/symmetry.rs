//! The names of an object's symmetry, and of the way in which it comes back turned or reflected.

use crate::objects::{Area, Cell, are_congruent};
use crate::rule::symmetry::{
    FLIP_ANTIDIAGONAL, FLIP_DIAGONAL, FLIP_X, FLIP_Y, HALF_TURN, OF_SQUARE, QUARTER_TURN, QUARTER_TURN_BACK, Symmetry,
};

/// The turns and reflections that, with a move, make one list of the other. They are in the order of [`OF_SQUARE`].
fn transforms_between(first: &[Cell], second: &[Cell]) -> Vec<Symmetry> {
    OF_SQUARE[1..].iter().copied().filter(|&transform| are_congruent(first, second, &[transform])).collect()
}

/// Catagolue's name for the symmetry of one phase, such as `D4_+1`.
pub(super) fn static_symmetry(cells: &[Cell]) -> String {
    let area = Area::of(cells);
    // The centre is in a cell along an axis of odd length, and between two along one of even length.
    let [across, down] = [area.width(), area.height()].map(|length| 2 - length % 2);
    let center = across * down;
    match transforms_between(cells, cells)[..] {
        [] => "C1".to_owned(),
        [FLIP_X] => format!("D2_+{across}"),
        [FLIP_Y] => format!("D2_+{down}"),
        [FLIP_DIAGONAL | FLIP_ANTIDIAGONAL] => "D2_x".to_owned(),
        [HALF_TURN] => format!("C2_{center}"),
        [QUARTER_TURN, QUARTER_TURN_BACK, HALF_TURN] => format!("C4_{center}"),
        [FLIP_X, FLIP_Y, HALF_TURN] => format!("D4_+{center}"),
        [FLIP_DIAGONAL, FLIP_ANTIDIAGONAL, HALF_TURN] => format!("D4_x{center}"),
        _ => format!("D8_{center}"),
    }
}

/// LifeViewer's name for what takes one phase to a later one, if any turn or reflection does.
pub(super) fn transformation(first: &[Cell], later: &[Cell]) -> Option<String> {
    const NAMES: [(&[Symmetry], &str); 10] = [
        (&[FLIP_X, FLIP_Y], "FlipOrth"),
        (&[FLIP_X], "FlipX"),
        (&[FLIP_Y], "FlipY"),
        (&[FLIP_DIAGONAL, FLIP_ANTIDIAGONAL], "FlipDiag"),
        (&[FLIP_DIAGONAL], "Flip⟍"),
        (&[FLIP_ANTIDIAGONAL], "Flip⟋"),
        (&[QUARTER_TURN, QUARTER_TURN_BACK], "Rot90"),
        (&[QUARTER_TURN], "Rot90CW"),
        (&[QUARTER_TURN_BACK], "Rot90CCW"),
        (&[HALF_TURN], "Rot180"),
    ];
    let mut unnamed = transforms_between(first, later);
    let mut names = Vec::new();
    for (transforms, name) in NAMES {
        if transforms.iter().all(|transform| unnamed.contains(transform)) {
            unnamed.retain(|transform| !transforms.contains(transform));
            names.push(name);
        }
    }
    (!names.is_empty()).then(|| names.join("Or").replace("OrFlip", "Or"))
}
