//! From a pattern file to a universe and back, and out to a stream or a path.

use std::io::{BufWriter, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::format::{Metered, export};
use crate::platform::default_memory;
use crate::work::Progress;
use crate::{
    Error, Format, IdentifyOptions, Options, PatternFile, Result, Rule, Universe, identify_with, replace_file,
};

/// How to write a [`PatternFile`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WriteOptions {
    /// The format. Without one, a path's extension decides, and a stream gets the format that the pattern came in.
    pub format: Option<Format>,
    /// A format that lists cells is refused if the list would be longer than this, in bytes.
    pub memory: u64,
}

impl Default for WriteOptions {
    fn default() -> Self {
        Self { format: None, memory: default_memory() }
    }
}

impl PatternFile {
    /// A universe that is ready to run. It does not keep the metadata.
    pub fn into_universe(self) -> Result<Universe> {
        let mut universe = Universe::new(self.pattern, self.rule, self.topology)?;
        universe.set_generation(self.generation)?;
        Ok(universe)
    }

    /// A universe as it is now. [`PatternFile::with_metadata`] gives it a name and comments.
    pub fn from_universe(universe: &Universe) -> Self {
        let file = Self::new(universe.pattern(), universe.rule().clone(), universe.topology());
        file.with_generation(universe.generation().clone())
    }

    /// Writes to a stream, and returns notes on what the format could not hold.
    ///
    /// The default format is the one that the pattern came in, or RLE if that is an apgcode or is read only. A
    /// picture or a matrix then also keeps its size, its symbols and its spacing.
    pub fn write(&self, out: impl Write, options: &WriteOptions) -> Result<Vec<String>> {
        self.write_with(out, options, |_| ControlFlow::Continue(()))
    }

    /// Like [`PatternFile::write`], but `progress` is told the bytes written, and may stop the work.
    pub fn write_with(
        &self,
        mut out: impl Write,
        options: &WriteOptions,
        mut progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Vec<String>> {
        let own = self.metadata.format.filter(|format| format.is_writable() && *format != Format::Apgcode);
        let format = options.format.or(own).unwrap_or(Format::Rle);
        let is_board_format = matches!(format, Format::Cells | Format::Csv | Format::Json);
        let style = self.metadata.text_style.as_ref().filter(|_| options.format.is_none() && is_board_format);
        let progress = Progress::every(Duration::ZERO, |&bytes| progress(bytes));
        if format == Format::Apgcode {
            return self.write_apgcode(&mut out, options.memory, progress);
        }
        let mut out = BufWriter::with_capacity(64 << 10, Metered::new(out, progress));
        let notes = export(self, format, style, &mut out, options.memory)?;
        out.flush()?;
        Ok(notes)
    }

    /// Writes a file, as [`replace_file`] does, and returns notes on what the format could not hold. A name that ends
    /// in `.gz` is compressed.
    pub fn save(&self, path: impl AsRef<Path>, options: &WriteOptions) -> Result<Vec<String>> {
        self.save_with(path, options, |_| ControlFlow::Continue(()))
    }

    /// Like [`PatternFile::save`], but `progress` is told the bytes written, before any compression, and may stop the
    /// work. What was at `path` is then still there.
    pub fn save_with(
        &self,
        path: impl AsRef<Path>,
        options: &WriteOptions,
        progress: impl FnMut(u64) -> ControlFlow<()>,
    ) -> Result<Vec<String>> {
        let path = path.as_ref();
        let format = options.format.map_or_else(|| Format::from_path(path), Ok)?;
        let options = WriteOptions { format: Some(format), ..*options };
        replace_file(path, |out| {
            if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz")) {
                return self.write_with(out, &options, progress);
            }
            let mut gzip = GzEncoder::new(out, Compression::default());
            let notes = self.write_with(&mut gzip, &options, progress)?;
            gzip.finish()?;
            Ok(notes)
        })
    }

    fn write_apgcode(&self, out: &mut dyn Write, memory: u64, mut progress: Progress<u64>) -> Result<Vec<String>> {
        let mut universe = self.clone().into_universe()?;
        universe.set_options(Options { memory, ..Options::default() })?;
        let found = identify_with(&universe, &IdentifyOptions::default(), |_| progress.flow(0u64))?;
        let Some(code) = found.apgcode().filter(|code| code.starts_with('x')) else {
            let needs = "only a small still life, oscillator or spaceship has an apgcode that holds its cells";
            return Err(Error::unsupported(format!("{needs}. {found}")));
        };
        writeln!(out, "{code}")?;
        out.flush()?;
        let is_life = self.rule == Rule::life() && self.topology.is_plane();
        let rule = if is_life { String::new() } else { format!(", nor the rule ({}{})", self.rule, self.topology) };
        Ok(vec![format!("an apgcode does not hold the position, orientation or phase{rule}")])
    }
}
