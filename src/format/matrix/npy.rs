//! NumPy's `.npy` files.

use std::io::{self, Read, Write};

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar, WriteOptions, WriterBuilder};

use super::errors::{not_a_state, place};
use crate::format::canvas::Canvas;
use crate::format::draft::Draft;
use crate::format::input::{MAX_INPUT, too_much_input};
use crate::format::listing::Listing;
use crate::limits::check_memory;
use crate::{Error, Pattern, Result};

/// NumPy's own limit.
const LONGEST_HEADER: usize = 10_000;

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the .npy file is damaged ({cause})"))
}

fn read_exact(input: &mut impl Read, bytes: &mut [u8]) -> Result<()> {
    input.read_exact(bytes).map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => Error::invalid("the .npy file ends early"),
        _ => error.into(),
    })
}

fn not_numbers() -> Error {
    Error::unsupported("the array must hold integers, booleans or floats")
}

/// The parser allocates, recurses and multiplies as the header tells it, so it gets only headers that are harmless.
fn read_header(input: &mut impl Read) -> Result<NpyHeader> {
    let mut bytes = vec![0; 12];
    read_exact(input, &mut bytes)?;
    let start = if bytes[6] == 1 { 10 } else { 12 };
    let length = bytes[8..start].iter().rev().fold(0, |length, &byte| length << 8 | usize::from(byte));
    if !(2..=LONGEST_HEADER).contains(&length) {
        return Err(damaged(format_args!("its header claims {length} bytes")));
    }
    bytes.resize(start + length, 0);
    read_exact(input, &mut bytes[12..])?;
    let text = String::from_utf8_lossy(&bytes[start..]);
    if text.matches(['(', '[', '{']).count() > 2 {
        return Err(not_numbers());
    }
    let shape =
        text.split_once('(').and_then(|(_, rest)| rest.split_once(')')).ok_or_else(|| damaged("it has no shape"))?.0;
    let mut sides = shape.split(',').map(str::trim).filter(|side| !side.is_empty());
    sides.try_fold(1u64, |cells, side| {
        match side.parse::<u64>().map_err(|_| damaged("its shape is not of whole numbers"))? {
            0 => Err(Error::invalid("the array has no cells")),
            side => cells.checked_mul(side).ok_or_else(too_much_input),
        }
    })?;
    NpyHeader::from_reader(&bytes[..]).map_err(|_| damaged("its header cannot be read"))
}

/// Rust has no float of 16 bits. Tiny values come out too large, which is as wrong for a cell.
fn half_float(bits: u16) -> f64 {
    let size = (1.0 + f64::from(bits & 0x3ff) / 1024.0) * 2f64.powi(i32::from(bits >> 10 & 0x1f) - 15);
    match bits {
        0 | 0x8000 => 0.0,
        0x8001.. => -size,
        _ => size,
    }
}

/// The value of an item, whose bytes are in little-endian order.
fn value(kind: TypeChar, bytes: &[u8]) -> f64 {
    let bits = bytes.iter().rev().fold(0u128, |bits, &byte| bits << 8 | u128::from(byte));
    let unused = 128 - 8 * bytes.len() as u32;
    match (kind, bytes.len()) {
        (TypeChar::Int, _) => ((bits << unused) as i128 >> unused) as f64,
        (TypeChar::Float, 2) => half_float(bits as u16),
        (TypeChar::Float, 4) => f32::from_bits(bits as u32).into(),
        (TypeChar::Float, 8) => f64::from_bits(bits as u64),
        _ => bits as f64,
    }
}

pub(in crate::format) fn read(input: &mut impl Read, draft: &mut Draft) -> Result<Pattern> {
    let header = read_header(input)?;
    let DType::Plain(item) = header.dtype() else { return Err(not_numbers()) };
    let kind = item.type_char();
    let is_number = matches!(kind, TypeChar::Bool | TypeChar::Int | TypeChar::Uint | TypeChar::Float);
    let size = item.num_bytes().filter(|size| is_number && (1..=16).contains(size)).ok_or_else(not_numbers)?;
    if kind == TypeChar::Float && size > 8 {
        return Err(Error::unsupported("long doubles differ from one processor to another; save the array as uint8"));
    }
    let (boards, height, width) = match *header.shape() {
        [width] => (1, 1, width),
        [height, width] | [height, width, 1] => (1, height, width),
        [boards, height, width] => (boards, height, width),
        ref shape => {
            return Err(Error::invalid(format!("a board has 2 dimensions, but this array has {}", shape.len())));
        }
    };
    let bytes = u128::from(width * height) * size as u128;
    check_memory(|| format!("an array of {width} by {height} cells"), bytes, draft.overrides.memory)?;
    if bytes > MAX_INPUT.into() {
        return Err(too_much_input());
    } else if boards > 1 {
        draft.note(format!("read the first of the array's {boards} boards"));
    }

    let states = draft.begin_cells()?.count;
    let mut canvas = Canvas::new(draft.overrides.memory);
    let mut buffer = [0; 16];
    let mut next_value = || -> Result<f64> {
        read_exact(input, &mut buffer[..size])?;
        if item.endianness() == Endianness::Big {
            buffer[..size].reverse();
        }
        Ok(if buffer[..size] == [0; 16][..size] { 0.0 } else { value(kind, &buffer[..size]) })
    };
    let state = |value: f64, x: u64, y: u64| match value as u8 {
        state if f64::from(state) == value && u16::from(state) < states => Ok(state),
        _ => Err(not_a_state(&place(y as usize, x as usize), value, states)),
    };
    if header.order() == Order::C {
        for y in 0..height {
            canvas.start_row(0, y as i64);
            (0..width).try_for_each(|x| canvas.push(state(next_value()?, x, y)?))?;
            canvas.end_row()?;
        }
    } else {
        for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
            canvas.set(x as i64, y as i64, state(next_value()?, x, y)?)?;
            (1..boards).try_for_each(|_| next_value().map(drop))?;
        }
    }
    draft.set_board(width, height)?;
    canvas.finish()
}

/// Writes the states as bytes, row by row.
pub(in crate::format) fn write(listing: &Listing, out: &mut dyn Write) -> Result<()> {
    let shape = [listing.height, listing.width];
    let mut array = WriteOptions::<u8>::new().default_dtype().shape(&shape).writer(out).begin_nd()?;
    listing.for_each_row(&mut |states, _| Ok(array.extend(states.iter().copied())?))?;
    Ok(array.finish()?)
}
