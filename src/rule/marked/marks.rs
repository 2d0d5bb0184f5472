//! The 26 states of a Super rule. A History rule has the first seven.

/// It never changes, and kills its live neighbours.
pub(crate) const BOUNDARY: u8 = 6;

/// The name and the colour of each state from 1 on.
pub const LOOKS: [(&str, [u8; 3]); 25] = [
    ("alive", [40, 235, 70]),
    ("once alive", [30, 50, 150]),
    ("marked, alive", [225, 255, 225]),
    ("marked, dead", [235, 40, 40]),
    ("alive from the start", [250, 240, 50]),
    ("boundary", [120, 120, 120]),
    ("second mark, alive", [255, 150, 205]),
    ("second mark, dead", [130, 30, 110]),
    ("second colour, alive", [30, 190, 255]),
    ("second colour, once alive", [10, 80, 120]),
    ("third colour, alive", [255, 165, 50]),
    ("third colour, once alive", [120, 70, 15]),
    ("alive, without a trail", [130, 250, 190]),
    ("vanishing label", [200, 200, 140]),
    ("alive, without a trail, 2", [190, 140, 255]),
    ("label that vanishes on contact", [140, 140, 90]),
    ("alive, without a trail, 3", [255, 120, 110]),
    ("cycling label, first phase", [170, 90, 90]),
    ("alive, without a trail, 4", [190, 235, 60]),
    ("cycling label, second phase", [90, 150, 90]),
    ("alive, without a trail, 5", [90, 240, 240]),
    ("cycling label, third phase", [95, 95, 180]),
    ("alive, without a trail, 6", [255, 215, 165]),
    ("label that cycles on contact", [150, 120, 150]),
    ("alive, without a trail, 7", [175, 200, 255]),
];

/// `lives` is what the base rule says.
pub fn next_state(state: u8, neighbors: &[u8], lives: bool) -> u8 {
    let is_beside = |other| neighbors.contains(&other);
    let is_beside_live = || neighbors.iter().any(|other| other % 2 == 1);
    match state {
        7 | 8 | 13.. if is_beside(BOUNDARY) => 0,
        BOUNDARY => state,
        _ if state % 2 == 1 && lives && !is_beside(BOUNDARY) => state,
        5 => 4,
        1 | 3 | 7 | 9 | 11 => state + 1,
        _ if state % 2 == 1 => 0,
        4 | 8 if lives => state - 1,
        _ if lives => newborn(neighbors),
        14 => 0,
        16 if is_beside_live() || is_beside(14) => 14,
        24 if is_beside_live() || is_beside(14) || is_beside(18) => 18,
        18 if is_beside(22) => 22,
        20 | 22 if is_beside(state - 2) => state - 2,
        _ => state,
    }
}

fn newborn(neighbors: &[u8]) -> u8 {
    let parents = neighbors.iter().filter(|&state| state % 2 == 1).fold(0u32, |set, state| set | 1 << state);
    let highest = parents.checked_ilog2().unwrap_or(0) as u8;
    match (highest, parents & !(1 << highest)) {
        (9.., 0) | (13.., 0b1000) | (9 | 11, 0b1000_0000) => highest,
        _ if parents != 0 && parents & 0b1111_0111_1111 == 0 => 13,
        _ => 1,
    }
}
