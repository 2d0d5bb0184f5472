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

    /// The name of the lowest-numbered soup that left one. With `soup:` before it, it opens as a pattern.
    pub fn first_soup(&self) -> &str {
        &self.first_soup
    }
}
