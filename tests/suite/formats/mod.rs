//! Reading and writing pattern files.

mod arrays;
mod budget;
mod carried_rules;
mod damaged;
mod golly;
mod grids;
mod homemade;
mod images;
mod inputs;
mod pasted;
mod refusals;
mod round_trip;
mod styles;
mod writing;

use gliderlab::{Format, Pattern, PatternFile, ReadOptions, WriteOptions};

fn try_read(input: impl AsRef<[u8]>) -> gliderlab::Result<PatternFile> {
    PatternFile::read(input.as_ref(), &ReadOptions::default())
}

fn read(input: impl AsRef<[u8]>) -> PatternFile {
    try_read(&input).unwrap_or_else(|error| panic!("{error}, in {:?}", String::from_utf8_lossy(input.as_ref())))
}

/// The text and the notes.
fn write(file: &PatternFile, format: Format) -> (String, Vec<String>) {
    let mut options = WriteOptions::default();
    let mut text = Vec::new();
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

fn glider() -> Pattern {
    Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
}

/// The cells of a list such as `1,0 2,1`.
fn listed(cells: &str) -> Pattern {
    let pairs = cells.split(' ').map(|pair| pair.split_once(',').unwrap());
    Pattern::from_cells(pairs.map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap())))
}

fn options(change: impl FnOnce(&mut ReadOptions)) -> ReadOptions {
    let mut options = ReadOptions::default();
    change(&mut options);
    options
}

fn under(rule: &str) -> ReadOptions {
    options(|options| options.rule = Some(rule.into()))
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut encoder, bytes).unwrap();
    encoder.finish().unwrap()
}

fn has_note(notes: &[String], words: &str) -> bool {
    notes.iter().any(|note| note.contains(words))
}
