//! The runs of an RLE or MCell file, fed in pieces of any size.
//!
//! Nearly all of a large file is short runs of `b` and `o` in no predictable order. Those go through a loop without
//! branches that gathers 64 cells in a word; every other symbol takes the slow path, one at a time.

use crate::format::canvas::{Canvas, MAX_COORDINATE};
use crate::format::draft::{Draft, States};
use crate::{Error, Format, Pattern, Result};

/// The longest run that fits in a word whatever else happens.
const SHORT_RUN: u64 = 63;
/// `A` to `X`. Higher states take a prefix.
const LETTERS: u64 = 24;

/// What a byte does in the fast loop: the count becomes `count * scale + digit`, and a run of cells is added.
#[derive(Clone, Copy)]
struct ByteEffect {
    scale: u8,
    digit: u8,
    /// All ones for a cell.
    is_cell: i8,
    /// All ones for a live cell.
    is_alive: i8,
}

const EFFECTS: [ByteEffect; 256] = {
    let mut effects = [ByteEffect { scale: 0, digit: u8::MAX, is_cell: 0, is_alive: 0 }; 256];
    effects[b'b' as usize] = ByteEffect { scale: 0, digit: 0, is_cell: -1, is_alive: 0 };
    effects[b'o' as usize] = ByteEffect { scale: 0, digit: 0, is_cell: -1, is_alive: -1 };
    effects[b'\n' as usize] = ByteEffect { scale: 1, digit: 0, is_cell: 0, is_alive: 0 };
    let mut digit = 1;
    while digit <= 9 {
        effects[(b'0' + digit) as usize] = ByteEffect { scale: 10, digit, is_cell: 0, is_alive: 0 };
        digit += 1;
    }
    effects
};

/// Why [`RunParser::feed`] returned.
pub(in crate::format) enum Stop {
    NeedsMore,
    /// The next byte starts a comment.
    Comment,
    /// The last run has a higher state than any before it. RLE may define its rule only after the runs.
    HigherState,
    End,
}

#[derive(Default)]
pub(in crate::format) struct RunParser {
    canvas: Canvas,
    states: States,
    /// MCell has no `b` or `o`, and its prefixes start at `a`.
    is_mcell: bool,
    /// MCell colours live cells with states that their rule lacks.
    pub takes_spare_states: bool,
    saw_spare_states: bool,
    x: u64,
    y: u64,
    /// The live cells so far among the 64 that `x` is in.
    word: u64,
    /// The run count that has been read so far, or 0.
    count: u64,
    /// A small letter that may be the first half of a state.
    prefix: Option<u8>,
    /// Under a two-state rule, `B` and `O` are `b` and `o` in capitals, unless `.` or `A` shows that they are states.
    capital: Option<u8>,
    saw_state_letters: bool,
    saw_other_letters: bool,
    highest_state: u8,
}

impl RunParser {
    pub fn new(draft: &mut Draft) -> Result<Self> {
        let is_mcell = draft.metadata.format == Some(Format::MCell);
        let canvas = Canvas::new(draft.overrides.memory);
        Ok(Self { canvas, states: draft.begin_cells()?, is_mcell, saw_state_letters: is_mcell, ..Self::default() })
    }

    /// Returns how many bytes it used. After an error, the last of them is at fault.
    pub fn feed(&mut self, bytes: &[u8]) -> (usize, Result<Stop>) {
        let highest_state = self.highest_state.max(1);
        let mut used = 0;
        loop {
            if !self.is_mcell && self.prefix.is_none() {
                used += self.short_runs(&bytes[used..]);
            }
            match bytes.get(used) {
                None => return (used, self.canvas.check_memory().map(|()| Stop::NeedsMore)),
                Some(b'#') if used == 0 || bytes[used - 1].is_ascii_whitespace() => return (used, Ok(Stop::Comment)),
                Some(b'!') => {
                    let outcome = self.finish_prefix();
                    // Some programs count the empty rows at the end here.
                    self.count = 0;
                    return (used + 1, outcome.map(|()| Stop::End));
                }
                Some(_) => {}
            }
            if let Err(error) = self.symbol(&bytes[used..]) {
                return (used + 1, Err(error));
            }
            used += 1;
            if self.highest_state > highest_state && !self.is_mcell {
                return (used, Ok(Stop::HigherState));
            }
        }
    }

    /// Reads up to the first byte that is not part of a short run of `b` or `o`.
    fn short_runs(&mut self, bytes: &[u8]) -> usize {
        // Only the slow path checks the limit on coordinates.
        if self.count > SHORT_RUN || self.x > MAX_COORDINATE / 2 {
            return 0;
        }
        let mut x = self.x;
        let mut word = self.word;
        let mut count = self.count;
        let mut used = 0;
        let mut push = |cells: u64, length: u64| {
            let filled = x % 64;
            word |= cells << filled;
            if filled + length >= 64 {
                self.canvas.add_word((x - filled) as i64, self.y as i64, word);
                word = cells >> (64 - filled);
            }
            x += length;
        };
        'bytes: while used < bytes.len() {
            // Simple programs write no counts at all.
            while let Some(cells) = bytes[used..].first_chunk().and_then(sixteen_cells).filter(|_| count == 0) {
                push(cells, 16);
                used += 16;
            }
            for &byte in &bytes[used..bytes.len().min(used + 64)] {
                let effect = EFFECTS[usize::from(byte)];
                let next_count = count * u64::from(effect.scale) + u64::from(effect.digit);
                if next_count > SHORT_RUN {
                    break 'bytes;
                }
                let length = count.max(1) & effect.is_cell as u64;
                push(((1 << length) - 1) & effect.is_alive as u64, length);
                count = next_count;
                used += 1;
            }
        }
        self.x = x;
        self.word = word;
        self.count = count;
        used
    }

    /// Reads the first byte of `bytes`. The others serve only to show a whole character in an error.
    fn symbol(&mut self, bytes: &[u8]) -> Result<()> {
        let byte = bytes[0];
        if byte.is_ascii_whitespace() {
            return Ok(());
        }
        if let Some(prefix) = self.prefix.filter(|_| matches!(byte, b'A'..=b'X')) {
            self.prefix = None;
            let first = if self.is_mcell { b'a' } else { b'p' };
            return self.run(u64::from(prefix - first + 1) * LETTERS + u64::from(byte - b'A' + 1));
        }
        self.finish_prefix()?;
        match byte {
            b'0' if self.count == 0 => return Err(Error::invalid("a run count cannot start with 0")),
            b'0'..=b'9' => {
                self.count = self.count.saturating_mul(10).saturating_add(u64::from(byte - b'0'));
                if self.count > MAX_COORDINATE {
                    return Err(Error::limit("a run count is too large: the limit is 2^62"));
                }
            }
            b'$' => {
                self.flush();
                self.x = 0;
                self.y = self.step_from(self.y)?;
            }
            b'a'..=b'j' if self.is_mcell => self.prefix = Some(byte),
            b'b' | b'o' => self.run(u64::from(byte == b'o'))?,
            b'B' | b'O' if !self.saw_state_letters => {
                self.capital = Some(byte);
                self.run(if self.states.count == 2 { u64::from(byte == b'O') } else { u64::from(byte - b'A' + 1) })?;
            }
            b'.' | b'A'..=b'X' => {
                self.saw_state_letters = true;
                // An earlier capital was a state after all, which a two-state rule refuses.
                let letter = self.capital.take().filter(|_| self.states.count == 2).unwrap_or(byte);
                self.run(if letter == b'.' { 0 } else { u64::from(letter - b'A' + 1) })?;
            }
            b'p'..=b'y' if !self.is_mcell => self.prefix = Some(byte),
            b'z' if !self.is_mcell => self.other_letter()?,
            _ => {
                let character = String::from_utf8_lossy(&bytes[..bytes.len().min(4)]).chars().next().unwrap_or('?');
                return Err(Error::invalid(format!("unexpected character {character:?} among the runs")));
            }
        }
        Ok(())
    }

    fn finish_prefix(&mut self) -> Result<()> {
        match self.prefix.take().map(char::from) {
            Some(half) if self.is_mcell => {
                Err(Error::invalid(format!("{half:?} is half of a state; a capital must follow")))
            }
            Some(_) => self.other_letter(),
            None => Ok(()),
        }
    }

    /// Old files mark some of their live cells with `x`, `y` or `z`.
    fn other_letter(&mut self) -> Result<()> {
        self.saw_other_letters = true;
        self.run(1)
    }

    /// Uses up the count, as a step along one axis.
    fn step_from(&mut self, coordinate: u64) -> Result<u64> {
        let reached = coordinate + std::mem::take(&mut self.count).max(1);
        if reached > MAX_COORDINATE {
            return Err(Error::limit("the runs reach further than the limit of 2^62 cells"));
        }
        Ok(reached)
    }

    fn run(&mut self, written: u64) -> Result<()> {
        let is_spare = self.takes_spare_states && written >= self.states.count.into();
        self.saw_spare_states |= is_spare;
        let state = if is_spare { 1 } else { self.states.decode(written)? };
        self.highest_state = self.highest_state.max(state);
        let end = self.step_from(self.x)?;
        let length = end - self.x;
        let in_one_word = self.x / 64 == end / 64;
        if state == 1 && in_one_word {
            self.word |= ((1 << length) - 1) << (self.x % 64);
        } else if state > 0 {
            self.canvas.add_run(self.x as i64, self.y as i64, length, state)?;
        }
        if !in_one_word {
            self.flush();
        }
        self.x = end;
        Ok(())
    }

    fn flush(&mut self) {
        self.canvas.add_word((self.x / 64 * 64) as i64, self.y as i64, std::mem::take(&mut self.word));
    }

    pub fn finish(mut self, draft: &mut Draft) -> Result<Pattern> {
        self.finish_prefix()?;
        if self.count > 0 {
            return Err(Error::invalid("the file ends after a run count"));
        }
        self.flush();
        self.canvas.check_memory()?;
        draft.has_capitals = self.capital.is_some();
        if self.saw_spare_states {
            draft.note("read the states that the rule does not have as live cells, as Golly does");
        }
        if self.saw_other_letters {
            draft.note("read the letters from p to z as live cells");
        }
        self.canvas.finish()
    }
}

/// The cells of sixteen bytes, lowest bit first, if each is a `b` or an `o`.
fn sixteen_cells(bytes: &[u8; 16]) -> Option<u64> {
    const LOW_BITS: u64 = u64::MAX / 0xff;
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let both = u128::from_le_bytes(*bytes);
    let eight_cells = |eight: u64| {
        let alive = eight & LOW_BITS;
        (eight == LOW_BITS * u64::from(b'b') + alive * u64::from(b'o' - b'b')).then(|| alive.wrapping_mul(GATHER) >> 56)
    };
    Some(eight_cells(both as u64)? | eight_cells((both >> 64) as u64)? << 8)
}
