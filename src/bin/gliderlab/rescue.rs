//! Saves the result of long work elsewhere, when it cannot be written where the user asked.

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use gliderlab::{Format, PatternFile, Result, WriteOptions};

use crate::failure::Failure;
use crate::output::file_of;

/// Quicker work is easier to repeat than a rescued file is to clean up.
const WORTH_KEEPING: Duration = Duration::from_secs(1);

/// Work that took `worked`, and could not be written to `wanted`, or to standard output.
pub struct Rescue<'a> {
    pub worked: Duration,
    pub wanted: Option<&'a Path>,
}

impl Rescue<'_> {
    /// Keeps cells as macrocell, the one format that holds any of them.
    pub fn cells(&self, failure: Failure, file: &PatternFile) -> Failure {
        let mut options = WriteOptions::default();
        options.format = Some(Format::Macrocell);
        let what = format!("generation {}", file.generation());
        self.keep(failure, &what, ".mc", &|out| file.write(out, &options).map(drop))
    }

    /// Writes a new file beside the wanted one, or else in the temporary folder, and adds its place to the failure.
    pub fn keep(
        &self,
        failure: Failure,
        what: &str,
        extension: &str,
        write: &dyn Fn(&mut dyn Write) -> Result<()>,
    ) -> Failure {
        if self.worked < WORTH_KEEPING || matches!(failure, Failure::ReaderLeft) {
            return failure;
        }
        let wanted = self.wanted.and_then(file_of);
        let beside = wanted.as_deref().and_then(Path::parent);
        let temporary = std::env::temp_dir();
        match beside.into_iter().chain([&*temporary]).find_map(|folder| write_new(folder, extension, write).ok()) {
            Some(path) => failure.with_note(&format!("{what} is kept in {}", as_typed(&path))),
            None => failure.with_note(&format!("{what} could not be kept in {} either", temporary.display())),
        }
    }
}

fn write_new(folder: &Path, extension: &str, write: &dyn Fn(&mut dyn Write) -> Result<()>) -> Result<PathBuf> {
    let file = tempfile::Builder::new().prefix("gliderlab-rescued-").suffix(extension).tempfile_in(folder)?;
    let mut out = BufWriter::new(file.as_file());
    write(&mut out)?;
    out.into_inner().map_err(|failure| failure.into_error())?.sync_data()?;
    Ok(file.keep().map_err(|failure| failure.error)?.1)
}

/// On Windows, a path with its links followed has a prefix that few programs take.
fn as_typed(path: &Path) -> String {
    path.display().to_string().replace(r"\\?\UNC\", r"\\").replace(r"\\?\", "")
}
