//! Chooses the writer for a format, and notes what that format cannot hold.

use std::io::Write;

use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};

use super::listing::{Listing, use_macrocell};
use super::text::{line_too_long, longest_line};
use super::text_style::TextStyle;
use super::{Format, Metadata, PatternFile, life, macrocell, matrix, picture, rle};
use crate::{Error, Rect, Result, Rule, Topology};

/// The most dead cells that are added to a picture so that it shows its whole grid.
const MAX_PADDING: u64 = 1 << 26;

/// Writes any format but apgcode, which needs `identify`. Returns the notes. A `style` must be one of this format.
pub(crate) fn export(
    file: &PatternFile,
    format: Format,
    style: Option<&TextStyle>,
    out: &mut dyn Write,
    memory: u64,
) -> Result<Vec<String>> {
    match format {
        Format::Rle => return rle::write(file, out, memory).map(|()| beyond_golly(file).into_iter().collect()),
        Format::Macrocell => return macrocell::write(file, out, memory),
        _ => {}
    }
    let mut file = PatternFile { notes: Vec::new(), ..file.clone() };
    if matches!(format, Format::Cells | Format::Life106) {
        file.drop_states_from(2, &format!("the {format} format does not have"));
    }
    let bounds = file.pattern.bounds().unwrap_or_else(|| Rect::new(0, 0, 1, 1));
    let style = style.filter(|style| style.can_write(file.pattern.max_state()));
    let on_plane = style.filter(|_| file.topology.is_plane());
    let shown = on_plane.map_or_else(|| bounds.clone(), |style| style.frame_for(&bounds));
    if let Some((width, height)) = on_plane.map(|style| style.size).filter(|&it| shown != Rect::new(0, 0, it.0, it.1)) {
        file.notes.push(format!(
            "cells have left the {width}x{height} board, which lies on the endless plane; dead or wrapped edges would keep its size"
        ));
    }
    // The grid and the place that the cells will have when the file is read back.
    let (grid, keeps_place) = match format {
        Format::Cells => {
            let cells = |area: &Rect| area.width() * area.height();
            let grid = Rect::of_grid(file.topology, &bounds);
            let shows_grid = file.topology.is_bounded()
                && grid.contains(&bounds)
                && cells(&grid) - cells(&bounds) <= MAX_PADDING.into();
            let frame = if shows_grid { grid } else { shown };
            picture::write(&file, &rows_of(&file, &frame, format, style, memory)?, style, out)?;
            // Someone who gave a picture its edges does not expect it to hold them.
            let is_as_given = shows_grid && file.metadata.format == Some(format);
            let grid = if is_as_given { file.topology } else { Topology::plane() };
            (grid, is_as_given || frame.x().is_zero() && frame.y().is_zero())
        }
        Format::Life106 => {
            life::write_pairs(&file.pattern, &bounds, out, memory)?;
            file.notes.extend(beyond_golly(&file));
            (Topology::plane(), true)
        }
        Format::Csv | Format::Json | Format::Npy => {
            let frame = Rect::of_grid(file.topology, &shown);
            if !frame.contains(&bounds) {
                return Err(Error::invalid(
                    "some cells lie outside the grid, so a matrix of its size cannot hold them",
                ));
            }
            let rows = rows_of(&file, &frame, format, style, memory)?;
            match (format, style) {
                (Format::Npy, _) => matrix::npy::write(&rows, out),
                (_, Some(style)) => style.write(&rows, out),
                _ => matrix::write(&rows, format, out),
            }?;
            let (width, height) = frame.saturating_size();
            (Topology::walls(width, height).unwrap_or_default(), file.topology.is_bounded())
        }
        _ => return Err(Error::unsupported(format!("the {format} format can be read, but not written"))),
    };
    let Metadata { name, author, comments, format: source, .. } = &file.metadata;
    let has_words = name.is_some() || author.is_some() || !comments.is_empty();
    let lost = [
        (file.rule != Rule::life(), format!("the rule ({})", file.rule)),
        (file.topology != grid, format!("the grid ({})", file.topology.describe())),
        (!keeps_place, format!("the position ({}, {})", bounds.x(), bounds.y())),
        // Someone who steps a matrix expects nothing but a matrix back.
        (!file.generation.is_zero() && *source != Some(format), format!("the generation ({})", file.generation)),
        (has_words && format != Format::Cells, "the name and comments".into()),
    ];
    let lost: Vec<String> = lost.into_iter().filter_map(|(is_lost, what)| is_lost.then_some(what)).collect();
    if !lost.is_empty() {
        file.notes.push(format!("the {format} format does not hold {}", lost.join(", nor ")));
    }
    Ok(file.notes)
}

/// The listing for a format that spells out every cell of the frame.
fn rows_of<'a>(
    file: &'a PatternFile,
    frame: &Rect,
    format: Format,
    style: Option<&TextStyle>,
    memory: u64,
) -> Result<Listing<'a>> {
    let has_separators = matches!(format, Format::Csv | Format::Json);
    let cell_bytes = if has_separators { file.pattern.max_state().to_string().len() + 1 } else { 1 };
    let line = frame.width() * style.map_or(cell_bytes, TextStyle::bytes_for_a_cell);
    let listing = Listing::for_file(&file.pattern, frame, (0, 0), (&line + 2) * (frame.height() + 2), memory)?;
    if matches!(format, Format::Cells | Format::Csv) && line > longest_line(memory).into() {
        return Err(use_macrocell(line_too_long(memory)));
    }
    Ok(listing)
}

/// Golly reads the places of cells in text as 32-bit numbers, and lets them overflow.
fn beyond_golly(file: &PatternFile) -> Option<String> {
    let bounds = file.pattern.bounds()?;
    let numbers: [&BigInt; 6] =
        [bounds.x(), bounds.y(), bounds.width(), bounds.height(), &bounds.right(), &bounds.bottom()];
    let note = "the cells reach beyond 2^31, where Golly misreads this format; for Golly, save it as .mc";
    numbers.iter().any(|number| number.to_i32().is_none()).then(|| note.into())
}
