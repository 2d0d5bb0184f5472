//! The canonical apgcode: the shortest spelling of an object over its phases and orientations.

use super::orbit::Orbit;
use super::{Area, Cell, Phase, turned};
use crate::Result;
use crate::format::apgcode::encode_body;
use crate::rule::Symmetry;
use crate::work::Progress;

/// Catagolue spells no phase whose bounds, with a cell's margin, are larger than this.
const MAX_AREA: i64 = 40_000;
/// Nor one whose spelling is longer than this.
const MAX_LENGTH: usize = 1280;

pub(super) fn is_small_enough(cells: &[Cell]) -> bool {
    let area = Area::of(cells);
    (area.width() + 2).saturating_mul(area.height() + 2) <= MAX_AREA
}

/// The code of something periodic on the plane. One that is too large to spell starts with `ov_`.
pub(super) async fn apgcode(orbit: &Orbit<'_>, symmetries: &[Symmetry], progress: &mut Progress<'_>) -> Result<String> {
    let mut best: Option<(usize, String)> = None;
    let world = &orbit.stepper.world;
    for (_, Phase { cells, odd }) in orbit.phases() {
        progress.report(&()).await?;
        if is_small_enough(&cells) && !(odd && world.alternates()) {
            let spellings = symmetries.iter().map(|&symmetry| spell(&turned(&cells, symmetry), world.rule.states()));
            best = spellings.map(|body| (body.len(), body)).chain(best).min();
        }
    }
    let prefix = match orbit.motion {
        motion if motion.moves() => format!("q{}", motion.period),
        motion if motion.period > 1 => format!("p{}", motion.period),
        _ => format!("s{}", orbit.start.cells.len()),
    };
    Ok(match best {
        Some((..=MAX_LENGTH, body)) => format!("x{prefix}_{body}"),
        _ => format!("ov_{prefix}"),
    })
}

fn spell(cells: &[Cell], states: u16) -> String {
    let Area { left, top, .. } = Area::of(cells);
    // Catagolue spells a Generations pattern in bit planes: alive, fading, then the generations left to fade.
    let planes_of = |state: u8| if state == 1 { 1 } else { 4 * (states - u16::from(state)) - 2 };
    // Empty planes at the end are left out.
    let plane_count = u16::BITS - cells.iter().fold(1, |planes, cell| planes | planes_of(cell.state)).leading_zeros();
    let plane = |bit: u32| {
        let members = cells.iter().filter(|cell| planes_of(cell.state) >> bit & 1 == 1);
        encode_body(&members.map(|cell| (cell.x - left, cell.y - top)).collect::<Vec<_>>())
    };
    (0..plane_count).map(plane).collect::<Vec<_>>().join("_")
}
