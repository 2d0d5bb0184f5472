//! The kinds of edge, by the names that users give them.

use std::fmt;
use std::str::FromStr;

use crate::error::quoted;
use crate::{Error, Result};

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
