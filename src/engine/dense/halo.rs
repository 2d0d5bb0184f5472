//! What a band sees beyond its own cells: its neighbours, the far side of a torus, or walls.

use super::layout::Layout;
use crate::kernel::Vector;

/// The halo as far out as a pass can look. Columns and rows outside the board's have numbers below 0 or past the last.
pub struct Halo {
    layout: Layout,
    wraps: [bool; 2],
    /// For the rows above the first, going up, and those below the last: the word that enters at the open end.
    wrapped_rows: Vec<[usize; 2]>,
    /// The same for columns, as a column and a bit.
    wrapped_columns: Vec<[(usize, u32); 2]>,
    /// The places of the cells just outside a wall: a column and a bit, or a row and a lane.
    walls: [Vec<(isize, usize)>; 2],
}

impl Halo {
    pub fn new(layout: Layout, wraps: [bool; 2]) -> Self {
        let columns = layout.columns;
        let rows = layout.rows();
        let beyond = |step: usize, side: usize, padded: usize| [side - 1 - step % side, (padded + step) % side];
        let wrapped_rows = |step| beyond(step, layout.height, rows * layout.lanes).map(|y| layout.row_word(y));
        let wrapped_columns =
            |step| beyond(step, layout.width, 64 * columns).map(|x| (x % columns, (x / columns) as u32));
        let walls = |wraps: bool, side: usize, stride: usize, places: usize| {
            let images =
                (0..places).flat_map(|place| [-1, side as isize].map(|at| (at - (place * stride) as isize, place)));
            let reach = -(layout.depth as isize)..(stride + layout.depth) as isize;
            images.filter(|(at, _)| !wraps && reach.contains(at)).collect()
        };
        Self {
            layout,
            wraps,
            wrapped_rows: (0..layout.depth).map(wrapped_rows).collect(),
            wrapped_columns: (0..layout.depth).map(wrapped_columns).collect(),
            walls: [walls(wraps[0], layout.width, columns, 64), walls(wraps[1], layout.height, rows, layout.lanes)],
        }
    }

    /// Copies one plane of a band's column into `line`, with as many rows of halo above and below as it has room for.
    #[inline(always)]
    pub fn load<V: Vector>(&self, cells: &[V], band: usize, column: isize, plane: usize, line: &mut [V]) {
        let columns = self.layout.columns as isize;
        let start = |column: usize| (column * self.layout.planes + plane) * self.layout.band_rows;
        let wrap = V::splat(u64::from(self.wraps[0]));
        if column < 0 {
            let (wrapped, bit) = self.wrapped_columns[(-1 - column) as usize][0];
            let starts = [start((column + columns) as usize), start(wrapped)];
            self.load_with(cells, band, starts, line, EdgeShift::<V, WEST> { bit, wrap });
        } else if column >= columns {
            let (wrapped, bit) = self.wrapped_columns[(column - columns) as usize][1];
            let starts = [start((column - columns) as usize), start(wrapped)];
            self.load_with(cells, band, starts, line, EdgeShift::<V, EAST> { bit, wrap });
        } else {
            self.load_with(cells, band, [start(column as usize); 2], line, EdgeShift::<V, INSIDE> { bit: 0, wrap });
        }
    }

    #[inline(always)]
    fn load_with<V: Vector, const SIDE: i8>(
        &self,
        cells: &[V],
        band: usize,
        [a, b]: [usize; 2],
        line: &mut [V],
        shift: EdgeShift<V, SIDE>,
    ) {
        let rows = self.layout.band_rows;
        let depth = (line.len() - rows) / 2;
        let first = band * self.layout.columns * self.layout.planes * rows;
        shift.shift_lines(&cells[first + a..], &cells[first + b..], &mut line[depth..][..rows]);
        for step in 0..depth {
            line[depth - 1 - step] = shift.shift(self.above(cells, band, a, step), self.above(cells, band, b, step));
            line[depth + rows + step] = shift.shift(self.below(cells, band, a, step), self.below(cells, band, b, step));
        }
    }

    #[inline(always)]
    fn above<V: Vector>(&self, cells: &[V], band: usize, start: usize, step: usize) -> V {
        let Layout { columns, planes, band_rows, bands, .. } = self.layout;
        let from = if band == 0 { bands - 1 } else { band - 1 };
        let row = cells[from * columns * planes * band_rows + start + band_rows - 1 - step];
        if band > 0 {
            return row;
        }
        lane_mask::<V>(0).select(self.entering(cells, start, self.wrapped_rows[step][0]), row.previous_lanes::<u64>())
    }

    #[inline(always)]
    fn below<V: Vector>(&self, cells: &[V], band: usize, start: usize, step: usize) -> V {
        let Layout { columns, planes, band_rows, bands, .. } = self.layout;
        if band + 1 < bands {
            return cells[(band + 1) * columns * planes * band_rows + start + step];
        }
        let entering = self.entering(cells, start, self.wrapped_rows[step][1]);
        lane_mask::<V>(V::LANES - 1).select(entering, cells[start + step].next_lanes::<u64>())
    }

    #[inline(always)]
    fn entering<V: Vector>(&self, cells: &[V], start: usize, word: usize) -> V {
        V::splat(if self.wraps[1] { bytemuck::cast_slice::<V, u64>(cells)[start * V::LANES + word] } else { 0 })
    }

    /// Fills the first and last rows of a line from the rows between, which are a whole column of the board.
    #[inline(always)]
    pub fn renew_rows<V: Vector>(&self, line: &mut [V]) {
        let [above, rows @ .., below] = line else { unreachable!("a line has a halo") };
        *above = self.above(rows, 0, 0, 0);
        *below = self.below(rows, 0, 0, 0);
    }

    /// Fills the first and last of these lines from those between, which are the whole board.
    #[inline(always)]
    pub fn renew_columns<V: Vector>(&self, lines: &mut [&mut [V]], length: usize) {
        let [west, columns @ .., east] = lines else { unreachable!("a board has a halo") };
        let wrap = V::splat(u64::from(self.wraps[0]));
        let [(west_wrapped, west_bit), (east_wrapped, east_bit)] = self.wrapped_columns[0];
        let last = &*columns[columns.len() - 1];
        EdgeShift::<V, WEST> { bit: west_bit, wrap }.shift_lines(last, columns[west_wrapped], &mut west[..length]);
        let first = &*columns[0];
        EdgeShift::<V, EAST> { bit: east_bit, wrap }.shift_lines(first, columns[east_wrapped], &mut east[..length]);
    }

    /// Kills whatever was born just outside a wall. That shields the board, so what happens further out is harmless.
    #[inline(always)]
    pub fn clear_walls<V: Vector>(&self, column: isize, first_row: isize, line: &mut [V]) {
        for &(wall, bit) in &self.walls[0] {
            if wall == column {
                for cells in line.iter_mut() {
                    *cells = *cells & V::splat(!(1 << bit));
                }
            }
        }
        for &(wall, lane) in &self.walls[1] {
            if let Some(cells) = line.get_mut((wall - first_row) as usize) {
                *cells = *cells & !lane_mask::<V>(lane);
            }
        }
    }
}

#[inline(always)]
fn lane_mask<V: Vector>(lane: usize) -> V {
    const ONE_LANE: [u64; 15] = [0, 0, 0, 0, 0, 0, 0, u64::MAX, 0, 0, 0, 0, 0, 0, 0];
    V::load(&ONE_LANE[7 - lane..])
}

const WEST: i8 = -1;
const INSIDE: i8 = 0;
const EAST: i8 = 1;

/// Makes a column on one side of the board from the stored one that it is a shift of, and the one that holds the bit
/// which wraps into it.
struct EdgeShift<V, const SIDE: i8> {
    bit: u32,
    wrap: V,
}

impl<V: Vector, const SIDE: i8> EdgeShift<V, SIDE> {
    #[inline(always)]
    fn shift(&self, own: V, wrapped: V) -> V {
        match SIDE {
            WEST => own.shl::<u64>(1) | (wrapped.shr::<u64>(self.bit) & self.wrap),
            EAST => own.shr::<u64>(1) | (wrapped.shr::<u64>(self.bit) & self.wrap).shl::<u64>(63),
            _ => own,
        }
    }

    #[inline(always)]
    fn shift_lines(&self, own: &[V], wrapped: &[V], line: &mut [V]) {
        for ((cells, &own), &wrapped) in line.iter_mut().zip(own).zip(wrapped) {
            *cells = self.shift(own, wrapped);
        }
    }
}
