//! Chooses the writer for a format, and notes what that format cannot hold.

use std::io::Write;

use num_traits::Zero;

use super::{Format, Metadata, PatternFile, life, macrocell, matrix, picture, rle};
use crate::{Error, Rect, Result, Rule, Topology};

/// Writes any format but apgcode, which takes analysis. Returns the notes.
pub(crate) fn export(file: &PatternFile, format: Format, out: &mut dyn Write, memory: u64) -> Result<Vec<String>> {
    match format {
        Format::Rle => return rle::write(file, out, memory).map(|()| Vec::new()),
        Format::Macrocell => return macrocell::write(file, out, memory),
        _ => {}
    }
    let mut file = PatternFile { notes: Vec::new(), ..file.clone() };
    if matches!(format, Format::Cells | Format::Life106) {
        file.drop_states_from(2, &format!("the {format} format does not have"));
    }
    let bounds = file.pattern.bounds().unwrap_or_else(|| Rect::new(0, 0, 1, 1));
    // The grid and the place that the cells will have when the file is read back.
    let (grid, keeps_place) = match format {
        Format::Cells => {
            picture::write(&file, &bounds, out, memory)?;
            (Topology::plane(), bounds.x().is_zero() && bounds.y().is_zero())
        }
        Format::Life106 => {
            life::write_pairs(&file.pattern, &bounds, out, memory)?;
            (Topology::plane(), true)
        }
        Format::Csv | Format::Json => {
            let frame = Rect::of_grid(file.topology, &bounds);
            matrix::write(&file.pattern, &frame, format, out, memory)?;
            let (width, height) = frame.saturating_size();
            (Topology::walls(width, height).unwrap_or_default(), file.topology.is_bounded())
        }
        _ => return Err(Error::unsupported(format!("the {format} format can be read, but not written"))),
    };
    let Metadata { name, author, comments, format: source } = &file.metadata;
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
