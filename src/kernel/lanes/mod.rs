//! Many small boards at once, one in each bit of a vector.
//!
//! A vector holds the same cell of 512 boards (with AVX-512), so a step needs no shifts and no board wastes a bit. The
//! cells lie in reading order within a frame one cell wide, which is dead, or copies the opposite edge on a torus. Rows
//! are padded to an even length, because cells are stepped in pairs.

mod shape;
mod step;

pub(crate) use self::shape::Shape;
use self::step::Advance;
use crate::Result;
use crate::kernel::{Isa, Task, Vector};
use crate::pattern::soup::Soup;
use crate::pattern::tree::transpose;
use crate::platform::Buffer;

/// Room for one vector's worth of boards of one size.
pub(crate) struct Lanes {
    isa: Isa,
    shape: Shape,
    /// Birth on 0 to 8 neighbours, then survival.
    rules: Buffer<u64>,
    shared_birth: Option<u16>,
    present: Buffer<u64>,
    previous: Buffer<u64>,
    /// The bits that are about to be counted.
    scratch: Buffer<u64>,
}

/// The live cells of a board: in all, and along x and along y.
#[derive(Clone, Copy, Default)]
pub(crate) struct Counts {
    pub population: u64,
    pub axes: [AxisCounts; 2],
}

#[derive(Clone, Copy, Default)]
pub(crate) struct AxisCounts {
    /// Pairs of live cells next to each other. Pairs do not wrap, even on a torus.
    pub pairs: u64,
    /// Live cells in the first and in the last column, or row.
    pub ends: [u64; 2],
}

/// What one board starts from.
pub(crate) struct Start {
    pub birth: u16,
    pub survival: u16,
    pub soup: Soup,
    /// The first board with the same soup, from which it is copied.
    pub first_with_soup: usize,
}

impl Lanes {
    pub fn new(isa: Isa, shape: Shape) -> Result<Self> {
        let board = || Buffer::zeroed(shape.framed_cells() * isa.lanes());
        let rules = Buffer::zeroed(18 * isa.lanes())?;
        Ok(Self { isa, shape, rules, shared_birth: None, present: board()?, previous: board()?, scratch: board()? })
    }

    /// How many boards fit.
    pub fn capacity(isa: Isa) -> usize {
        64 * isa.lanes()
    }

    pub fn load(&mut self, starts: &[Start]) {
        let words = self.isa.lanes();
        self.shared_birth =
            starts.first().map(|first| first.birth).filter(|&birth| starts.iter().all(|it| it.birth == birth));
        self.rules.fill(0);
        for (lane, start) in starts.iter().enumerate() {
            let conditions = u64::from(start.birth) | u64::from(start.survival) << 9;
            for (condition, mask) in self.rules.chunks_exact_mut(words).enumerate() {
                mask[lane / 64] |= (conditions >> condition & 1) << (lane % 64);
            }
        }
        self.isa.run(LoadSoups { lanes: self, starts });
    }

    pub fn advance(&mut self, generations: u64) {
        let &mut Self { shape, shared_birth, .. } = self;
        let boards = [&mut *self.present, &mut *self.previous];
        self.isa.run(Advance { shape, conditions: &self.rules, shared_birth, boards, generations });
        if generations % 2 == 1 {
            std::mem::swap(&mut self.present, &mut self.previous);
        }
    }

    /// For each board, its counts, and how many cells the last step changed.
    pub fn count(&mut self) -> impl Iterator<Item = (Counts, u64)> + use<> {
        let totals = self.isa.run(Count(self));
        (0..Self::capacity(self.isa)).map(move |lane| {
            let [population, changed, across, left, right, down, top, bottom] =
                totals.each_ref().map(|total| u64::from(total[lane]));
            let axes =
                [AxisCounts { pairs: across, ends: [left, right] }, AxisCounts { pairs: down, ends: [top, bottom] }];
            (Counts { population, axes }, changed)
        })
    }
}

struct LoadSoups<'a> {
    lanes: &'a mut Lanes,
    starts: &'a [Start],
}

impl Task for LoadSoups<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let shape = self.lanes.shape;
        let cells: &mut [V] = bytemuck::cast_slice_mut(&mut self.lanes.present);
        // Board n's 64 cells go to word n / 64 of vector n % 64, from where a transposition turns them into 64 vectors.
        let place = |lane: usize| lane % 64 * V::LANES + lane / 64;
        for y in 0..shape.height {
            let row = &mut cells[(y + 1) * shape.stride() + 1..][..shape.width];
            for (column, part) in row.chunks_mut(64).enumerate() {
                let mut square = [V::zero(); 64];
                let words: &mut [u64] = bytemuck::cast_slice_mut(&mut square);
                for (lane, start) in self.starts.iter().enumerate() {
                    let first = start.first_with_soup;
                    words[place(lane)] =
                        if first == lane { start.soup.word(column as u64, y as u64) } else { words[place(first)] };
                }
                transpose(words);
                part.copy_from_slice(&square[..part.len()]);
            }
        }
    }
}

struct Count<'a>(&'a mut Lanes);

impl Task for Count<'_> {
    type Output = [Vec<u32>; 8];

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let Lanes { shape, present, previous, scratch, .. } = self.0;
        let cells: &[V] = bytemuck::cast_slice(present);
        let before: &[V] = bytemuck::cast_slice(previous);
        let Shape { width, height, .. } = *shape;
        let stride = shape.stride();
        let first = stride + 1;
        // Each total is over a rectangle, given by its first cell and its size, and pairs each cell with another.
        let parts = [
            (first, width, height, cells, false),
            (first, width, height, before, true),
            (first, width - 1, height, &cells[1..], false),
            (first, 1, height, cells, false),
            (first + width - 1, 1, height, cells, false),
            (first, width, height - 1, &cells[stride..], false),
            (first, width, 1, cells, false),
            (first + (height - 1) * stride, width, 1, cells, false),
        ];
        let mut totals: Self::Output = Default::default();
        for (total, (first, width, height, partners, differing)) in totals.iter_mut().zip(parts) {
            let bits = &mut bytemuck::cast_slice_mut::<_, V>(scratch)[..width * height];
            for y in 0..height {
                let at = first + y * stride;
                let pairs = cells[at..].iter().zip(&partners[at..]);
                for (bit, (&cell, &partner)) in bits[y * width..][..width].iter_mut().zip(pairs) {
                    *bit = if differing { cell ^ partner } else { cell & partner };
                }
            }
            *total = sum(bits);
        }
        totals
    }
}

/// For each place, how many of the vectors have a 1 there. Each pass leaves one binary digit, and half as many carries.
#[inline(always)]
fn sum<V: Vector>(mut bits: &mut [V]) -> Vec<u32> {
    let mut totals = vec![0; 64 * V::LANES];
    let mut weight = 1;
    while let Some(&last) = bits.last() {
        let carries = bits.len() / 2;
        let mut digit = if bits.len() % 2 == 1 { last } else { V::zero() };
        for pair in 0..carries {
            (digit, bits[pair]) = V::add(digit, bits[2 * pair], bits[2 * pair + 1]);
        }
        let digit = [digit];
        for (totals, &word) in totals.chunks_exact_mut(64).zip(bytemuck::cast_slice::<V, u64>(&digit)) {
            for (place, total) in totals.iter_mut().enumerate() {
                *total += (word >> place & 1) as u32 * weight;
            }
        }
        bits = &mut bits[..carries];
        weight *= 2;
    }
    totals
}
