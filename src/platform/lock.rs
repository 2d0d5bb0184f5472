//! Keeping two programs from saving to one file.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::files::{Destination, hard_links};
use crate::{Error, Result};

/// A lock on a hidden file beside the one that it guards, since each save replaces that one. The system gives the lock
/// up when a program dies, so a lock file that is left behind does no harm.
pub(crate) struct FileLock {
    _file: File,
    path: PathBuf,
}

impl FileLock {
    /// An error does not name the file.
    pub fn take(guarded: &Path) -> Result<Self> {
        let Destination::File(guarded) = Destination::of(guarded) else {
            return Err(Error::invalid("a checkpoint must be a file"));
        };
        let path = guarded.with_file_name(format!(".{}.lock", guarded.file_name().unwrap_or_default().display()));
        loop {
            let file = File::options().write(true).create(true).truncate(false).open(&path)?;
            // Any other error means a file system without locks, where the work must go on all the same.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                let cause = "another run is using this checkpoint; give each run a file of its own";
                return Err(io::Error::new(io::ErrorKind::ResourceBusy, cause).into());
            }
            // The last holder may have removed the file since it was opened here.
            if hard_links(&file.metadata()?) > 0 {
                return Ok(Self { _file: file, path });
            }
        }
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}
