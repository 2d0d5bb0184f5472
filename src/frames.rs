//! Trajectories: every Nth generation of a run, as frames of one size.

use std::ops::ControlFlow;

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use crate::bytes::format_bytes;
use crate::limits::{check_generation, check_memory};
use crate::{Error, Pattern, Rect, Result, Universe};

/// With up to this many generations between frames, more time goes on reading the cells than on stepping them.
const FREQUENT_FRAMES: u32 = 32;

impl Universe {
    /// The present cells, and those of each `every`th of the next `generations`. It is lazy: the universe moves on as
    /// the frames are taken, and there are none after an error.
    ///
    /// ```
    /// use gliderlab::{Rule, Topology, Universe};
    ///
    /// let mut universe = Universe::new("b2o$2o$bo!".parse()?, Rule::life(), Topology::plane())?;
    /// let frames = universe.frames(10, 5)?.collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(Vec::from_iter(frames.iter().map(|frame| frame.cells().count())), [5, 9, 11]);
    /// # Ok::<(), gliderlab::Error>(())
    /// ```
    pub fn frames<G: Into<BigInt>, E: Into<BigInt>>(
        &mut self,
        generations: G,
        every: E,
    ) -> Result<impl Iterator<Item = Result<Pattern>> + use<'_, G, E>> {
        let every = every.into();
        let mut left = count_frames(self, &generations.into(), &every)?;
        let mut gap = BigInt::ZERO;
        Ok(std::iter::from_fn(move || {
            left = left.checked_sub(1)?;
            let advanced = self.advance(std::mem::replace(&mut gap, every.clone())).inspect_err(|_| left = 0);
            Some(advanced.map(|()| self.pattern()))
        }))
    }
}

fn count_frames(universe: &Universe, generations: &BigInt, every: &BigInt) -> Result<u64> {
    check_generation(generations)?;
    check_generation(&(universe.generation() + generations))?;
    if !every.is_positive() {
        return Err(Error::invalid(format!("frames are at least 1 generation apart, not {every}")));
    }
    universe.random_update().check_advance(every.min(generations))?;
    (generations / every + 1u8).to_u64().ok_or_else(|| Error::limit("a run has fewer than 2^64 frames"))
}

/// The frames of a run as arrays of bytes. It is for the front ends, and no part of the API.
#[derive(Clone, Debug)]
pub struct FramePlan {
    /// The number of frames, the start included.
    pub count: u64,
    /// The generations from one to the next.
    pub every: BigInt,
    /// The cells that each shows.
    pub area: Rect,
}

impl FramePlan {
    /// Without an `area`, frames show a bounded board whole. Other worlds are run once on a copy, to find the area that
    /// holds every frame; `progress` is told the generations of that. It starts from `first_area`, which must hold the
    /// present cells, or else from their bounds.
    ///
    /// `check_room` sees the plan each time that it grows, so that one which cannot fit is refused early.
    pub fn new(
        universe: &Universe,
        (generations, every): (&BigInt, &BigInt),
        area: Option<Rect>,
        first_area: Option<Rect>,
        check_room: impl Fn(&Self) -> Result<()>,
        mut progress: impl FnMut(BigInt) -> ControlFlow<()>,
    ) -> Result<Self> {
        let count = count_frames(universe, generations, every)?;
        let grid = universe.topology();
        let plan_for = |area: Rect| {
            let plan = Self { count, every: every.clone(), area };
            if plan.frame_bytes() == 0 {
                return Err(Error::invalid("the area of the frames has no cells"));
            }
            check_memory(|| plan.describe(1), plan.frame_bytes(), universe.options().memory)?;
            check_room(&plan).map(|()| plan)
        };
        if let Some(area) = area {
            return plan_for(area);
        }
        let bounds = || Rect::of_grid(grid, &universe.bounds().unwrap_or_else(|| Rect::new(0, 0, 1, 1)));
        let mut plan = plan_for(first_area.unwrap_or_else(bounds))?;
        if !grid.is_bounded() {
            let mut copy = universe.clone();
            for _ in 1..count {
                copy.advance_with(every.clone(), |reached| progress(reached - universe.generation()))?;
                if progress(copy.generation() - universe.generation()).is_break() {
                    return Err(Error::cancelled());
                }
                if let Some(bounds) = copy.bounds().filter(|bounds| !plan.area.contains(bounds)) {
                    plan = plan_for(plan.area.spanning(&bounds))?;
                }
            }
        }
        Ok(plan)
    }

    /// The rows and the columns of a frame.
    pub fn shape(&self) -> (u64, u64) {
        let (width, height) = self.area.saturating_size();
        (height, width)
    }

    /// The cells of a frame, which take a byte each.
    pub fn frame_bytes(&self) -> u128 {
        u128::from(self.shape().0) * u128::from(self.shape().1)
    }

    /// Refuses to hold `frames` of them within a `memory` budget.
    pub fn check_memory(&self, frames: u128, memory: u64) -> Result<()> {
        check_memory(|| self.describe(frames), self.frame_bytes().saturating_mul(frames), memory)
    }

    /// Refuses to write all of them to a disk with `free` bytes.
    pub fn check_disk(&self, free: u64) -> Result<()> {
        let needs = self.frame_bytes().saturating_mul(self.count.into());
        if needs <= free.into() {
            return Ok(());
        }
        let [needs, free] = [needs, free.into()].map(format_bytes);
        Err(Error::limit(format!("{} needs {needs}, but the disk has {free} free", self.describe(self.count.into()))))
    }

    fn describe(&self, frames: u128) -> String {
        let what = if frames == 1 { "a frame".into() } else { format!("a run of {frames} frames") };
        format!("{what} of {}x{} cells", self.area.width(), self.area.height())
    }

    /// Readies a universe to be read for these frames, of which `held` are in memory at once. The engine gets the rest
    /// of the budget.
    pub fn prepare(&self, universe: &mut Universe, held: u64) -> Result<()> {
        let mut resources = universe.resources().clone();
        self.check_memory(held.into(), resources.memory)?;
        resources.memory -= self.frame_bytes() as u64 * held;
        resources.is_read_often =
            self.every <= FREQUENT_FRAMES.into() && self.area == Rect::of_grid(universe.topology(), &self.area);
        universe
            .set_resources(resources)
            .map_err(|error| error.at(format_args!("beside {}", self.describe(held.into()))))
    }

    /// Copies the present generation into a frame, row by row.
    pub fn read(&self, universe: &Universe, frame: &mut [u8]) -> Result<()> {
        universe.copy_states(&self.area, frame)
    }
}
