//! The 21 states of an Investigator rule.

/// The name and the colour of each state from 1 on.
pub const LOOKS: [(&str, [u8; 3]); 20] = [
    ("alive", [70, 225, 110]),
    ("kills, counts as alive", [255, 70, 70]),
    ("kills, counts as dead", [150, 30, 30]),
    ("fixed, counts as alive", [235, 235, 235]),
    ("fixed, counts as dead", [110, 110, 110]),
    ("flashing, kills, counts as alive", [255, 130, 190]),
    ("flashing, kills, counts as dead", [150, 55, 105]),
    ("gives birth, counts as alive", [80, 170, 255]),
    ("gives birth, counts as dead", [35, 80, 160]),
    ("flashing, counts as alive", [250, 235, 120]),
    ("flashing, counts as dead", [135, 125, 50]),
    ("flashing, gives birth, counts as alive", [100, 240, 240]),
    ("flashing, gives birth, counts as dead", [35, 125, 125]),
    ("kills and gives birth", [180, 110, 255]),
    ("counts as alive, gives no birth alone", [255, 175, 60]),
    ("kills, counts as alive, gives no birth alone", [205, 100, 20]),
    ("counts as alive for births", [185, 225, 90]),
    ("counts as alive for survival", [95, 130, 40]),
    ("flashing, counts as alive for births", [215, 190, 255]),
    ("flashing, counts as alive for survival", [110, 90, 150]),
];

/// Whether a cell counts a neighbour as alive.
pub fn counts(state: u8, neighbor: u8) -> bool {
    matches!((state, neighbor), (_, 1 | 2 | 4 | 6 | 8 | 10 | 12 | 15 | 16) | (0, 17 | 19) | (1, 18 | 20))
}

/// `lives` is what the base rule says.
pub fn next_state(state: u8, neighbors: &[u8], lives: bool) -> u8 {
    let is_beside = |states: &[u8]| neighbors.iter().any(|neighbor| states.contains(neighbor));
    match state {
        1 if is_beside(&[2, 3, 6, 7, 14, 16]) => 0,
        0 if is_beside(&[8, 9, 12, 13, 14]) => 1,
        0 if is_beside(&[15, 16]) && !is_beside(&[1]) => 0,
        0 | 1 => lives.into(),
        6 | 10 | 12 | 19 => state + 1,
        7 | 11 | 13 | 20 => state - 1,
        _ => state,
    }
}
