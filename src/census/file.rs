//! A census as JSON, which is also the form of its shards and checkpoints.

use std::io::{Read, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Census, CensusObject, Count};
use crate::error::quoted;
use crate::format::soup_symmetry::SoupSymmetry;
use crate::platform::default_memory;
use crate::work::{Coverage, ShardedJob, Version, read_json, write_json};
use crate::{Error, Result};

#[derive(Serialize, Deserialize)]
struct File {
    /// Only soups other than C1 need version 2.
    version: Version<2>,
    rule: String,
    root: String,
    soups: u64,
    objects: Vec<Row>,
    total: u64,
    ranges: Coverage,
    symmetry: Option<String>,
    #[serde(default)]
    longest_lived: Vec<LongLivedSoup>,
}

#[derive(Serialize, Deserialize)]
struct LongLivedSoup {
    soup: String,
    generations: u64,
}

#[derive(Serialize, Deserialize)]
struct Row {
    apgcode: String,
    /// For the reader only: names follow from the codes.
    #[serde(skip_deserializing)]
    name: Option<&'static str>,
    count: u64,
    first_soup: String,
}

impl Census {
    /// The census as one line of JSON.
    pub fn to_json(&self) -> String {
        ShardedJob::to_json(self)
    }

    /// Reads what [`Census::to_json`] wrote.
    pub fn from_json(text: &str) -> Result<Self> {
        ShardedJob::from_json(text)
    }

    pub(super) fn write_file(&self, out: &mut dyn Write) -> Result<()> {
        let row = |CensusObject { apgcode, name, count, first_soup }| Row { apgcode, name, count, first_soup };
        let file = File {
            version: if self.symmetry == SoupSymmetry::C1 { Version::FIRST } else { Version::CURRENT },
            rule: self.rule.portable_spelling(),
            root: self.root.clone(),
            soups: self.done(),
            objects: self.objects().into_iter().map(row).collect(),
            total: self.total,
            ranges: self.done.clone(),
            symmetry: Some(self.symmetry().to_owned()),
            longest_lived: self
                .longest_lived()
                .into_iter()
                .map(|(soup, generations)| LongLivedSoup { soup, generations })
                .collect(),
        };
        write_json(out, &file)
    }

    pub(super) fn read_file(input: &mut dyn Read) -> Result<Self> {
        let file: File = read_json(input, Self::NAME)?;
        let damaged = |cause: String| Error::invalid(format!("the census is damaged: {cause}"));
        let mut census = Self::new(file.rule.parse()?, &file.root, file.total)?
            .with_symmetry(file.symmetry.as_deref().unwrap_or("C1"))?;
        if file.ranges.count() != file.soups || file.ranges.ranges().any(|range| range.end > file.total) {
            return Err(damaged(format!("its ranges are not {} soups out of {}", file.soups, file.total)));
        }
        let number_of = |soup: &str| {
            let number = soup.strip_prefix(&file.root).and_then(|number| number.parse().ok());
            let done = number.filter(|number| file.ranges.ranges().any(|range| range.contains(number)));
            done.ok_or_else(|| damaged(format!("{} is not one of its soups", quoted(soup))))
        };
        for LongLivedSoup { soup, generations } in &file.longest_lived {
            census.longest_lived.add(number_of(soup)?, *generations);
        }
        for Row { apgcode, count, first_soup, .. } in file.objects {
            let first_soup = number_of(&first_soup)?;
            let is_code = apgcode.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            if !is_code || census.counts.insert(apgcode.clone(), Count { objects: count, first_soup }).is_some() {
                return Err(damaged(format!("{} is listed twice, or is no apgcode", quoted(&apgcode))));
            }
        }
        census.done = file.ranges;
        Ok(census)
    }

    /// Writes the JSON to a file, which is replaced in one step.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        ShardedJob::save(self, path.as_ref())
    }

    /// Reads a file that [`Census::save`] or `gliderlab census --json` wrote.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        ShardedJob::load(path.as_ref(), 0, default_memory())
    }
}
