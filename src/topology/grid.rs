//! The shape and size of a world.

use super::Edges;
use crate::{Error, Result};

/// The longest side of a grid. Golly has the same limit, so it can read every grid that we write.
pub(super) const MAX_SIDE: u64 = 2_000_000_000;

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
/// assert_eq!(torus.describe(), "a 30x20 torus");
/// # Ok::<(), gliderlab::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Topology {
    pub(super) shape: Shape,
    /// 0 is infinite.
    pub(super) width: i64,
    /// 0 is infinite.
    pub(super) height: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Shape {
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
pub(super) enum Axis {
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

    pub(super) fn new(shape: Shape, width: u64, height: u64) -> Result<Self> {
        if width.max(height) > MAX_SIDE {
            return Err(side_too_long());
        }
        if width == 0 && height == 0 && matches!(shape, Shape::Walls | Shape::Torus) {
            return Ok(Self::plane());
        }
        if width.min(height) == 0 && !matches!(shape, Shape::Walls | Shape::Torus) {
            return Err(Error::invalid(
                "this grid needs both its sizes; only a plain :P or :T can have an infinite side",
            ));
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

    /// The world in plain words, such as "a 30x20 torus".
    pub fn describe(&self) -> String {
        let Self { width, height, .. } = *self;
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

pub(super) fn side_too_long() -> Error {
    Error::limit("a side of a grid can be at most 2,000,000,000 cells")
}
