//! The names of an object's symmetry, and of the way in which it comes back turned or reflected.

use crate::objects::{Area, Cell, are_congruent};
use crate::rule::Symmetry;

const FLIP_X: u8 = 1;
const FLIP_Y: u8 = 2;
const FLIP_FALLING: u8 = 4;
const FLIP_RISING: u8 = 8;
const CLOCKWISE: u8 = 16;
const COUNTERCLOCKWISE: u8 = 32;
const HALF_TURN: u8 = 64;
const ORTHOGONAL: u8 = FLIP_X | FLIP_Y;
const DIAGONAL: u8 = FLIP_FALLING | FLIP_RISING;
const QUARTER_TURNS: u8 = CLOCKWISE | COUNTERCLOCKWISE;

/// The turns and reflections of the square but for the identity, in the order of the bits above.
pub(super) const TRANSFORMS: [Symmetry; 7] =
    [[-1, 0, 0, 1], [1, 0, 0, -1], [0, 1, 1, 0], [0, -1, -1, 0], [0, -1, 1, 0], [0, 1, -1, 0], [-1, 0, 0, -1]];

/// A bit for each transform that, with a move, makes one list of the other.
fn transforms_between(first: &[Cell], second: &[Cell]) -> u8 {
    let fits = |&at: &usize| are_congruent(first, second, &[TRANSFORMS[at]]);
    (0..TRANSFORMS.len()).filter(fits).map(|at| 1 << at).sum()
}

/// Catagolue's name for the symmetry of one phase, such as `D4_+1`.
pub(super) fn static_symmetry(cells: &[Cell]) -> String {
    let area = Area::of(cells);
    // The centre is in a cell along an axis of odd length, and between two along one of even length.
    let [across, down] = [area.width(), area.height()].map(|length| 2 - length % 2);
    let center = across * down;
    match transforms_between(cells, cells) {
        0 => "C1".to_owned(),
        FLIP_X => format!("D2_+{across}"),
        FLIP_Y => format!("D2_+{down}"),
        FLIP_FALLING | FLIP_RISING => "D2_x".to_owned(),
        HALF_TURN => format!("C2_{center}"),
        all => match all & !HALF_TURN {
            QUARTER_TURNS => format!("C4_{center}"),
            ORTHOGONAL => format!("D4_+{center}"),
            DIAGONAL => format!("D4_x{center}"),
            _ => format!("D8_{center}"),
        },
    }
}

/// LifeViewer's name for what takes one phase to a later one, if any turn or reflection does.
pub(super) fn transformation(first: &[Cell], later: &[Cell]) -> Option<String> {
    const NAMES: [(u8, &str); 10] = [
        (ORTHOGONAL, "FlipOrth"),
        (FLIP_X, "FlipX"),
        (FLIP_Y, "FlipY"),
        (DIAGONAL, "FlipDiag"),
        (FLIP_FALLING, "Flip⟍"),
        (FLIP_RISING, "Flip⟋"),
        (QUARTER_TURNS, "Rot90"),
        (CLOCKWISE, "Rot90CW"),
        (COUNTERCLOCKWISE, "Rot90CCW"),
        (HALF_TURN, "Rot180"),
    ];
    let mut unnamed = transforms_between(first, later);
    let mut names = Vec::new();
    for (transforms, name) in NAMES {
        if unnamed & transforms == transforms {
            unnamed &= !transforms;
            names.push(name);
        }
    }
    (!names.is_empty()).then(|| names.join("Or").replace("OrFlip", "Or"))
}
