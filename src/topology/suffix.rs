//! Golly's suffix for a grid, as in `:T100,80` and `:K30*+1,20`.

use std::fmt;
use std::str::FromStr;

use super::grid::{Axis, MAX_SIDE, Shape, Topology, side_too_long};
use crate::error::quoted;
use crate::{Error, Result};

impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { width, height, .. } = *self;
        let twist = |shifted| if shifted { "*+1" } else { "*" };
        match self.shape {
            Shape::Plane => Ok(()),
            Shape::Walls => write!(f, ":P{width},{height}"),
            Shape::Torus => write!(f, ":T{width},{height}"),
            Shape::ShiftedTorus(Axis::X, shift) => write!(f, ":T{width}{shift:+},{height}"),
            Shape::ShiftedTorus(Axis::Y, shift) => write!(f, ":T{width},{height}{shift:+}"),
            Shape::KleinBottle { reflects: Axis::X, shifted } => write!(f, ":K{width}{},{height}", twist(shifted)),
            Shape::KleinBottle { reflects: Axis::Y, shifted } => write!(f, ":K{width},{height}{}", twist(shifted)),
            Shape::CrossSurface => write!(f, ":C{width},{height}"),
            Shape::Sphere => write!(f, ":S{width}"),
        }
    }
}

impl FromStr for Topology {
    type Err = Error;

    /// Reads a suffix, with or without its colon.
    fn from_str(text: &str) -> Result<Self> {
        let compact: String = text.split_whitespace().collect();
        let suffix = compact.strip_prefix(':').unwrap_or(&compact);
        parse_suffix(suffix).map_err(|error| error.at(format_args!("grid {}", quoted(text))))
    }
}

fn parse_suffix(suffix: &str) -> Result<Topology> {
    let mut characters = suffix.chars();
    let Some(letter) = characters.next().map(|letter| letter.to_ascii_uppercase()) else {
        return Ok(Topology::plane());
    };
    if !"PTKCS".contains(letter) {
        return Err(Error::invalid(
            "a grid starts with P (dead edges), T (torus), K (Klein bottle), C (cross-surface) or S (sphere), \
             as in :T100,80",
        ));
    }
    let (x, y) = match characters.as_str().split_once(',') {
        Some(_) if letter == 'S' => return Err(Error::invalid("a sphere has one size, as in :S100")),
        Some((x, y)) if !y.is_empty() => (Side::parse(x)?, Side::parse(y)?),
        _ => {
            let x = Side::parse(characters.as_str().trim_end_matches(','))?;
            (x, Side { length: x.length, ..Side::default() })
        }
    };
    if letter != 'K' && (x.twisted || y.twisted) {
        return Err(Error::invalid("only a Klein bottle (:K) takes a *"));
    }
    if !matches!(letter, 'T' | 'K') && (x.shift != 0 || y.shift != 0) {
        return Err(Error::invalid("only a torus (:T) or a Klein bottle (:K) takes a shift"));
    }
    if x.shift != 0 && y.shift != 0 {
        return Err(Error::invalid("only one of the two sizes can have a shift"));
    }
    let shape = match letter {
        'P' => Shape::Walls,
        'T' if x.shift != 0 => Shape::ShiftedTorus(Axis::X, x.shift),
        'T' if y.shift != 0 => Shape::ShiftedTorus(Axis::Y, y.shift),
        'T' => Shape::Torus,
        'K' => klein_bottle(x, y)?,
        'C' => Shape::CrossSurface,
        _ => Shape::Sphere,
    };
    Topology::new(shape, x.length, y.length)
}

fn klein_bottle(x: Side, y: Side) -> Result<Shape> {
    if x.twisted && y.twisted {
        return Err(Error::invalid("a Klein bottle has one *; :C twists both pairs of edges"));
    }
    let (reflects, twisted) = if x.twisted { (Axis::X, x) } else { (Axis::Y, y) };
    if [x, y].iter().any(|side| side.shift != 0 && !side.twisted) {
        return Err(Error::invalid("the shift of a Klein bottle goes after the *, as in :K100*+1,80"));
    }
    // As in Golly, any shift means +1, and an odd side has none.
    Ok(Shape::KleinBottle { reflects, shifted: twisted.shift != 0 && twisted.length.is_multiple_of(2) })
}

/// One of a suffix's two sizes with its marks, such as `30*+1`.
#[derive(Clone, Copy, Default)]
struct Side {
    length: u64,
    twisted: bool,
    shift: i64,
}

impl Side {
    fn parse(text: &str) -> Result<Self> {
        let malformed = || Error::invalid("the sizes are whole numbers, width first, as in :T100,80 or :T100+5,80");
        let (digits, marks) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
        let length: u64 = if digits.is_empty() { 0 } else { digits.parse().map_err(|_| side_too_long())? };
        if length > MAX_SIDE {
            return Err(side_too_long());
        }
        let (twisted, shift) = marks.strip_prefix('*').map_or((false, marks), |rest| (true, rest));
        let shift: i64 = match shift.chars().next() {
            None => 0,
            Some('+' | '-') if !digits.is_empty() => shift.parse().map_err(|_| malformed())?,
            Some(_) => return Err(malformed()),
        };
        Ok(Self { length, twisted, shift: shift.checked_rem(length as i64).unwrap_or(shift) })
    }
}
