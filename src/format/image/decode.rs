//! The pixels of a PNG, PBM, PGM or PPM file.

use std::io::{self, BufRead, Seek};

use image::codecs::pnm::{PnmDecoder, PnmSubtype};
use image::{ImageDecoder, ImageError};

use crate::limits::check_memory;
use crate::{Error, Result};

/// Red, green, blue and opacity, from 0 to 65535.
pub(super) type Color = [u16; 4];

pub(super) const WHITE: Color = [u16::MAX; 4];

/// What the kind of file says of its colours.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Any,
    /// Black is alive.
    Bitmap,
    /// gliderlab drew it, so the first colours of the palette are those of the states.
    Rendered,
}

pub(super) struct Pixels {
    pub width: u32,
    pub height: u32,
    pub origin: Origin,
    pub palette: Vec<Color>,
    /// Packed rows, with the highest bit first.
    bytes: Vec<u8>,
    channels: usize,
    bits: usize,
}

/// An error of the stream comes out as it went in.
fn unread(error: io::Error) -> Error {
    if error.kind() == io::ErrorKind::UnexpectedEof { Error::invalid("the image ends early") } else { error.into() }
}

fn damaged_png(error: png::DecodingError) -> Error {
    match error {
        png::DecodingError::IoError(error) => unread(error),
        png::DecodingError::LimitsExceeded => Error::limit("the image needs more than the memory budget"),
        _ => Error::invalid(format!("the image cannot be read ({error})")),
    }
}

fn damaged_pnm(error: ImageError) -> Error {
    match error {
        ImageError::IoError(error) => unread(error),
        _ => Error::invalid(format!("the image cannot be read ({error})")),
    }
}

/// The memory for an image's pixels, if they fit the budget beside the cells and the decoder's own rows.
fn check_size(width: u32, height: u32, bits_per_pixel: usize, memory: u64) -> Result<usize> {
    const DECODER_ROWS: u128 = 4;
    if width == 0 || height == 0 {
        return Err(Error::invalid("the image has no pixels"));
    }
    let row = (u128::from(width) * bits_per_pixel as u128).div_ceil(8);
    let needs = row * (u128::from(height) + DECODER_ROWS) + u128::from(width) * u128::from(height) / 5;
    check_memory(|| format!("an image of {width} by {height} pixels"), needs, memory.min(isize::MAX as u64))?;
    Ok((row * u128::from(height)) as usize)
}

impl Pixels {
    pub fn of_png(input: impl BufRead + Seek, memory: u64) -> Result<Self> {
        let limits = png::Limits { bytes: usize::try_from(memory).unwrap_or(usize::MAX) };
        let mut decoder = png::Decoder::new_with_limits(input, limits);
        decoder.set_ignore_iccp_chunk(true);
        let header = decoder.read_header_info().map_err(damaged_png)?;
        let length = check_size(header.width, header.height, header.bits_per_pixel(), memory)?;
        let mut reader = decoder.read_info().map_err(damaged_png)?;
        let mut bytes = vec![0; length];
        let frame = reader.next_frame(&mut bytes).map_err(damaged_png)?;

        let info = reader.info();
        if (frame.width, frame.height) != info.size() {
            return Err(Error::invalid("the first frame of the image is not of its full size"));
        }
        let is_indexed = info.color_type == png::ColorType::Indexed;
        let colors = info.palette.as_deref().filter(|_| is_indexed).unwrap_or_default().chunks_exact(3);
        let opacities = info.trns.as_deref().unwrap_or_default().iter().copied().chain(std::iter::repeat(u8::MAX));
        let widen = |(rgb, opacity): (&[u8], u8)| [rgb[0], rgb[1], rgb[2], opacity].map(|it| u16::from(it) * 257);
        let palette: Vec<Color> = colors.zip(opacities).map(widen).collect();
        let is_ours = info.uncompressed_latin1_text.iter().any(|it| it.keyword == "Software" && it.text == "gliderlab");
        let origin = match (is_ours, palette.len()) {
            (false, _) => Origin::Any,
            (true, 2..) => Origin::Rendered,
            (true, _) => return Err(Error::unsupported("a picture of hexagons or of space-time cannot be read back")),
        };
        let channels = info.color_type.samples();
        Ok(Self {
            width: info.width,
            height: info.height,
            origin,
            palette,
            bytes,
            channels,
            bits: info.bit_depth as usize,
        })
    }

    pub fn of_pnm(input: impl BufRead, memory: u64) -> Result<Self> {
        let decoder = PnmDecoder::new(input).map_err(damaged_pnm)?;
        let (width, height) = decoder.dimensions();
        let origin = if matches!(decoder.subtype(), PnmSubtype::Bitmap(_)) { Origin::Bitmap } else { Origin::Any };
        let channels = usize::from(decoder.color_type().channel_count());
        let bits = usize::from(decoder.color_type().bits_per_pixel()) / channels;
        let mut bytes = vec![0; check_size(width, height, channels * bits, memory)?];
        decoder.read_image(&mut bytes).map_err(damaged_pnm)?;
        if bits == 16 {
            bytes.as_chunks_mut().0.iter_mut().for_each(|sample| *sample = u16::from_ne_bytes(*sample).to_be_bytes());
        }
        Ok(Self { width, height, origin, palette: Vec::new(), bytes, channels, bits })
    }

    /// The value of one channel, or the index into the palette.
    pub fn sample(&self, x: u32, y: u32, channel: usize) -> u16 {
        let row = &self.bytes[self.bytes.len() / self.height as usize * y as usize..];
        let bit = (u64::from(x) * self.channels as u64 + channel as u64) * self.bits as u64;
        let at = (bit / 8) as usize;
        match self.bits {
            16 => u16::from_be_bytes([row[at], row[at + 1]]),
            bits => u16::from(row[at]) >> (8 - bits - bit as usize % 8) & ((1 << bits) - 1),
        }
    }

    /// A pixel that cannot be seen is the same whatever its colour.
    pub fn color(&self, x: u32, y: u32) -> Color {
        let level = |channel| self.sample(x, y, channel) * (u16::MAX / (u16::MAX >> (16 - self.bits)));
        let color = match self.channels {
            _ if !self.palette.is_empty() => {
                self.palette.get(usize::from(self.sample(x, y, 0))).copied().unwrap_or(WHITE)
            }
            1 | 2 => [level(0), level(0), level(0), if self.channels == 2 { level(1) } else { u16::MAX }],
            _ => [level(0), level(1), level(2), if self.channels == 4 { level(3) } else { u16::MAX }],
        };
        if color[3] == 0 { [0; 4] } else { color }
    }
}
