//! The shapes of neighbourhoods.

use std::fmt;

use crate::{Error, Result};

#[derive(Clone, PartialEq)]
pub(crate) enum Shape {
    Moore,
    VonNeumann,
    Circular,
    Euclidean,
    Checkerboard,
    AlignedCheckerboard,
    Cross,
    Saltire,
    Star,
    Hash,
    Hexagonal,
    Asterisk,
    Tripod,
    Triangular,
    Gaussian,
    Custom(Box<CustomShape>),
}

/// A shape that the rule spells out, after `@` or `W`.
#[derive(Clone, PartialEq)]
pub(crate) struct CustomShape {
    /// For the whole square, in reading order.
    weights: Vec<i8>,
    /// `H` or `L`, if the cells are hexagons or triangles.
    cell_form: Option<char>,
    spelling: String,
}

const LETTERED: [(char, Shape, &str); 15] = [
    ('M', Shape::Moore, "square"),
    ('N', Shape::VonNeumann, "diamond"),
    ('C', Shape::Circular, "disc"),
    ('2', Shape::Euclidean, "Euclidean disc"),
    ('B', Shape::Checkerboard, "checkerboard"),
    ('D', Shape::AlignedCheckerboard, "aligned checkerboard"),
    ('+', Shape::Cross, "cross"),
    ('X', Shape::Saltire, "saltire"),
    ('*', Shape::Star, "star"),
    ('#', Shape::Hash, "hash sign"),
    ('H', Shape::Hexagonal, "hexagon"),
    ('A', Shape::Asterisk, "asterisk"),
    ('3', Shape::Tripod, "tripod"),
    ('L', Shape::Triangular, "neighbourhood of triangles"),
    ('G', Shape::Gaussian, "square with Gaussian weights"),
];

impl Shape {
    /// Reads what follows the `N`, in capitals. It also gives the weights of the states, if there are any.
    pub(super) fn parse(text: &str, range: i64) -> Result<(Self, Option<Vec<u8>>)> {
        if let Some((_, shape, _)) = LETTERED.iter().find(|(letter, ..)| text.chars().eq([*letter])) {
            return Ok((shape.clone(), None));
        }
        let Some(data) = text.strip_prefix(['@', 'W']) else {
            let letters = String::from_iter(LETTERED.iter().map(|(letter, ..)| letter));
            return Err(Error::invalid(format!("after N comes one of {letters}, or @ or W with hex digits")));
        };
        let cell_form = data.chars().find(|letter| matches!(letter, 'H' | 'L'));
        let data = cell_form.map_or(data.to_owned(), |letter| data.replacen(letter, "", 1));
        let (mask, states) = data.split_once(',').map_or((data.as_str(), None), |(mask, rest)| (mask, Some(rest)));
        let weights = match text.starts_with('@') {
            true if states.is_some() => return Err(Error::invalid("only a W neighbourhood gives weights to states")),
            true => weights_from_bits(&hex_digits(mask)?, range),
            false => weights_from_numbers(&hex_digits(mask)?, range),
        }?;
        let spelling = format!("{}{data}{}", &text[..1], String::from_iter(cell_form));
        let shape = Self::Custom(Box::new(CustomShape { weights, cell_form, spelling }));
        Ok((shape, states.map(hex_digits).transpose()?))
    }

    pub(super) fn longest_range(&self) -> i64 {
        match self {
            Self::Triangular => 250,
            Self::Gaussian => 50,
            _ => 500,
        }
    }

    /// How far it reaches along either axis.
    pub(super) fn reach(&self, range: i64) -> i64 {
        if *self == Self::Triangular { 2 * range } else { range }
    }

    /// The weight of an offset within [`Self::reach`]. The centre has the one that keeps the shape regular.
    #[inline]
    pub(super) fn weight(&self, range: i64, x: i64, y: i64) -> i32 {
        let is_inside = match self {
            Self::Moore => true,
            Self::VonNeumann => x.abs() + y.abs() <= range,
            Self::Circular => x * x + y * y <= range * range + range,
            Self::Euclidean => x * x + y * y <= range * range,
            Self::Checkerboard => (x + y) % 2 != 0,
            Self::AlignedCheckerboard => (x + y) % 2 == 0,
            Self::Cross => x == 0 || y == 0,
            Self::Saltire => x.abs() == y.abs(),
            Self::Star => x == 0 || y == 0 || x.abs() == y.abs(),
            Self::Hash => x.abs() == 1 || y.abs() == 1,
            Self::Hexagonal => (x - y).abs() <= range,
            Self::Asterisk => x == 0 || y == 0 || x == y,
            Self::Tripod => x == 0 && y < 0 || y == 0 && x < 0 || x == y && x >= 0,
            Self::Triangular => y.abs() <= range && x.abs() <= 2 * range - y.abs() + i64::from(y < 0),
            Self::Gaussian => return ((range + 1 - x.abs()) * (range + 1 - y.abs())) as i32,
            Self::Custom(custom) => return custom.weights[((y + range) * (2 * range + 1) + x + range) as usize].into(),
        };
        is_inside.into()
    }

    /// What a live centre adds to the total beyond its [`Self::weight`], with `M1` or without.
    pub(super) fn center_correction(&self, range: i64, counts_center: bool) -> i32 {
        match self {
            Self::Custom(custom) if custom.spelling.starts_with('W') => 0,
            Self::Gaussian => counts_center.into(),
            _ => i32::from(counts_center) - self.weight(range, 0, 0),
        }
    }

    pub(super) fn is_weighted(&self) -> bool {
        matches!(self, Self::Custom(custom) if custom.spelling.starts_with('W')) || *self == Self::Gaussian
    }

    pub(super) fn has_triangles(&self) -> bool {
        matches!(self, Self::Custom(custom) if custom.cell_form == Some('L')) || *self == Self::Triangular
    }

    pub(super) fn has_hexagons(&self) -> bool {
        matches!(self, Self::Custom(custom) if custom.cell_form == Some('H'))
            || matches!(self, Self::Hexagonal | Self::Asterisk | Self::Tripod)
    }

    pub(super) fn name(&self) -> &'static str {
        LETTERED.iter().find(|(_, shape, _)| shape == self).map_or("custom neighbourhood", |(.., name)| name)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Custom(custom) => f.write_str(&custom.spelling),
            _ => LETTERED.iter().filter(|(_, shape, _)| shape == self).try_for_each(|(letter, ..)| letter.fmt(f)),
        }
    }
}

fn hex_digits(text: &str) -> Result<Vec<u8>> {
    let digit = |letter: char| letter.to_digit(16).ok_or_else(|| Error::invalid(format!("{letter:?} is no hex digit")));
    text.chars().map(|letter| Ok(digit(letter)? as u8)).collect()
}

fn weights_from_bits(digits: &[u8], range: i64) -> Result<Vec<i8>> {
    let wanted = (range * (range + 1)) as usize;
    if digits.len() != wanted {
        return Err(Error::invalid(format!("at range {range}, @ takes {wanted} hex digits, not {}", digits.len())));
    }
    let mut weights = Vec::from_iter(digits.iter().flat_map(|digit| [3, 2, 1, 0].map(|bit| (digit >> bit & 1) as i8)));
    weights.insert(weights.len() / 2, 0);
    Ok(weights)
}

/// The top bit of each number is its sign.
fn weights_from_numbers(digits: &[u8], range: i64) -> Result<Vec<i8>> {
    let cells = (2 * range as usize + 1).pow(2);
    let signed = |first: u8, size: u8| if first < 8 { size as i8 } else { -(size as i8) };
    if digits.len() == cells {
        Ok(digits.iter().map(|&digit| signed(digit, digit % 8)).collect())
    } else if digits.len() == 2 * cells {
        Ok(digits.chunks(2).map(|pair| signed(pair[0], pair[0] % 8 * 16 + pair[1])).collect())
    } else {
        let count = digits.len();
        Err(Error::invalid(format!("at range {range}, W takes {cells} or {} hex digits, not {count}", 2 * cells)))
    }
}
