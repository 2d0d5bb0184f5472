//! The built-in patterns.
//!
//! ```
//! use gliderlab::{PatternFile, ReadOptions, library};
//!
//! let gun = library::find("Gosper glider gun").unwrap();
//! assert_eq!(gun.id(), "gosper-gun");
//! let file = PatternFile::parse(gun.id(), &ReadOptions::default())?;
//! assert_eq!(file.pattern().population(), 36.into());
//! # Ok::<(), gliderlab::Error>(())
//! ```

mod behavior;
mod entries;
mod entry;
#[cfg(test)]
mod tests;

pub use behavior::Category;
pub use entry::Entry;

/// No name is longer, so longer text need not be looked up.
const LONGEST_NAME: usize = 100;

/// A name without its case, spaces and punctuation.
fn key(name: &str) -> String {
    name.chars().filter(|c| !" -_'’\r\n".contains(*c)).flat_map(char::to_lowercase).collect()
}

fn keys(entry: &Entry) -> [String; 2] {
    [entry.id(), entry.name()].map(key)
}

/// Every built-in pattern: Life's by category, then those of other rules.
pub fn all() -> &'static [Entry] {
    entries::ENTRIES
}

/// The pattern with this short or full name. Case, spaces and hyphens do not matter.
pub fn find(name: &str) -> Option<&'static Entry> {
    let wanted = (name.len() <= LONGEST_NAME).then(|| key(name))?;
    all().iter().find(|entry| keys(entry).contains(&wanted))
}

/// The patterns that match every word of the query, in any field. Those that match by name come first.
pub fn search(query: &str) -> Vec<&'static Entry> {
    let query = query.to_lowercase();
    let matches = |entry: &&Entry| {
        let rule = entry.parsed_rule().name().unwrap_or_default();
        let discoverer = entry.discoverer().unwrap_or_default();
        let fields = [entry.id(), entry.name(), entry.rule(), rule, entry.description(), discoverer];
        let year = entry.year().map(|year| year.to_string()).unwrap_or_default();
        let text = format!("{} {}s {} {year}", fields.join(" "), entry.category(), entry.behavior()).to_lowercase();
        query.split_whitespace().all(|word| contains_word(&text, word))
    };
    let wanted = key(&query);
    let mut found = all().iter().filter(matches).collect::<Vec<_>>();
    found.sort_by_key(|entry| (!keys(entry).contains(&wanted), !keys(entry).iter().any(|key| key.contains(&wanted))));
    found
}

/// Part of a word will do, but not part of a number: "period 3" must not find period 30.
fn contains_word(text: &str, word: &str) -> bool {
    match word.parse::<u64>() {
        Ok(_) => text.split([' ', ',', '.']).any(|known| known == word),
        Err(_) => text.contains(word),
    }
}

/// The pattern that a mistyped or shortened name most likely means.
pub(crate) fn nearest(name: &str) -> Option<&'static Entry> {
    let wanted = (name.len() <= LONGEST_NAME).then(|| key(name))?;
    let all_keys = || all().iter().flat_map(|entry| keys(entry).map(|key| (key, entry)));
    let edits = all_keys().map(|(key, entry)| (strsim::damerau_levenshtein(&key, &wanted), entry));
    let close = edits.filter(|(edits, _)| edits * 3 <= wanted.len()).min_by_key(|(edits, _)| *edits);
    let longer = || all_keys().find(|(key, _)| wanted.len() > 2 && key.contains(&wanted));
    close.map(|(_, entry)| entry).or_else(|| Some(longer()?.1))
}
