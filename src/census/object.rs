//! One row of a census.

/// One row of a [`Census`](super::Census).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CensusObject {
    pub(super) apgcode: String,
    pub(super) name: Option<&'static str>,
    pub(super) count: u64,
    pub(super) first_soup: String,
}

impl CensusObject {
    /// The canonical apgcode. Growth starts with `yl` or `zz`, and what never settled is `PATHOLOGICAL`.
    pub fn apgcode(&self) -> &str {
        &self.apgcode
    }

    /// The common name, if it has one.
    pub fn name(&self) -> Option<&'static str> {
        self.name
    }

    /// How many were found.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The name of the lowest-numbered soup that left one. `soup:NAME` opens it, with the census's symmetry in
    /// [`ReadOptions::symmetry`](crate::ReadOptions::symmetry).
    pub fn first_soup(&self) -> &str {
        &self.first_soup
    }
}

/// How many there are of one object, and the number of the first soup that left one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Count {
    pub objects: u64,
    pub first_soup: u64,
}

impl Count {
    pub fn add(&mut self, other: Self) {
        self.objects = self.objects.saturating_add(other.objects);
        self.first_soup = self.first_soup.min(other.first_soup);
    }
}
