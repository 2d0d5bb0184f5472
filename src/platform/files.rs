//! Replacing a file so that it is never seen half written.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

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
        if existing.is_some() {
            // A rename would succeed even where the file itself may not be changed.
            File::options().write(true).open(&target)?;
        }
        let fill = |file: &File| {
            if let Some(existing) = existing {
                file.set_permissions(existing.permissions())?;
            }
            let result = write_buffered(file, write)?;
            file.sync_data()?;
            Ok(result)
        };
        let (result, temporary) = fill_beside(&target, fill)?;
        temporary.persist(target).map_err(|failure| failure.error)?;
        Ok(result)
    };
    replace().map_err(|error: Error| if error.kind() == ErrorKind::Io { error.at(path.display()) } else { error })
}

/// The whole of a UTF-8 file. An error does not name the file.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    Ok(fs::read_to_string(path)?)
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

/// Fills a new file in the folder of `target`, and gives its hidden name.
fn fill_beside<T>(target: &Path, fill: impl FnOnce(&File) -> Result<T>) -> Result<(T, TempPath)> {
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut hidden = tempfile::Builder::new();
    hidden.prefix(".gliderlab-");
    #[cfg(target_os = "linux")]
    if let Some(file) = unnamed::create_in(folder) {
        let result = fill(&file)?;
        return Ok((result, hidden.make_in(folder, |path| unnamed::link(&file, path))?.into_temp_path()));
    }
    // Created like any new file, where the library's own way would make it private.
    let file = hidden.make_in(folder, |path| File::create_new(path))?;
    Ok((fill(file.as_file())?, file.into_temp_path()))
}

/// A file that gets its name only when it is complete leaves nothing behind if the program is killed.
#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, OFlags, linkat, open};

    /// Some file systems, NFS among them, have no such files.
    pub fn create_in(folder: &Path) -> Option<File> {
        let file = open(folder, OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC, 0o666.into()).ok()?.into();
        Some(file).filter(|file| handle(file).exists())
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        Ok(linkat(CWD, handle(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn handle(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}
