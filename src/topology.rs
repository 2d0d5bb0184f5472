//! The shape of the world: the endless plane, or a grid with walls or joined edges.

use std::fmt;
use std::str::FromStr;

use crate::error::quoted;
use crate::{Error, Result};

/// The longest side of a grid. Golly has the same limit, so it can read every grid that we write.
const MAX_SIDE: u64 = 2_000_000_000;

/// What lies beyond the edge of a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// There is no edge: the world is the endless plane.
    None,
    /// Cells beyond the edge are always dead.
    Dead,
    /// Each edge is joined straight to the opposite one.
    Wrap,
    /// The edges are joined with a shift, a reflection or a turn: a shifted torus, a Klein bottle, a
    /// cross-surface or a sphere.
    Twisted,
}

impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::None => "none",
            Self::Dead => "dead",
            Self::Wrap => "wrap",
            Self::Twisted => "twisted",
        })
    }
}

impl FromStr for Edges {
    type Err = Error;

    /// Reads `wrap`, `dead` or `none`. Twisted edges need a grid suffix to say how they join.
    fn from_str(text: &str) -> Result<Self> {
        let named = |edges: &Self| edges.to_string().eq_ignore_ascii_case(text.trim());
        let edges = [Self::Wrap, Self::Dead, Self::None].into_iter().find(named);
        edges.ok_or_else(|| Error::invalid(format!("edges are wrap, dead or none, not {}", quoted(text))))
    }
}

/// The shape and size of a world, written as Golly's rule suffix: `:T100,80` is a torus.
///
/// The default is the endless plane, which prints as the empty string, so that
/// `format!("{rule}{topology}")` is always a complete rule string.
///
/// ```
/// use gliderlab::Topology;
///
/// let torus: Topology = ":T30,20".parse()?;
/// assert_eq!(torus.top_left(), (-15, -10));
/// assert_eq!(torus.locate(15, 0), Some((-15, 0)));
/// # Ok::<(), gliderlab::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Topology {
    shape: Shape,
    /// 0 is infinite.
    width: i64,
    /// 0 is infinite.
    height: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Shape {
    #[default]
    Plane,
    Walls,
    Torus,
    /// Crossing the bottom adds the shift to x, or crossing the right edge adds it to y.
    ShiftedTorus(Axis, i64),
    /// The coordinate along the axis is reflected, and moved back by one if `shifted`.
    KleinBottle {
        reflects: Axis,
        shifted: bool,
    },
    CrossSurface,
    Sphere,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Axis {
    X,
    Y,
}

impl Topology {
    /// The endless plane.
    pub fn plane() -> Self {
        Self::default()
    }

    /// A board with dead cells beyond its edges. A side of 0 is infinite.
    pub fn walls(width: u64, height: u64) -> Result<Self> {
        Self::new(Shape::Walls, width, height)
    }

    /// A board whose opposite edges are joined. A side of 0 is infinite.
    pub fn torus(width: u64, height: u64) -> Result<Self> {
        Self::new(Shape::Torus, width, height)
    }

    /// A world with the given kind of edges. The plane ignores the size, and twisted edges are refused.
    pub fn with_edges(edges: Edges, width: u64, height: u64) -> Result<Self> {
        match edges {
            Edges::None => Ok(Self::plane()),
            Edges::Dead => Self::walls(width, height),
            Edges::Wrap => Self::torus(width, height),
            Edges::Twisted => Err(Error::invalid("twisted edges need a grid suffix, such as :K100*,80")),
        }
    }

    fn new(shape: Shape, width: u64, height: u64) -> Result<Self> {
        if width.max(height) > MAX_SIDE {
            return Err(side_too_long());
        }
        if width == 0 && height == 0 && matches!(shape, Shape::Walls | Shape::Torus) {
            return Ok(Self::plane());
        }
        if width.min(height) == 0 && !matches!(shape, Shape::Walls | Shape::Torus) {
            return Err(Error::invalid("only a plain :P or :T grid can have an infinite side"));
        }
        Ok(Self { shape, width: width as i64, height: height as i64 })
    }

    /// The number of columns, or `None` if there is no end to them.
    pub fn width(&self) -> Option<u64> {
        (self.width > 0).then_some(self.width as u64)
    }

    /// The number of rows, or `None` if there is no end to them.
    pub fn height(&self) -> Option<u64> {
        (self.height > 0).then_some(self.height as u64)
    }

    /// Whether the world is infinite both ways.
    pub fn is_plane(&self) -> bool {
        self.shape == Shape::Plane
    }

    /// Whether the world is finite both ways.
    pub fn is_bounded(&self) -> bool {
        self.width > 0 && self.height > 0
    }

    /// What lies beyond the finite sides.
    pub fn edges(&self) -> Edges {
        match self.shape {
            Shape::Plane => Edges::None,
            Shape::Walls => Edges::Dead,
            Shape::Torus => Edges::Wrap,
            _ => Edges::Twisted,
        }
    }

    /// The first cell of the grid, which is centred on the origin. It is 0 on an infinite axis.
    #[inline]
    pub fn top_left(&self) -> (i64, i64) {
        (-(self.width / 2), -(self.height / 2))
    }

    /// The cell that a neighbour reads at (`x`, `y`), or `None` beyond a wall.
    ///
    /// The position must be on the grid or at most one step outside it.
    #[inline]
    pub fn locate(&self, x: i64, y: i64) -> Option<(i64, i64)> {
        let (left, top) = self.top_left();
        let off_x = self.width > 0 && !(left..left + self.width).contains(&x);
        let off_y = self.height > 0 && !(top..top + self.height).contains(&y);
        if !off_x && !off_y {
            return Some((x, y));
        }
        let (column, row) = self.cross_edge(x - left, y - top, off_x, off_y)?;
        let wrap = |at: i64, side: i64| if side == 0 || (0..side).contains(&at) { at } else { at.rem_euclid(side) };
        Some((left + wrap(column, self.width), top + wrap(row, self.height)))
    }

    /// Shifts, reflects or turns a position outside the grid, counted from the top left, ready to be wrapped.
    #[inline]
    fn cross_edge(&self, x: i64, y: i64, off_x: bool, off_y: bool) -> Option<(i64, i64)> {
        let (last_x, last_y) = (self.width - 1, self.height - 1);
        Some(match self.shape {
            Shape::Walls => return None,
            Shape::ShiftedTorus(Axis::X, shift) if off_y => (x + shift * y.signum(), y),
            Shape::ShiftedTorus(Axis::Y, shift) if off_x => (x, y + shift * x.signum()),
            Shape::KleinBottle { reflects: Axis::X, shifted } if off_y => (last_x - i64::from(shifted) - x, y),
            Shape::KleinBottle { reflects: Axis::Y, shifted } if off_x => (x, last_y - i64::from(shifted) - y),
            Shape::CrossSurface | Shape::Sphere if off_x && off_y => (x.clamp(0, last_x), y.clamp(0, last_y)),
            Shape::CrossSurface if off_x => (x, last_y - y),
            Shape::CrossSurface => (last_x - x, y),
            Shape::Sphere => (y.clamp(0, last_y), x.clamp(0, last_x)),
            _ => (x, y),
        })
    }

    /// The world in plain words, such as "a 30x20 torus".
    pub fn describe(&self) -> String {
        let (width, height) = (self.width, self.height);
        // Eight, eleven and eighteen start with a vowel, and so do their thousands.
        let leading = width / 1000i64.pow(width.max(1).ilog(1000));
        let a = if matches!(leading, 8 | 11 | 18 | 80..90 | 800..900) { "an" } else { "a" };
        match self.shape {
            Shape::Plane => "the endless plane".into(),
            Shape::Walls if width == 0 => format!("an endless strip {height} high, with dead edges"),
            Shape::Walls if height == 0 => format!("an endless strip {width} wide, with dead edges"),
            Shape::Torus if width == 0 => format!("an endless tube {height} high"),
            Shape::Torus if height == 0 => format!("an endless tube {width} wide"),
            Shape::Walls => format!("{a} {width}x{height} board with dead edges"),
            Shape::Torus => format!("{a} {width}x{height} torus"),
            Shape::ShiftedTorus(_, shift) => format!("{a} {width}x{height} torus, shifted by {shift}"),
            Shape::KleinBottle { .. } => format!("{a} {width}x{height} Klein bottle"),
            Shape::CrossSurface => format!("{a} {width}x{height} cross-surface"),
            Shape::Sphere => format!("{a} {width}x{height} sphere"),
        }
    }
}

fn side_too_long() -> Error {
    Error::limit("a side of a grid can be at most 2,000,000,000 cells")
}

impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height) = (self.width, self.height);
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

#[cfg(test)]
mod tests {
    use super::*;

    fn grid(text: &str) -> Topology {
        text.parse().unwrap()
    }

    #[test]
    fn suffixes_print_in_gollys_canonical_form() {
        let cases = [
            (":t10", ":T10,10"),
            ("P3, 4", ":P3,4"),
            (":T10,", ":T10,10"),
            (":T,10", ":T0,10"),
            (":T10+13,8", ":T10+3,8"),
            (":T10,8-9", ":T10,8-1"),
            (":T10+10,8", ":T10,8"),
            (":K10,8", ":K10,8*"),
            (":K10*+3,8", ":K10*+1,8"),
            (":K9*+1,8", ":K9*,8"),
            (":C10", ":C10,10"),
            (":s7", ":S7"),
            (":P0,0", ""),
            (":T", ""),
            (":", ""),
        ];
        for (text, canonical) in cases {
            assert_eq!(grid(text).to_string(), canonical);
            assert_eq!(grid(canonical), grid(text));
        }
    }

    #[test]
    fn grids_are_put_into_words() {
        let words = [":T8", ":P180,2", ":S11000", ":T0,8"].map(|text| grid(text).describe());
        let expected =
            ["an 8x8 torus", "a 180x2 board with dead edges", "an 11000x11000 sphere", "an endless tube 8 high"];
        assert_eq!(words, expected);
    }

    #[test]
    fn malformed_suffixes_are_explained() {
        let cases = [
            (":X10", "starts with P"),
            (":S10,10", "one size"),
            (":T10x10", "whole numbers"),
            (":T-5,5", "whole numbers"),
            (":T5,5,5", "whole numbers"),
            (":T10*,8", "Klein"),
            (":P10+1,8", "takes a shift"),
            (":T10+1,8+1", "only one"),
            (":T10+1,0", "infinite"),
            (":K0,8", "infinite"),
            (":K10*,8*", "one *"),
            (":K10*,8+1", "after the *"),
            (":T2000000001,1", "at most"),
            (":T99999999999999999999999", "at most"),
        ];
        for (text, cause) in cases {
            let message = text.parse::<Topology>().unwrap_err().to_string();
            assert!(message.contains(cause) && message.contains(text), "{message}");
        }
    }

    #[test]
    fn neighbours_beyond_an_edge_are_read_from_the_joined_one() {
        // Positions count from the top left cell.
        let cases = [
            (":P6,4", (6, 1), None),
            (":P0,4", (-1000, 3), Some((-1000, 3))),
            (":T6,4", (-1, 4), Some((5, 0))),
            (":T0,4", (-1000, -1), Some((-1000, 3))),
            (":T6+2,4", (5, 4), Some((1, 0))),
            (":T6+2,4", (0, -1), Some((4, 3))),
            (":T6,4+1", (6, 3), Some((0, 0))),
            (":K6*,4", (1, -1), Some((4, 3))),
            (":K6*+1,4", (5, 4), Some((5, 0))),
            (":K6,4*", (-1, 0), Some((5, 3))),
            (":C6,4", (6, 1), Some((0, 2))),
            (":C6,4", (6, 4), Some((5, 3))),
            (":S5", (3, -1), Some((0, 3))),
            (":S5", (5, 1), Some((1, 4))),
        ];
        for (text, (x, y), expected) in cases {
            let (left, top) = grid(text).top_left();
            let found = grid(text).locate(left + x, top + y).map(|(x, y)| (x - left, y - top));
            assert_eq!(found, expected, "{text} at {x},{y}");
        }
    }
}
