//! From a pattern file to a universe and back, and out to a stream or a path.

use std::io::{BufWriter, Write};
use std::ops::ControlFlow;
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::format::export;
use crate::limits::default_memory;
use crate::{
    Error, Format, IdentifyOptions, Metadata, Options, PatternFile, Result, Rule, Universe, identify, replace_file,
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
    /// A universe that is ready to run, and the metadata to hand back to [`PatternFile::from_universe`].
    pub fn into_universe(self) -> Result<(Universe, Metadata)> {
        let mut universe = Universe::new(self.pattern, self.rule, self.topology)?;
        universe.set_generation(self.generation)?;
        Ok((universe, self.metadata))
    }

    /// A universe as it is now.
    pub fn from_universe(universe: &Universe, metadata: Metadata) -> Self {
        let file = Self::new(universe.pattern(), universe.rule().clone(), universe.topology());
        file.with_generation(universe.generation().clone()).with_metadata(metadata)
    }

    /// Writes to a stream, and returns notes on what the format could not hold.
    ///
    /// The default format is the one that the pattern came in, or RLE if that is an apgcode or is read only.
    pub fn write(&self, mut out: impl Write, options: &WriteOptions) -> Result<Vec<String>> {
        let own = self.metadata.format.filter(|format| format.is_writable() && *format != Format::Apgcode);
        self.write_as(options.format.or(own).unwrap_or(Format::Rle), &mut out, options.memory)
    }

    /// Writes a file, as [`replace_file`] does, and returns notes on what the format could not hold. A name that ends
    /// in `.gz` is compressed.
    pub fn save(&self, path: impl AsRef<Path>, options: &WriteOptions) -> Result<Vec<String>> {
        let path = path.as_ref();
        let format = options.format.map_or_else(|| Format::from_path(path), Ok)?;
        replace_file(path, |out| {
            if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz")) {
                return self.write_as(format, out, options.memory);
            }
            let mut gzip = GzEncoder::new(out, Compression::default());
            let notes = self.write_as(format, &mut gzip, options.memory)?;
            gzip.finish()?;
            Ok(notes)
        })
    }

    fn write_as(&self, format: Format, out: &mut dyn Write, memory: u64) -> Result<Vec<String>> {
        let mut out = BufWriter::with_capacity(64 << 10, out);
        let notes = match format {
            Format::Apgcode => self.write_apgcode(&mut out, memory)?,
            _ => export(self, format, &mut out, memory)?,
        };
        out.flush()?;
        Ok(notes)
    }

    fn write_apgcode(&self, out: &mut dyn Write, memory: u64) -> Result<Vec<String>> {
        let (mut universe, _) = self.clone().into_universe()?;
        universe.set_options(Options { memory, ..Options::default() })?;
        let found = identify(&universe, &IdentifyOptions::default(), |_| ControlFlow::Continue(()))?;
        let Some(code) = found.apgcode().filter(|code| code.starts_with('x')) else {
            let needs = "only a small still life, oscillator or spaceship has an apgcode that holds its cells";
            return Err(Error::unsupported(format!("{needs}. {found}")));
        };
        writeln!(out, "{code}")?;
        let is_life = self.rule == Rule::life() && self.topology.is_plane();
        let rule = if is_life { String::new() } else { format!(", nor the rule ({}{})", self.rule, self.topology) };
        Ok(vec![format!("an apgcode does not hold the position, orientation or phase{rule}")])
    }
}
