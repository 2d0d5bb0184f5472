//! Replacing a file so that it is never seen half written.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::{Error, ErrorKind, Result};

/// Writes a file through `write`, and puts it at `path` only when it is complete. After any error, what was at `path`
/// is still there.
///
/// An existing file keeps its permissions, and a link is followed. A device or a pipe is written to directly.
pub fn replace_file<T>(path: impl AsRef<Path>, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let path = path.as_ref();
    let replace = || {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return write_buffered(&File::options().write(true).open(path)?, write);
        }
        let target = follow_links(path);
        let temporary = temporary_beside(&target, existing)?;
        let result = write_buffered(temporary.as_file(), write)?;
        temporary.as_file().sync_data()?;
        temporary.persist(target).map_err(|failure| failure.error)?;
        Ok(result)
    };
    replace().map_err(|error: Error| if error.kind() == ErrorKind::Io { error.at(path.display()) } else { error })
}

fn write_buffered<T>(file: &File, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let mut out = BufWriter::with_capacity(64 << 10, file);
    let result = write(&mut out)?;
    out.flush()?;
    Ok(result)
}

/// Unlike `canonicalize`, this also follows a link to a file that is not there yet.
fn follow_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default()
}

fn temporary_beside(target: &Path, existing: Option<fs::Metadata>) -> Result<tempfile::NamedTempFile> {
    if existing.is_some() {
        // A rename would succeed even where the file itself may not be changed.
        File::options().write(true).open(target)?;
    }
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Created like any new file, where the library's own way would make it private.
    let create = |path: &Path| File::create_new(path);
    let temporary = tempfile::Builder::new().prefix(".gliderlab-").make_in(folder, create)?;
    if let Some(existing) = existing {
        temporary.as_file().set_permissions(existing.permissions())?;
    }
    Ok(temporary)
}
