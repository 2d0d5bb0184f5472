//! Parsers for the values of options.

use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use gliderlab::{BigInt, Rect, parse_count};

/// The names that `--format` takes.
pub const FORMATS: [&str; 8] = ["rle", "cells", "mc", "life106", "csv", "json", "npy", "apgcode"];

/// Reads one of these names, which the help lists and shells complete.
pub fn one_of<T>(names: impl IntoIterator<Item = &'static str>) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = gliderlab::Error> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}

/// Reads `WxH`, or one number for a square.
pub fn parse_size(text: &str) -> Result<(u64, u64), String> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text| parse_u64(text).map_err(|_| "write the width and the height, as in 100x80".to_owned());
    Ok((side(width)?, side(height)?))
}

/// Reads a count in any of the spellings of `--gens`, if it fits in 64 bits.
pub fn parse_u64(text: &str) -> Result<u64, String> {
    let count = parse_count(text).map_err(|error| error.to_string())?;
    count.try_into().map_err(|_| "the number must be below 2^64".to_owned())
}

/// Reads `0.35` or `35%`. The library checks the range.
pub fn parse_fraction(text: &str) -> Result<f64, String> {
    let number = text.strip_suffix('%').map_or_else(|| text.parse(), |percent| format!("{percent}e-2").parse());
    number.map_err(|_| "write a number from 0 to 1, such as 0.35".to_owned())
}

/// Reads so many whole numbers with commas between them.
pub fn parse_numbers<const N: usize>(text: &str) -> Option<[BigInt; N]> {
    let number = |text: &str| text.trim().parse().ok().filter(|number: &BigInt| number.bits() <= 1024);
    text.split(',').map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// Reads `X,Y,W,H`.
pub fn parse_area(text: &str) -> Result<Rect, String> {
    let [x, y, width, height] =
        parse_numbers(text).ok_or("write the left, top, width and height, as in -20,-10,40,20")?;
    Ok(Rect::new(x, y, width, height))
}

/// Reads the path of a folder that exists.
pub fn parse_folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("there is no such folder")
}
