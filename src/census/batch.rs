//! One thread's share of a census: a batch of soups, and the trial that comes before any.

use std::fmt::Write;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::object::Count;
use super::searcher::Searcher;
use crate::format::soup::NamedSoup;
use crate::work::Progress;
use crate::{Error, Result, Rule};

pub(super) async fn search_batch(
    searcher: &mut Searcher,
    root: &str,
    batch: Range<u64>,
    progress: &mut Progress<'_>,
) -> Result<Vec<(String, Count)>> {
    let mut name = root.to_owned();
    let mut found = Vec::new();
    let mut counts = FxHashMap::default();
    for number in batch {
        progress.report(&()).await?;
        name.truncate(root.len());
        write!(name, "{number}").expect("a string takes any text");
        let searched = searcher.search(NamedSoup::new(&name), &mut found, progress).await;
        searched.map_err(|error| error.at(format_args!("soup {name}")))?;
        for &code in &found {
            counts.entry(code).or_insert(Count { objects: 0, first_soup: number }).objects += 1;
        }
    }
    Ok(counts.into_iter().map(|(code, count)| (searcher.shapes.apgcode(code).to_owned(), count)).collect())
}

/// Refuses a rule in which a census would crawl. The soups tried are always the same, so all shards agree.
pub(super) async fn check_rule_settles(
    rule: &Rule,
    searcher: &mut Searcher,
    progress: &mut Progress<'_>,
) -> Result<()> {
    const TRIALS: u32 = 16;
    const TOO_MANY: u32 = 3;
    let mut found = Vec::new();
    let mut unsettled = 0;
    for number in 0..TRIALS {
        let name = format!("trial_{number}");
        searcher.search(NamedSoup::new(&name), &mut found, progress).await?;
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
