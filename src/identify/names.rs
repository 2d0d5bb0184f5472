//! Names that users give to objects, by a folder of patterns.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxBuildHasher;

use crate::Rule;
use crate::objects::{Cell, anchored, name_of, turned};

/// Names of one's own, which come before the built-in ones. [`Names::from_folder`] reads them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Names {
    /// By the rule, and by an apgcode or a [`shape_key`].
    known: Arc<BTreeMap<(String, String), &'static str>>,
    pub(super) notes: Vec<String>,
}

impl Names {
    /// The name of an object under a rule: one of these, or else its common name.
    pub fn get(&self, apgcode: &str, rule: &Rule) -> Option<&'static str> {
        self.own(|| apgcode.to_owned(), rule).or_else(|| name_of(apgcode, rule))
    }

    /// What was skipped when the names were read.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The name of just these cells, in any orientation.
    pub(super) fn of_shape(&self, cells: &[Cell], rule: &Rule) -> Option<&'static str> {
        self.own(|| shape_key(cells, rule), rule)
    }

    fn own(&self, key: impl FnOnce() -> String, rule: &Rule) -> Option<&'static str> {
        if self.known.is_empty() { None } else { self.known.get(&(rule.identity(), key())).copied() }
    }

    /// Gives a name, unless there is one already.
    pub(super) fn add(&mut self, key: String, rule: &Rule, name: &str) {
        Arc::make_mut(&mut self.known).entry((rule.identity(), key)).or_insert_with(|| interned(name));
    }
}

/// What stands for cells that have no apgcode. It is the same in each orientation that the rule allows.
pub(super) fn shape_key(cells: &[Cell], rule: &Rule) -> String {
    let hash = |symmetry| FxBuildHasher.hash_one(anchored(&turned(cells, symmetry)));
    format!("{} cells {:?}", cells.len(), rule.capabilities().symmetries().into_iter().map(hash).min())
}

/// Names are handed out as `&'static str`, so each different one is kept until the program ends.
fn interned(name: &str) -> &'static str {
    static KEPT: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let name = kept.get(name).copied().unwrap_or_else(|| name.to_owned().leak());
    kept.insert(name);
    name
}
