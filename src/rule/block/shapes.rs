//! The letters that name arrangements of live neighbours up to rotation and reflection: Hensel's on the
//! square grid, and the o, m and p of the hexagonal one.

use crate::Neighborhood;

/// The neighbours' bits, clockwise from north.
const SQUARE_RING: [u16; 8] = [N, NE, E, SE, S, SW, W, NW];
const HEXAGONAL_RING: [u16; 6] = [N, E, SE, S, W, NW];

const NW: u16 = 1 << 8;
const N: u16 = 1 << 7;
const NE: u16 = 1 << 6;
const W: u16 = 1 << 5;
const E: u16 = 1 << 3;
const SW: u16 = 1 << 2;
const S: u16 = 1 << 1;
const SE: u16 = 1;

/// One example of each shape, for up to half of the neighbours, with the letters in alphabetical order.
#[rustfmt::skip]
const SQUARE_EXAMPLES: &[(char, u16)] = &[
    ('c', NE), ('e', N),
    ('a', N | NE), ('c', NE | SE), ('e', N | E), ('i', N | S), ('k', N | SE), ('n', NE | SW),
    ('a', N | NE | E), ('c', NE | SE | SW), ('e', N | E | S), ('i', NE | E | SE), ('j', N | E | SE),
    ('k', N | E | SW), ('n', N | NE | SE), ('q', N | NE | SW), ('r', N | NE | S), ('y', N | SE | SW),
    ('a', N | NE | E | SE), ('c', NE | SE | SW | NW), ('e', N | E | S | W), ('i', N | NE | SE | S),
    ('j', N | E | S | SW), ('k', N | E | SE | SW), ('n', NE | E | SE | SW), ('q', N | NE | E | SW),
    ('r', N | NE | E | S), ('t', N | SE | S | SW), ('w', NE | E | S | SW), ('y', N | NE | SE | SW),
    ('z', N | NE | S | SW),
];

#[rustfmt::skip]
const HEXAGONAL_EXAMPLES: &[(char, u16)] = &[
    ('m', N | SE), ('o', N | E), ('p', N | S),
    ('m', N | E | S), ('o', N | E | SE), ('p', N | SE | W),
];

/// An arrangement of live neighbours together with its rotations and reflections.
pub struct Shape {
    pub letter: char,
    pub arrangements: Vec<u16>,
}

/// The shapes of `count` live neighbours, in alphabetical order. A count that takes no letters has none.
pub fn shapes(neighborhood: Neighborhood, count: u32) -> Vec<Shape> {
    // A quarter turn moves two places round the square's ring; a sixth of a turn moves one round the hexagon's.
    let (examples, ring, turn): (_, &[u16], _) = match neighborhood {
        Neighborhood::Moore => (SQUARE_EXAMPLES, &SQUARE_RING, 2),
        Neighborhood::Hexagonal => (HEXAGONAL_EXAMPLES, &HEXAGONAL_RING, 1),
        Neighborhood::VonNeumann => return Vec::new(),
    };
    // Past half, a letter names the arrangement of the dead neighbours.
    let complement = if 2 * count > neighborhood.size() { neighborhood.mask() } else { 0 };
    let shape = |&(letter, example): &(char, u16)| {
        let cells = example ^ complement;
        (cells.count_ones() == count).then(|| Shape { letter, arrangements: symmetries(cells, ring, turn) })
    };
    examples.iter().filter_map(shape).collect()
}

/// Every arrangement of `count` live neighbours.
pub fn arrangements(neighborhood: Neighborhood, count: u32) -> impl Iterator<Item = u16> {
    let mask = neighborhood.mask();
    (0..512).filter(move |cells: &u16| cells & !mask == 0 && cells.count_ones() == count)
}

fn symmetries(cells: u16, ring: &[u16], turn: usize) -> Vec<u16> {
    let places = ring.len();
    let live = || (0..places).filter(|&place| cells & ring[place] != 0);
    let mut images = Vec::new();
    for start in (0..places).step_by(turn) {
        images.push(live().map(|place| ring[(start + place) % places]).sum());
        images.push(live().map(|place| ring[(start + places - place) % places]).sum());
    }
    images
}
