//! Where each sample goes in a flat picture, as a square or a hexagon.

use super::{Color, Image, Raster, Style, Theme, Window};
use crate::platform::yield_to_host;
use crate::{Error, Rect, Result};

/// Hexagonal rows lie this far apart, and each is set half a cell to the left of the one above.
pub(super) const HEX_ROW: f64 = 0.866_025_403_784_438_6;
pub(super) const LONGEST_SIDE: usize = 16384;
const LARGEST_AUTOMATIC_CELL: usize = 32;
/// The pixel value of grid lines. A rule of 256 states leaves none free, so its last state gets their colour too.
const LINE: u8 = u8::MAX;

/// The corners of a hexagon one unit wide, clockwise from the top.
pub(super) const HEX_CORNERS: [(f64, f64); 6] = {
    let radius = 0.5 / HEX_ROW;
    [
        (0.0, -radius),
        (0.5, -radius / 2.0),
        (0.5, radius / 2.0),
        (0.0, radius),
        (-0.5, radius / 2.0),
        (-0.5, -radius / 2.0),
    ]
};

pub(super) struct Layout {
    pub window: Window,
    /// Pixels across one sample.
    pub scale: usize,
    pub hexagonal: bool,
    pub grid_lines: bool,
    pub width: usize,
    pub height: usize,
}

impl Layout {
    pub fn new(area: &Rect, hexagonal: bool, style: &Style) -> Result<Self> {
        let too_large = || {
            Error::limit(format!("a picture can be at most {LONGEST_SIDE} pixels on a side: use a smaller cell size"))
        };
        if style.pixels == 0 || style.pixels as usize > LONGEST_SIDE || style.cell_size == Some(0) {
            return Err(Error::invalid(format!(
                "a picture and its cells must be from 1 to {LONGEST_SIDE} pixels wide"
            )));
        }
        let (window, scale) = match style.cell_size {
            Some(scale) => (Window::at_level(area, 0).ok_or_else(too_large)?, scale as usize),
            None => {
                let most = if hexagonal { style.pixels * 2 / 3 } else { style.pixels } as u16;
                let window = Window::covering(area, most, most);
                let across = window.columns + if hexagonal { window.rows.div_ceil(2) } else { 0 };
                let scale = style.pixels as usize / across.max(window.rows).max(1);
                (window, scale.clamp(1, LARGEST_AUTOMATIC_CELL))
            }
        };
        if window.columns == 0 || window.rows == 0 {
            return Err(Error::invalid("the area to draw holds no cells"));
        }
        let grid_lines = style.grid_lines && window.level == 0 && scale >= if hexagonal { 8 } else { 5 };
        let columns = window.columns as f64;
        let rows = window.rows as f64;
        let side = scale as f64;
        let (width, height) = match (hexagonal, scale) {
            (true, 1) => (columns + rows / 2.0, rows),
            (true, _) => ((columns + (rows - 1.0) / 2.0) * side, ((rows - 1.0) * HEX_ROW + 1.0 / HEX_ROW) * side),
            (false, _) => (columns * side + f64::from(grid_lines), rows * side + f64::from(grid_lines)),
        };
        if width.max(height) > (LONGEST_SIDE + 1) as f64 {
            return Err(too_large());
        }
        Ok(Self { window, scale, hexagonal, grid_lines, width: width.ceil() as usize, height: height.ceil() as usize })
    }

    /// The memory of two rasters: one, and the one before it that gives it its ages.
    pub fn bytes(&self) -> u128 {
        2 * self.window.columns as u128 * self.window.rows as u128
    }

    /// The centre of a hexagon, in pixels.
    pub fn hexagon_center(&self, column: f64, row: f64) -> (f64, f64) {
        let side = self.scale as f64;
        ((column + (self.window.rows as f64 - row) / 2.0) * side, (row * HEX_ROW + 0.5 / HEX_ROW) * side)
    }

    pub fn palette(&self, raster: &Raster, theme: &Theme) -> [Color; 256] {
        let mut palette = raster.palette(theme);
        if self.grid_lines {
            palette[usize::from(LINE)] = theme.grid;
        }
        palette
    }

    /// Draws a raster of this layout's window, `enlarge` times larger than the layout.
    pub fn paint(&self, raster: &Raster, theme: &Theme, enlarge: usize) -> Image {
        let width = self.width * enlarge;
        let height = self.height * enlarge;
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            yield_to_host();
            pixels.extend((0..width).map(|x| {
                let pixel = if self.hexagonal && self.scale > 1 {
                    self.in_hexagons(raster, (x as f64 + 0.5) / enlarge as f64, (y as f64 + 0.5) / enlarge as f64)
                } else {
                    self.in_squares(raster, x / enlarge, y / enlarge)
                };
                pixel.unwrap_or(0)
            }));
        }
        Image { width, height, pixels, palette: self.palette(raster, theme) }
    }

    /// Hexagons of one pixel are drawn as squares in indented rows, so that none falls between two pixels.
    fn in_squares(&self, raster: &Raster, x: usize, y: usize) -> Option<u8> {
        if self.grid_lines && (x.is_multiple_of(self.scale) || y.is_multiple_of(self.scale)) {
            return Some(LINE);
        }
        let indent = if self.hexagonal { (self.window.rows - 1 - y) / 2 } else { 0 };
        self.shade(raster, (x / self.scale) as i64 - indent as i64, (y / self.scale) as i64)
    }

    fn in_hexagons(&self, raster: &Raster, x: f64, y: f64) -> Option<u8> {
        let side = self.scale as f64;
        let above = ((y / side - 0.5 / HEX_ROW) / HEX_ROW).floor();
        // In the nearest hexagon of each of two rows, how far the point is towards the nearest side, which is at 0.5.
        let [first, second] = [above, above + 1.0].map(|row| {
            let column = ((x - self.hexagon_center(0.0, row).0) / side + 0.5).floor();
            let center = self.hexagon_center(column, row);
            let dx = (x - center.0).abs() / side;
            let dy = (y - center.1).abs() / side;
            (dx.max(dx / 2.0 + dy * HEX_ROW), column as i64, row as i64)
        });
        let (reach, column, row) = if first.0 <= second.0 { first } else { second };
        let is_line = self.grid_lines && (0.5 - reach) * side < 0.6;
        self.shade(raster, column, row).map(|shade| if is_line { LINE } else { shade })
    }

    /// There is none outside the window.
    fn shade(&self, raster: &Raster, column: i64, row: i64) -> Option<u8> {
        let columns = self.window.columns as i64;
        let inside = (0..columns).contains(&column) && (0..self.window.rows as i64).contains(&row);
        inside.then(|| raster.shades()[(row * columns + column) as usize])
    }
}
