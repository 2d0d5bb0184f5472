//! Pattern files: detection, and one reader and writer for each format.
//!
//! Input passes through its stages as a stream. [`input`] unpacks and decodes it, [`cleanup`] undoes what copying did
//! to it, [`detect`] looks ahead for where a pattern starts and in which format, and that format's reader fills in a
//! [`draft::Draft`]. [`surroundings`] accounts for every other line. [`overrides`] then applies the user's choices and
//! puts the cells on their grid. Images and arrays go from [`input`] straight to their readers. [`import`] runs those
//! stages, and [`mod@export`] chooses among the writers.

pub(crate) mod apgcode;
mod area;
mod bundle;
mod canvas;
mod cleanup;
mod detect;
mod differences;
mod draft;
mod export;
mod file;
mod fit;
mod image;
mod import;
mod input;
mod life;
mod listing;
mod load;
mod macrocell;
mod matrix;
mod mcell;
mod metered;
mod overrides;
mod pattern_text;
mod picture;
mod read_options;
mod rle;
mod rows;
pub(crate) mod soup;
pub(crate) mod soup_symmetry;
mod strings;
mod surroundings;
mod symbols;
mod text;
mod text_style;

use std::fmt;
use std::path::Path;
use std::str::FromStr;

#[cfg(feature = "lab")]
pub(crate) use bundle::Bundle;
pub(crate) use export::export;
pub use file::{Metadata, PatternFile};
#[cfg(feature = "lab")]
pub(crate) use input::ZIP_MAGIC;
pub(crate) use matrix::errors::{check_states, place, ragged_row};
pub(crate) use metered::Metered;
#[cfg(feature = "lab")]
pub(crate) use overrides::Overrides;
pub use read_options::ReadOptions;

use crate::error::quoted;
use crate::{Error, Result};

/// A way to write a pattern down. It parses from, and prints as, a short name such as `rle` or `mc`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, with Golly's line for the position and generation.
    Rle,
    /// A picture made of characters: `.` is dead and `O` is alive.
    Cells,
    /// Golly's quadtree, which holds patterns with too many cells to list.
    Macrocell,
    /// One pair of coordinates on each line.
    Life106,
    /// A matrix with one row on each line.
    Csv,
    /// A matrix as a list of lists.
    Json,
    /// Catagolue's name for a still life, oscillator or spaceship.
    Apgcode,
    /// Blocks of `.` and `*` with positions. It is read, but not written.
    Life105,
    /// Mirek's Cellebration. It is read, but not written.
    MCell,
    /// A matrix as NumPy saves it.
    Npy,
    /// An image. It is read here, and written by [`render`](crate::render).
    Png,
    /// An image in PBM, PGM or PPM. It is read, but not written.
    Pnm,
}

/// Each format with its name and its extensions.
const FORMATS: [(Format, &str, &[&str]); 12] = [
    (Format::Rle, "rle", &["rle"]),
    (Format::Cells, "cells", &["cells", "txt"]),
    (Format::Macrocell, "mc", &["mc"]),
    (Format::Life106, "life106", &["lif", "life"]),
    (Format::Csv, "csv", &["csv"]),
    (Format::Json, "json", &["json"]),
    (Format::Apgcode, "apgcode", &["apgcode"]),
    (Format::Life105, "life105", &["lif"]),
    (Format::MCell, "mcell", &["mcl"]),
    (Format::Npy, "npy", &["npy"]),
    (Format::Png, "png", &["png"]),
    (Format::Pnm, "pnm", &["pbm", "pgm", "ppm", "pnm"]),
];

impl Format {
    /// The format that a file of this name is written in. A last `.gz` is passed over.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let extension = strings::extension(&path.file_name().unwrap_or_default().to_string_lossy());
        let found = FORMATS.iter().find(|(format, _, known)| format.is_writable() && known.contains(&&*extension));
        found.map(|(format, ..)| *format).ok_or_else(|| {
            let advice = "end it in .rle, .cells, .mc, .lif, .csv, .json, .npy or .apgcode, or name the format";
            Error::invalid(format!("the file's name does not say which format to write; {advice}")).at(path.display())
        })
    }

    pub(crate) fn is_writable(self) -> bool {
        !matches!(self, Self::Life105 | Self::MCell | Self::Png | Self::Pnm)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(FORMATS[*self as usize].1)
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().to_ascii_lowercase();
        let name = if name == "macrocell" { "mc" } else { &name };
        let found = FORMATS.iter().find(|(_, known, extensions)| *known == name || extensions.contains(&name));
        found.map(|(format, ..)| *format).ok_or_else(|| {
            let known = "rle, cells, mc, life106, csv, json, npy or apgcode";
            Error::invalid(format!("unknown format {}; choose {known}", quoted(text)))
        })
    }
}
