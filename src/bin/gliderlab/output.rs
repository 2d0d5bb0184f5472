//! Output files: checked before the work, and written after it.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gliderlab::replace_file;

use crate::console;
use crate::failure::{Failure, Outcome};

/// Whether a path is `-`, which stands for standard output.
pub fn is_stdout(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// The folder that holds a file.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Refuses an output file that cannot be written, before the work that would be lost.
pub fn check_writable(path: &Path) -> Outcome {
    let folder = folder_of(path);
    let attempt = match path.metadata() {
        _ if is_stdout(path) => Ok(()),
        Ok(found) if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(found) if !found.is_file() || path.is_symlink() => Ok(()),
        Ok(_) => File::options().write(true).open(path).and_then(|_| tempfile::tempfile_in(folder)).map(drop),
        Err(_) => tempfile::tempfile_in(folder).map(drop),
    };
    attempt.map_err(|error| Failure::Refused(format!("cannot write {}: {}", path.display(), error.kind())))
}

/// Checks a command's outputs and its checkpoint, which must also be different files.
pub fn check_outputs(outputs: &[&Option<PathBuf>], checkpoint: &Option<PathBuf>) -> Outcome {
    if checkpoint.as_deref().is_some_and(is_stdout) {
        return Err(Failure::usage("a checkpoint must be a file"));
    }
    let mut seen = Vec::new();
    for path in outputs.iter().copied().chain([checkpoint]).flatten() {
        check_writable(path)?;
        let place = std::path::absolute(path)?;
        if seen.contains(&place) {
            return Err(Failure::usage(&format!("two outputs would both go to {}", path.display())));
        }
        seen.push(place);
    }
    Ok(())
}

/// Writes to standard output if the path is `-`, or else replaces the file in one step.
pub fn write_output<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> gliderlab::Result<T>) -> Outcome<T> {
    if is_stdout(path) { console::write(write) } else { Ok(replace_file(path, write)?) }
}
