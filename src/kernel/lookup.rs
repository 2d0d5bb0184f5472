//! The step for any rule of range 1, on cells that are bytes. The rule is asked about each 3x3 block only once.

use crate::Rule;

const FIRST_ENTRIES: usize = if cfg!(test) { 16 } else { 1 << 12 };
const MOST_ENTRIES: usize = 1 << 18;

/// Set in the first word of each entry that is in use.
const IN_USE: u32 = 1 << 24;

/// The bytes after a source's last cell that a step may read.
pub(crate) const OVERREAD: usize = 8;

pub(crate) struct Lookup {
    rule: Rule,
    /// A state beyond the rule's, which never changes and looks empty.
    wall: Option<u8>,
    /// For each row of a block, the bytes that the rule looks at.
    masks: [u32; 3],
    /// A cache of blocks by their rows. The top byte of the last row is the next state.
    entries: Vec<[u32; 3]>,
    misses: usize,
}

impl Lookup {
    pub fn can_run(rule: &Rule) -> bool {
        rule.capabilities().is_local()
    }

    pub fn new(rule: &Rule, wall: Option<u8>) -> Self {
        let mut masks = [0, 0xff00, 0];
        for &(dx, dy) in rule.capabilities().offsets() {
            masks[(dy + 1) as usize] |= 0xff << (8 * (dx + 1));
        }
        Self { rule: rule.clone(), wall, masks, entries: vec![[0; 3]; FIRST_ENTRIES], misses: 0 }
    }

    /// Writes the successors of all but the outer cells of a source. Each comes with the distance between its rows.
    #[inline]
    pub fn step(&mut self, source: (&[u8], usize), next: (&mut [u8], usize), [width, height]: [usize; 2]) {
        if self.misses > self.entries.len() / 2 && self.entries.len() < MOST_ENTRIES {
            self.entries = vec![[0; 3]; 4 * self.entries.len()];
            self.misses = 0;
        }
        let Self { ref rule, wall, masks, ref mut misses, .. } = *self;
        let entries = &mut self.entries[..];
        let shift = 64 - entries.len().ilog2();
        for y in 0..height {
            let [above, middle, below] = [y, y + 1, y + 2].map(|y| source.0[y * source.1..][..width + 3].windows(4));
            for (((next, above), middle), below) in
                next.0[y * next.1..][..width].iter_mut().zip(above).zip(middle).zip(below)
            {
                let word = |cells: &[u8]| u32::from_le_bytes(cells.try_into().expect("a window has four cells"));
                let block = [word(above) & masks[0] | IN_USE, word(middle) & masks[1], word(below) & masks[2]];
                let mixed = (u64::from(block[0]) << 32 | u64::from(block[1])) ^ u64::from(block[2]) << 20;
                let entry = &mut entries[(mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> shift) as usize];
                if entry[0] != block[0] || entry[1] != block[1] || entry[2] & 0xff_ffff != block[2] {
                    *entry = ask(rule, wall, block);
                    *misses += 1;
                }
                *next = (entry[2] >> 24) as u8;
            }
        }
    }
}

/// The entry for a block.
#[cold]
#[inline(never)]
fn ask(rule: &Rule, wall: Option<u8>, block: [u32; 3]) -> [u32; 3] {
    let rule = rule.capabilities();
    let cell = |(dx, dy): (i64, i64)| (block[(dy + 1) as usize] >> (8 * (dx + 1))) as u8;
    let mut neighbors = [0; 8];
    for (state, &offset) in neighbors.iter_mut().zip(rule.offsets()) {
        *state = Some(cell(offset)).filter(|&state| Some(state) != wall).unwrap_or(0);
    }
    let state = cell((0, 0));
    let next = if Some(state) == wall { state } else { rule.next_state(state, &neighbors[..rule.offsets().len()]) };
    [block[0], block[1], block[2] | u32::from(next) << 24]
}
