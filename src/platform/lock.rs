//! Keeping two programs from saving to one file.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::files::{Destination, hard_links};
use crate::{Error, Result};

/// The locks of this process, which the system would grant it again.
static HELD: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// A lock on a hidden file beside the one that it guards, since each save replaces that one. The system gives the lock
/// up when a program dies, so a lock file that is left behind does no harm.
pub(crate) struct FileLock {
    _file: File,
    path: PathBuf,
}

impl FileLock {
    pub fn take(guarded: &Path) -> Result<Self> {
        let Destination::File(place) = Destination::of(guarded) else {
            return Err(Error::invalid("a checkpoint must be a file").at(guarded.display()));
        };
        let path = place.with_file_name(format!(".{}.lock", place.file_name().unwrap_or_default().display()));
        let mut held = HELD.lock().unwrap_or_else(PoisonError::into_inner);
        while !held.contains(&path) {
            let opened = File::options().write(true).create(true).truncate(false).open(&path);
            let file = opened.map_err(|error| Error::from(error).at(path.display()).at(guarded.display()))?;
            if is_refused(&file) {
                break;
            }
            // The last holder may have removed the file since it was opened here.
            if hard_links(&file.metadata()?) > 0 {
                held.push(path.clone());
                return Ok(Self { _file: file, path });
            }
        }
        let cause = "another run is using this checkpoint; give each run a file of its own";
        Err(Error::from(io::Error::new(io::ErrorKind::ResourceBusy, cause)).at(guarded.display()))
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
        HELD.lock().unwrap_or_else(PoisonError::into_inner).retain(|path| *path != self.path);
    }
}

/// Asks for the lock. On a file system without locks, the work must go on all the same.
///
/// Python forks its workers on Linux. They would inherit the lock of `File::try_lock`, and keep it after a kill.
#[cfg(target_os = "linux")]
fn is_refused(file: &File) -> bool {
    use rustix::fs::{FlockOperation, fcntl_lock};
    use rustix::io::Errno;
    matches!(fcntl_lock(file, FlockOperation::NonBlockingLockExclusive), Err(Errno::AGAIN | Errno::ACCESS))
}

#[cfg(not(target_os = "linux"))]
fn is_refused(file: &File) -> bool {
    matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock))
}
