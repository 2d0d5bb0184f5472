//! The things that a pattern is made of, as users see them.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use num_bigint::BigInt;

use super::kind::Kind;
use super::names::Names;
use crate::objects::{Motion, Part};
use crate::words::counted;
use crate::{Neighborhood, Rect, Rule};

/// One still life, oscillator, spaceship or gun, in its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Object {
    kind: Kind,
    apgcode: Option<String>,
    name: Option<&'static str>,
    motion: Motion,
    bounds: Rect,
    neighborhood: Neighborhood,
}

impl Object {
    pub(super) fn new(part: &Part, origin: &(BigInt, BigInt), rule: &Rule, names: &Names) -> Self {
        let Part { apgcode, motion, area } = part;
        Self {
            kind: Kind::of(*motion),
            apgcode: apgcode.as_deref().map(str::to_owned),
            name: apgcode.as_ref().and_then(|code| names.get(code, rule)),
            motion: *motion,
            bounds: Rect::new(&origin.0 + area.left, &origin.1 + area.top, area.width(), area.height()),
            neighborhood: rule.neighborhood(),
        }
    }

    pub(super) fn into_gun(self) -> Self {
        Self { kind: Kind::Gun, ..self }
    }

    /// A still life, an oscillator, a spaceship or a gun.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The canonical apgcode. A gun has none, and neither has an object that needs the edges of its grid.
    pub fn apgcode(&self) -> Option<&str> {
        self.apgcode.as_deref()
    }

    /// The common name, if it has one.
    pub fn name(&self) -> Option<&'static str> {
        self.name
    }

    /// The name, or else a few words, such as "period 30 gun".
    pub fn label(&self) -> String {
        match (self.name, self.kind) {
            (Some(name), _) => name.to_owned(),
            (None, Kind::StillLife) => self.kind.to_string(),
            (None, kind) => format!("period {} {kind}", self.motion.period),
        }
    }

    /// The generations after which it comes back.
    pub fn period(&self) -> u64 {
        self.motion.period
    }

    /// How far it moves in a period, rightwards and downwards.
    pub fn displacement(&self) -> (i64, i64) {
        (self.motion.dx, self.motion.dy)
    }

    /// The speed of a spaceship, such as "c/4 diagonal".
    pub fn speed(&self) -> Option<String> {
        self.neighborhood.speed(self.motion.period, self.motion.dx, self.motion.dy)
    }

    /// The way that a spaceship flies, such as "south-east". North is up.
    pub fn direction(&self) -> Option<&'static str> {
        self.motion.direction()
    }

    /// The bounds of its cells. For an object across a joined edge, they reach off the grid.
    pub fn bounds(&self) -> &Rect {
        &self.bounds
    }
}

/// How many there are of one object. It prints as "2 blocks".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    apgcode: Option<String>,
    name: Option<&'static str>,
    count: u64,
    label: String,
    kind: Kind,
    period: u64,
}

impl Tally {
    /// Counts objects, the commonest first.
    pub fn of(objects: &[Object]) -> Vec<Self> {
        let mut counts = BTreeMap::new();
        for object in objects {
            counts.entry((object.label(), &object.apgcode)).or_insert((object, 0)).1 += 1;
        }
        let row = |((label, _), (object, count)): (_, (&Object, u64))| {
            let Object { apgcode, name, kind, motion, .. } = object.clone();
            Self { apgcode, name, count, label, kind, period: motion.period }
        };
        let mut rows: Vec<Self> = counts.into_iter().map(row).collect();
        rows.sort_by_key(|row| Reverse(row.count));
        rows
    }

    /// As [`Object::apgcode`].
    pub fn apgcode(&self) -> Option<&str> {
        self.apgcode.as_deref()
    }

    /// As [`Object::name`].
    pub fn name(&self) -> Option<&'static str> {
        self.name
    }

    /// As [`Object::label`].
    pub fn label(&self) -> &str {
        &self.label
    }

    /// How many there are.
    pub fn count(&self) -> u64 {
        self.count
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&counted(self.count, self.name.unwrap_or(&self.kind.to_string())))?;
        match (self.name, &self.apgcode, self.period) {
            (None, Some(code), _) => write!(f, " ({code})"),
            (None, None, period @ 2..) => write!(f, " of period {period}"),
            _ => Ok(()),
        }
    }
}
