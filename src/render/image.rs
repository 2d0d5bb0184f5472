//! Finished pixels, and their encoding as PNG.

use std::io::{self, Write};

use super::Color;
use crate::Result;
use crate::platform::yield_to_host;

const PNG_CHUNK: usize = 1 << 16;

/// Pixels, each an index into a palette.
#[derive(Clone, Debug)]
pub struct Image {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) pixels: Vec<u8>,
    pub(super) palette: [Color; 256],
}

impl Image {
    /// The number of pixels across.
    pub fn width(&self) -> u32 {
        self.width as u32
    }

    /// The number of pixels down.
    pub fn height(&self) -> u32 {
        self.height as u32
    }

    /// The pixels, row by row.
    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    /// The colour of each value of a pixel.
    pub fn palette(&self) -> &[Color; 256] {
        &self.palette
    }

    /// A PNG that is `shrink` times smaller each way. Slanting edges are drawn large and shrunk, to smooth them.
    pub(super) fn png(&self, shrink: usize) -> Result<Vec<u8>> {
        let width = self.width / shrink;
        let height = self.height / shrink;
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
        // A reader that sees this knows that the first colour of the palette is the dead one.
        encoder.add_text_chunk("Software".into(), "gliderlab".into()).map_err(io::Error::other)?;
        if shrink == 1 {
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_palette(self.palette.map(|color| color.0).concat());
        } else {
            encoder.set_color(png::ColorType::Rgb);
        }
        let mut writer = encoder.write_header().map_err(io::Error::other)?;
        let mut rows = writer.stream_writer_with_size(PNG_CHUNK).map_err(io::Error::other)?;
        for y in 0..height {
            yield_to_host();
            match shrink {
                1 => rows.write_all(&self.pixels[y * width..][..width])?,
                _ => rows.write_all(&Vec::from_iter((0..width).flat_map(|x| self.mean(x, y, shrink))))?,
            }
        }
        rows.finish().and_then(|()| writer.finish()).map_err(io::Error::other)?;
        Ok(bytes)
    }

    fn mean(&self, x: usize, y: usize, side: usize) -> [u8; 3] {
        let block = (0..side).flat_map(|row| &self.pixels[(y * side + row) * self.width + x * side..][..side]);
        let colors = block.map(|&pixel| self.palette[usize::from(pixel)].0);
        let sums = colors.fold([0; 3], |sums, color| [0, 1, 2].map(|at| sums[at] + usize::from(color[at])));
        sums.map(|sum| (sum / (side * side)) as u8)
    }
}
