//! Counting the objects that random soups leave.

mod ash;
mod batch;
mod file;
mod longest_lived;
mod object;
mod searcher;
mod shapes;
mod ships;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::ops::{ControlFlow, Range};

use longest_lived::LongestLived;
pub use object::CensusObject;
use object::Count;
use searcher::Searcher;

use crate::engine::World;
use crate::error::quoted;
use crate::format::soup::spelling;
use crate::format::soup_symmetry::SoupSymmetry;
use crate::kernel::Isa;
use crate::objects::name_of;
use crate::platform::usable_threads;
use crate::work::{Coverage, Progress, ShardedJob, run_batches};
use crate::{Error, Options, Result, Rule, Topology};

/// The soups that a thread takes at a time.
const BATCH: u64 = 256;
/// About what a kind of object takes, besides its text.
const ROW_BYTES: u64 = 150;

/// The objects left by some or all of a numbered run of soups.
///
/// The soups are Catagolue's: 256 cells on the endless plane, drawn from the SHA-256 hash of a root followed by
/// the soup's number, and their images under a symmetry.
/// A census knows which of its soups are done, so one value serves as a result, as a shard to be
/// merged with others, and as a checkpoint. It is the same however the work was split.
///
/// ```
/// use gliderlab::{Census, Options, Rule};
///
/// let mut census = Census::new(Rule::life(), "check_", 100)?;
/// census.run(&Options::default())?;
/// assert_eq!(census.objects()[0].name(), Some("block"));
/// # Ok::<(), gliderlab::Error>(())
/// ```
#[derive(Clone, Debug, Eq)]
pub struct Census {
    rule: Rule,
    root: String,
    symmetry: SoupSymmetry,
    total: u64,
    done: Coverage,
    counts: BTreeMap<String, Count>,
    longest_lived: LongestLived,
}

/// The longest-lived soups are left out. They follow from the rest, and a file need not list them.
impl PartialEq for Census {
    fn eq(&self, other: &Self) -> bool {
        let Self { rule, root, symmetry, total, done, counts, longest_lived: _ } = self;
        (rule, root, symmetry, total) == (&other.rule, &other.root, &other.symmetry, &other.total)
            && (done, counts) == (&other.done, &other.counts)
    }
}

impl Census {
    /// A census of the soups from `{root}0` up to `total`, none of which is done yet.
    pub fn new(rule: Rule, root: &str, total: u64) -> Result<Self> {
        if !rule.has_objects() {
            return Err(Error::unsupported(format!(
                "a census needs a Life-like, Hensel or Generations rule, which {rule} is not"
            )));
        }
        if root.contains(char::is_control) || root.starts_with(char::is_whitespace) {
            return Err(Error::invalid("the root must not hold control characters or start with a space"));
        }
        Ok(Self {
            rule,
            root: root.to_owned(),
            symmetry: SoupSymmetry::C1,
            total,
            done: Coverage::default(),
            counts: BTreeMap::new(),
            longest_lived: LongestLived::default(),
        })
    }

    /// A new census like this one, of soups with one of Catagolue's symmetries or shapes, such as `D2_+1` or `8x32`.
    /// The usual one is `C1`. The rule must have the symmetry too.
    pub fn with_symmetry(&self, symmetry: &str) -> Result<Self> {
        let symmetry: SoupSymmetry = symmetry.parse()?;
        symmetry.check_kept_by(&self.rule)?;
        Ok(Self { symmetry, ..Self::new(self.rule.clone(), &self.root, self.total)? })
    }

    /// The symmetry or the shape of the soups.
    pub fn symmetry(&self) -> &'static str {
        self.symmetry.name()
    }

    /// What opens one of the soups as a pattern, given its name: `soup:NAME`, or `soup-D2_+1:NAME`. It is no part of the API.
    #[doc(hidden)]
    pub fn source_of(&self, soup: &str) -> String {
        spelling(soup, self.symmetry)
    }

    /// The names of the ten soups that took longest to settle, the longest first, each with about how many generations
    /// it took. [`identify`](crate::identify) gives the exact lifespan.
    pub fn longest_lived(&self) -> Vec<(String, u64)> {
        self.longest_lived
            .soups()
            .map(|(number, generations)| (format!("{}{number}", self.root), generations))
            .collect()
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
    pub fn done(&self) -> u64 {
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

    /// Runs every soup that is not done yet.
    pub fn run(&mut self, options: &Options) -> Result<()> {
        self.run_with(0..self.total, options, |_| ControlFlow::Continue(()))
    }

    /// Runs those of the numbered soups that are not done yet. [`Shard::range`](crate::Shard::range) splits them up.
    ///
    /// `progress` sees the census as it grows, and may save it or stop the work. After a stop or an error the census
    /// holds the soups that were finished. A rule in which many soups never settle is refused.
    pub fn run_with(
        &mut self,
        soups: Range<u64>,
        options: &Options,
        progress: impl FnMut(&Self) -> ControlFlow<()>,
    ) -> Result<()> {
        ShardedJob::run_with(self, soups, options, progress)
    }

    /// Adds the soups of another part of the same census. If any soup is in both, nothing changes.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        ShardedJob::merge(self, other.clone())
    }

    /// Takes over the work of a checkpoint, which must hold only soups from `soups`. Its census may be a smaller one.
    pub fn resume(&mut self, checkpoint: &Self, soups: Range<u64>) -> Result<()> {
        ShardedJob::resume(self, checkpoint.clone(), soups)
    }

    fn add_counts(&mut self, counts: impl IntoIterator<Item = (String, Count)>) {
        for (apgcode, count) in counts {
            self.counts.entry(apgcode).and_modify(|sum| sum.add(count)).or_insert(count);
        }
    }
}

impl ShardedJob for Census {
    const NAME: &'static str = "census";
    const UNIT: &'static str = "soups";
    type Options = Options;

    fn total(&self) -> u64 {
        self.total
    }

    fn coverage(&self) -> &Coverage {
        &self.done
    }

    fn check_same_work(&self, other: &Self) -> Result<()> {
        if self.rule != other.rule {
            Err(Error::invalid(format!("its rule is {}, not {}", other.rule, self.rule)))
        } else if self.root != other.root {
            Err(Error::invalid(format!("its root is {}, not {}", quoted(&other.root), quoted(&self.root))))
        } else if self.symmetry != other.symmetry {
            Err(Error::invalid(format!("its symmetry is {}, not {}", other.symmetry, self.symmetry)))
        } else {
            Ok(())
        }
    }

    fn add_results(&mut self, other: Self, both: Coverage) {
        self.done = both;
        self.add_counts(other.counts);
        self.longest_lived.merge(&other.longest_lived);
    }

    fn bytes(&self) -> u64 {
        self.counts.keys().map(|apgcode| apgcode.len() as u64 + ROW_BYTES).sum()
    }

    fn bytes_once_read(json: &[u8]) -> u64 {
        json.len() as u64 + ROW_BYTES * memchr::memchr_iter(b'{', json).count() as u64
    }

    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        self.write_file(out)
    }

    fn read_json(input: &mut dyn Read) -> Result<Self> {
        Self::read_file(input)
    }

    async fn run_in_slices(
        &mut self,
        soups: Range<u64>,
        options: &Options,
        progress: &mut Progress<'_, Self>,
    ) -> Result<()> {
        let missing = self.missing_among(soups)?;
        let rule = self.rule.clone();
        let root = self.root.clone();
        let symmetry = self.symmetry;
        let kernel = World::new(rule.clone(), Topology::plane()).kernel(Isa::chosen()?)?;
        let threads = usable_threads(options.threads).max(1);
        let each_thread = Options { threads: 1, memory: options.memory / threads as u64, ..*options };
        Searcher::new(&rule, &kernel, &each_thread).check_rule_settles(&mut progress.part(self)).await?;
        let new_worker = move || {
            let mut searcher = Searcher::new(&rule, &kernel, &each_thread);
            let root = root.clone();
            async move |batch, progress: &mut Progress| searcher.count(&root, symmetry, batch, progress).await
        };
        let collect = |census: &mut Self, batch, (counts, longest_lived)| {
            census.done.add(batch).expect("only missing soups are run");
            census.add_counts(counts);
            census.longest_lived.merge(&longest_lived);
        };
        run_batches(self, missing, BATCH, threads, new_worker, collect, progress).await
    }
}
