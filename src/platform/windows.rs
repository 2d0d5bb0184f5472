//! Replacing a file on Windows, which refuses while another program has it open.
//!
//! Virus scanners and backups open files for a moment, and that must not end a long run. So each step is tried again for
//! a while, which `atomic_write_file` cannot do.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use crate::Result;

const ACCESS_DENIED: i32 = 5;
const SHARING_VIOLATION: i32 = 32;
const WAIT_AT_MOST: Duration = Duration::from_secs(5);

/// Refuses a name that Windows cannot take, and waits until the file, if there is one, can be written.
pub fn wait_until_writable(path: &Path) -> io::Result<()> {
    // A colon is no error to Windows: it names a hidden stream of another file.
    if path.file_name().unwrap_or_default().to_string_lossy().contains(['<', '>', ':', '"', '|', '?', '*']) {
        return Err(io::ErrorKind::InvalidFilename.into());
    }
    if path.exists() {
        retry_on(&[SHARING_VIOLATION], || File::options().write(true).open(path).map(drop))?;
    }
    Ok(())
}

/// Fills a new file, and then gives it the name `path`.
pub fn write_and_rename<T>(path: &Path, write: impl FnOnce(&mut File) -> Result<T>) -> Result<T> {
    let name = path.file_name().unwrap_or_default().display();
    let temporary = path.with_file_name(format!(".{name}.{:08x}", RandomState::new().hash_one(()) as u32));
    let mut file = File::create_new(&temporary)?;
    let written = write(&mut file).and_then(|result| {
        file.sync_all()?;
        drop(file);
        retry_on(&[ACCESS_DENIED, SHARING_VIOLATION], || fs::rename(&temporary, path))?;
        Ok(result)
    });
    written.inspect_err(|_| drop(fs::remove_file(&temporary)))
}

fn retry_on(codes: &[i32], attempt: impl Fn() -> io::Result<()>) -> io::Result<()> {
    let deadline = Instant::now() + WAIT_AT_MOST;
    loop {
        match attempt().map_err(|error| (error.raw_os_error(), error)) {
            Err((Some(code), _)) if codes.contains(&code) && Instant::now() < deadline => {
                std::thread::sleep(Duration::from_millis(20));
            }
            Err((Some(SHARING_VIOLATION), _)) => {
                return Err(io::Error::new(io::ErrorKind::ResourceBusy, "another program has it open"));
            }
            outcome => return outcome.map_err(|(_, error)| error),
        }
    }
}
