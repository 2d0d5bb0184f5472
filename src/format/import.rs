//! Chooses the reader for a stream, and runs it.

use std::io::{self, BufRead, BufReader, Read};

use super::detect::{Start, detect};
use super::draft::Draft;
use super::input::{Input, NPY_MAGIC};
use super::overrides::Overrides;
use super::strings::start_of;
use super::text::Text;
use super::text_style::STYLE_SAMPLE;
use super::{Format, PatternFile, apgcode, image, life, macrocell, matrix, mcell, picture, rle, surroundings};
use crate::rule::is_definition;
use crate::{Error, Pattern, Result};

/// `place` says where an error is, unless that is in the options.
pub(super) fn import(
    input: &mut dyn Read,
    overrides: Overrides,
    place: &dyn Fn(Error) -> Error,
) -> Result<PatternFile> {
    let mut draft = Draft::new(overrides);
    let pattern = read_cells(input, &mut draft);
    draft.overrides.check_rule_is_known(None)?;
    pattern.and_then(|pattern| draft.finish(pattern)).map_err(place)
}

fn read_cells(input: &mut dyn Read, draft: &mut Draft) -> Result<Pattern> {
    let mut input = Input::new(Box::new(input))?;
    draft.metadata.format = input.format;
    if draft.overrides.pixels_per_cell.is_some() && !matches!(input.format, Some(Format::Png | Format::Pnm)) {
        draft.note("ignored the pixels per cell, which are only for images");
    }
    let Some(format) = input.format else { return read_text(Text::new(input, draft.overrides.memory), draft) };
    let mut bytes = BufReader::new(&mut input);
    let pattern = match format {
        Format::Npy => matrix::npy::read(&mut bytes, draft),
        _ => image::read(&mut bytes, format, draft),
    }?;
    skip_other_boards(bytes, format, draft)?;
    Ok(pattern)
}

/// Reads to the end, which also checks gzip's sum. Images and arrays can be saved one after another in one file.
fn skip_other_boards(mut bytes: impl BufRead, format: Format, draft: &mut Draft) -> Result<()> {
    let is_another = match bytes.fill_buf()?.trim_ascii_start() {
        [] => false,
        rest => format == Format::Pnm || format == Format::Npy && rest.starts_with(NPY_MAGIC),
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
        _ => picture::read(text, draft, start.dialect),
    }?;
    let is_board = is_board && !draft.is_cell_list && !draft.placement.has_position;
    let size = draft.placement.frame.filter(|_| is_board);
    draft.metadata.text_style = size.and_then(|size| match start.format {
        Format::Cells => picture::infer_style(&sample, &start.dialect, size),
        format => matrix::infer_style(&sample, format == Format::Json, size, draft.rule.states()),
    });
    surroundings::after(text, draft)?;
    draft.take_late_rule()?;
    Ok(pattern)
}

pub(super) fn is_rule_file() -> Error {
    Error::invalid("this is a rule file, not a pattern; give it as the rule")
}
