//! Where a [`PatternFile`] comes from: a path, a stream, a zip, a name or the text of a pattern.

use std::ffi::OsStr;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use super::bundle::Bundle;
use super::import::{import, is_rule_file};
use super::input::{GZIP_MAGIC, MAX_INPUT, ZIP_MAGIC, too_much_input};
use super::overrides::Overrides;
use super::{Format, Metered, PatternFile, ReadOptions, apgcode, soup};
use crate::error::quoted;
use crate::limits::check_memory;
use crate::platform::open_file;
use crate::rule::{RuleSearch, rule_name_of_file};
use crate::work::Progress;
use crate::{Error, Result, library};

impl PatternFile {
    /// Loads whatever a user may give as a pattern: `-` for standard input, a path, the name of a pattern in the
    /// [`library`], an apgcode, a census soup such as `soup:check_0`, or the text of a pattern. A file of that name
    /// comes first.
    ///
    /// ```
    /// use gliderlab::{PatternFile, ReadOptions};
    ///
    /// let mut options = ReadOptions::default();
    /// options.rule = Some("HighLife:T40,30".into());
    /// let file = PatternFile::load("glider", &options)?;
    /// assert_eq!(format!("{}{}", file.rule(), file.topology()), "B36/S23:T40,30");
    /// # Ok::<(), gliderlab::Error>(())
    /// ```
    pub fn load(source: impl AsRef<OsStr>, options: &ReadOptions) -> Result<Self> {
        Self::load_with(source, options, |_| ControlFlow::Continue(()))
    }

    /// Like [`PatternFile::load`], but `progress` is told the bytes read, and may stop the work.
    pub fn load_with(
        source: impl AsRef<OsStr>,
        options: &ReadOptions,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Self> {
        let path = Path::new(&source);
        let progress = Progress::every(Duration::ZERO, move |&bytes| progress(bytes));
        match path.to_str().filter(|_| !path.exists() || path.is_dir()) {
            _ if source.as_ref() == "-" => {
                let input = &mut Metered::new(io::stdin().lock(), progress);
                read_input(input, options, options.rule_search(), &|error| error.at("standard input"))
            }
            Some(text) if library::find(text).is_some() || soup::name_in(text).is_some() || is_literal(text) => {
                Self::parse(text, options)
            }
            Some(text) if !path.is_dir() && !text.contains(['/', '\\', '.']) => Err(unknown_name(text)),
            _ => read_file(path, options, progress),
        }
    }

    /// Reads a file in any format, gzipped, in a zip or neither. The content decides, and the name plays no part.
    pub fn read_path(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self> {
        read_file(path.as_ref(), options, Progress::none())
    }

    /// Reads a stream, or a slice of bytes, as [`PatternFile::read_path`] reads a file.
    pub fn read(mut input: impl Read, options: &ReadOptions) -> Result<Self> {
        read_input(&mut input, options, options.rule_search(), &|error| error)
    }

    /// Reads the text of a pattern, the name of one in the [`library`], or `soup:NAME`. It opens no file but that of a rule.
    pub fn parse(text: &str, options: &ReadOptions) -> Result<Self> {
        if let Some(entry) = library::find(text) {
            Self::read(entry.to_rle().as_bytes(), options)
        } else if let Some(name) = soup::name_in(text) {
            soup::load(name, options)
        } else if let Some(advice) = soup::advice_for(text) {
            Err(Error::invalid(format!("{} is not a pattern; {advice}", quoted(text))))
        } else {
            Self::read(text.as_bytes(), options)
        }
    }
}

fn read_file(path: &Path, options: &ReadOptions, progress: Progress<u64>) -> Result<PatternFile> {
    let in_file = |error: Error| error.at(path.display());
    if path.is_dir() {
        return Err(in_file(Error::invalid("this is a folder, not a pattern")));
    }
    let (mut file, length) = open_file(path).map_err(in_file)?;
    check_size(&mut file, length).map_err(in_file)?;
    let mut search = options.rule_search();
    search.folders.insert(0, path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new(".")).into());
    let is_rule = path.to_str().and_then(rule_name_of_file).is_some();
    read_input(&mut Metered::new(file, progress), options, search, &|error| {
        in_file(if is_rule { is_rule_file() } else { error })
    })
}

/// Reads a pattern or a zip. `place` says where an error is, unless that is in the options.
fn read_input(
    input: &mut dyn Read,
    options: &ReadOptions,
    mut search: RuleSearch,
    place: &dyn Fn(Error) -> Error,
) -> Result<PatternFile> {
    let mut bytes = Vec::new();
    input.take(ZIP_MAGIC.len() as u64).read_to_end(&mut bytes).map_err(|error| place(error.into()))?;
    if bytes != ZIP_MAGIC {
        let overrides = Overrides::for_file(options, search)?;
        let mut file = import(&mut bytes.chain(input), overrides, place)?;
        file.notes.extend(options.member.as_ref().map(|_| "ignored the member, which is only for zip files".into()));
        return Ok(file);
    }
    let read_bundle = || {
        input.take(MAX_INPUT.min(options.memory / 4)).read_to_end(&mut bytes)?;
        check_memory(|| "the zip file so far".into(), 4 * bytes.len() as u128, options.memory)?;
        let bundle = Bundle::open(&bytes)?;
        let (name, mut pattern) = bundle.pattern(options.member.as_deref())?;
        search.bundled = bundle.rules(name, options.memory)?;
        let overrides = Overrides::for_file(options, search)?;
        let mut file = import(&mut pattern, overrides, &|error| error.at(quoted(name)))?;
        file.notes.extend(bundle.note_on_scripts());
        Ok(file)
    };
    read_bundle().map_err(place)
}

/// Whether an argument that is no file is meant as the text of a pattern, and is not just a mistyped path.
fn is_literal(text: &str) -> bool {
    let text = text.trim();
    let is_bare_runs = text.contains(['b', 'o']) && text.bytes().all(|byte| b"0123456789bo".contains(&byte));
    let is_path = Format::from_path(text).is_ok();
    !is_path && (text.contains(['$', '!', '=', '\n', '[', '{']) || apgcode::find(text).is_some())
        || is_bare_runs && text.contains(|c: char| c.is_ascii_digit())
}

fn unknown_name(name: &str) -> Error {
    let advice = library::nearest(name).map(|entry| format!("did you mean {}?", entry.id()));
    let advice = advice.or_else(|| soup::advice_for(name)).map(|advice| format!("; {advice}")).unwrap_or_default();
    let message = format!("there is no file or built-in pattern called {}{advice}", quoted(name));
    io::Error::new(io::ErrorKind::NotFound, message).into()
}

/// Refuses a file that is over the limit without reading it. A gzip file ends with its unpacked size, modulo 2^32.
fn check_size(file: &mut (impl Read + Seek), length: u64) -> Result<()> {
    const BEST_GZIP_RATIO: u64 = 1032;
    if length > MAX_INPUT {
        return Err(too_much_input());
    } else if length > MAX_INPUT / BEST_GZIP_RATIO {
        let mut magic = [0; 2];
        let mut size = [0; 4];
        file.read_exact(&mut magic)?;
        file.seek(SeekFrom::End(-4))?;
        file.read_exact(&mut size)?;
        file.rewind()?;
        if magic == GZIP_MAGIC && u64::from(u32::from_le_bytes(size)) > MAX_INPUT {
            return Err(Error::limit("the gzip data ends early, or unpacks to more than the limit of 2 GiB"));
        }
    }
    Ok(())
}
