//! Matrices in memory, with one byte for each cell.

use num_traits::ToPrimitive;

use super::errors::check_states;
use crate::format::canvas::Canvas;
use crate::format::file::Placement;
use crate::format::overrides::Overrides;
use crate::limits::check_memory;
use crate::{Error, PatternFile, ReadOptions, Rect, Result, Topology};

impl PatternFile {
    /// Takes states row by row, `width` to a row, as a matrix in a file is taken: a board of its size with dead
    /// edges, unless the options say otherwise.
    pub fn from_matrix(states: &[u8], width: usize, options: &ReadOptions) -> Result<Self> {
        let overrides = Overrides::new(options)?;
        if states.is_empty() || !states.len().is_multiple_of(width) {
            return Err(Error::invalid(format!("{} cells do not make a matrix with rows of {width}", states.len())));
        }
        let rule = overrides.rule.clone().unwrap_or_default();
        check_states(states, width, rule.states())?;
        let size = (width as u64, (states.len() / width) as u64);
        let mut canvas = Canvas::new(overrides.memory);
        (0..).zip(states.chunks(width)).try_for_each(|(y, row)| canvas.add_row(0, y, row))?;
        let file = Self::new(canvas.finish()?, rule, Topology::walls(size.0, size.1)?);
        overrides.apply(file, Placement { frame: Some(size), has_position: false })
    }

    /// The states in `area` row by row, and the length of a row. The default is the whole of a bounded grid, or else
    /// the bounds of the cells. It fails if that takes more than `memory` bytes.
    pub fn to_matrix(&self, area: Option<&Rect>, memory: u64) -> Result<(Vec<u8>, usize)> {
        let own = || Rect::of_grid(self.topology, &self.pattern.bounds().unwrap_or_else(|| Rect::new(0, 0, 0, 0)));
        let area = area.cloned().unwrap_or_else(own);
        let count = area.width() * area.height();
        if count == 0.into() {
            return Ok((Vec::new(), 0));
        }
        let needs = count.to_u128().unwrap_or(u128::MAX);
        check_memory(|| format!("a matrix of {}x{} cells", area.width(), area.height()), needs, memory)?;
        let (count, width) =
            count.to_usize().zip(area.width().to_usize()).expect("what fits the budget can be counted");
        let mut states = vec![0; count];
        self.pattern.copy_states(&area, &mut states)?;
        Ok((states, width))
    }
}
