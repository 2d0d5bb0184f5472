//! Counting the objects that random soups leave.

mod ash;
mod blocks;
mod field;
mod file;
mod flights;
mod searcher;
mod shapes;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::batches::{Stop, run_batches};
use super::objects::name_of;
use super::shard::Coverage;
use crate::engine::World;
use crate::error::quoted;
use crate::format::soup::NamedSoup;
use crate::kernel::{Isa, Kernel};
use crate::{Error, Options, Result, Rule, Topology};
use searcher::Searcher;

/// The soups that a thread takes at a time.
const BATCH: u64 = 256;

/// The objects left by some or all of a numbered run of soups.
///
/// The soups are Catagolue's: 16 by 16 cells on the endless plane, drawn from the SHA-256 hash of a root followed by
/// the soup's number. A census knows which of its soups are done, so one value serves as a result, as a shard to be
/// merged with others, and as a checkpoint. It is the same however the work was split.
///
/// ```
/// use std::ops::ControlFlow;
/// use gliderlab::{Census, Options, Rule};
///
/// let mut census = Census::new(Rule::life(), "check_", 100)?;
/// let mut other_half = census.clone();
/// census.search(0..50, &Options::default(), |_| ControlFlow::Continue(()))?;
/// other_half.search(50..100, &Options::default(), |_| ControlFlow::Continue(()))?;
/// census.merge(&other_half)?;
/// assert_eq!(census.objects()[0].name(), Some("block"));
/// # Ok::<(), gliderlab::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    rule: Rule,
    root: String,
    total: u64,
    done: Coverage,
    counts: BTreeMap<String, Count>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Count {
    objects: u64,
    first_soup: u64,
}

impl Count {
    const NONE: Self = Self { objects: 0, first_soup: u64::MAX };

    fn add(&mut self, other: Self) {
        self.objects = self.objects.saturating_add(other.objects);
        self.first_soup = self.first_soup.min(other.first_soup);
    }
}

/// One row of a [`Census`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct CensusObject {
    apgcode: String,
    name: Option<&'static str>,
    count: u64,
    first_soup: String,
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

impl Census {
    /// A census of the soups from `{root}0` up to `total`, none of which is done yet.
    pub fn new(rule: Rule, root: &str, total: u64) -> Result<Self> {
        if rule.states() > 2 {
            return Err(Error::unsupported(format!(
                "a census needs a rule of two states, and {rule} has {}",
                rule.states()
            )));
        }
        if root.contains(char::is_control) || root.starts_with(char::is_whitespace) {
            return Err(Error::invalid("the root must not hold control characters or start with a space"));
        }
        Ok(Self { rule, root: root.to_owned(), total, done: Coverage::default(), counts: BTreeMap::new() })
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The text before each soup's number.
    pub fn root(&self) -> &str {
        &self.root
    }

    /// How many soups are done.
    pub fn soups(&self) -> u64 {
        self.done.count()
    }

    /// How many soups the whole census has.
    pub fn total(&self) -> u64 {
        self.total
    }

    /// The numbers of the soups that are not done.
    pub fn missing(&self) -> Vec<Range<u64>> {
        self.done.missing(0..self.total)
    }

    /// What the soups left, the commonest first.
    pub fn objects(&self) -> Vec<CensusObject> {
        let row = |(apgcode, count): (&String, &Count)| CensusObject {
            apgcode: apgcode.clone(),
            name: name_of(apgcode, &self.rule),
            count: count.objects,
            first_soup: format!("{}{}", self.root, count.first_soup),
        };
        let mut objects: Vec<_> = self.counts.iter().map(row).collect();
        objects.sort_by_key(|object| Reverse(object.count));
        objects
    }

    /// Runs those of the soups that are not done yet.
    ///
    /// `progress` sees the census as it grows, and may save it or stop the work. After a stop or an error the census
    /// holds the soups that were finished. A rule in which many soups never settle is refused.
    pub fn search(
        &mut self,
        soups: Range<u64>,
        options: &Options,
        mut progress: impl FnMut(&Self) -> ControlFlow<()>,
    ) -> Result<()> {
        if soups.end > self.total {
            return Err(Error::invalid(format!(
                "soup {} is not among the {} of this census",
                soups.end - 1,
                self.total
            )));
        }
        let (rule, root, missing) = (self.rule.clone(), self.root.clone(), self.done.missing(soups));
        let kernel = kernel_for(&rule, Isa::chosen()?);
        let mut each_thread = options.clone();
        (each_thread.threads, each_thread.memory) = (1, options.memory / options.threads.max(1) as u64);
        let searcher = || Searcher::new(&rule, &kernel, &each_thread);
        let trial = || |_, stop: &Stop| check_rule_settles(&rule, &mut searcher(), stop);
        run_batches(std::slice::from_ref(&(0..1)), 1, 1, trial, |_| progress(self))?;
        let worker = || {
            let (mut searcher, root) = (searcher(), &root);
            move |batch, stop: &Stop| search_batch(&mut searcher, root, batch, stop)
        };
        run_batches(&missing, BATCH, options.threads, worker, |finished| {
            if let Some((batch, counts)) = finished {
                self.done.add(batch).expect("the batches are of missing soups");
                self.add_counts(counts);
            }
            progress(self)
        })
    }

    /// Adds the soups of another part of the same census. If any soup is in both, nothing changes.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        self.check_same_soups(other)?;
        if self.total != other.total {
            let (total, others) = (self.total, other.total);
            return Err(Error::invalid(format!("it is part of a census of {others} soups, not of {total}")));
        }
        self.done = self.done.joined(&other.done).map_err(|both| {
            Error::invalid(format!("soups {} to {} would be counted twice", both.start, both.end - 1))
        })?;
        self.add_counts(other.counts.clone());
        Ok(())
    }

    /// Takes over the work of a checkpoint, which must hold only soups from `soups`. Its census may be a smaller one.
    pub fn resume(&mut self, checkpoint: &Self, soups: Range<u64>) -> Result<()> {
        self.check_same_soups(checkpoint)?;
        let is_outside = |done: &Range<u64>| done.start < soups.start || done.end > soups.end.min(self.total);
        if let Some(Range { start, end }) = checkpoint.done.ranges().find(is_outside) {
            return Err(Error::invalid(format!("it holds soups {start} to {}, and not all are of this run", end - 1)));
        }
        self.merge(&Self { total: self.total, ..checkpoint.clone() })
    }

    fn check_same_soups(&self, other: &Self) -> Result<()> {
        if self.rule != other.rule {
            Err(Error::invalid(format!("its rule is {}, not {}", other.rule, self.rule)))
        } else if self.root != other.root {
            Err(Error::invalid(format!("its root is {}, not {}", quoted(&other.root), quoted(&self.root))))
        } else {
            Ok(())
        }
    }

    fn add_counts(&mut self, counts: impl IntoIterator<Item = (String, Count)>) {
        for (apgcode, count) in counts {
            self.counts.entry(apgcode).or_insert(Count::NONE).add(count);
        }
    }
}

fn kernel_for(rule: &Rule, isa: Isa) -> Kernel {
    let world = World { rule: rule.clone(), topology: Topology::plane() };
    Kernel::new(isa, rule, [false, true].map(|odd| world.background_alive(odd)))
}

fn search_batch(searcher: &mut Searcher, root: &str, batch: Range<u64>, stop: &Stop) -> Result<Vec<(String, Count)>> {
    use std::fmt::Write;
    let (mut name, mut found, mut counts) = (root.to_owned(), Vec::new(), FxHashMap::default());
    for number in batch {
        name.truncate(root.len());
        write!(name, "{number}").expect("a string takes any text");
        let searched = searcher.search(NamedSoup::new(&name), &mut found, &|| stop.flow());
        searched.map_err(|error| error.at(format_args!("soup {name}")))?;
        for &code in &found {
            counts.entry(code).or_insert(Count { objects: 0, first_soup: number }).objects += 1;
        }
    }
    Ok(counts.into_iter().map(|(code, count)| (searcher.shapes.apgcode(code).to_owned(), count)).collect())
}

/// Refuses a rule in which a census would crawl. The soups tried are always the same, so all shards agree.
fn check_rule_settles(rule: &Rule, searcher: &mut Searcher, stop: &Stop) -> Result<()> {
    const TRIALS: u32 = 16;
    const TOO_MANY: u32 = 3;
    let (mut found, mut unsettled) = (Vec::new(), 0);
    for number in 0..TRIALS {
        let name = format!("trial_{number}");
        searcher.search(NamedSoup::new(&name), &mut found, &|| stop.flow())?;
        let symptom = match found.last().map(|&code| searcher.shapes.apgcode(code)) {
            Some("zz_EXPLOSIVE" | "zz_QUADRATIC") => "is explosive",
            Some("PATHOLOGICAL") => "stays chaotic",
            _ => continue,
        };
        unsettled += 1;
        if unsettled == TOO_MANY {
            return Err(Error::unsupported(format!(
                "{rule} {symptom}: {unsettled} of {} soups never settled, among them soup:{name}; \
                 a census needs a rule whose soups come to rest",
                number + 1
            )));
        }
    }
    Ok(())
}
