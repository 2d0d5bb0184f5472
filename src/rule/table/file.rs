//! A whole rule file.

use std::fmt;

use sha2::{Digest, Sha256};

use super::looks;
use super::sections::section;
use super::transitions::Transitions;
use super::tree::DecisionTree;
use crate::rule::block::BlockRule;
use crate::rule::neighborhood::bit_at;
use crate::rule::symmetry::{IDENTITY, Symmetry};
use crate::rule::{Capabilities, Neighborhood, Offset};
use crate::words::counted;
use crate::{Error, Result};

const DEFINING_SECTIONS: [&str; 2] = ["@TABLE", "@TREE"];

enum Definition {
    Table(Transitions),
    Tree(DecisionTree),
}

pub(crate) struct TableRule {
    name: String,
    /// It goes with the rule wherever that is saved.
    pub(in crate::rule) text: String,
    /// A hash of the definition and the colours, without comments.
    pub(in crate::rule) digest: String,
    definition: Definition,
    colors: Vec<[u8; 3]>,
    state_names: Vec<Option<String>>,
    /// A rule of two states can use the bit-sliced kernels.
    pub(in crate::rule) block: Option<BlockRule>,
}

impl TableRule {
    /// `first_line` is the number that errors give to the first line of the text.
    pub(in crate::rule) fn new(name: String, text: String, first_line: i64, memory: u64) -> Result<Self> {
        let definition = match section(&text, first_line, &DEFINING_SECTIONS) {
            Some((0, lines)) => Definition::Table(Transitions::read(lines, memory)?),
            Some((_, lines)) => Definition::Tree(DecisionTree::read(lines)?),
            None => return Err(Error::invalid("the rule has neither a @TABLE nor a @TREE")),
        };
        let states = match &definition {
            Definition::Table(table) => table.states,
            Definition::Tree(tree) => tree.states,
        };
        let colors = looks::colors(&text, states);
        let state_names = looks::names(&text, states);
        let lines = section(&text, 1, &DEFINING_SECTIONS).into_iter().flat_map(|(_, lines)| lines);
        let hash = lines.fold(Sha256::new(), |hash, (_, line)| hash.chain_update(line).chain_update("\n"));
        let hash = hash.chain_update(colors.as_flattened()).finalize();
        let digest = hash.iter().map(|byte| format!("{byte:02x}")).collect();
        let mut rule = Self { name, text, digest, definition, colors, state_names, block: None };
        if states == 2 {
            let neighbors =
                |bits: u16| Vec::from_iter(rule.offsets().iter().map(|&at| u8::from(bits & bit_at(at) != 0)));
            let lives = |alive: bool, bits| rule.next_state(alive.into(), &neighbors(bits)) == 1;
            rule.block = Some(BlockRule::from_fn(rule.neighborhood(), 2, lives)?);
        }
        Ok(rule)
    }
}

impl Capabilities for TableRule {
    fn states(&self) -> u16 {
        self.state_names.len() as u16
    }

    fn offsets(&self) -> &[Offset] {
        match &self.definition {
            Definition::Table(table) => table.offsets,
            Definition::Tree(tree) => tree.offsets(),
        }
    }

    fn next_state(&self, state: u8, neighbors: &[u8]) -> u8 {
        match &self.definition {
            Definition::Table(table) => table.find(state, neighbors).map_or(state, |(next, _)| next),
            Definition::Tree(tree) => tree.next_state(state, neighbors),
        }
    }

    fn describe(&self) -> String {
        let means = match &self.definition {
            Definition::Table(table) => format!("a table of {}", counted(table.len(), "transition")),
            Definition::Tree(_) => "a decision tree".into(),
        };
        format!(
            "Cells have {} states and {} neighbours, and {means} gives the next state.",
            self.states(),
            self.offsets().len()
        )
    }

    fn state_name(&self, state: u8) -> Option<String> {
        self.state_names[usize::from(state)].clone()
    }

    fn state_color(&self, state: u8) -> Option<[u8; 3]> {
        self.colors.get(usize::from(state)).copied()
    }

    fn neighborhood(&self) -> Neighborhood {
        match self.offsets().len() {
            4 => Neighborhood::VonNeumann,
            6 => Neighborhood::Hexagonal,
            _ => Neighborhood::Moore,
        }
    }

    fn symmetries(&self) -> Vec<Symmetry> {
        self.block.as_ref().map_or(vec![IDENTITY], BlockRule::symmetries)
    }

    fn reason(&self, state: u8, neighbors: &[u8]) -> String {
        let states = Vec::from_iter(neighbors.iter().map(u8::to_string)).join(", ");
        let cause = match &self.definition {
            Definition::Table(table) => match table.find(state, neighbors) {
                Some((_, line)) => {
                    format!("Its neighbours are {states}, and the first transition that matches is {line}.")
                }
                None => format!("Its neighbours are {states}, and no transition matches."),
            },
            Definition::Tree(_) => format!("Its neighbours are {states}, in the order of the rule's tree."),
        };
        format!("{} {cause}", self.change_in_words(state, neighbors))
    }
}

impl fmt::Display for TableRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
