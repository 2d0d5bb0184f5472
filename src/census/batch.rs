//! One thread's share of a census: a batch of soups, and the trial that comes before any.

use std::fmt::Write;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::object::Count;
use super::searcher::Searcher;
use crate::format::soup::NamedSoup;
use crate::work::Progress;
use crate::{Error, Result};

/// What a batch left, by apgcode.
type Counts = Vec<(String, Count)>;

impl Searcher {
    pub async fn count(&mut self, root: &str, batch: Range<u64>, progress: &mut Progress<'_>) -> Result<Counts> {
        let mut name = root.to_owned();
        let mut counts = FxHashMap::default();
        for number in batch {
            progress.report(&()).await?;
            name.truncate(root.len());
            write!(name, "{number}").expect("a string takes any text");
            let searched = self.search(NamedSoup::new(&name), progress).await;
            searched.map_err(|error| error.at(format_args!("soup {name}")))?;
            for &code in &self.found {
                counts.entry(code).or_insert(Count { objects: 0, first_soup: number }).objects += 1;
            }
        }
        Ok(counts.into_iter().map(|(code, count)| (self.shapes.apgcode(code).to_owned(), count)).collect())
    }

    /// Refuses a rule in which a census would crawl. The soups tried are always the same, so all shards agree.
    pub async fn check_rule_settles(&mut self, progress: &mut Progress<'_>) -> Result<()> {
        const TRIALS: u32 = 16;
        const TOO_MANY: u32 = 3;
        let mut unsettled = 0;
        for number in 0..TRIALS {
            let name = format!("trial_{number}");
            self.search(NamedSoup::new(&name), progress).await?;
            let symptom = match self.found.last().map(|&code| self.shapes.apgcode(code)) {
                Some("zz_EXPLOSIVE" | "zz_QUADRATIC") => "is explosive",
                Some("PATHOLOGICAL") => "stays chaotic",
                _ => continue,
            };
            unsettled += 1;
            if unsettled == TOO_MANY {
                return Err(Error::unsupported(format!(
                    "{} {symptom}: {unsettled} of {} soups never settled, among them soup:{name}; \
                     a census needs a rule whose soups come to rest",
                    self.rule,
                    number + 1
                )));
            }
        }
        Ok(())
    }
}
