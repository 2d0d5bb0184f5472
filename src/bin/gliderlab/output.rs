//! Output files: checked before the work, and written after it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gliderlab::replace_file;
use gliderlab::work::{Destination, check_replaceable, give_same_owner, hard_links};
use same_file::Handle;

use crate::console;
use crate::failure::{Failure, Outcome};

/// Whether a path is `-`, which stands for standard output.
pub fn is_stdout(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// The file that an output makes or replaces, unless it goes to a stream.
pub fn file_of(path: &Path) -> Option<PathBuf> {
    match Destination::of(path) {
        Destination::File(file) if !is_stdout(path) => Some(file),
        _ => None,
    }
}

/// Refuses an output file that cannot be written, before the work that would be lost. Notes what replacing it changes.
pub fn check_writable(path: &Path) -> Outcome {
    let check = || {
        if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let Some(file) = file_of(path) else { return Ok(()) };
        let new = tempfile::tempfile_in(file.parent().unwrap_or(&file))?;
        if let Some(old) = check_replaceable(&file)? {
            if hard_links(&old) > 1 {
                console::note(format!("{} has hard links, which will keep the old content", path.display()));
            }
            if !give_same_owner(&new, &old) {
                console::note(format!("{} will be replaced by a file of another owner or group", path.display()));
            }
        }
        Ok(())
    };
    check().map_err(|error: io::Error| {
        // The system's own words may name the temporary file.
        let cause = if error.kind() == io::ErrorKind::ResourceBusy { error } else { error.kind().into() };
        Failure::Refused(format!("cannot write {}: {cause}", path.display()))
    })
}

/// Checks a command's outputs and its checkpoint, which must also be different files.
pub fn check_outputs(outputs: &[&Option<PathBuf>], checkpoint: &Option<PathBuf>) -> Outcome {
    if checkpoint.as_deref().is_some_and(|path| file_of(path).is_none() && !path.is_dir()) {
        return Err(Failure::usage("a checkpoint must be a file"));
    }
    let paths: Vec<&PathBuf> = outputs.iter().copied().chain([checkpoint]).flatten().collect();
    for (index, path) in paths.iter().enumerate() {
        check_writable(path)?;
        if paths[..index].iter().any(|earlier| are_one_file(earlier, path)) {
            return Err(Failure::usage(&format!("two outputs would both go to {}", path.display())));
        }
    }
    Ok(())
}

/// Whether one output would replace the other, or both are `-`. A device can take any number.
fn are_one_file(first: &Path, second: &Path) -> bool {
    // Opening a named pipe would wait for a writer.
    let open = |path: &Path| match is_stdout(path) {
        true => Handle::stdout().ok(),
        false => path.is_file().then(|| Handle::from_path(path).ok())?,
    };
    match [first, second].map(file_of) {
        [None, None] => is_stdout(first) && is_stdout(second),
        [one, other] => {
            one.map(comparable) == other.map(comparable)
                || open(first).is_some_and(|handle| Some(handle) == open(second))
        }
    }
}

/// To Windows, names that differ only in case are one.
fn comparable(path: PathBuf) -> PathBuf {
    if cfg!(windows) { path.to_string_lossy().to_uppercase().into() } else { path }
}

/// Writes to standard output if the path is `-`, or else replaces the file in one step.
pub fn write_output<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> gliderlab::Result<T>) -> Outcome<T> {
    if is_stdout(path) { console::write(write) } else { Ok(replace_file(path, write)?) }
}
