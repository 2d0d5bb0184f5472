//! Reading files, and replacing one so that it is never seen half written.

use std::fs::{self, File};
use std::io::{BufWriter, Read, Seek, Write};
use std::path::Path;

use crate::{Error, ErrorKind, Result};

/// Writes a file through `write`, and puts it at `path` only when it is complete. After any error, what was at `path`
/// is still there.
///
/// An existing file keeps its permissions, and a link is followed. A device or a pipe is written to directly.
pub fn replace_file<T>(path: impl AsRef<Path>, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let path = path.as_ref();
    let replace = || {
        if let Ok(existing) = fs::metadata(path) {
            // This also refuses a file that may not be changed, which a rename would replace all the same.
            let mut file = File::options().write(true).open(path)?;
            if !existing.is_file() {
                return write_buffered(&mut file, write);
            }
        }
        write_atomically(path, write)
    };
    replace().map_err(|error: Error| if error.kind() == ErrorKind::Io { error.at(path.display()) } else { error })
}

/// The whole of a UTF-8 file. An error does not name the file.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    Ok(fs::read_to_string(path)?)
}

/// Opens a file for reading, and gives its length. That of a pipe is 0. An error does not name the file.
pub(crate) fn open_file(path: &Path) -> Result<(impl Read + Seek + use<>, u64)> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    Ok((file, if metadata.is_file() { metadata.len() } else { 0 }))
}

fn write_buffered<T>(file: &mut File, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let mut out = BufWriter::with_capacity(64 << 10, file);
    let result = write(&mut out)?;
    out.flush()?;
    Ok(result)
}

#[cfg(not(target_family = "wasm"))]
fn write_atomically<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    const MOST_LINKS: usize = 40;
    // Unlike `canonicalize`, this also follows a link to a file that is not there yet.
    let follow = |link: &std::path::PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let target = std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default();
    let mut file = atomic_write_file::AtomicWriteFile::open(target)?;
    let result = write_buffered(&mut file, write)?;
    file.commit()?;
    Ok(result)
}

#[cfg(target_family = "wasm")]
fn write_atomically<T>(_: &Path, _: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    Err(Error::unsupported("a browser has no file system"))
}
