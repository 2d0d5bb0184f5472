//! Reading and writing pattern files.

mod inputs;
mod round_trip;

use gliderlab::{Format, Pattern, PatternFile, ReadOptions, WriteOptions};

fn try_read(input: impl AsRef<[u8]>) -> gliderlab::Result<PatternFile> {
    PatternFile::read(input.as_ref(), &ReadOptions::default())
}

fn read(input: impl AsRef<[u8]>) -> PatternFile {
    try_read(&input).unwrap_or_else(|error| panic!("{error}, in {:?}", String::from_utf8_lossy(input.as_ref())))
}

/// The text and the notes.
fn write(file: &PatternFile, format: Format) -> (String, Vec<String>) {
    let (mut options, mut text) = (WriteOptions::default(), Vec::new());
    options.format = Some(format);
    let notes = file.write(&mut text, &options).unwrap();
    (String::from_utf8(text).unwrap(), notes)
}

fn full_rule(file: &PatternFile) -> String {
    format!("{}{}", file.rule(), file.topology())
}

/// The pattern, moved so that its bounds start at (0, 0).
fn cornered(pattern: &Pattern) -> Pattern {
    pattern.bounds().map_or_else(Pattern::default, |bounds| pattern.shift(-bounds.x(), -bounds.y()).unwrap())
}
