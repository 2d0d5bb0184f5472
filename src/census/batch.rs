//! One thread's share of a census: a batch of soups, and the trial that comes before any.

use std::fmt::Write;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::longest_lived::LongestLived;
use super::object::Count;
use super::searcher::Searcher;
use crate::format::soup::NamedSoup;
use crate::format::soup_symmetry::SoupSymmetry;
use crate::work::Progress;
use crate::{Error, Result};

/// What a batch left, by apgcode.
type Counts = Vec<(String, Count)>;

impl Searcher {
    pub async fn count(
        &mut self,
        root: &str,
        symmetry: SoupSymmetry,
        batch: Range<u64>,
        progress: &mut Progress<'_>,
    ) -> Result<(Counts, LongestLived)> {
        let mut name = root.to_owned();
        let mut counts = FxHashMap::default();
        for number in batch {
            progress.report(&()).await?;
            name.truncate(root.len());
            write!(name, "{number}").expect("a string takes any text");
            let soup = NamedSoup::new(&name, symmetry);
            let searched = self.search(soup, progress).await;
            searched.map_err(|error| error.at(format_args!("soup {name}")))?;
            for &code in &self.found {
                counts.entry(code).or_insert(Count { objects: 0, first_soup: number }).objects += 1;
            }
            self.rank(soup, number, progress).await?;
        }
        Ok((
            counts.into_iter().map(|(code, count)| (self.shapes.apgcode(code).to_owned(), count)).collect(),
            self.longest_lived.clone(),
        ))
    }

    /// Refuses a rule in which a census would crawl. The soups tried are always the same, so all shards agree.
    pub async fn check_rule_settles(&mut self, progress: &mut Progress<'_>) -> Result<()> {
        const TRIALS: u32 = 16;
        const TOO_MANY: usize = 3;
        let mut unsettled = Vec::new();
        // Classifying an explosion takes long, so a quick look at every soup comes first.
        for is_quick in [true, false] {
            for number in 0..TRIALS {
                if unsettled.contains(&number) {
                    continue;
                }
                let name = format!("trial_{number}");
                let soup = NamedSoup::new(&name, SoupSymmetry::C1);
                let symptom = match is_quick {
                    true => self.explodes(soup, progress).await?.then_some("is explosive"),
                    false => self.symptom(soup, progress).await?,
                };
                let Some(symptom) = symptom else { continue };
                unsettled.push(number);
                if unsettled.len() == TOO_MANY {
                    return Err(Error::unsupported(format!(
                        "{} {symptom}: at least {TOO_MANY} of {TRIALS} soups never settled, among them soup:{name}; \
                         a census needs a rule whose soups come to rest",
                        self.rule
                    )));
                }
            }
        }
        Ok(())
    }

    /// What is wrong with the rule, if this soup shows it.
    async fn symptom(&mut self, soup: NamedSoup, progress: &mut Progress<'_>) -> Result<Option<&'static str>> {
        self.search(soup, progress).await?;
        Ok(match self.found.last().map(|&code| self.shapes.apgcode(code)) {
            Some("zz_EXPLOSIVE" | "zz_QUADRATIC") => Some("is explosive"),
            Some("PATHOLOGICAL") => Some("stays chaotic"),
            _ => None,
        })
    }

    /// Whether a soup soon has more cells than any that settles, and gains them faster than guns and puffers would.
    async fn explodes(&mut self, soup: NamedSoup, progress: &mut Progress<'_>) -> Result<bool> {
        const MANY_CELLS: u32 = 10_000;
        /// Steady growth gives four times the cells in four times the generations.
        const QUICK_GROWTH: u32 = 8;
        if self.stays_on_field(soup) {
            return Ok(false);
        }
        let mut universe = self.universe(soup)?;
        let mut populations = Vec::new();
        // Two steps double the generation.
        for generation in (4..15).flat_map(|power| [2u32 << power, 3 << power]) {
            universe.advance_in_slices(generation - universe.generation(), progress, |_| ()).await?;
            populations.push(universe.population());
            if let [.., quarter_way, _, _, _, now] = populations.as_slice()
                && *now >= MANY_CELLS.into()
            {
                return Ok(*now >= quarter_way * QUICK_GROWTH);
            }
        }
        Ok(false)
    }
}
