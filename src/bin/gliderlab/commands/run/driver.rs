//! Advancing a universe under the progress bar, the stopwatch and Ctrl-C.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use gliderlab::{BigInt, ErrorKind, Universe};

use crate::console::ProgressBar;
use crate::failure::{Failure, Outcome};

/// One run from a start to a target generation, which may be taken in several stages.
pub struct Driver {
    start: BigInt,
    pub target: BigInt,
    progress: ProgressBar,
    step_time: Duration,
}

impl Driver {
    pub fn new(start: BigInt, generations: BigInt) -> Self {
        let progress = ProgressBar::start(generations.clone(), "generations");
        Self { target: &start + generations, start, progress, step_time: Duration::ZERO }
    }

    /// For a run that has the terminal to itself.
    pub fn hide_progress(&mut self) {
        self.progress.hide();
    }

    /// Advances to `generation`, or until `pause` asks for a halt at the generation reached.
    pub fn advance_to(
        &mut self,
        universe: &mut Universe,
        generation: &BigInt,
        pause: impl Fn(&BigInt) -> bool,
    ) -> Outcome {
        // A short stage ends before the universe reports, so Ctrl-C is looked for here too.
        let mut flow = self.progress.report(universe.generation() - &self.start);
        if flow.is_continue() {
            let clock = Instant::now();
            let stepped = universe.advance_with(generation - universe.generation(), |reached| {
                flow = self.progress.report(reached - &self.start);
                if pause(reached) { ControlFlow::Break(()) } else { flow }
            });
            self.step_time += clock.elapsed();
            stepped.or_else(|error| if error.kind() == ErrorKind::Cancelled { Ok(()) } else { Err(error) })?;
        }
        if flow.is_break() {
            return Err(Failure::Interrupted(format!("stopped at generation {}", universe.generation())));
        }
        Ok(())
    }

    /// Clears the bar, and gives the time that was spent advancing.
    pub fn finish(self) -> Duration {
        self.step_time
    }
}
