//! What a user may change in a pattern as it is read.

use std::path::PathBuf;

use crate::platform::default_memory;
use crate::rule::{RuleSearch, rule_name_of_file};
use crate::{Edges, Result, Rule, RuleSet, Topology};

/// What to change in a pattern as it is read. The default changes nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// A rule, as [`ReadOptions::find_rule`] takes it, in place of the file's. Without a grid suffix, the file's grid stays.
    pub rule: Option<String>,
    /// What lies beyond the edges.
    pub edges: Option<Edges>,
    /// The width and height of the board. With `edges` alone, it is the input's own size.
    pub size: Option<(u64, u64)>,
    /// Pixels across one cell, if the input is an image. By default a pixel is a cell.
    pub pixels_per_cell: Option<u32>,
    /// The most memory that the cells may take, in bytes. The default is half of the machine's.
    pub memory: u64,
    /// Where rule files are sought: after the pattern's own zip and folder, and before the folders that
    /// `GLIDERLAB_RULES` lists and those of an installed Golly.
    pub rules_dirs: Vec<PathBuf>,
    /// Whether a History or Super file keeps all its states. If not, it is read as its live cells under the plain rule,
    /// unless it has boundary cells.
    pub keep_marks: bool,
    /// Which pattern to read, if the input is a zip with several.
    pub member: Option<String>,
    /// The symmetry of a census soup, if the input is `soup:NAME`. See [`Census::with_symmetry`](crate::Census::with_symmetry).
    pub symmetry: Option<String>,
    /// Rules that are found by their names, with no file.
    pub(crate) known_rules: Vec<Rule>,
}

impl ReadOptions {
    /// Reads a rule and the grid suffix that may follow it. Beyond what [`parse_rule`](crate::parse_rule) takes, it
    /// may be the name or the path of a `.rule`, `.table` or `.tree` file.
    pub fn find_rule(&self, text: &str) -> Result<(Rule, Option<Topology>)> {
        self.rule_search().open(text)
    }

    /// As [`RuleSet::add`], but the item may also name a rule file. It is no part of the API.
    #[doc(hidden)]
    pub fn add_rules(&self, set: &mut RuleSet, item: &str) -> Result<()> {
        let Err(error) = set.add(item) else { return Ok(()) };
        match self.find_rule(item) {
            Ok((rule, None)) => {
                set.push(rule);
                Ok(())
            }
            // The search says more about a name or a file, but knows nothing of ranges.
            Err(unfound) if rule_name_of_file(item).is_some() || !item.contains([':', '.']) => Err(unfound),
            _ => Err(error),
        }
    }

    pub(crate) fn rule_search(&self) -> RuleSearch {
        let known = self.known_rules.clone();
        RuleSearch { bundled: Vec::new(), known, folders: self.rules_dirs.clone(), memory: self.memory }
    }
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            rule: None,
            edges: None,
            size: None,
            pixels_per_cell: None,
            memory: default_memory(),
            rules_dirs: Vec::new(),
            keep_marks: false,
            member: None,
            symmetry: None,
            known_rules: Vec::new(),
        }
    }
}
