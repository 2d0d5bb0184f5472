//! `run --frames`: every Nth generation, as a NumPy array or as text. One frame at a time is in memory.

use std::io::{BufWriter, Seek, Write};
use std::path::Path;

use gliderlab::work::replace_seekable_file;
use gliderlab::{BigInt, FramePlan, Metadata, PatternFile, Rect, Result, Universe};

use super::driver::Driver;
use crate::console::{self, ProgressBar};
use crate::failure::{Failure, Outcome};
use crate::output::{file_of, has_extension, write_output};

/// Refuses a file whose name says neither array nor text.
pub fn check_name(path: &Path) -> Outcome {
    if file_of(path).is_none() || has_extension(path, "npy") || has_extension(path, "txt") {
        return Ok(());
    }
    let advice = if has_extension(path, "gif") { "; for an animation, use gliderlab render" } else { "" };
    Err(Failure::usage(&format!("--frames takes a .npy or .txt file, or -, but not {}{advice}", path.display())))
}

/// Frames that are known to fit, and where they go.
pub struct Frames<'a> {
    path: &'a Path,
    plan: FramePlan,
    /// Frames as text take the style of the input from this.
    metadata: Metadata,
}

impl<'a> Frames<'a> {
    pub fn new(
        path: &'a Path,
        universe: &mut Universe,
        (generations, every): (&BigInt, &BigInt),
        area: &Option<Rect>,
        metadata: &Metadata,
    ) -> Outcome<Self> {
        // A stream has no limit, and some file systems cannot tell theirs.
        let free = file_of(path).and_then(|file| fs4::available_space(file.parent()?).ok());
        let check_room = |plan: &FramePlan| free.map_or(Ok(()), |free| plan.check_disk(free));
        let shown = PatternFile::from_universe(universe).with_metadata(metadata.clone()).shown_area();
        let mut progress = ProgressBar::start(generations.clone(), "generations measured");
        let plan = FramePlan::new(universe, (generations, every), area.clone(), Some(shown), check_room, |done| {
            progress.report(done)
        })?;
        drop(progress);
        plan.prepare(universe, 1)?;
        if area.is_none() && !universe.topology().is_bounded() {
            let area = &plan.area;
            let size = format!("{}x{}", area.width(), area.height());
            console::note(format!("the frames show the {size} cells from ({}, {}) on", area.x(), area.y()));
        }
        if universe.rule().births_from_nothing() && !universe.topology().is_bounded() {
            console::note("while empty space is alive, the frames show the cells that are dead");
        }
        Ok(Self { path, plan, metadata: metadata.clone() })
    }

    /// Advances to the last frame.
    ///
    /// The outer error is of the writing. The inner one is of the run, whose frames up to then are worth keeping.
    pub fn record(&self, driver: &mut Driver, universe: &mut Universe) -> Outcome<Outcome> {
        let is_array = has_extension(self.path, "npy");
        let (count, ran) = match file_of(self.path).filter(|_| is_array) {
            Some(path) => replace_seekable_file(&path, |file| {
                let mut out = BufWriter::new(file);
                let (count, ran) = self.write_array(driver, universe, &mut out)?;
                // The run may have ended early.
                out.rewind()?;
                out.write_all(&self.array_header(count))?;
                out.flush()?;
                Ok((count, ran))
            })?,
            None if is_array => write_output(self.path, |out| self.write_array(driver, universe, out))?,
            None => write_output(self.path, |out| self.write_text(driver, universe, out))?,
        };
        Ok(ran.map_err(|failure| failure.with_note(&format!("{count} of {} frames are written", self.plan.count))))
    }

    fn write_array(&self, driver: &mut Driver, universe: &mut Universe, out: &mut dyn Write) -> Result<(u64, Outcome)> {
        out.write_all(&self.array_header(self.plan.count))?;
        let mut frame = vec![0; self.plan.frame_bytes() as usize];
        self.for_each(driver, universe, |universe, _| {
            self.plan.read(universe, &mut frame)?;
            Ok(out.write_all(&frame)?)
        })
    }

    fn write_text(&self, driver: &mut Driver, universe: &mut Universe, out: &mut dyn Write) -> Result<(u64, Outcome)> {
        self.for_each(driver, universe, |universe, number| {
            out.write_all(if number > 0 { b"\n" } else { b"" })?;
            let file = PatternFile::from_universe(universe).with_metadata(self.metadata.clone());
            file.write_area(&self.plan.area, out, universe.options().memory)
        })
    }

    /// Gives the number of frames that were written, and how the run ended.
    fn for_each(
        &self,
        driver: &mut Driver,
        universe: &mut Universe,
        mut write: impl FnMut(&Universe, u64) -> Result<()>,
    ) -> Result<(u64, Outcome)> {
        let start = universe.generation().clone();
        for number in 0..self.plan.count {
            if let Err(failure) = driver.advance_to(universe, &(&start + &self.plan.every * number), |_| false) {
                return Ok((number, Err(failure)));
            }
            write(universe, number)?;
        }
        Ok((self.plan.count, Ok(())))
    }

    /// The start of a `.npy` file. It has one length for any shape, so that a later one can replace it.
    fn array_header(&self, count: u64) -> Vec<u8> {
        const MAGIC_AND_VERSION: &[u8] = b"\x93NUMPY\x01\x00";
        const TEXT_LENGTH: u16 = 118;
        let (rows, columns) = self.plan.shape();
        let fields = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({count}, {rows}, {columns})}}");
        let text = format!("{fields:0$}\n", usize::from(TEXT_LENGTH) - 1);
        [MAGIC_AND_VERSION, &TEXT_LENGTH.to_le_bytes(), text.as_bytes()].concat()
    }
}
