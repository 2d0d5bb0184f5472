//! Reading a folder of patterns as names.

use std::ops::ControlFlow;
use std::path::Path;

use super::entry_points::{IdentifyOptions, identify_with};
use super::names::{Names, shape_key};
use crate::objects::{list_cells, origin_of};
use crate::platform::files_in;
use crate::{Error, PatternFile, ReadOptions, Result};

/// The longest period of a pattern that is named in every phase.
const LONGEST_PERIOD: u64 = 1024;
/// The most cells of a named pattern.
const MAX_CELLS: u32 = 10_000;
const LONGEST_NAME: usize = 100;

impl Names {
    /// Names each pattern in a folder as its file does, or else by the file's own name. The name holds under the
    /// pattern's rule in any orientation and, if it repeats and has an apgcode, in any phase. A file that fails gets a note.
    pub fn from_folder(folder: impl AsRef<Path>, options: &ReadOptions) -> Result<Self> {
        let mut names = Self::default();
        for path in files_in(folder.as_ref())? {
            let read = PatternFile::read_path(&path, options);
            if let Err(error) =
                read.and_then(|file| names.add_file(file, &path).map_err(|error| error.at(path.display())))
            {
                names.notes.push(format!("took no name from {error}"));
            }
        }
        Ok(names)
    }

    fn add_file(&mut self, file: PatternFile, path: &Path) -> Result<()> {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = file.metadata().name.as_deref().unwrap_or(&stem);
        let name = String::from_iter(name.chars().filter(|letter| !letter.is_control()).take(LONGEST_NAME));
        let bounds = file.pattern().bounds().filter(|_| file.pattern().population() <= MAX_CELLS.into());
        let cells = bounds.and_then(|bounds| list_cells(file.pattern(), &origin_of(Some(bounds), file.rule())));
        let cells = cells.ok_or_else(|| Error::limit("a named pattern has from 1 to 10,000 cells"))?;
        let rule = file.rule().clone();
        let options = IdentifyOptions { max_generations: Some(LONGEST_PERIOD), ..IdentifyOptions::default() };
        let found = identify_with(&file.into_universe()?, &options, |_| ControlFlow::Continue(()))?;
        let apgcode = found.apgcode().filter(|code| code.starts_with('x'));
        self.add(apgcode.map_or_else(|| shape_key(&cells, &rule), str::to_owned), &rule, &name);
        Ok(())
    }
}
