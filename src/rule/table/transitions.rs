//! `@TABLE`: settings, variables, and a list of transitions of which the first that matches decides.

use rustc_hash::{FxHashMap, FxHashSet};

use super::matching::{Output, StateSet, Symmetries, Term, Transition};
use super::sections::{Line, at_line};
use crate::error::quoted;
use crate::limits::check_memory;
use crate::rule::Offset;
use crate::rule::block::parse_states;
use crate::{Error, Result};

/// Each has its neighbours in clockwise order, and its symmetries besides `none` and `permute`.
const NEIGHBORHOODS: [(&str, &[Offset], &[&str]); 4] = [
    ("vonNeumann", &[(0, -1), (1, 0), (0, 1), (-1, 0)], &["rotate4", "rotate4reflect", "reflect_horizontal"]),
    (
        "Moore",
        &[(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)],
        &["rotate4", "rotate4reflect", "reflect_horizontal", "rotate8", "rotate8reflect"],
    ),
    (
        "hexagonal",
        &[(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)],
        &["rotate2", "rotate3", "rotate6", "rotate6reflect"],
    ),
    ("oneDimensional", &[(-1, 0), (1, 0)], &["reflect"]),
];

pub struct Transitions {
    pub states: u16,
    pub offsets: &'static [Offset],
    symmetries: Symmetries,
    /// First each state alone, and then the variables.
    sets: Vec<StateSet>,
    transitions: Vec<(Transition, Box<str>)>,
}

/// What a table states before its variables and transitions.
#[derive(Default)]
struct Settings<'a> {
    states: Option<u16>,
    /// An index of [`NEIGHBORHOODS`].
    neighborhood: Option<usize>,
    /// They can be checked only once the neighbourhood is known, so the line's number is kept.
    symmetries: Option<Line<'a>>,
}

struct Reader<'a> {
    table: Transitions,
    variables: FxHashMap<&'a str, u32>,
    memory: u64,
}

impl Transitions {
    pub fn read<'a>(lines: impl Iterator<Item = Line<'a>>, memory: u64) -> Result<Self> {
        let mut lines = lines.peekable();
        let mut settings = Settings::default();
        while let Some((number, line)) = lines.next_if(|(_, line)| line.contains(':')) {
            settings.set((number, line)).map_err(|error| at_line(number, error))?;
        }
        let Settings { states: Some(states), neighborhood: Some(neighborhood), symmetries: Some((number, name)) } =
            settings
        else {
            let error = Error::invalid("a table starts with n_states, neighborhood and symmetries");
            return Err(if let Some((number, _)) = lines.next() { at_line(number, error) } else { error });
        };
        let table = Self {
            states,
            offsets: NEIGHBORHOODS[neighborhood].1,
            symmetries: symmetries(name, neighborhood).map_err(|error| at_line(number, error))?,
            sets: (0..states).map(|state| StateSet::of([state as u8])).collect(),
            transitions: Vec::new(),
        };
        let mut reader = Reader { table, variables: FxHashMap::default(), memory };
        lines.try_for_each(|(number, line)| reader.add(line).map_err(|error| at_line(number, error)))?;
        Ok(reader.table)
    }

    /// The new state and the text of the line that gives it, if any matches.
    pub fn find(&self, state: u8, neighbors: &[u8]) -> Option<(u8, &str)> {
        self.transitions.iter().find_map(|(transition, text)| {
            Some((transition.apply(&self.sets, &self.symmetries, state, neighbors)?, &**text))
        })
    }

    pub fn len(&self) -> usize {
        self.transitions.len()
    }
}

impl<'a> Settings<'a> {
    fn set(&mut self, (number, line): Line<'a>) -> Result<()> {
        let (key, value) = line.split_once(':').unwrap_or_default();
        let value = value.trim();
        match key.trim() {
            "n_states" => self.states = Some(parse_states(value)?),
            "neighborhood" | "neighbourhood" => {
                let found = NEIGHBORHOODS.iter().position(|(name, ..)| name.eq_ignore_ascii_case(value));
                let advice = "choose vonNeumann, Moore, hexagonal or oneDimensional";
                let refusal =
                    || Error::unsupported(format!("the neighborhood {} is not supported; {advice}", quoted(value)));
                self.neighborhood = Some(found.ok_or_else(refusal)?);
            }
            "symmetries" => self.symmetries = Some((number, value)),
            key => return Err(Error::invalid(format!("a table has no setting {}", quoted(key)))),
        }
        Ok(())
    }
}

impl<'a> Reader<'a> {
    fn add(&mut self, line: &'a str) -> Result<()> {
        if let Some((key, _)) = line.split_once(':') {
            let key = quoted(key.trim());
            return Err(Error::invalid(format!("{key} must come before the variables and transitions")));
        }
        match line.strip_prefix("var").filter(|rest| rest.starts_with(char::is_whitespace)) {
            Some(definition) => self.add_variable(definition)?,
            None => self.table.transitions.push((self.transition(line)?, line.into())),
        }
        // A list that grows may be held twice.
        let bytes = 2 * (size_of_val(&*self.table.sets) + size_of_val(&*self.table.transitions));
        check_memory(|| "the table so far".into(), bytes as u128, self.memory)
    }

    fn add_variable(&mut self, definition: &'a str) -> Result<()> {
        let mut words = definition.split([' ', '\t', '=', '{', '}', ',']).filter(|word| !word.is_empty());
        let name = words.next().unwrap_or_default();
        let mut members = Vec::new();
        let mut seen = FxHashSet::default();
        for word in words {
            let part = self.set_of(word)?;
            if seen.insert(part) {
                members.extend(self.table.sets[part as usize].members());
            }
        }
        let set = StateSet::of(members);
        if !definition.contains(['=', '{']) || set.members().is_empty() {
            return Err(Error::invalid("a variable is written as in var a={0,1,2}"));
        }
        self.variables.insert(name, self.table.sets.len() as u32);
        self.table.sets.push(set);
        Ok(())
    }

    fn set_of(&self, word: &str) -> Result<u32> {
        let table = &self.table;
        match (self.variables.get(word), word.parse::<u32>()) {
            (Some(&set), _) => Ok(set),
            (None, Ok(state)) if state < table.states.into() => Ok(state),
            (None, Ok(_)) => {
                Err(Error::invalid(format!("state {word} in a rule whose last state is {}", table.states - 1)))
            }
            _ if word.contains(['{', '}']) => Err(Error::invalid("a set needs a name; define it with var first")),
            _ => Err(Error::invalid(format!("{} is neither a state nor a variable", quoted(word)))),
        }
    }

    fn transition(&self, line: &str) -> Result<Transition> {
        let table = &self.table;
        let count = table.offsets.len() + 2;
        let are_digits = table.states <= 10 && self.variables.is_empty() && !line.contains(',');
        let words: Vec<&str> = match are_digits {
            true => line.matches(|letter: char| !letter.is_whitespace()).take(count).collect(),
            false => line.split([',', ' ', '\t']).filter(|word| !word.is_empty()).take(count).collect(),
        };
        if words.len() < count {
            let needs = format!("the cell, its {} neighbours and its new state", count - 2);
            return Err(Error::invalid(format!("a transition lists {needs}, but this has {} entries", words.len())));
        }
        let is_bound =
            |name: &&str| self.variables.contains_key(name) && words.iter().filter(|word| *word == name).count() > 1;
        let mut bound = Vec::from_iter(words.iter().copied().filter(is_bound));
        bound.sort_unstable_by(|a, b| b.cmp(a));
        bound.dedup();
        let term = |word: &&str| {
            Ok(Term { set: self.set_of(word)?, bound: bound.iter().position(|name| name == word).map(|at| at as u8) })
        };
        let terms = words.iter().map(term).collect::<Result<Vec<Term>>>()?;
        let last = terms[count - 1];
        let output =
            last.bound.map(Output::Bound).or_else(|| table.sets[last.set as usize].only_member().map(Output::State));
        let output = output.ok_or_else(|| {
            Error::invalid(format!(
                "the new state {} is a variable that no cell of the line has",
                quoted(words[count - 1])
            ))
        })?;
        let mut neighbors = [Term::default(); 8];
        neighbors[..count - 2].copy_from_slice(&terms[1..count - 1]);
        if matches!(table.symmetries, Symmetries::Permute) {
            // Single states are numbered first, and rule a line out soonest.
            neighbors[..count - 2].sort_by_key(|term| (term.bound.is_none(), term.set));
        }
        Ok(Transition { center: terms[0], neighbors, output })
    }
}

fn symmetries(name: &str, neighborhood: usize) -> Result<Symmetries> {
    let (shape, offsets, names) = NEIGHBORHOODS[neighborhood];
    if name == "permute" {
        return Ok(Symmetries::Permute);
    } else if name != "none" && !names.contains(&name) {
        let choices = names.join(", ");
        return Err(Error::invalid(format!(
            "{shape} has the symmetries none, {choices} and permute, not {}",
            quoted(name)
        )));
    }
    let count = offsets.len();
    let turns = name.strip_prefix("rotate").and_then(|rest| rest[..1].parse().ok()).unwrap_or(1);
    let mut orders =
        Vec::from_iter((0..turns).map(|turn| Vec::from_iter((0..count).map(|at| (at + turn * count / turns) % count))));
    if name.contains("reflect") {
        // On squares the first neighbour is north, which is its own mirror image.
        let mirror = |&at: &usize| (count - usize::from(!count.is_multiple_of(4)) - at) % count;
        orders.extend(orders.clone().iter().map(|order| order.iter().map(mirror).collect()));
    }
    Ok(Symmetries::Listed(orders))
}
