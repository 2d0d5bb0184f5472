//! What the 256 shades of a raster mean, and their colours.
//!
//! Where a sample is one cell of a rule with more than two states or its own colours, its shade is its state. Otherwise:
//!
//! | Shades | Meaning |
//! |---|---|
//! | 0 | dead |
//! | 1 to 32 | alive: 32 when newborn, counting down with age |
//! | 33 to 64 | the trail of a cell that has died, counting down |
//! | 65 to 70 | a fate |
//! | 128 to 255 | a sample of several cells, by how many of them live |

use super::{Color, Theme};
use crate::{Fate, Rule};

const SETTLED: u8 = 1;
const NEWBORN: u8 = 32;
const FAINTEST_TRAIL: u8 = NEWBORN + 1;
const JUST_DIED: u8 = 64;
const FIRST_FATE: u8 = JUST_DIED + 1;
const SPARSEST: u8 = 128;

const FATES: [Fate; 6] =
    [Fate::Survives, Fate::IsBorn, Fate::DiesOfLoneliness, Fate::DiesOfOvercrowding, Fate::Dies, Fate::Fades];

/// How many generations leave their mark on ages and trails.
pub(super) const HISTORY: usize = NEWBORN as usize;

pub(super) fn of_fate(fate: Fate) -> u8 {
    FATES.iter().position(|&listed| listed == fate).map_or(0, |index| FIRST_FATE + index as u8)
}

/// `density` is the share of a sample's cells that live, and more than 0.
pub(super) fn of_density(density: f32) -> u8 {
    SPARSEST + (density * 127.0).min(127.0) as u8
}

/// How far a shade stands out from the dead one, up to 255.
pub(super) fn strength(shade: u8) -> u8 {
    match shade {
        0 | FAINTEST_TRAIL..=JUST_DIED => 0,
        SPARSEST.. => shade,
        _ => 255,
    }
}

/// A cell's shade, given its shade a generation ago.
#[inline]
pub(super) fn aged(before: u8, alive: bool) -> u8 {
    match (before.wrapping_sub(1) < NEWBORN, alive) {
        (true, true) => before.max(SETTLED + 1) - 1,
        (false, true) => NEWBORN,
        (true, false) => JUST_DIED,
        (false, false) if before > FAINTEST_TRAIL => before - 1,
        (false, false) => 0,
    }
}

/// A cell's shade, given its shade earlier in the same generation. Only an edit can have changed it.
#[inline]
pub(super) fn kept(before: u8, alive: bool) -> u8 {
    if (before.wrapping_sub(1) < NEWBORN) == alive { before } else { u8::from(alive) }
}

pub(super) fn palette(theme: &Theme) -> [Color; 256] {
    let &Theme { live, dead, accent, .. } = theme;
    let share = |shade: u8, first: u8, last: u8| f64::from(shade - first) / f64::from(last - first);
    std::array::from_fn(|shade| match shade as u8 {
        shade @ SETTLED..=NEWBORN if theme.age => live.mix(accent, share(shade, SETTLED, NEWBORN).powi(2)),
        SETTLED..=NEWBORN => live,
        shade @ FAINTEST_TRAIL..=JUST_DIED if theme.trails => {
            let freshness = share(shade, NEWBORN, JUST_DIED);
            dead.mix(accent, 0.06 * freshness + 0.12 * freshness.powi(6))
        }
        shade @ SPARSEST.. => dead.mix(live, (0.6 + 0.7 * share(shade, SPARSEST, 255)).min(1.0)),
        shade => match FATES.get(usize::from(shade.wrapping_sub(FIRST_FATE))) {
            // These are not alive now, and must not look it.
            Some(&fate @ (Fate::IsBorn | Fate::Fades)) => dead.mix(Color::of_fate(fate), 0.35),
            Some(&fate) => Color::of_fate(fate),
            None => dead,
        },
    })
}

/// The rule's own colours, or else the theme's. After state 1, live states run from the accent towards the live colour,
/// and others fade from the accent to nearly the dead colour.
pub(crate) fn state_palette(theme: &Theme, rule: &Rule) -> [Color; 256] {
    let rule = rule.capabilities();
    let color = |state: u8| match (state, rule.state_color(state)) {
        (_, Some(own)) => Color(own),
        (0, _) => theme.dead,
        (1, _) => theme.live,
        _ => {
            let last = if rule.is_live(state) { theme.live } else { theme.dead };
            theme.accent.mix(last, 0.1 + 0.85 * f64::from(state - 2) / f64::from(rule.states() - 2))
        }
    };
    std::array::from_fn(|state| if state < rule.states().into() { color(state as u8) } else { theme.dead })
}
