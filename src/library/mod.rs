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
#[cfg(test)]
mod tests;

use std::fmt;

use behavior::Behavior;

use crate::Rule;

/// No name is longer, so longer text need not be looked up.
const LONGEST_NAME: usize = 100;

/// The kind of a built-in pattern. It prints as a singular noun, such as "still life".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Category {
    /// It never changes.
    StillLife,
    /// It repeats in place.
    Oscillator,
    /// It repeats somewhere else.
    Spaceship,
    /// It stays in place and sends out spaceships.
    Gun,
    /// It moves and leaves a trail.
    Puffer,
    /// It is small, and takes long to settle.
    Methuselah,
    /// It grows without end in some other way.
    Growth,
    /// It makes copies of itself.
    Replicator,
}

impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Methuselah => "methuselah",
            Self::Growth => "growth",
            Self::Replicator => "replicator",
        })
    }
}

/// One built-in pattern. To load it, give its [`id`](Entry::id) to [`PatternFile::parse`](crate::PatternFile::parse).
#[derive(Debug)]
pub struct Entry {
    id: &'static str,
    name: &'static str,
    rule: &'static str,
    behavior: Behavior,
    description: &'static str,
    discoverer: Option<&'static str>,
    year: Option<u16>,
    /// RLE without a header.
    runs: &'static str,
}

impl Entry {
    /// The short name to type, such as `gosper-gun`.
    pub fn id(&self) -> &'static str {
        self.id
    }

    /// The full name, such as "Gosper glider gun".
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What kind of pattern it is.
    pub fn category(&self) -> Category {
        self.behavior.category()
    }

    /// The rule string that it runs under.
    pub fn rule(&self) -> &'static str {
        self.rule
    }

    /// Its period, speed or lifespan, in a few words.
    pub fn behavior(&self) -> String {
        self.behavior.describe(self.parsed_rule().neighborhood())
    }

    /// A sentence on why it matters.
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// Who found it, if that is on record.
    pub fn discoverer(&self) -> Option<&'static str> {
        self.discoverer
    }

    /// When it was found, if that is on record.
    pub fn year(&self) -> Option<u16> {
        self.year
    }

    pub(crate) fn to_rle(&self) -> String {
        let credit: Vec<String> =
            self.discoverer.map(Into::into).into_iter().chain(self.year.map(|y| y.to_string())).collect();
        let Self { name, description, rule, runs, .. } = self;
        format!("#N {name}\n#O {}\n#C {description}\nx = 0, y = 0, rule = {rule}\n{runs}", credit.join(", "))
    }

    fn parsed_rule(&self) -> Rule {
        self.rule.parse().expect("the library holds valid rules")
    }

    fn keys(&self) -> [String; 2] {
        [self.id, self.name].map(key)
    }
}

/// A name without its case, spaces and punctuation.
fn key(name: &str) -> String {
    name.chars().filter(|c| !" -_'’\r\n".contains(*c)).flat_map(char::to_lowercase).collect()
}

/// Every built-in pattern: Life's by category, then those of other rules.
pub fn all() -> &'static [Entry] {
    entries::ENTRIES
}

/// The pattern with this short or full name. Case, spaces and hyphens do not matter.
pub fn find(name: &str) -> Option<&'static Entry> {
    let wanted = (name.len() <= LONGEST_NAME).then(|| key(name))?;
    all().iter().find(|entry| entry.keys().contains(&wanted))
}

/// The patterns that match every word of the query, in any field. Those that match by name come first.
pub fn search(query: &str) -> Vec<&'static Entry> {
    let query = query.to_lowercase();
    let matches = |entry: &&Entry| {
        let rule = entry.parsed_rule().name().unwrap_or_default();
        let fields = [entry.id, entry.name, entry.rule, rule, entry.description, entry.discoverer.unwrap_or_default()];
        let year = entry.year.map(|year| year.to_string()).unwrap_or_default();
        let text = format!("{} {}s {} {year}", fields.join(" "), entry.category(), entry.behavior()).to_lowercase();
        query.split_whitespace().all(|word| contains_word(&text, word))
    };
    let wanted = key(&query);
    let mut found = all().iter().filter(matches).collect::<Vec<_>>();
    found.sort_by_key(|entry| (!entry.keys().contains(&wanted), !entry.keys().iter().any(|key| key.contains(&wanted))));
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
    let keys = || all().iter().flat_map(|entry| entry.keys().map(|key| (key, entry)));
    let slips = keys().map(|(key, entry)| (strsim::damerau_levenshtein(&key, &wanted), entry));
    let close = slips.filter(|(slips, _)| slips * 3 <= wanted.len()).min_by_key(|(slips, _)| *slips);
    close.map(|(_, entry)| entry).or_else(|| Some(keys().find(|(key, _)| wanted.len() > 2 && key.contains(&wanted))?.1))
}
