//! Reading files, and replacing one so that it is never seen half written.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Component, Path, PathBuf, Prefix};

use crate::{Error, ErrorKind, Result};

/// What writing to a path means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    /// A file that is made or replaced, by its full path, with links followed.
    File(PathBuf),
    /// One of this process's descriptors, by a name such as `/dev/stdout`. It is written to where it stands.
    Descriptor(u16),
    /// A device or a pipe.
    Stream,
}

impl Destination {
    /// The file need not exist.
    pub fn of(path: &Path) -> Self {
        const MOST_LINKS: usize = 40;
        let descriptors = fs::canonicalize("/dev/fd").ok();
        let mut place = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        // NUL, CON and named pipes on Windows.
        if matches!(place.components().next(), Some(Component::Prefix(it)) if matches!(it.kind(), Prefix::DeviceNS(_)))
        {
            return Self::Stream;
        }
        // Unlike `canonicalize`, this stops at a descriptor, and follows a link to a file that is not there yet.
        for _ in 0..MOST_LINKS {
            let folder = place.parent().and_then(|folder| fs::canonicalize(folder).ok());
            let Some((folder, name)) = folder.zip(place.file_name()) else { break };
            if let Some(number) = name.to_str().and_then(|name| name.parse().ok())
                && descriptors.as_ref() == Some(&folder)
            {
                return Self::Descriptor(number);
            }
            place = folder.join(name);
            let Ok(target) = fs::read_link(&place) else { break };
            place = folder.join(target);
        }
        // Opening a folder gives the error that says so.
        let names_folder = path.as_os_str().to_string_lossy().ends_with(std::path::is_separator);
        if names_folder || place.metadata().is_ok_and(|it| !it.is_file()) { Self::Stream } else { Self::File(place) }
    }
}

/// Writes a file through `write`, and puts it at `path` only when it is complete. After any error, what was at `path`
/// is still there.
///
/// An existing file keeps its permissions and, where the system allows, its owner. A symbolic link is followed, but a
/// hard link keeps the old content. A device, a pipe or a descriptor such as `/dev/stdout` is written to directly.
pub fn replace_file<T>(path: impl AsRef<Path>, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let path = path.as_ref();
    let replace = || match Destination::of(path) {
        Destination::File(file) => write_atomically(&file, |file| write_buffered(file, write)),
        #[cfg(unix)]
        Destination::Descriptor(number) => write_buffered(&mut duplicate(number)?, write),
        _ => write_buffered(&mut File::options().write(true).open(path)?, write),
    };
    replace().map_err(naming(path))
}

/// Like [`replace_file`], for a writer that may go back over what it wrote. `path` must be a [`Destination::File`].
pub fn replace_seekable_file<T>(path: &Path, write: impl FnOnce(&mut File) -> Result<T>) -> Result<T> {
    write_atomically(path, write).map_err(naming(path))
}

fn naming(path: &Path) -> impl Fn(Error) -> Error {
    move |error| if error.kind() == ErrorKind::Io { error.at(path.display()) } else { error }
}

/// The files of a folder that are not hidden, in the order of their names.
pub(crate) fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let listed = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = listed.map_err(|error: io::Error| Error::from(error).at(folder.display()))?;
    files.retain(|path| path.is_file() && !path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b"."));
    files.sort();
    Ok(files)
}

/// The folders that an environment variable lists, as `PATH` does.
pub(crate) fn folders_in_setting(name: &str) -> Vec<PathBuf> {
    let list = std::env::var_os(name).filter(|list| !list.is_empty());
    list.iter().flat_map(std::env::split_paths).collect()
}

/// The folders of rules that an installed Golly has here: the user's, and then those that it came with.
pub(crate) fn golly_rule_folders() -> impl Iterator<Item = PathBuf> {
    const FOLDERS: [(Option<&str>, &str); 7] = [
        (Some("HOME"), ".golly/Rules"),
        (Some("HOME"), "Library/Application Support/Golly/Rules"),
        (Some("APPDATA"), "Golly/Rules"),
        (None, "/usr/local/share/golly/Rules"),
        (None, "/usr/share/golly/Rules"),
        (None, "/Applications/Golly/Rules"),
        (Some("ProgramFiles"), "Golly/Rules"),
    ];
    let path = |(variable, folder): (Option<&str>, &str)| match variable {
        Some(variable) => Some(Path::new(&std::env::var_os(variable)?).join(folder)),
        None => Some(folder.into()),
    };
    FOLDERS.into_iter().filter_map(path).filter(|folder| folder.is_dir())
}

/// Opens a file for reading, and gives its length. That of a pipe is 0. An error does not name the file.
pub(crate) fn open_file(path: &Path) -> Result<(impl Read + Seek + use<>, u64)> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    Ok((file, if metadata.is_file() { metadata.len() } else { 0 }))
}

/// To open its name again would give another position in the file.
#[cfg(unix)]
#[allow(unsafe_code, reason = "the standard library has no safe way from a number to a descriptor")]
fn duplicate(descriptor: u16) -> Result<File> {
    // SAFETY: it is only duplicated, which fails if it is not open.
    let borrowed = unsafe { std::os::fd::BorrowedFd::borrow_raw(descriptor.into()) };
    Ok(borrowed.try_clone_to_owned()?.into())
}

fn write_buffered<T>(stream: &mut dyn Write, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let mut out = BufWriter::with_capacity(64 << 10, stream);
    let result = write(&mut out)?;
    out.flush()?;
    Ok(result)
}

#[cfg(not(any(windows, target_family = "wasm")))]
fn write_atomically<T>(path: &Path, write: impl FnOnce(&mut File) -> Result<T>) -> Result<T> {
    let existing = check_replaceable(path)?;
    let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
    if let Some(existing) = existing {
        give_same_owner(&file, &existing);
    }
    let result = write(file.as_file_mut())?;
    file.commit()?;
    Ok(result)
}

#[cfg(windows)]
fn write_atomically<T>(path: &Path, write: impl FnOnce(&mut File) -> Result<T>) -> Result<T> {
    check_replaceable(path)?;
    super::windows::write_and_rename(path, write)
}

#[cfg(target_family = "wasm")]
fn write_atomically<T>(_: &Path, _: impl FnOnce(&mut File) -> Result<T>) -> Result<T> {
    Err(Error::unsupported("a browser has no file system"))
}

/// Refuses a file that may not be changed, which a rename would replace all the same. Describes it if it exists.
pub fn check_replaceable(path: &Path) -> io::Result<Option<fs::Metadata>> {
    #[cfg(windows)]
    super::windows::wait_until_writable(path)?;
    path.exists().then(|| File::options().write(true).open(path)?.metadata()).transpose()
}

/// Gives a new file the owner and the group of an old one, and says whether the system allowed it.
#[cfg(unix)]
pub fn give_same_owner(new: &File, old: &fs::Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    // One by one, as a user may be allowed the group and not the owner.
    fchown(new, None, Some(old.gid())).and(fchown(new, Some(old.uid()), None)).is_ok()
}

/// A new file takes its rights from its folder.
#[cfg(not(unix))]
pub fn give_same_owner(_: &File, _: &fs::Metadata) -> bool {
    true
}

/// How many names a file has, where the system tells.
pub fn hard_links(_file: &fs::Metadata) -> u64 {
    #[cfg(unix)]
    return std::os::unix::fs::MetadataExt::nlink(_file);
    #[cfg(not(unix))]
    1
}
