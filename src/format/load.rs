//! The ways to get a [`PatternFile`] from input.

use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use super::bundle::{Bundle, ZIP_MAGIC};
use super::detect::{Start, detect};
use super::draft::Draft;
use super::input::{GZIP_MAGIC, Input, MAX_INPUT, too_much_input};
use super::overrides::Overrides;
use super::text::{Text, start_of};
use super::text_style::STYLE_SAMPLE;
use super::{
    Format, Metered, PatternFile, ReadOptions, apgcode, image, life, macrocell, matrix, mcell, picture, rle, soup,
    surroundings,
};
use crate::error::quoted;
use crate::limits::check_memory;
use crate::platform::open_file;
use crate::rule::{RuleSearch, is_definition, rule_name_of_file};
use crate::work::Progress;
use crate::{Error, Pattern, Result, library};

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

fn is_rule_file() -> Error {
    Error::invalid("this is a rule file, not a pattern; give it as the rule")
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
        let overrides = Overrides::with_search(options, search)?;
        let mut file = read_stream(&mut bytes.chain(input), overrides).map_err(place)?;
        file.notes.extend(options.member.as_ref().map(|_| "ignored the member, which is only for zip files".into()));
        return Ok(file);
    }
    let read_bundle = || {
        input.take(MAX_INPUT.min(options.memory / 4)).read_to_end(&mut bytes)?;
        check_memory(|| "the zip file so far".into(), 4 * bytes.len() as u128, options.memory)?;
        let bundle = Bundle::open(&bytes)?;
        let (name, mut pattern) = bundle.pattern(options.member.as_deref())?;
        search.bundled = bundle.rules(name, options.memory)?;
        let overrides = Overrides::with_search(options, search)?;
        let mut file = read_stream(&mut pattern, overrides).map_err(|error| error.at(quoted(name)))?;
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

fn read_stream(input: &mut dyn Read, overrides: Overrides) -> Result<PatternFile> {
    let mut input = Input::new(Box::new(input))?;
    let mut draft = Draft::new(overrides);
    draft.metadata.format = input.format;
    if draft.overrides.pixels_per_cell.is_some() && !matches!(input.format, Some(Format::Png | Format::Pnm)) {
        draft.note("ignored the pixels per cell, which are only for images");
    }
    let pattern = match input.format {
        None => read_text(Text::new(input, draft.overrides.memory), &mut draft)?,
        Some(format) => {
            let mut bytes = BufReader::new(&mut input);
            let pattern = match format {
                Format::Npy => matrix::npy::read(&mut bytes, &mut draft),
                _ => image::read(&mut bytes, format, &mut draft),
            }?;
            skip_other_boards(bytes, format, &mut draft)?;
            pattern
        }
    };
    draft.finish(pattern)
}

/// Reads to the end, which also checks gzip's sum. Images and arrays can be saved one after another in one file.
fn skip_other_boards(mut bytes: impl BufRead, format: Format, draft: &mut Draft) -> Result<()> {
    let is_another = match bytes.fill_buf()?.trim_ascii_start() {
        [] => false,
        rest => format == Format::Pnm || format == Format::Npy && rest.starts_with(b"\x93NUMPY"),
    };
    if is_another {
        draft.note("skipped what follows the first board in the file");
    }
    io::copy(&mut bytes, &mut io::sink())?;
    Ok(())
}

fn read_text(mut text: Text, draft: &mut Draft) -> Result<Pattern> {
    if is_definition(text.peek(1)?) {
        return Err(is_rule_file());
    }
    let start = detect(&mut text)?;
    let pattern = read_pattern(start, &mut text, draft).map_err(|error| match draft.error_names_line {
        true => error,
        false => error.at(format_args!("line {}", draft.error_line.unwrap_or_else(|| text.line()))),
    })?;
    text.cleaner.notes().for_each(|note| draft.note(note));
    Ok(pattern)
}

fn read_pattern(start: Start, text: &mut Text, draft: &mut Draft) -> Result<Pattern> {
    draft.metadata.format = Some(start.format);
    draft.hints.is_rule_settled = start.names_rule;
    draft.has_header = matches!(start.format, Format::Macrocell | Format::MCell);
    surroundings::before(&text.peek(start.offset)?[..start.offset], draft)?;
    text.consume(start.offset);
    let is_board = matches!(start.format, Format::Cells | Format::Csv | Format::Json);
    let sample = if is_board { start_of(text.peek(STYLE_SAMPLE)?, STYLE_SAMPLE).to_owned() } else { String::new() };
    let pattern = match start.format {
        Format::Rle => rle::read(text, draft),
        Format::Macrocell => macrocell::read(text, draft),
        Format::Life105 => life::read_blocks(text, draft),
        Format::Life106 => life::read_pairs(text, draft),
        Format::MCell => mcell::read(text, draft),
        Format::Apgcode => apgcode::read(text, draft),
        Format::Csv => matrix::table::read(text, draft),
        Format::Json => matrix::lists::read(text, draft),
        _ => picture::read(text, draft, start.style),
    }?;
    // A list of coordinates starts out as a table, but is no board.
    let is_board = is_board && draft.metadata.format == Some(start.format) && !draft.placement.has_position;
    let size = draft.placement.frame.filter(|_| is_board);
    draft.metadata.text_style = size.and_then(|size| match start.format {
        Format::Cells => picture::text_style(&sample, &start.style, size),
        format => matrix::text_style(&sample, format == Format::Json, size, draft.rule.states()),
    });
    surroundings::after(text, draft)?;
    draft.take_late_rule()?;
    Ok(pattern)
}
