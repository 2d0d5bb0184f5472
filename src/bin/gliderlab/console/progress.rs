//! The progress bar and Ctrl-C, for work that may take long.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use gliderlab::BigInt;
use indicatif::{ProgressFinish, ProgressStyle};
use num_traits::ToPrimitive;

use super::interrupt;

/// Quicker work has nothing to save, and is spared the cost of catching signals.
const CATCH_SIGNALS_AFTER: Duration = Duration::from_millis(10);
/// Quicker work shows no bar.
const SHOW_AFTER: Duration = Duration::from_millis(500);
const BAR_STEPS: u64 = 1_000_000;

/// A listener that shows a bar until it is dropped, and turns Ctrl-C into a request to stop.
pub struct ProgressBar {
    unit: &'static str,
    total: BigInt,
    started: Instant,
    bar: Option<indicatif::ProgressBar>,
}

impl ProgressBar {
    /// Starts work on `total` of `unit`, such as "generations".
    pub fn start(total: impl Into<BigInt>, unit: &'static str) -> Self {
        Self { unit, total: total.into(), started: Instant::now(), bar: None }
    }

    /// Shows how much is done, and says whether to go on. It suits the library's progress callbacks.
    pub fn report(&mut self, done: impl Into<BigInt>) -> ControlFlow<()> {
        let elapsed = self.started.elapsed();
        if elapsed > SHOW_AFTER {
            self.draw(&done.into());
        }
        if elapsed > CATCH_SIGNALS_AFTER && interrupt::requested() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// From now on it only looks for Ctrl-C.
    pub fn hide(&mut self) {
        self.bar = Some(indicatif::ProgressBar::hidden());
    }

    fn draw(&mut self, done: &BigInt) {
        let position = (done * BAR_STEPS).checked_div(&self.total).and_then(|steps| steps.to_u64()).unwrap_or(0);
        let bar = self.bar.get_or_insert_with(|| new_bar(position));
        if !bar.is_hidden() {
            bar.set_message(format!("{} of {} {}", brief(done), brief(&self.total), self.unit));
            bar.set_position(position);
        }
    }
}

/// It is hidden unless standard error is a terminal.
fn new_bar(position: u64) -> indicatif::ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {msg}, {elapsed}").expect("the template is well formed");
    let bar = indicatif::ProgressBar::new(BAR_STEPS).with_style(style).with_finish(ProgressFinish::AndClear);
    bar.with_position(position).with_elapsed(SHOW_AFTER)
}

/// The exact number if it fits on the bar's line, or else its order of size.
fn brief(number: &BigInt) -> String {
    match number.to_string() {
        digits if digits.len() <= 20 => digits,
        digits => format!("about 10^{}", digits.len() - 1),
    }
}
